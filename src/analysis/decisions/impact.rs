//! The report's impact ratios.

use std::sync::Arc;

use super::counts::Counts;
use crate::{
    base::order::Arrange,
    measure::{
        effective::Observed,
        gaps::Measure,
        impact::{SMALLEST_SHARE, first_higher, highest, koopman, shortfall},
        inference::{ALPHA, Verdict, fisher, is_within_tolerance, pooled_z},
    },
    recipe::Desirability,
    report::rows::ImpactRow,
};

/// One attribute's rates of favourable decisions.
struct Favoured<'a> {
    counts: &'a Counts,
    classes: Vec<usize>,
    rates: Vec<Observed>,
    /// Places among the above of the known groups, from the highest rate down.
    ranked: Vec<usize>,
}

/// The data pick whom a group is set against, so each test allows for every pair of groups.
pub fn ratios(attributes: &[Arc<Counts>]) -> Vec<ImpactRow> {
    let all: Vec<_> = attributes.iter().filter_map(|counts| Favoured::of(counts)).collect();
    let all_pairs = all.iter().map(Favoured::pairs).sum();
    all.iter().flat_map(|favoured| favoured.rows(all_pairs)).collect()
}

impl<'a> Favoured<'a> {
    fn of(counts: &'a Counts) -> Option<Self> {
        let is_good = counts.terms.positive_is? == Desirability::Good;
        let selected = &counts.rates.get(&Measure::Independence)?.by_class;
        let (classes, rates): (Vec<_>, Vec<_>) = selected
            .iter()
            .map(|(&class, &it)| (class, if is_good { it } else { it.complement() }))
            .unzip();
        let is_known = |&at: &usize| !counts.classes[classes[at]].is_unknown;
        let mut ranked: Vec<_> = (0..classes.len()).filter(is_known).collect();
        ranked.largest_first(|&at| rates[at].rate());
        Some(Self { counts, classes, rates, ranked })
    }

    fn pairs(&self) -> f64 {
        (self.ranked.len() * self.ranked.len().saturating_sub(1) / 2) as f64
    }

    fn label(&self, at: usize) -> String {
        self.counts.label(self.classes[at])
    }

    fn rows(&self, all_pairs: f64) -> Vec<ImpactRow> {
        let counted: Vec<_> = self.rates.iter().map(|rate| rate.counted).collect();
        let highest = highest(&counted, |at| self.ranked.contains(&at));
        let standard = match highest {
            None => Err("no group is known"),
            Some(_) if self.ranked.len() < 2 => Err("there is only one group"),
            Some(at) if counted[at].hits == 0.0 => {
                Err("no one in the highest group had a favourable decision")
            }
            Some(at) => Ok(at),
        };
        let everyone: f64 = counted.iter().map(|share| share.people).sum();
        let row = |at: usize| {
            let mut row = ImpactRow {
                group: self.label(at),
                n: Some(counted[at].people),
                effective: self.counts.effective(self.rates[at]),
                rate: counted[at].rate(),
                highest: highest.map(|at| self.label(at)),
                unknown: !self.ranked.contains(&at),
                small: counted[at].people < SMALLEST_SHARE * everyone,
                reason: standard
                    .and_then(|_| self.counts.judgeable(self.classes[at]))
                    .err()
                    .map(str::to_owned),
                ..ImpactRow::of(&self.counts.attribute, self.counts.source)
            };
            if let Ok(standard) = standard {
                self.against_standard(at, standard, &mut row);
            }
            if self.counts.judgeable(self.classes[at]).is_ok() && self.ranked.len() > 1 {
                self.judge(at, highest.unwrap_or(at), all_pairs, &mut row);
            }
            row
        };
        (0..self.classes.len()).map(row).collect()
    }

    fn chosen_reference(&self) -> Option<usize> {
        let place = self.classes.iter().position(|&class| class == self.counts.reference);
        place.filter(|_| self.counts.terms.reference_is_chosen)
    }

    fn against_standard(&self, at: usize, standard: usize, row: &mut ImpactRow) {
        let (own, theirs) = (self.rates[at], self.rates[standard]);
        row.ratio = Some(own.rate() / theirs.rate());
        row.shortfall = Some(shortfall(own.counted, theirs.counted));
        let reference = self.chosen_reference().map(|at| self.rates[at].rate());
        row.reference_ratio = reference.filter(|&rate| rate > 0.0).map(|rate| own.rate() / rate);
        if self.counts.judgeable(self.classes[at]).is_ok() {
            let interval = koopman(own.effective, theirs.effective).filter(|_| at != standard);
            (row.low, row.high) = interval.map(|[low, high]| (low, high)).unzip();
            row.z = Some(pooled_z(theirs.effective, own.effective));
            row.fisher_p = Some(fisher(own.effective, theirs.effective));
        }
    }

    /// `finding` allows for the attribute's own pairs, and the verdict for those of every attribute.
    fn judge(&self, at: usize, standard: usize, all_pairs: f64, row: &mut ImpactRow) {
        let own = self.rates[at].effective;
        let lower_than = |rivals: &[usize], pairs: f64| {
            let shares: Vec<_> = rivals.iter().map(|&rival| self.rates[rival].effective).collect();
            first_higher(own, &shares, ALPHA / pairs).map(|(place, p)| (rivals[place], p))
        };
        let alone = lower_than(&self.ranked, self.pairs());
        let rivals = self
            .chosen_reference()
            .map_or_else(|| self.ranked.clone(), |reference| vec![reference]);
        let among_all = alone.and_then(|_| lower_than(&rivals, all_pairs));
        let other =
            among_all.map(|(rival, _)| rival).or(self.chosen_reference()).unwrap_or(standard);
        let is_near =
            is_within_tolerance(own, self.rates[other].effective, self.counts.terms.tolerance);
        row.finding = Some(alone.is_some());
        row.against = among_all.or(alone).map(|(rival, _)| self.label(rival));
        row.verdict = (other != at)
            .then(|| Verdict::of(is_near, among_all.map_or(1.0, |(_, p)| p * all_pairs)));
    }
}
