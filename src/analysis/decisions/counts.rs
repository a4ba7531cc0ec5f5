//! One attribute's groups in one slice, counted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    analysis::{
        cohorts::{Frame, strata_of},
        portion::Portion,
    },
    base::{Reason, ids::AttributeId},
    measure::{
        effective::{Moments, Observed, moments_by},
        gaps::Measure,
        impact::highest,
        share::Share,
        tally::{self, Cases, Cells, Inputs, Tally},
    },
    report::claims::{Quantity, Slice},
};

#[derive(Serialize, Deserialize)]
pub struct Counts {
    pub frame: Frame,
    pub slice: Slice,
    /// By class.
    pub tallies: Vec<Tally>,
    /// Each of the six rates that can be had.
    pub rates: BTreeMap<Measure, Rates>,
    pub has_strata: bool,
    /// By class, the independent people that a unit of weight is worth. None where rows are people.
    pub worth: Option<Vec<f64>>,
    /// The decision that is good for the person.
    pub favourable: bool,
    pub everyone: Cells,
    inputs: Inputs,
    is_scoring: bool,
    is_suppressed: bool,
}

/// One rate, for those classes and cells that have a denominator.
#[derive(Default, Serialize, Deserialize)]
pub struct Rates {
    pub by_class: BTreeMap<usize, Observed>,
    /// By class and stratum.
    pub by_stratum: BTreeMap<(usize, usize), Observed>,
    /// By class, how much of its strata's information is left once shared people count once.
    pub independent: BTreeMap<usize, f64>,
}

impl Counts {
    /// The classes that have people here.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Tally)> {
        self.tallies.iter().enumerate().filter(|(_, tally)| tally.cells.n > 0.0)
    }

    pub fn quantity(&self, measure: Measure) -> Quantity {
        if self.is_scoring { Quantity::Scoring } else { Quantity::Rate(measure) }
    }

    pub fn available(&self, measure: Measure) -> Result<(), Reason> {
        measure.available(self.inputs, &self.everyone)?;
        if self.is_suppressed { Err(Reason::Suppressed) } else { Ok(()) }
    }

    /// Fails if this class gets no verdict.
    pub fn judgeable(&self, class: usize) -> Result<(), Reason> {
        self.frame.judgeable(class)?;
        // The rates would then differ only as the outcomes do.
        if self.inputs.decisions && self.everyone.is_unanimous() {
            Err(Reason::Unanimous)
        } else {
            Ok(())
        }
    }

    fn most_favoured(&self) -> Option<usize> {
        let selected = &self.rates.get(&Measure::Independence)?.by_class;
        let classes: Vec<_> = selected.keys().copied().collect();
        let favoured = selected
            .values()
            .map(|it| if self.favourable { it.counted } else { it.counted.complement() });
        let place = highest(&favoured.collect::<Vec<_>>(), |at| {
            !self.frame.classes[classes[at]].is_unknown
        })?;
        Some(classes[place])
    }
}

/// What the counts of every attribute share.
pub struct Counter<'a> {
    cases: &'a Cases,
    pub everyone: Cells,
}

impl<'a> Counter<'a> {
    pub fn new(cases: &'a Cases, rows: usize) -> Self {
        let mut everyone = Cells::default();
        (0..rows).for_each(|row| everyone.add_case(cases, row));
        Self { cases, everyone }
    }

    /// For the portion whose cases these are.
    pub fn count(&self, portion: &Portion, id: AttributeId) -> Counts {
        let Portion { plan, slice, is_scoring, .. } = *portion;
        let attribute = plan.attribute(id);
        let strata = strata_of(plan, attribute).map(|within| portion.narrow(&within.codes));
        let counts = self.count_classes(
            Frame::of(plan, id),
            &portion.narrow(&attribute.codes),
            strata.as_deref(),
        );
        let mut counts =
            Counts { slice, is_scoring, favourable: is_scoring || plan.favourable(), ..counts };
        if slice.is_whole() && plan.recipe.positive_is.is_some() {
            counts.frame.highest = counts.most_favoured();
        }
        counts
    }

    pub fn count_classes(&self, frame: Frame, codes: &[u16], strata: Option<&[u16]>) -> Counts {
        let tallies = tally::by_group(self.cases, codes, frame.classes.len());
        let inputs = self.cases.inputs();
        let measures =
            Measure::RATES.into_iter().filter(|it| it.available(inputs, &self.everyone).is_ok());
        let cells_by_stratum =
            strata.map(|strata| self.cells_by_stratum(codes, strata)).unwrap_or_default();
        let rates = |measure: Measure| match self.cases.are_independent() {
            true => (measure, plain_rates(measure, &tallies, &cells_by_stratum)),
            false => (measure, self.effective_rates(measure, codes, strata)),
        };
        Counts {
            slice: Slice::WHOLE,
            rates: measures.map(rates).collect(),
            tallies,
            has_strata: strata.is_some(),
            worth: (!self.cases.are_independent()).then(|| self.worth(codes, frame.classes.len())),
            frame,
            favourable: true,
            everyone: self.everyone,
            inputs,
            is_scoring: false,
            is_suppressed: self.cases.suppressed.is_some(),
        }
    }

    fn cells_by_stratum(&self, codes: &[u16], strata: &[u16]) -> BTreeMap<(usize, usize), Cells> {
        let mut cells = BTreeMap::<_, Cells>::new();
        for (row, (&class, &stratum)) in codes.iter().zip(strata).enumerate() {
            cells.entry((class.into(), stratum.into())).or_default().add_case(self.cases, row);
        }
        cells
    }

    fn worth(&self, codes: &[u16], class_count: usize) -> Vec<f64> {
        let moments =
            moments_by(self.cases, codes.len(), |row| Some((usize::from(codes[row]), false)));
        (0..class_count).map(|class| moments.get(&class).map_or(0.0, |it| it.worth())).collect()
    }

    fn effective_rates(&self, measure: Measure, codes: &[u16], strata: Option<&[u16]>) -> Rates {
        let is_hit = |row: usize| {
            let mut cells = Cells::default();
            cells.add_case(self.cases, row);
            measure.fraction(&cells).filter(|(_, counts)| *counts > 0.0).map(|(hits, _)| hits > 0.0)
        };
        let by_class = moments_by(self.cases, codes.len(), |row| {
            Some((usize::from(codes[row]), is_hit(row)?))
        });
        let cell = |row: usize| Some((usize::from(codes[row]), usize::from(strata?[row])));
        let by_stratum = moments_by(self.cases, codes.len(), |row| cell(row).zip(is_hit(row)));
        let independent = |(&class, whole): (&usize, &Moments)| {
            let apart: f64 =
                by_stratum.range((class, 0)..(class + 1, 0)).map(|(_, it)| it.kish()).sum();
            (class, (whole.kish() / apart).min(1.0))
        };
        let sharing = by_class.iter().filter(|_| self.cases.persons.is_some());
        Rates {
            independent: sharing.map(independent).collect(),
            by_class: by_class
                .iter()
                .filter_map(|(&key, it)| Some((key, it.observed()?)))
                .collect(),
            by_stratum: by_stratum
                .iter()
                .filter_map(|(&key, it)| Some((key, it.observed()?)))
                .collect(),
        }
    }
}

fn plain_rates(
    measure: Measure,
    tallies: &[Tally],
    strata: &BTreeMap<(usize, usize), Cells>,
) -> Rates {
    let observed = |cells: &Cells| Share::new(measure.fraction(cells)?).map(Observed::plain);
    Rates {
        by_class: tallies
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((at, observed(&it.cells)?)))
            .collect(),
        by_stratum: strata
            .iter()
            .filter_map(|(&key, cells)| Some((key, observed(cells)?)))
            .collect(),
        independent: BTreeMap::new(),
    }
}
