//! Every total that a report could give, and the finest counts that they are sums of.

use std::collections::{BTreeMap, BTreeSet};

use super::freedom::Freedom;
use crate::{
    base::ids::AttributeId,
    measure::tally::{Cases, Cells},
    recipe::{grouping::Grouping, plan::Plan},
};

/// Past this many lines, checking them would take longer than the audit.
const MOST_LINES: usize = 400;
/// Counts that touch no secret only add freedom, so some may be passed over.
const MOST_PLAIN_COUNTS: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Of {
    Everyone,
    Class(AttributeId, usize),
    /// A class in one stratum.
    Cell(AttributeId, usize, usize),
    /// A few people who are alike in every attribute and in their stratum. No table has them, but
    /// two tables may differ by them.
    Sliver(usize),
}

/// One row of a published table.
pub struct Line {
    pub of: Of,
    /// It crosses columns, so it gives way to the attributes' own classes.
    pub is_crossed: bool,
    pub is_unknown: bool,
    pub people: f64,
    /// The fewest people that any of its error rates is taken among, where there are any.
    pub thinnest: Option<f64>,
}

pub struct Ledger {
    pub lines: Vec<Line>,
    /// The lines that some rows share, with those rows counted.
    counts: Vec<(Vec<usize>, Cells)>,
}

/// A kind of count: how many there are, and how many there could be at the most.
pub type CountKind = fn(&Cells) -> [f64; 2];

/// Heads, as opposed to rows or weights.
#[derive(Default)]
struct Heads {
    counted: f64,
    named: BTreeSet<u32>,
}

impl Heads {
    fn add(&mut self, cases: &Cases, row: usize) {
        // A survey's clusters, and the cases of pairs, are no people.
        match cases.persons.as_ref().filter(|_| cases.sampling.is_none()) {
            Some(persons) => _ = self.named.insert(persons[row]),
            None => self.counted += cases.count(row),
        }
    }

    fn total(&self) -> f64 {
        self.counted + self.named.len() as f64
    }
}

/// The rows that have each set of classes, with their stratum last.
type Alike = BTreeMap<Vec<u16>, Vec<usize>>;

fn alike(plan: &Plan, within: Option<&Grouping>) -> Alike {
    let mut alike = Alike::new();
    let mut codes = Vec::new();
    for row in 0..plan.rows.len() {
        codes.clear();
        codes.extend(plan.attributes.iter().chain(within).map(|it| it.codes[row]));
        match alike.get_mut(&codes) {
            Some(rows) => rows.push(row),
            None => drop(alike.insert(codes.clone(), vec![row])),
        }
    }
    alike
}

impl Ledger {
    /// The classes alone.
    pub fn of_classes(plan: &Plan) -> Self {
        Self::of(plan, &alike(plan, None), false, 0.0)
    }

    /// With the strata, and the slivers under this size. None if there are too many to check.
    pub fn in_full(plan: &Plan, size: f64) -> Option<Self> {
        let within = plan.within.as_ref();
        let cells = plan.attributes.iter().map(|it| it.classes.len()).sum::<usize>()
            * within.map_or(1, |it| it.classes.len());
        let ledger = (cells <= 4 * MOST_LINES)
            .then(|| Self::of(plan, &alike(plan, within), within.is_some(), size));
        ledger.filter(|it| it.lines.len() <= MOST_LINES)
    }

    fn of(plan: &Plan, alike: &Alike, has_strata: bool, sliver_size: f64) -> Self {
        let cases = &plan.cases;
        let is_sliver = |rows: &[usize]| {
            let mut heads = Heads::default();
            rows.iter()
                .take_while(|&&row| {
                    heads.add(cases, row);
                    heads.total() < sliver_size
                })
                .count()
                == rows.len()
        };
        let lines_of = |codes: &[u16], rows: &[usize]| {
            let mut all = vec![Of::Everyone];
            all.extend(is_sliver(rows).then_some(Of::Sliver(rows[0])));
            for (id, &class) in plan.attribute_ids().zip(codes) {
                all.push(Of::Class(id, class.into()));
                let stratum = codes.last().filter(|_| has_strata);
                all.extend(stratum.map(|&stratum| Of::Cell(id, class.into(), stratum.into())));
            }
            all
        };
        // For each line: everyone, then by outcome, then by decision among those with an outcome.
        let mut heads: BTreeMap<Of, [Heads; 5]> = BTreeMap::new();
        for (codes, rows) in alike {
            for of in lines_of(codes, rows) {
                let [all, negatives, positives, passed_over, selected] =
                    heads.entry(of).or_default();
                for &row in rows {
                    all.add(cases, row);
                    let Some(outcome) = cases.outcome(row) else { continue };
                    if outcome { &mut *positives } else { &mut *negatives }.add(cases, row);
                    if let Some(decision) = cases.decision(row) {
                        if decision { &mut *selected } else { &mut *passed_over }.add(cases, row);
                    }
                }
            }
        }
        let places: BTreeMap<_, _> = heads.keys().copied().zip(0..).collect();
        let count = |(codes, rows): (&Vec<u16>, &Vec<usize>)| {
            let mut cells = Cells::default();
            for &row in rows {
                // Without decisions, outcomes are still counted, as if no one were selected.
                cells.add(
                    Some(cases.decision(row) == Some(true)),
                    cases.outcome(row),
                    cases.count(row),
                );
            }
            (lines_of(codes, rows).iter().map(|of| places[of]).collect(), cells)
        };
        Self {
            counts: alike.iter().map(count).collect(),
            lines: heads.iter().map(|(&of, heads)| line(plan, of, heads)).collect(),
        }
    }

    /// How one kind of count could be otherwise while nothing is published.
    pub fn freedom(&self, kind: CountKind, secrets: &[usize]) -> Freedom {
        let (mut freedom, mut plain) = (Freedom::default(), 0);
        for (lines, cells) in &self.counts {
            let ([count, most], is_secret) =
                (kind(cells), lines.iter().any(|line| secrets.contains(line)));
            let is_free = count > 0.0 && count < most;
            plain += usize::from(is_free && !is_secret);
            if (is_secret && most > 0.0) || (is_free && plain <= MOST_PLAIN_COUNTS) {
                freedom.add(lines, self.lines.len(), is_free);
            }
        }
        freedom
    }
}

fn line(plan: &Plan, of: Of, [all, denominators @ ..]: &[Heads; 5]) -> Line {
    let (is_crossed, is_unknown) = match of {
        Of::Everyone => (false, false),
        Of::Sliver(_) => (true, false),
        Of::Class(id, class) => {
            (plan.attribute(id).columns.len() > 1, plan.attribute(id).classes[class].is_unknown)
        }
        Of::Cell(id, class, _) => (true, plan.attribute(id).classes[class].is_unknown),
    };
    let thinnest =
        denominators.iter().map(Heads::total).filter(|&people| people > 0.0).reduce(f64::min);
    Line { of, is_crossed, is_unknown, people: all.total(), thinnest }
}
