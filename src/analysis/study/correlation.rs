//! Spearman's correlation of balance with unfairness: within each run, then over the runs.

use serde::Serialize;

use super::{
    Against, Gauge, Query, Study,
    resample::{self, Observation},
};
use crate::{
    base::{Reason, collect::distinct, order::Arrange},
    learn::Variant,
    measure::{
        balance::Index,
        gaps::Measure,
        ranks::{self, Spread},
    },
    report::source::Model,
};

pub const FEWEST_ATTRIBUTES: usize = 5;
const TOO_FEW: Reason = Reason::TooFewToCorrelate;
pub const ORDERS: [f64; 9] = [0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0];

#[derive(Clone, Debug, Serialize)]
pub struct Correlation {
    pub index: String,
    pub measure: Measure,
    pub model: Model,
    pub variant: Variant,
    pub against: Against,
    pub classes: Option<usize>,
    pub mean: Option<f64>,
    pub sd: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// In the run that has fewest.
    pub attributes: usize,
    pub datasets: usize,
    pub runs: usize,
    /// Why the first missing figure is missing.
    pub reason: Option<Reason>,
}

/// How often a model has one of the two most negative correlations, over the four classic indices.
#[derive(Clone, Debug, Serialize)]
pub struct Placement {
    pub measure: Measure,
    pub model: Model,
    pub variant: Variant,
    pub first: usize,
    pub top_two: usize,
    pub contests: usize,
}

impl Study<'_> {
    /// An audit with fewer runs than the others repeats them, so that every run has every dataset.
    fn runs(&self, query: Query) -> Vec<Vec<Observation>> {
        let gaps: Vec<_> = (self.matching(query))
            .map(|s| (s, s.attribute.gaps(s.decider(query.decider), query.measure)))
            .filter(|(_, rows)| !rows.is_empty())
            .collect();
        let run = |run: usize| {
            let observations = gaps.iter().filter_map(|(subject, rows)| {
                let row = &rows[run % rows.len()];
                let balance = subject.attribute.balance(query.gauge, row.run)?;
                Some((subject.cluster, [balance, query.against.of(row)?]))
            });
            observations.collect()
        };
        (0..gaps.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0)).map(run).collect()
    }

    pub fn correlation(&self, query: Query) -> Correlation {
        self.correlate(query, |_| Err(Reason::MainIntervalsOnly))
    }

    pub fn correlation_with_interval(&self, query: Query) -> Correlation {
        self.correlate(query, |runs| resample::interval(runs, self.settings.seed))
    }

    fn correlate(
        &self,
        query: Query,
        interval: impl Fn(&[Vec<Observation>]) -> Result<[f64; 2], Reason>,
    ) -> Correlation {
        let mut runs = self.runs(query);
        let most = runs.iter().map(Vec::len).max().unwrap_or(0);
        runs.retain(|run| run.len() >= FEWEST_ATTRIBUTES);
        let spearman = |run: &Vec<Observation>| {
            ranks::spearman(&run.iter().map(|&(_, pair)| pair.into()).collect::<Vec<_>>())
        };
        let figures: Vec<_> = runs.iter().map(spearman).collect();
        let spread = Spread::of(figures.iter().flatten().copied())
            .ok_or(figures.iter().find_map(|figure| figure.err()).unwrap_or(TOO_FEW));
        let ends = spread.and_then(|_| interval(&runs));
        let sd = spread.and_then(|spread| spread.sd.ok_or(Reason::OneRun));
        Correlation {
            index: query.gauge.name(),
            measure: query.measure,
            model: query.decider.0,
            variant: query.decider.1,
            against: query.against,
            classes: query.classes,
            mean: spread.ok().map(|spread| spread.mean),
            sd: sd.ok(),
            low: ends.ok().map(|ends| ends[0]),
            high: ends.ok().map(|ends| ends[1]),
            attributes: runs.iter().map(Vec::len).min().unwrap_or(most),
            datasets: distinct(runs.iter().flatten().map(|(dataset, _)| dataset)).len(),
            runs: spread.map_or(0, |spread| spread.count),
            reason: sd.and(ends).err(),
        }
    }

    /// Empty with fewer than three models, when all would be in the top two.
    pub fn placements(&self, measure: Measure, variant: Variant) -> Vec<Placement> {
        let rivals: Vec<_> = self.deciders.iter().filter(|decider| decider.1 == variant).collect();
        let contest = |index| {
            let query = |&&decider| Query::new(Gauge::Classes(index), measure, decider);
            let means = rivals.iter().map(|rival| self.correlation(query(rival)).mean);
            means.collect::<Option<Vec<_>>>().filter(|means| means.len() > 2)
        };
        let contests: Vec<_> = Index::CLASSIC.into_iter().filter_map(contest).collect();
        let placement = |(at, &&(model, variant)): (usize, &&(Model, Variant))| {
            let ahead = |means: &Vec<f64>| means.iter().filter(|&&mean| mean < means[at]).count();
            let within = |places| contests.iter().filter(|means| ahead(means) < places).count();
            let (first, top_two, contests) = (within(1), within(2), contests.len());
            Placement { measure, model, variant, first, top_two, contests }
        };
        rivals.iter().enumerate().map(placement).filter(|row| row.contests > 0).collect()
    }

    /// Every pairing of these indices with a measure and a model, against the gap.
    pub fn queries(&self, gauges: &[Gauge]) -> Vec<Query> {
        let mut all = Vec::new();
        for measure in self.measures() {
            for &decider in &self.deciders {
                all.extend(gauges.iter().map(|&gauge| Query::new(gauge, measure, decider)));
            }
        }
        all
    }

    /// The most negative correlation with a gap in one of the six rates. One that rests on few of
    /// the attributes would win by luck, so it needs more than half of them.
    pub fn strongest(&self) -> Option<Query> {
        self.pairings().first().copied()
    }

    /// Those that most attributes have, from the most negative correlation.
    pub fn pairings(&self) -> Vec<Query> {
        let queries = self.queries(&Gauge::of_classes()).into_iter();
        let rates = queries.filter(|query| Measure::RATES.contains(&query.measure));
        let all: Vec<_> = rates.map(|query| (query, self.correlation(query))).collect();
        let most = all.iter().map(|(_, found)| found.attributes).max().unwrap_or_default();
        let broad = all.iter().filter(|(_, found)| found.attributes * 2 > most);
        let mut means: Vec<_> =
            broad.filter_map(|(query, found)| Some((*query, found.mean?))).collect();
        means.largest_first(|(_, mean)| -mean);
        means.into_iter().map(|(query, _)| query).collect()
    }
}
