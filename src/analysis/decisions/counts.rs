//! One attribute's groups under one source, counted.

use std::{borrow::Cow, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use crate::{
    base::Reason,
    measure::{
        chance::FRACTIONAL,
        gaps::{Measure, Undefined},
        tally::{self, Cases, Cells, Inputs, Tally},
    },
    recipe::{
        Desirability, Recipe,
        grouping::{Class, Grouping},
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
}

#[derive(Serialize, Deserialize)]
pub struct Counts {
    pub source: Source,
    pub attribute: String,
    pub classes: Vec<Class>,
    pub reference: usize,
    /// By class.
    pub tallies: Vec<Tally>,
    pub strata: Option<Strata>,
    /// By class: the people on the favourable side of the median score, and all who were scored.
    pub beyond_median: Option<Vec<(f64, f64)>>,
    pub inputs: Inputs,
    pub terms: Terms,
    counts_whole_people: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Strata {
    pub labels: Vec<String>,
    /// By class and stratum.
    pub cells: BTreeMap<(usize, usize), Cells>,
}

impl Counts {
    /// The classes that have people here.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Tally)> {
        self.tallies.iter().enumerate().filter(|(_, tally)| tally.cells.n > 0.0)
    }

    pub fn label(&self, class: usize) -> String {
        self.classes[class].label.clone()
    }

    pub fn everyone(&self) -> Cells {
        Cells::total(self.tallies.iter().map(|tally| tally.cells))
    }

    pub fn available(&self, measure: Measure) -> Result<(), Reason> {
        measure.available(self.inputs, &self.everyone())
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
}

/// What the counts of every attribute share.
pub struct Counter<'a> {
    plan: &'a Plan,
    source: Source,
    cases: &'a Cases,
    rows: Option<&'a [u32]>,
    counts_whole_people: bool,
    median: Option<f64>,
}

impl<'a> Counter<'a> {
    pub fn new(plan: &'a Plan, source: Source, cases: &'a Cases, rows: Option<&'a [u32]>) -> Self {
        let median =
            cases.scores.as_ref().and_then(|scores| scores.median(|row| cases.weight(row)));
        Self { plan, source, cases, rows, counts_whole_people: cases.counts_whole_people(), median }
    }

    /// From a code for each of the plan's rows to one for each case.
    pub fn narrow<'codes>(&self, codes: &'codes [u16]) -> Cow<'codes, [u16]> {
        match self.rows {
            Some(rows) => rows.iter().map(|&row| codes[row as usize]).collect(),
            None => codes.into(),
        }
    }

    pub fn count(&self, attribute: &Grouping, codes: &[u16]) -> Counts {
        let Recipe { seed, draws, tolerance, undefined, positive_is, .. } = self.plan.recipe;
        let within = self.plan.within.as_ref().filter(|it| it.columns != attribute.columns);
        Counts {
            source: self.source,
            attribute: attribute.name.clone(),
            classes: attribute.classes.clone(),
            reference: attribute.reference,
            tallies: tally::by_group(self.cases, codes, attribute.classes.len()),
            strata: within.map(|within| self.strata(within, codes)),
            beyond_median: self.beyond_median(codes, attribute.classes.len()),
            inputs: self.cases.inputs(),
            terms: Terms { seed, draws, tolerance, undefined, positive_is },
            counts_whole_people: self.counts_whole_people,
        }
    }

    fn strata(&self, within: &Grouping, codes: &[u16]) -> Strata {
        let (cases, mut cells) = (self.cases, BTreeMap::<_, Cells>::new());
        for (row, (&class, &stratum)) in codes.iter().zip(&*self.narrow(&within.codes)).enumerate()
        {
            let own = cells.entry((class.into(), stratum.into())).or_default();
            own.add(cases.decision(row), cases.outcome(row), cases.weight(row));
        }
        Strata { labels: within.classes.iter().map(|class| class.label.clone()).collect(), cells }
    }

    fn beyond_median(&self, codes: &[u16], class_count: usize) -> Option<Vec<(f64, f64)>> {
        let (scores, median) = (self.cases.scores.as_ref()?, self.median?);
        let high_is_good = self.plan.favourable() == scores.high_is_positive;
        let mut counts = vec![(0.0, 0.0); class_count];
        for &row in scores.rows() {
            let (score, people) = (scores.value(row), self.cases.weight(row as usize));
            let is_better = if high_is_good { score > median } else { score < median };
            let (better, scored) = &mut counts[usize::from(codes[row as usize])];
            *better += if is_better { people } else { 0.0 };
            *scored += people;
        }
        Some(counts)
    }
}
