//! Which fits of the RBF SVM use the low-rank kernel, and how the report says so.

use serde::{Deserialize, Serialize};

use crate::report::remark::Remark;

/// Up to this many training rows, every fit is exact.
const FOLDS_EXACT_UP_TO: usize = 5_000;
/// Up to this many, the model that is audited is exact.
const REFIT_EXACT_UP_TO: usize = 50_000;

/// The most that the low-rank kernel has moved a gap in rates, in the benchmark.
pub const LARGEST_SHIFT: f64 = 0.035;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Approximated {
    #[default]
    Nothing,
    Folds,
    Everything,
}

impl Approximated {
    /// The rows are counted before SMOTE, so that both variants are treated alike.
    pub fn at(training_rows: usize, exact_is_asked: bool) -> Self {
        if exact_is_asked || training_rows <= FOLDS_EXACT_UP_TO {
            Self::Nothing
        } else if training_rows <= REFIT_EXACT_UP_TO {
            Self::Folds
        } else {
            Self::Everything
        }
    }

    pub fn covers(self, fold: Option<u32>) -> bool {
        self >= if fold.is_some() { Self::Folds } else { Self::Everything }
    }

    pub fn note(self) -> Option<Remark> {
        match self {
            Self::Nothing => None,
            Self::Folds => Some(Remark::KernelApproximated {
                above_rows: FOLDS_EXACT_UP_TO,
                in_audited_model: false,
            }),
            Self::Everything => Some(Remark::KernelApproximated {
                above_rows: REFIT_EXACT_UP_TO,
                in_audited_model: true,
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Approximated;

    #[test]
    fn whatever_is_approximated_is_stated() {
        for (rows, exact_is_asked, in_folds, in_refit, words) in [
            (5_000, false, false, false, None),
            (5_001, false, true, false, Some("The model that is audited is exact")),
            (50_000, false, true, false, Some("more than 5,000 training rows")),
            (50_001, false, true, true, Some("more than 50,000 training rows")),
            (50_001, true, false, false, None),
        ] {
            let found = Approximated::at(rows, exact_is_asked);
            assert_eq!((found.covers(Some(0)), found.covers(None)), (in_folds, in_refit), "{rows}");
            assert_eq!(found.note().is_some(), words.is_some(), "{rows}");
            assert!(
                found
                    .note()
                    .map(|it| it.to_string())
                    .unwrap_or_default()
                    .contains(words.unwrap_or_default()),
                "{rows}"
            );
        }
    }
}
