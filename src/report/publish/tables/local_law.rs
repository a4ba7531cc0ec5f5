//! The tables of Local Law 144, in a published copy.

use super::Tables;
use crate::{
    base::collect::gathered,
    recipe::grouping::CROSS,
    report::{
        employers::{Against, LocalLawRow},
        publish::rounding::{Unit, to_digits},
    },
};

impl Tables<'_> {
    pub(super) fn local_law(&self, rows: &[LocalLawRow]) -> Vec<LocalLawRow> {
        gathered(rows.iter(), |row| row.table())
            .into_iter()
            .flat_map(|(_, rows)| self.local_law_table(&rows))
            .collect()
    }

    fn people_in(&self, row: &LocalLawRow) -> f64 {
        row.n.unwrap_or_default() / self.weight
    }

    fn is_listed(&self, row: &LocalLawRow) -> bool {
        let discretion = &self.protection.discretion;
        let is_shown = row
            .same_as
            .iter()
            .all(|[attribute, class]| self.protection.shown(attribute, class).is_some());
        let is_named = !row.unplaced
            || row
                .category
                .iter()
                .flat_map(|it| it.split(CROSS))
                .all(|part| !row.classes.iter().any(|it| it == part) || discretion.shows(part));
        is_shown && is_named && self.people_in(row) >= self.protection.size()
    }

    /// Its counts are in the copy already, as a class's own.
    fn is_exact(&self, row: &LocalLawRow) -> bool {
        !self.is_rounded() && row.same_as.is_some()
    }

    fn local_law_table(&self, rows: &[&LocalLawRow]) -> Vec<LocalLawRow> {
        if !rows.iter().any(|row| self.is_listed(row)) {
            return Vec::new();
        }
        let base = self.protection.rounded_to().unwrap_or(if self.protection.size() < 10.0 {
            5
        } else {
            10
        });
        let publish = |row: &LocalLawRow| {
            let is_exact = self.is_exact(row);
            let count = |count: Option<f64>| {
                count.map(
                    |it| if is_exact { it } else { Unit::of_count(base, self.weight).round(it) },
                )
            };
            let people = (count(row.n).unwrap_or_default() / self.weight).max(1.0);
            let against = |of: fn(&LocalLawRow) -> Option<Against>| {
                // Were it absent only when a hidden category is the highest, that would tell how they fared.
                let own = of(row)
                    .filter(|_| rows.iter().all(|it| of(it).is_none() || self.is_listed(it)))?;
                let standard = rows.iter().find(|it| of(it).is_some_and(|it| it.ratio == 1.0))?;
                let unit = Unit::of_ratio(people.min(self.people_in(standard)) * standard.rate?);
                Some(if is_exact && self.is_exact(standard) {
                    own
                } else {
                    Against {
                        ratio: unit.round_ratio(own.ratio),
                        range: (own.ratio != 1.0)
                            .then(|| unit.around_ratio(own.ratio).map(|end| end.min(1.0))),
                        ..Against::default()
                    }
                })
            };
            let shown =
                self.protection.discretion.shows_all(&row.classes) && row.category.is_some();
            let same_as =
                row.same_as.as_ref().filter(|_| is_exact).and_then(|[attribute, class]| {
                    Some([
                        attribute.clone(),
                        self.protection.shown(attribute, class)?.published.0.clone(),
                    ])
                });
            let LocalLawRow {
                job,
                stage,
                median,
                by,
                category,
                unplaced,
                classes,
                small,
                n,
                selected,
                rate,
                rate_range: _,
                same_as: _,
                to_highest: _,
                to_highest_large: _,
                shortfall_to_overall: _,
            } = row.clone();
            LocalLawRow {
                job,
                stage,
                by,
                category,
                unplaced,
                small,
                same_as,
                median: median.map(|it| if is_exact { it } else { to_digits(it, 2) }),
                classes: if shown { classes } else { Vec::new() },
                n: count(n),
                selected: count(selected),
                rate: rate
                    .map(|it| if is_exact { it } else { Unit::of_rate(people).round_rate(it) }),
                rate_range: rate
                    .filter(|_| !is_exact)
                    .map(|it| Unit::of_rate(people).around(it).map(|end| end.clamp(0.0, 1.0))),
                to_highest: against(|it| it.to_highest),
                to_highest_large: against(|it| it.to_highest_large),
                shortfall_to_overall: None,
            }
        };
        rows.iter().filter(|row| self.is_listed(row)).map(|row| publish(row)).collect()
    }
}
