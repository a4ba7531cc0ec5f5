//! One attribute's amounts, described and tested.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    analysis::cohorts::Cohorts,
    base::Reason,
    measure::{
        estimate::{Test, ends},
        means::Sample,
        random::{Random, stream},
        ratio,
        tally::Cases,
    },
    report::{amounts::AmountRow, table::Tested},
    work::{Job, dataset::Workspace},
};

/// Fewer people may all have one amount by chance, so their interval clears no one.
const FEWEST_TO_CLEAR: f64 = 10.0;

#[derive(Serialize, Deserialize)]
pub struct CompareAmounts {
    pub cohorts: Cohorts,
    pub amounts: Arc<Vec<f64>>,
    pub cases: Arc<Cases>,
    /// Their labels, and each row's. With these, each stratum is compared by itself.
    pub strata: Option<(Vec<String>, Vec<u16>)>,
}

impl Job for CompareAmounts {
    type Output = Vec<Tested<AmountRow>>;

    fn run(self, _: &mut Workspace) -> Self::Output {
        let mut cells = BTreeMap::<_, BTreeMap<_, Vec<u32>>>::new();
        for row in (0..self.amounts.len())
            .filter(|&row| self.cohorts.is_disclosed(self.cohorts.class(row)))
        {
            let stratum = self.strata.as_ref().map(|(_, codes)| usize::from(codes[row]));
            cells
                .entry(stratum)
                .or_default()
                .entry(self.cohorts.class(row))
                .or_default()
                .push(row as u32);
        }
        cells.iter().flat_map(|(&stratum, classes)| self.of_stratum(stratum, classes)).collect()
    }
}

impl CompareAmounts {
    fn of_stratum(
        &self,
        stratum: Option<usize>,
        classes: &BTreeMap<usize, Vec<u32>>,
    ) -> Vec<Tested<AmountRow>> {
        let cohorts = &self.cohorts;
        let random = |purpose, class: usize| {
            stream(cohorts.seed, purpose, &[stratum.map_or(0, |it| it as u64 + 1), class as u64])
        };
        let sample = |class: usize| {
            let rows = classes.get(&class)?;
            Some(Sample::new(
                &self.amounts,
                &self.cases,
                rows,
                2 * cohorts.draws,
                &mut random("resampled amounts", class),
            ))
        };
        let reference = sample(cohorts.reference);
        let row = |&class: &usize| {
            let other = (class != cohorts.reference).then(|| sample(class)).flatten();
            let mut row = self.describe(class, other.as_ref().or(reference.as_ref())?);
            row.stratum =
                self.strata.as_ref().zip(stratum).map(|((labels, _), at)| labels[at].clone());
            let test = other.map(|own| {
                let reference = reference.as_ref().ok_or("the reference group has no one here")?;
                self.compare(
                    class,
                    [&own, reference],
                    &mut random("shuffled amounts", class),
                    &mut row,
                )
            });
            row.reason = test.and_then(Result::err).map(str::to_owned);
            Some((row, test.and_then(Result::ok)))
        };
        classes.keys().filter_map(row).collect()
    }

    fn describe(&self, class: usize, own: &Sample) -> AmountRow {
        let ([mean_low, mean_high], [median_low, median_high]) =
            (ends(own.mean_interval()), ends(own.median_interval()));
        AmountRow {
            n: own.weight(),
            mean: own.mean(),
            mean_low,
            mean_high,
            median: own.quantile(0.5),
            median_low,
            median_high,
            lower_quartile: own.quantile(0.25),
            upper_quartile: own.quantile(0.75),
            lowest_tenth: Some(own.quantile(0.1)),
            highest_tenth: Some(own.quantile(0.9)),
            reference: self.cohorts.reference_label(),
            ..AmountRow::of(&self.cohorts.attribute, self.cohorts.label(class))
        }
    }

    fn compare(
        &self,
        class: usize,
        [own, reference]: [&Sample; 2],
        random: &mut Random,
        row: &mut AmountRow,
    ) -> Result<Test, Reason> {
        let (cohorts, standard, difference) =
            (&self.cohorts, reference.mean(), own.mean() - reference.mean());
        (row.reference_mean, row.difference) = (Some(standard), Some(difference));
        row.relative = ratio(difference, standard, "").ok();
        row.standardised = ratio(difference, own.pooled_deviation(reference), "").ok();
        row.median_difference = Some(row.median - reference.quantile(0.5));
        cohorts.judgeable(class)?;
        if own.heads().min(reference.heads()) < 2 {
            return Err("a group of one person cannot be tested; merge it with another");
        }
        let [low, high] = own
            .difference_interval(reference)
            .ok_or("the weights leave fewer than two effective people")?;
        let p = own.shuffled_p(reference, cohorts.draws, random);
        (row.low, row.high, row.p) = (Some(low), Some(high), Some(p));
        row.rank_p = self.cases.weights.is_none().then(|| own.rank_p(reference));
        let is_small = low.abs().max(high.abs()) <= cohorts.tolerance * standard.abs();
        let is_within_tolerance =
            is_small && own.effective().min(reference.effective()) >= FEWEST_TO_CLEAR;
        Ok(Test { interval: [low, high], p, is_within_tolerance, is_main: cohorts.is_main })
    }
}
