//! One stable sort for every list that is short. The standard one is compiled afresh for each
//! type and comparison, and the browser would have to download every copy.

use std::cmp::Ordering;

pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<Key: Ord>(&mut self, key: impl Fn(&T) -> Key) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }

    fn largest_first(&mut self, size: impl Fn(&T) -> f64) {
        self.arrange_by(|a, b| size(b).total_cmp(&size(a)));
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (to, from) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(to, from);
        }
    }
}

fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<_> = (0..count).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::Arrange;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        for count in 0..200 {
            let mut ours: Vec<_> = (0..count).map(|at| (random.random_range(0..9), at)).collect();
            let mut standard = ours.clone();
            ours.arrange_by_key(|pair| pair.0);
            standard.sort_by_key(|pair| pair.0);
            assert_eq!(ours, standard);
        }
    }
}
