//! A chosen setting, and its answers for a run's test rows.

use crate::{
    learn::{Answers, family::Setting, svm::platt::Platt},
    measure::{scores::Scores, tally::Cases},
    report::{Part, rows::NOT_TUNED, source::source_label},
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
    pub note: Option<String>,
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

    /// Adds what only training knows to a source's part of the report.
    pub fn describe(&self, part: &mut Part) {
        part.notes.extend(self.note.clone());
        for row in &mut part.models {
            let params = self.setting.params().into_iter();
            row.params = params.map(|(name, value)| (name.to_owned(), value)).collect();
            row.cv_f1 = self.cv_f1;
            if self.cv_f1.is_none() {
                row.reason.get_or_insert(NOT_TUNED.into());
            }
            let label = source_label(row.model, row.variant);
            if self.test.stopped_early {
                part.notes.push(format!("{label}: in at least one run the solver stopped at its limit of work, short of its tolerance."));
            }
            if row.unanimous {
                part.notes.push(format!("{label}: in at least one run it gave everyone the same decision, so its small gaps mean nothing."));
            }
        }
    }
}
