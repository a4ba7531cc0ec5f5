//! Small numbers, in as few bits each as the largest needs.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Packed {
    bytes: Vec<u8>,
    /// A power of two, so that no number lies across two bytes.
    bits: usize,
    len: usize,
}

impl Packed {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn get(&self, place: usize) -> u8 {
        let bit = place * self.bits;
        (self.bytes[bit / 8] >> (bit % 8)) & (u8::MAX >> (8 - self.bits))
    }
}

impl FromIterator<u8> for Packed {
    fn from_iter<Numbers: IntoIterator<Item = u8>>(numbers: Numbers) -> Self {
        let numbers: Vec<_> = numbers.into_iter().collect();
        let largest = numbers.iter().copied().max().unwrap_or(0);
        let bits = (u8::BITS - largest.leading_zeros()).next_power_of_two() as usize;
        let byte = |part: &[u8]| {
            part.iter().rfold(0, |byte: u8, next| byte.unbounded_shl(bits as u32) | next)
        };
        Self { bytes: numbers.chunks(8 / bits).map(byte).collect(), bits, len: numbers.len() }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::Packed;

    #[test]
    fn every_number_comes_back() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for (largest, bits) in [(0, 1), (1, 1), (2, 2), (3, 2), (4, 4), (15, 4), (16, 8), (255, 8)]
        {
            for others in 0..20 {
                let drawn = (0..others).map(|_| random.random_range(0..=largest));
                let numbers: Vec<u8> = drawn.chain([largest]).collect();
                let packed: Packed = numbers.iter().copied().collect();
                assert_eq!((0..packed.len()).map(|at| packed.get(at)).collect::<Vec<_>>(), numbers);
                assert_eq!(packed.bytes(), (numbers.len() * bits).div_ceil(8));
            }
        }
    }
}
