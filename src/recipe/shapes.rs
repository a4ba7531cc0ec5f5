//! Settings for tables of counts, which the page and the command line both make.

use super::{Label, Recipe};
use crate::table::Summary;

impl Recipe {
    /// Of each row's `count` of people, those in `selected` were selected.
    pub fn count_selected(&mut self, count: String, selected: String) {
        self.decision = Some(Label {
            column: selected.clone(),
            positive: vec![Summary::SELECTED.into()],
            negative: vec![Summary::NOT_SELECTED.into()],
            ..Label::default()
        });
        self.count = Some(count.clone());
        self.read.summary = Some(Summary::Selected { count, selected });
    }

    /// Each of `columns` counts one group of a new attribute.
    pub fn count_groups(&mut self, attribute: String, columns: Vec<String>) {
        let summary = Summary::groups(attribute, columns);
        self.count = Some(summary.count_column().into());
        self.read.summary = Some(summary);
    }

    /// Also takes away the columns that the summary made.
    pub fn forget_summary(&mut self) {
        let Some(summary) = self.read.summary.take() else { return };
        let made =
            [Some(summary.count_column()), summary.decision_column(), summary.group_column()];
        made.into_iter().flatten().for_each(|column| self.remove_column(column));
    }
}
