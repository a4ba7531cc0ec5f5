//! Short cells that were met lately. Most columns have few values, and this spares their cells the
//! trimming, hashing and comparing.

use super::cell::{Cell, Storage};

const SLOTS: usize = 128;

/// A cell's first and last bytes, which may overlap, and its length.
type Key = (u64, u64, u8, Storage);

pub struct Recent(Box<[Option<(Key, u32)>; SLOTS]>);

impl Default for Recent {
    fn default() -> Self {
        Self(Box::new([None; SLOTS]))
    }
}

#[inline]
fn ends<const BYTES: usize>(bytes: &[u8]) -> Option<[[u8; BYTES]; 2]> {
    Some([*bytes.first_chunk()?, *bytes.last_chunk()?])
}

/// None if the key cannot hold every byte.
#[inline]
fn slot_and_key(cell: Cell) -> Option<(usize, Key)> {
    let bytes = cell.text.as_bytes();
    let [first, last] = match bytes.len() {
        0 => [0, 0],
        1 => [bytes[0].into(), 0],
        2..4 => ends(bytes)?.map(|end| u16::from_le_bytes(end).into()),
        4..8 => ends(bytes)?.map(|end| u32::from_le_bytes(end).into()),
        8..=16 => ends(bytes)?.map(u64::from_le_bytes),
        _ => return None,
    };
    let mixed = (first ^ last.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    Some((
        (mixed >> (u64::BITS - SLOTS.ilog2())) as usize,
        (first, last, bytes.len() as u8, cell.form),
    ))
}

impl Recent {
    #[inline]
    pub fn find(&self, cell: Cell) -> Option<u32> {
        let (slot, key) = slot_and_key(cell)?;
        self.0[slot].filter(|(known, _)| *known == key).map(|(_, index)| index)
    }

    pub fn keep(&mut self, cell: Cell, index: u32) {
        if let Some((slot, key)) = slot_and_key(cell) {
            self.0[slot] = Some((key, index));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cell, Recent, Storage};

    #[test]
    fn a_cell_is_never_taken_for_one_that_differs_in_a_byte_its_length_or_its_form() {
        for length in 0..20 {
            let (text, mut recent) = ("1".repeat(length), Recent::default());
            recent.keep(Cell::written(&text), 7);
            assert_eq!(recent.find(Cell::written(&text)), (length <= 16).then_some(7));
            assert_eq!(recent.find(Cell { text: &text, form: Storage::Number }), None);
            assert_eq!(recent.find(Cell::written(&format!("{text}1"))), None);
            for place in 0..length {
                let other = format!("{}2{}", &text[..place], &text[place + 1..]);
                assert_eq!(recent.find(Cell::written(&other)), None);
            }
        }
    }
}
