//! The names of the views of a report and of a study.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum View {
    Findings,
    Expected,
    Checks,
    Record,
    Balance,
    Amounts,
    Predictions,
    Gaps,
    Impact,
    Adjusted,
    Remedy,
    Stages,
    Periods,
    Rivals,
    Cutoffs,
    Models,
    Alternatives,
    Mitigate,
    Proxies,
    Method,
}

impl View {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// In lower case, it is also the view's name in a link.
    pub fn label(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|view| view.label().eq_ignore_ascii_case(name))
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum StudyView {
    #[default]
    Summary,
    Correlations,
    Risk,
    Gaps,
    Balance,
    Models,
}

impl StudyView {
    pub fn label(self) -> &'static str {
        self.into()
    }
}
