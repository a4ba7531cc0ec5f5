//! Gathering items in the order in which they first appear.

use std::collections::{BTreeMap, BTreeSet};

/// The items in order of first appearance.
pub fn distinct<T: Ord + Clone>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// Rows gathered under their keys, in order of first appearance.
pub fn gathered<'a, Row, Key: Ord + Clone>(
    rows: impl Iterator<Item = &'a Row>,
    key: impl Fn(&'a Row) -> Key,
) -> Vec<(Key, Vec<&'a Row>)> {
    let (mut places, mut all) = (BTreeMap::new(), Vec::new());
    for row in rows {
        let place = *places.entry(key(row)).or_insert(all.len());
        if place == all.len() {
            all.push((key(row), Vec::new()));
        }
        all[place].1.push(row);
    }
    all
}

/// The items at these places.
pub fn pick<T: Copy>(all: &[T], places: &[u32]) -> Vec<T> {
    places.iter().map(|&place| all[place as usize]).collect()
}
