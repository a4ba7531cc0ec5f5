//! What a report holds about one attribute under one model, read across its runs.

use super::{
    Report,
    rows::{AdjustedRow, ComparisonRow, ImpactRow, Scoped, StratumRow},
    source::Decider,
    summary::{mean_of, rows_of},
};
use crate::{
    base::{collect::gathered, order::Arrange},
    measure::{gaps::Measure, inference::Verdict},
    recipe::{Desirability, plan::Wording},
};

/// What counts as a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Decisions,
    /// A score on the favourable side of the median.
    Scores,
}

#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub report: &'a Report,
    pub attribute: &'a str,
    pub decider: Decider,
    pub basis: Basis,
}

/// The verdict that most runs give, with their number. A disparity must keep its direction.
/// Each row gives its verdict and its difference.
pub fn verdict_over(
    rows: impl Iterator<Item = (Option<Verdict>, f64)> + Clone,
    runs: usize,
) -> Option<(Verdict, usize)> {
    let count = |verdict, sign: f64| {
        (
            verdict,
            rows.clone()
                .filter(|&(own, difference)| own == Some(verdict) && difference * sign >= 0.0)
                .count(),
        )
    };
    let firm = [
        count(Verdict::Disparity, 1.0),
        count(Verdict::Disparity, -1.0),
        count(Verdict::WithinTolerance, 0.0),
    ];
    rows.clone().any(|(verdict, _)| verdict.is_some()).then(|| {
        firm.into_iter()
            .find(|(_, agreeing)| agreeing * 2 > runs)
            .unwrap_or(count(Verdict::Inconclusive, 0.0))
    })
}

/// A row that ends in a verdict.
pub trait Judged {
    fn verdict(&self) -> Option<Verdict>;
    /// Only its sign is used.
    fn difference(&self) -> Option<f64>;
}

impl Judged for ComparisonRow {
    fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    fn difference(&self) -> Option<f64> {
        self.difference
    }
}

impl Judged for AdjustedRow {
    fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    fn difference(&self) -> Option<f64> {
        self.difference
    }
}

impl Judged for StratumRow {
    fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    fn difference(&self) -> Option<f64> {
        Some(self.rate - self.reference_rate)
    }
}

impl Judged for ImpactRow {
    /// The first release gave only `finding`.
    fn verdict(&self) -> Option<Verdict> {
        let is_older = self.finding == Some(true) && self.against.is_none();
        self.verdict.or(is_older.then_some(Verdict::Disparity))
    }

    fn difference(&self) -> Option<f64> {
        self.ratio.map(|_| 0.0)
    }
}

/// One group's rows, one from each run. Runs share rows, so they are averaged and counted, never pooled.
pub struct OverRuns<'a, Row> {
    pub group: &'a str,
    /// Where some runs define the difference, only those, so that it and its rates agree.
    pub rows: Vec<&'a Row>,
    /// The runs that the model has, whether or not this group is in them.
    pub runs: usize,
}

pub type Compared<'a> = OverRuns<'a, ComparisonRow>;

impl<'a, Row: Judged> OverRuns<'a, Row> {
    fn new(group: &'a str, mut rows: Vec<&'a Row>, runs: usize) -> Self {
        if rows.iter().any(|row| row.difference().is_some()) {
            rows.retain(|row| row.difference().is_some());
        }
        Self { group, rows, runs }
    }

    pub fn mean(&self, field: impl Fn(&Row) -> Option<f64>) -> Option<f64> {
        mean_of(&self.rows, field)
    }

    pub fn interval(&self, ends: impl Fn(&Row) -> [Option<f64>; 2]) -> Option<[f64; 2]> {
        Some([self.mean(|row| ends(row)[0])?, self.mean(|row| ends(row)[1])?])
    }

    pub fn difference(&self) -> Option<f64> {
        self.mean(Row::difference)
    }

    pub fn verdict(&self) -> Option<(Verdict, usize)> {
        verdict_over(
            self.rows.iter().map(|row| (row.verdict(), row.difference().unwrap_or(0.0))),
            self.runs,
        )
    }

    pub fn is_disparity(&self) -> bool {
        matches!(self.verdict(), Some((Verdict::Disparity, _)))
    }
}

impl Report {
    pub fn evidence<'a>(
        &'a self,
        attribute: &'a str,
        decider: Decider,
        basis: Basis,
    ) -> Evidence<'a> {
        Evidence { report: self, attribute, decider, basis }
    }

    /// What its groups are compared on, decisions first.
    pub fn bases(&self) -> Vec<Basis> {
        let decisions = self.recipe.inputs().decisions.then_some(Basis::Decisions);
        decisions
            .into_iter()
            .chain(self.recipe.audits_score_itself().then_some(Basis::Scores))
            .collect()
    }
}

impl<'a> Evidence<'a> {
    fn table<Row: Scoped>(
        self,
        of_decisions: &'a [Row],
        of_scores: &'a [Row],
    ) -> impl Iterator<Item = &'a Row> {
        let rows = match self.basis {
            Basis::Decisions => of_decisions,
            Basis::Scores => of_scores,
        };
        rows_of(rows, self.attribute, self.decider)
    }

    fn by_group<Row: Judged>(
        self,
        rows: impl Iterator<Item = &'a Row>,
        group: fn(&Row) -> &str,
    ) -> Vec<OverRuns<'a, Row>> {
        let runs = self.runs();
        gathered(rows, group)
            .into_iter()
            .map(|(group, rows)| OverRuns::new(group, rows, runs))
            .collect()
    }

    pub fn runs(self) -> usize {
        self.report.runs_of(self.decider)
    }

    /// Each group against the reference, the most numerous first.
    pub fn compared(self, measure: Measure) -> Vec<Compared<'a>> {
        let rows = self.table(&self.report.comparisons, &self.report.scoring_comparisons);
        let mut all = self.by_group(rows.filter(|row| row.measure == measure), |row| &row.group);
        all.largest_first(|it| it.mean(|row| row.people).unwrap_or_default());
        all
    }

    pub fn adjusted(self, measure: Measure) -> Vec<OverRuns<'a, AdjustedRow>> {
        let rows = self.table(&self.report.adjusted, &self.report.scoring_adjusted);
        self.by_group(rows.filter(|row| row.measure == measure), |row| &row.group)
    }

    /// Each stratum with its groups.
    pub fn strata(self, measure: Measure) -> Vec<(&'a str, Vec<OverRuns<'a, StratumRow>>)> {
        let rows = self.table(&self.report.strata, &self.report.scoring_strata);
        let strata =
            gathered(rows.filter(|row| row.measure == measure), |row| row.stratum.as_str());
        strata
            .into_iter()
            .map(|(name, rows)| (name, self.by_group(rows.into_iter(), |row| &row.group)))
            .collect()
    }

    /// The most numerous first.
    pub fn ratios(self) -> Vec<OverRuns<'a, ImpactRow>> {
        let mut all =
            self.by_group(self.table(&self.report.impact, &self.report.scoring), |row| &row.group);
        all.largest_first(|it| it.rows[0].n.unwrap_or_default());
        all
    }

    /// Whom a rate is about and what it counts: "Of people who [0], so many [1]".
    pub fn wording(self, measure: Measure) -> (Option<&'a str>, &'a str) {
        let Wording { outcome: [positive, negative], decision: [selected, passed_over] } =
            &self.report.wording;
        match (self.basis, measure) {
            (Basis::Scores, _) => (None, self.favourable()),
            (_, Measure::Tpr) => (Some(positive), selected),
            (_, Measure::Fpr) => (Some(negative), selected),
            (_, Measure::Ppv) => (Some(selected), positive),
            (_, Measure::Npv) => (Some(passed_over), negative),
            (_, Measure::Oae) => (None, "were judged correctly"),
            (
                _,
                Measure::Independence
                | Measure::Treatment
                | Measure::BalancePositive
                | Measure::BalanceNegative
                | Measure::Calibration,
            ) => (None, selected),
        }
    }

    /// How to end "people who…" for those whom an impact ratio counts.
    pub fn favourable(self) -> &'a str {
        match self.basis {
            Basis::Decisions => &self.report.wording.decision[usize::from(self.positive_is_bad())],
            Basis::Scores if self.report.medians.iter().all(|row| row.high_is_good) => {
                "scored above the median"
            }
            Basis::Scores => "scored below the median",
        }
    }

    fn positive_is_bad(self) -> bool {
        self.basis == Basis::Decisions && self.report.recipe.positive_is == Some(Desirability::Bad)
    }

    /// Positive is taken to be good unless the recipe says otherwise. Among people with the same
    /// decision, the group with the better outcomes was held to the higher bar.
    pub fn higher_is_worse(self, measure: Measure) -> bool {
        match measure {
            Measure::Oae => false,
            Measure::Ppv | Measure::Treatment | Measure::Calibration => !self.positive_is_bad(),
            Measure::Independence
            | Measure::Tpr
            | Measure::Fpr
            | Measure::Npv
            | Measure::BalancePositive
            | Measure::BalanceNegative => self.positive_is_bad(),
        }
    }
}
