//! Seeded, stratified splits. They depend on the run alone, so all models see the same rows.

use rand::seq::SliceRandom;

use crate::measure::random::stream;

const TEST_SHARE: f64 = 0.3;

pub struct Split {
    pub train: Vec<u32>,
    pub test: Vec<u32>,
    by_class: [Vec<u32>; 2],
    seed: u64,
    run: u32,
}

/// How many of a class's rows go to training.
pub fn training_size(class_size: usize) -> usize {
    class_size - (class_size as f64 * TEST_SHARE).round() as usize
}

impl Split {
    pub fn new(labels: &[bool], seed: u64, run: u32) -> Self {
        let mut random = stream(seed, "split", &[run.into()]);
        let mut test = Vec::new();
        let by_class = [false, true].map(|class| {
            let mut rows: Vec<_> =
                (0..labels.len() as u32).filter(|&row| labels[row as usize] == class).collect();
            rows.shuffle(&mut random);
            test.extend(rows.split_off(training_size(rows.len())));
            rows
        });
        let mut train = by_class.concat();
        train.sort_unstable();
        test.sort_unstable();
        Self { train, test, by_class, seed, run }
    }

    /// The rows to fit on and the rows to validate on. Indices past `folds` are repeats, dealt anew.
    pub fn fold(&self, index: u32, folds: u32) -> (Vec<u32>, Vec<u32>) {
        let mut random = stream(self.seed, "folds", &[self.run.into(), (index / folds).into()]);
        let mut dealt = self.by_class.clone();
        dealt.iter_mut().for_each(|rows| rows.shuffle(&mut random));
        let (mut fit, mut validate) = deal(dealt.concat(), index, folds);
        fit.sort_unstable();
        validate.sort_unstable();
        (fit, validate)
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
