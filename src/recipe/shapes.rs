//! Settings for tables of counts, which the page and the command line both make.

use super::{Label, Recipe};
use crate::{
    base::text::fold,
    table::{Formula, GroupRate, Summary},
};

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

    /// Each group of a new attribute has a column of people, and one of those among them who were selected.
    pub fn count_rates(&mut self, attribute: String, groups: Vec<GroupRate>) {
        let summary = Summary::rates(attribute, groups);
        self.count_selected(
            summary.count_column().into(),
            summary.decision_column().unwrap_or_default().into(),
        );
        self.read.summary = Some(summary);
    }

    /// A formula of that name is replaced.
    pub fn derive(&mut self, name: &str, formula: &str) {
        let made = Formula { name: name.trim().into(), formula: formula.trim().into() };
        match self.read.formulas.iter_mut().find(|it| fold(&it.name) == fold(&made.name)) {
            Some(earlier) => *earlier = made,
            None => self.read.formulas.push(made),
        }
    }

    /// Also takes away the formulas that use it.
    pub fn forget_formula(&mut self, name: &str) {
        self.read.formulas.retain(|it| it.name != name);
        self.remove_column(name);
        let users = self
            .read
            .formulas
            .iter()
            .filter(|it| it.columns().any(|column| fold(column) == fold(name)));
        for user in users.map(|it| it.name.clone()).collect::<Vec<_>>() {
            self.forget_formula(&user);
        }
    }

    /// Also takes away the columns that the summary made.
    pub fn forget_summary(&mut self) {
        let Some(summary) = self.read.summary.take() else { return };
        let made =
            [Some(summary.count_column()), summary.decision_column(), summary.group_column()];
        made.into_iter().flatten().for_each(|column| self.remove_column(column));
    }
}
