//! The file's own score with one feature's part taken out, which is the least that a lender can change.

use serde::{Deserialize, Serialize};

use crate::{
    learn::encode::Features,
    measure::{
        ranks::Spread,
        regression::{
            design::{Design, Predictor},
            fit::Regression,
        },
        tally::Cases,
    },
    work::{Job, dataset::Workspace},
};

/// In the order of the features' names.
pub fn predictors(features: &Features) -> Vec<Predictor> {
    let numeric = features.numeric.iter().map(|it| Predictor::Numbers(it.iter().collect()));
    numeric.chain(features.categorical.iter().map(|it| Predictor::Classes(it.clone()))).collect()
}

#[derive(Serialize, Deserialize)]
pub struct StripScore {
    pub features: Features,
    /// As log odds, where they are probabilities.
    pub scores: Vec<f64>,
    /// The places of the features to take out, each by itself.
    pub stripped: Vec<usize>,
}

impl Job for StripScore {
    /// The scores without each. None for a feature that the score hardly leans on.
    type Output = Vec<Option<Vec<f64>>>;

    fn run(self, _: &mut Workspace) -> Self::Output {
        /// Of the scores' standard deviation.
        const LEAST_PART: f64 = 0.1;
        let (design, cases) =
            (Design::of(self.scores.len(), &predictors(&self.features)), Cases::default());
        let fit = Regression::least_squares(&design, &cases, &self.scores).ok();
        let deviation = |values: &[f64]| Spread::of(values.iter().copied())?.sd;
        let without = |&place: &usize| {
            let own = |(term, &coefficient): (usize, &f64)| {
                if design.spans[place].contains(&term) { coefficient } else { 0.0 }
            };
            let part = design
                .times(&fit.as_ref()?.coefficients.iter().enumerate().map(own).collect::<Vec<_>>());
            let matters = deviation(&part)? > LEAST_PART * deviation(&self.scores)?;
            matters
                .then(|| self.scores.iter().zip(part).map(|(score, part)| score - part).collect())
        };
        self.stripped.iter().map(without).collect()
    }
}
