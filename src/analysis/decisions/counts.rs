//! One attribute's groups under one source, counted.

use std::{borrow::Cow, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Reason, text::fold},
    measure::{
        chance::FRACTIONAL,
        effective::{Moments, Observed, moments_by},
        gaps::{Measure, Undefined},
        share::Share,
        tally::{self, Cases, Cells, Inputs, Tally},
    },
    recipe::{
        Desirability, Recipe,
        class::{Class, Disclosure},
        grouping::Grouping,
        plan::Plan,
    },
    report::source::Source,
};

/// The recipe's part in a test.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub seed: u64,
    pub draws: u32,
    pub tolerance: f64,
    pub undefined: Undefined,
    pub positive_is: Option<Desirability>,
    /// Set if the main question is about this attribute.
    pub main: Option<Measure>,
    pub reference_is_chosen: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Counts {
    pub source: Source,
    pub attribute: String,
    pub classes: Vec<Class>,
    pub reference: usize,
    /// By class.
    pub tallies: Vec<Tally>,
    /// Each of the six rates that can be had.
    pub rates: BTreeMap<Measure, Rates>,
    pub strata: Vec<String>,
    /// By class, the independent people that a unit of weight is worth. None where rows are people.
    pub worth: Option<Vec<f64>>,
    pub everyone: Cells,
    pub inputs: Inputs,
    pub terms: Terms,
    counts_whole_people: bool,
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

    /// Those that are compared with the reference.
    pub fn others(&self) -> impl Iterator<Item = usize> {
        self.present().map(|(class, _)| class).filter(|&class| class != self.reference)
    }

    pub fn label(&self, class: usize) -> String {
        self.classes[class].label.clone()
    }

    pub fn available(&self, measure: Measure) -> Result<(), Reason> {
        measure.available(self.inputs, &self.everyone)
    }

    /// Fails if significance cannot be judged.
    pub fn testable(&self) -> Result<(), Reason> {
        if self.terms.draws == 0 {
            Err("tests are turned off")
        } else if !self.counts_whole_people {
            Err(FRACTIONAL)
        } else {
            Ok(())
        }
    }

    /// Fails if this class gets no verdict.
    pub fn judgeable(&self, class: usize) -> Result<(), Reason> {
        self.testable()?;
        if self.classes[class].is_unknown {
            Err("the class is unknown, so it is not judged")
        } else if self.inputs.decisions && self.everyone.is_unanimous() {
            // The rates would then differ only as the outcomes do.
            Err("everyone got the same decision")
        } else {
            Ok(())
        }
    }

    /// An effective size, where that is not simply the number of people.
    pub fn effective(&self, observed: Observed) -> Option<f64> {
        self.worth.as_ref().map(|_| observed.effective.people)
    }
}

/// What the counts of every attribute share.
pub struct Counter<'a> {
    plan: &'a Plan,
    source: Source,
    cases: &'a Cases,
    rows: Option<&'a [u32]>,
    positive_is: Option<Desirability>,
    counts_whole_people: bool,
    everyone: Cells,
}

impl<'a> Counter<'a> {
    pub fn new(plan: &'a Plan, source: Source, cases: &'a Cases, rows: Option<&'a [u32]>) -> Self {
        let mut everyone = Cells::default();
        (0..rows.map_or(plan.rows.len(), <[u32]>::len))
            .for_each(|row| everyone.add_case(cases, row));
        let (positive_is, counts_whole_people) =
            (plan.recipe.positive_is, cases.counts_whole_people());
        Self { plan, source, cases, rows, positive_is, counts_whole_people, everyone }
    }

    /// For cases whose positive decision is the favourable one, whichever the recipe's is.
    pub fn favouring_positives(self) -> Self {
        Self { positive_is: self.positive_is.map(|_| Desirability::Good), ..self }
    }

    pub fn everyone(&self) -> Cells {
        self.everyone
    }

    /// From a code for each of the plan's rows to one for each case.
    pub fn narrow<'codes>(&self, codes: &'codes [u16]) -> Cow<'codes, [u16]> {
        match self.rows {
            Some(rows) => rows.iter().map(|&row| codes[row as usize]).collect(),
            None => codes.into(),
        }
    }

    pub fn count(&self, attribute: &Grouping, codes: &[u16]) -> Counts {
        let Recipe { seed, draws, tolerance, undefined, ref main, .. } = self.plan.recipe;
        let within = self
            .plan
            .within
            .as_ref()
            .filter(|it| !attribute.columns.iter().all(|own| it.columns.contains(own)));
        let strata = within.map(|within| self.narrow(&within.codes));
        let mut tallies = tally::by_group(self.cases, codes, attribute.classes.len());
        for (tally, class) in tallies.iter_mut().zip(&attribute.classes) {
            match class.disclosure {
                Disclosure::Everything => {}
                Disclosure::NoOutcomes => *tally = tally.without_outcomes(),
                Disclosure::Nothing => *tally = Tally::default(),
            }
        }
        let inputs = self.cases.inputs();
        let measures =
            Measure::RATES.into_iter().filter(|it| it.available(inputs, &self.everyone).is_ok());
        let cells_by_stratum =
            strata.as_ref().map(|strata| self.cells_by_stratum(codes, strata)).unwrap_or_default();
        let rates = |measure: Measure| {
            let mut rates = if self.cases.are_independent() {
                plain_rates(measure, &tallies, &cells_by_stratum)
            } else {
                self.effective_rates(measure, codes, strata.as_deref())
            };
            rates.by_class.retain(|&class, _| measure.of_group(&tallies[class]).is_ok());
            (measure, rates)
        };
        Counts {
            source: self.source,
            attribute: attribute.name.clone(),
            classes: attribute.classes.clone(),
            reference: attribute.reference,
            rates: measures.map(rates).collect(),
            tallies,
            strata: within.iter().flat_map(|it| &it.classes).map(|it| it.label.clone()).collect(),
            worth: (!self.cases.are_independent())
                .then(|| self.worth(codes, attribute.classes.len())),
            everyone: self.everyone,
            inputs,
            terms: Terms {
                seed,
                draws,
                tolerance,
                undefined,
                positive_is: self.positive_is,
                main: main
                    .as_ref()
                    .filter(|it| fold(&it.attribute) == fold(&attribute.name))
                    .map(|it| it.measure),
                reference_is_chosen: attribute.settings.reference.is_some(),
            },
            counts_whole_people: self.counts_whole_people,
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
