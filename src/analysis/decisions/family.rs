//! Tests that are corrected together, each waiting to write its verdict into a row.

use crate::{
    measure::estimate::{Judgement, Test, judge},
    report::Part,
};

type Write = Box<dyn FnOnce(&mut Part, Judgement)>;

#[derive(Default)]
pub struct TestFamily {
    tests: Vec<Test>,
    writers: Vec<Write>,
}

impl TestFamily {
    pub fn add(&mut self, test: Test, write: impl FnOnce(&mut Part, Judgement) + 'static) {
        self.tests.push(test);
        self.writers.push(Box::new(write));
    }

    pub fn settle(self, part: &mut Part) {
        for (write, judgement) in self.writers.into_iter().zip(judge(&self.tests)) {
            write(part, judgement);
        }
    }
}
