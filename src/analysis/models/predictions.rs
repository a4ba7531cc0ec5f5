//! A chosen setting, and its answers for a run's test rows.

use crate::{
    base::Reason,
    learn::{Answers, family::Setting, smote::Shortcut, svm::platt::Platt},
    measure::{scores::Scores, tally::Cases},
    report::{Part, remark::Remark},
};

pub struct Predictions {
    pub setting: Setting,
    pub cv_f1: Option<f64>,
    /// Training rows with the value that each got when it was held out. Untuned, there may be none.
    pub held_out: Vec<(u32, f32)>,
    /// In ascending order.
    pub test_rows: Vec<u32>,
    pub test: Answers,
    pub platt: Option<Platt>,
    pub note: Option<Shortcut>,
}

impl Predictions {
    /// A model's raw value as a score from 0 to 1.
    pub fn score(&self, value: f32) -> f64 {
        self.platt.map_or(value.into(), |platt| platt.probability(value))
    }

    pub fn scores(&self) -> Vec<f64> {
        self.test.values.iter().map(|&value| self.score(value)).collect()
    }

    pub fn decisions(&self) -> Vec<bool> {
        self.test.values.iter().map(|&value| value > self.setting.family().boundary()).collect()
    }

    /// The test rows, with their outcomes from `all`.
    pub fn cases(&self, all: &Cases) -> Cases {
        Cases {
            decisions: Some(self.decisions()),
            scores: Some(Scores::of_all(&self.scores())),
            ..all.select(&self.test_rows)
        }
    }

    /// The test rows and, if asked, the training rows out of fold, with their decisions and outcomes.
    pub fn out_of_sample(&self, all: &Cases, with_training_rows: bool) -> (Vec<u32>, Cases) {
        let tested = self.test_rows.iter().copied().zip(self.test.values.iter().copied());
        let answers = tested.chain(self.held_out.iter().copied().filter(|_| with_training_rows));
        let (rows, decisions): (Vec<_>, _) =
            answers.map(|(row, value)| (row, value > self.setting.family().boundary())).unzip();
        let cases = Cases { decisions: Some(decisions), ..all.select(&rows) };
        (rows, cases)
    }

    /// Adds what only training knows to a source's part of the report.
    pub fn describe(&self, part: &mut Part) {
        part.notes.extend(self.note.map(Remark::Smote));
        for row in &mut part.models {
            let params = self.setting.params().into_iter();
            row.params = params.map(|(name, value)| (name.to_owned(), value)).collect();
            row.cv_f1 = self.cv_f1;
            if self.cv_f1.is_none() {
                row.reason.get_or_insert(Reason::NotTuned.into());
            }
            if self.test.stopped_early {
                part.notes.push(Remark::StoppedEarly((row.model, row.variant)));
            }
        }
    }
}
