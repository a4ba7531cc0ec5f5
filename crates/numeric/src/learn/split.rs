//! Seeded, stratified splits. They depend on the run alone, so all models see the same rows.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use crate::measure::random::stream;

const TEST_SHARE: f64 = 0.3;

pub struct Split {
    pub train: Vec<u32>,
    pub test: Vec<u32>,
    /// The training people, each by their first row.
    by_class: [Vec<u32>; 2],
    /// For each row, the first row of the same person. None where every row is a person.
    firsts: Option<Vec<u32>>,
    seed: u64,
    run: u32,
}

/// How many of a class's people go to training.
pub fn training_size(class_size: usize) -> usize {
    class_size - (class_size as f64 * TEST_SHARE).round() as usize
}

/// For each row, the first row that has the same person.
pub fn first_rows(persons: &[u32]) -> Vec<u32> {
    let mut firsts = BTreeMap::new();
    persons.iter().zip(0..).map(|(person, row)| *firsts.entry(person).or_insert(row)).collect()
}

/// The negatives and the positives, each person by their first row.
pub fn people_by_class(labels: &[bool], firsts: Option<&[u32]>) -> [Vec<u32>; 2] {
    let is_first = |row: u32| firsts.is_none_or(|firsts| firsts[row as usize] == row);
    [false, true].map(|class| {
        (0..labels.len() as u32)
            .filter(|&row| labels[row as usize] == class && is_first(row))
            .collect()
    })
}

/// All the rows of these people, in ascending order.
fn rows_of_people(mut people: Vec<u32>, firsts: Option<&[u32]>) -> Vec<u32> {
    people.sort_unstable();
    let Some(firsts) = firsts else { return people };
    (0..)
        .zip(firsts)
        .filter(|(_, first)| people.binary_search(first).is_ok())
        .map(|(row, _)| row)
        .collect()
}

impl Split {
    /// A person's rows stay together, in the class of the first.
    pub fn new(labels: &[bool], firsts: Option<&[u32]>, seed: u64, run: u32) -> Self {
        let mut random = stream(seed, "split", &[run.into()]);
        let mut test = Vec::new();
        let by_class = people_by_class(labels, firsts).map(|mut people| {
            people.shuffle(&mut random);
            test.extend(people.split_off(training_size(people.len())));
            people
        });
        let [train, test] = [by_class.concat(), test].map(|people| rows_of_people(people, firsts));
        Self { train, test, by_class, firsts: firsts.map(<[u32]>::to_vec), seed, run }
    }

    /// The rows to fit on and the rows to validate on. Indices past `folds` are repeats, dealt anew.
    pub fn fold(&self, index: u32, folds: u32) -> (Vec<u32>, Vec<u32>) {
        let mut random = stream(self.seed, "folds", &[self.run.into(), (index / folds).into()]);
        let mut dealt = self.by_class.clone();
        dealt.iter_mut().for_each(|people| people.shuffle(&mut random));
        let (fit, validate) = deal(dealt.concat(), index, folds);
        [fit, validate].map(|people| rows_of_people(people, self.firsts.as_deref())).into()
    }
}

/// Deals rows out in turn, and returns those of the other folds and those of fold `index`.
pub fn deal(rows: Vec<u32>, index: u32, folds: u32) -> (Vec<u32>, Vec<u32>) {
    let (mut fit, mut validate) = (Vec::new(), Vec::new());
    for (place, row) in (0..).zip(rows) {
        let part = if place % folds == index % folds { &mut validate } else { &mut fit };
        part.push(row);
    }
    (fit, validate)
}
