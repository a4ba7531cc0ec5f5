//! What may leave the building once a smallest group is set.

use super::{Report, source::Run};

impl Report {
    /// An allow-list: a table that is not named here is published empty. A run's test rows may hold
    /// only one or two people of a group, so counts are given for the whole file alone.
    pub fn published(self) -> Self {
        fn whole_file<Row>(mut rows: Vec<Row>, run: fn(&Row) -> Run) -> Vec<Row> {
            rows.retain(|row| run(row) == Run::WholeFile);
            rows
        }
        Self {
            format: self.format,
            version: self.version,
            complete: self.complete,
            recipe: self.recipe,
            data: self.data,
            wording: self.wording,
            notes: self.notes,
            findings: self.findings,
            representation: self.representation,
            models: self.models,
            gaps: self.gaps,
            proxies: self.proxies,
            mitigations: self.mitigations,
            policies: self.policies,
            bias_bounds: self.bias_bounds,
            classes: whole_file(self.classes, |row| row.run),
            balance: whole_file(self.balance, |row| row.run),
            groups: whole_file(self.groups, |row| row.run),
            comparisons: whole_file(self.comparisons, |row| row.run),
            impact: whole_file(self.impact, |row| row.run),
            scoring: whole_file(self.scoring, |row| row.run),
            mitigated_groups: whole_file(self.mitigated_groups, |row| row.run),
            curves: whole_file(self.curves, |row| row.run),
            ..Self::default()
        }
    }
}
