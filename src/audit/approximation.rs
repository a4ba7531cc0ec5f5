//! Which fits of the RBF SVM use the low-rank kernel, and how the report says so.

use serde::{Deserialize, Serialize};

use crate::{learn::svm::LANDMARKS, table::text::grouped};

/// Up to this many training rows, every fit is exact.
const FOLDS_EXACT_UP_TO: usize = 5_000;
/// Up to this many, the model that is audited is exact. The low-rank one moves gaps by up to 0.03.
const REFIT_EXACT_UP_TO: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Approximated {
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

    pub fn note(self) -> Option<String> {
        let (rows, extent, effect) = match self {
            Self::Nothing => return None,
            Self::Folds => {
                (FOLDS_EXACT_UP_TO, " in cross-validation", "The model that is audited is exact.")
            }
            Self::Everything => (REFIT_EXACT_UP_TO, "", "That can move its gaps by about 0.03."),
        };
        Some(format!(
            "With more than {} training rows, the SVM's RBF kernel is approximated{extent} (Nyström, up to {LANDMARKS} landmarks, every row used). {effect} The exact kernel can be asked for throughout, and is much slower.",
            grouped(rows as u64),
        ))
    }
}
