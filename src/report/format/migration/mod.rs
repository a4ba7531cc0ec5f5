//! All that is known of older saved reports. They have no claims, so those are made from their
//! tables, with the verdicts that were given then.

mod local_law;
mod other_questions;

use super::claim_row::{ClaimRow, Numbering};
use crate::{
    base::{collect::gathered, ids::StratumId},
    measure::{
        impact::{SMALLEST_SHARE, highest},
        ranks,
        share::Share,
    },
    recipe::{
        Desirability,
        grouping::{CROSS, MISSING_CLASS, crossed_name},
    },
    report::{
        Report,
        claims::{
            Allowance, Claim, Extras, Judgement, Key, Quantity, Ratio, Role, Side, Slice, Verdict,
        },
        rows::{ImpactRow, Scoped},
    },
};

pub fn migrate(report: &mut Report) {
    if report.claim_rows.is_some() {
        return;
    }
    if report.classes.iter().any(|row| row.parts.is_empty()) {
        restore_parts(report);
        restore_ratios(&mut report.impact);
        restore_ratios(&mut report.scoring);
    }
    for row in report.impact.iter_mut().chain(&mut report.scoring) {
        row.selected = row.n.map(|people| people * row.rate);
    }
    report.local_law = local_law::rows(report);
    let mut reader = Reader { report, numbering: Numbering::of(report), claims: Vec::new() };
    reader.rates();
    reader.ratios();
    reader.amounts();
    reader.stages_and_trends();
    reader.shares();
    let Reader { numbering, claims, .. } = reader;
    let names = numbering.into_names();
    let by_run = gathered(claims.iter().filter(|it| !it.role.only_describes), |it| it.key);
    let merged =
        by_run.into_iter().map(|(key, runs)| over_runs(&runs, report.runs_of(key.slice.decider)));
    report.claim_rows = Some(merged.map(|claim| ClaimRow::of(&claim, &names)).collect());
}

/// The first release named a class of an intersection by its label alone, and marked no class as unknown.
fn restore_parts(report: &mut Report) {
    let crossed: Vec<_> =
        report.recipe.intersections.iter().map(|it| (crossed_name(it), it.len())).collect();
    for row in report.classes.iter_mut().filter(|row| row.parts.is_empty()) {
        let width = crossed.iter().find(|(name, _)| *name == row.attribute).map_or(1, |it| it.1);
        row.parts = row.class.splitn(width, CROSS).map(str::to_owned).collect();
        row.unknown = row.parts.iter().any(|part| part == MISSING_CLASS);
        for ratio in report.impact.iter_mut().chain(&mut report.scoring).filter(|_| row.unknown) {
            ratio.unknown |= ratio.attribute == row.attribute && ratio.group == row.class;
        }
    }
}

/// It also chose the highest group by another rule, and gave `finding` in place of a verdict.
fn restore_ratios(rows: &mut [ImpactRow]) {
    for own in rows.chunk_by_mut(|a, b| (&a.attribute, a.source()) == (&b.attribute, b.source())) {
        let share = |row: &ImpactRow| Share {
            hits: row.rate * row.n.unwrap_or_default(),
            people: row.n.unwrap_or_default(),
        };
        let shares: Vec<_> = own.iter().map(share).collect();
        let everyone: f64 = shares.iter().map(|it| it.people).sum();
        let standard =
            highest(&shares, |at| !own[at].unknown).map(|at| (own[at].group.clone(), own[at].rate));
        for (row, share) in own.iter_mut().zip(shares) {
            row.small = share.people < SMALLEST_SHARE * everyone;
            row.verdict = (row.finding == Some(true)).then_some(Verdict::Disparity);
            if let Some((group, rate)) = standard.clone().filter(|it| it.1 > 0.0) {
                row.ratio = Some(row.rate / rate);
                row.highest = Some(group);
            }
        }
    }
}

/// A trained model was judged run by run: its figures are the means, and a verdict needed most runs.
fn over_runs(runs: &[&Claim], count: usize) -> Claim {
    let [_, _, ..] = runs else { return runs[0].clone() };
    let defined: Vec<_> = runs.iter().filter(|it| it.difference.is_some()).collect();
    let mean = |figure: &dyn Fn(&Claim) -> Option<f64>| {
        ranks::mean(defined.iter().filter_map(|it| figure(it)))
    };
    let side = |at: usize| Side {
        value: mean(&|it| it.sides[at].value),
        people: mean(&|it| it.sides[at].people),
        ..Side::default()
    };
    let claim = Claim::new(runs[0].key, runs[0].role, [side(0), side(1)]);
    let difference = mean(&|it| it.difference);
    let agrees = |it: &Claim, verdict| {
        it.verdict() == Some(verdict)
            && (verdict != Verdict::Disparity
                || (it.difference > Some(0.0)) == (difference > Some(0.0)))
    };
    let has_most =
        |&verdict: &Verdict| runs.iter().filter(|it| agrees(it, verdict)).count() * 2 > count;
    let verdict = [Verdict::Disparity, Verdict::WithinTolerance].into_iter().find(has_most);
    let is_tested = runs.iter().any(|it| it.judgement.is_some());
    let ends = [0, 1].map(|end| mean(&|it| Some(it.interval?[end])));
    let reason = runs.iter().find_map(|it| it.reason.clone()).filter(|_| !is_tested);
    Claim { difference, ..claim }.with_saved_test(
        ends,
        [None; 2],
        is_tested.then(|| verdict.unwrap_or(Verdict::Inconclusive)),
        &reason,
    )
}

impl Claim {
    fn with_saved_test(
        self,
        [low, high]: [Option<f64>; 2],
        [p, p_holm]: [Option<f64>; 2],
        verdict: Option<Verdict>,
        reason: &Option<String>,
    ) -> Self {
        let is_primary = self.role.to_reference
            && self.key.slice.is_whole()
            && (self.key.quantity == Quantity::SELECTION || self.key.quantity.is_amount());
        let judgement = |verdict| Judgement {
            verdict,
            p_holm,
            is_significant: verdict == Verdict::Disparity,
            is_primary,
            is_uneven: false,
            level: 0.0,
        };
        Self {
            interval: low.zip(high).map(Into::into),
            p,
            judgement: verdict.map(judgement),
            reason: reason.clone(),
            ..self
        }
    }

    /// From a claim about the favourable decision to one about the positive decision.
    fn of_positives(self, is_bad: bool) -> Self {
        if is_bad { self.of_others() } else { self }
    }

    fn with_ratio_interval(self, low: Option<f64>, high: Option<f64>) -> Self {
        Self {
            ratio: self.ratio.map(|it| Ratio { interval: low.zip(high).map(Into::into), ..it }),
            ..self
        }
    }
}

fn rate(value: Option<f64>, people: Option<f64>) -> Side {
    let counted = |share: f64| people.map(|people| share * people);
    Side {
        value,
        people,
        hits: value.and_then(counted),
        misses: value.and_then(|rate| counted(1.0 - rate)),
        ..Side::default()
    }
}

const TO_REFERENCE: Role = Role { to_reference: true, to_highest: false, only_describes: false };

struct Reader<'a> {
    report: &'a Report,
    numbering: Numbering,
    claims: Vec<Claim>,
}

impl Reader<'_> {
    fn is_bad(&self) -> bool {
        self.report.recipe.positive_is == Some(Desirability::Bad)
    }

    fn stratum(&mut self, slice: Slice, name: Option<&String>) -> Slice {
        Slice { stratum: name.map(|name| StratumId(self.numbering.strata.of(name))), ..slice }
    }

    fn raw_sides(&self, key: Key) -> [Side; 2] {
        let raw = self.claims.iter().rfind(|it| it.key == key);
        raw.map(|it| it.sides).unwrap_or_default()
    }

    fn rates(&mut self) {
        let report = self.report;
        let tables = [
            (false, &report.comparisons, &report.adjusted, &report.strata),
            (true, &report.scoring_comparisons, &report.scoring_adjusted, &report.scoring_strata),
        ];
        for (is_scoring, comparisons, adjusted, strata) in tables {
            let quantity =
                |measure| if is_scoring { Quantity::Scoring } else { Quantity::Rate(measure) };
            for row in comparisons {
                let key = self.numbering.key(
                    &row.attribute,
                    [&row.group, &row.reference],
                    quantity(row.measure),
                    Slice::of(row.source().decider()),
                );
                let own = Side {
                    interval: row.rate_low.zip(row.rate_high).map(Into::into),
                    effective: row.effective,
                    ..rate(row.rate, row.people)
                };
                let mut claim = Claim::new(
                    key,
                    TO_REFERENCE,
                    [own, rate(row.reference_rate, row.reference_people)],
                );
                claim.extras.could_miss = row.could_miss;
                claim.extras.people_to_settle = row.people_to_settle;
                self.claims.push(claim.with_saved_test(
                    [row.low, row.high],
                    [row.p, row.p_holm],
                    row.verdict,
                    &row.reason,
                ));
            }
            for row in adjusted {
                let key = self.numbering.key(
                    &row.attribute,
                    [&row.group, &row.reference],
                    quantity(row.measure),
                    Slice::of(row.source().decider()),
                );
                let mut claim = Claim::among_likes(
                    Key { allowance: Allowance::Strata, ..key },
                    TO_REFERENCE,
                    self.raw_sides(key),
                    row.difference,
                );
                claim.extras.odds_ratio = row.odds_ratio;
                claim.extras.homogeneity_p = row.homogeneity_p;
                self.claims.push(claim.with_saved_test(
                    [row.low, row.high],
                    [row.p, row.p_holm],
                    row.verdict,
                    &row.reason,
                ));
            }
            for row in strata {
                let slice = self.stratum(Slice::of(row.source().decider()), Some(&row.stratum));
                let key = self.numbering.key(
                    &row.attribute,
                    [&row.group, &row.reference],
                    quantity(row.measure),
                    slice,
                );
                let sides = [
                    rate(Some(row.rate), Some(row.people)),
                    rate(Some(row.reference_rate), Some(row.reference_people)),
                ];
                let claim =
                    Claim::new(key, TO_REFERENCE, sides).with_ratio_interval(row.low, row.high);
                self.claims.push(claim.with_saved_test(
                    [row.difference_low, row.difference_high],
                    [row.p, row.p_holm],
                    row.verdict,
                    &None,
                ));
            }
        }
    }

    fn ratios(&mut self) {
        let report = self.report;
        let scoring = report
            .scoring
            .iter()
            .filter(|_| !report.scoring_comparisons.is_empty())
            .map(|row| (Quantity::Scoring, row));
        let all: Vec<_> =
            report.impact.iter().map(|row| (Quantity::SELECTION, row)).chain(scoring).collect();
        for ((quantity, ..), own) in
            gathered(all.iter(), |(quantity, row)| (*quantity, &row.attribute, row.source()))
        {
            let is_bad = self.is_bad() && quantity == Quantity::SELECTION;
            for (_, row) in &own {
                let Some((_, top)) =
                    own.iter().find(|(_, it)| Some(&it.group) == row.highest.as_ref())
                else {
                    continue;
                };
                let key = self.numbering.key(
                    &row.attribute,
                    [&row.group, &top.group],
                    quantity,
                    Slice::of(row.source().decider()),
                );
                let role = Role { to_highest: true, ..Role::default() };
                let mut claim = Claim::new(
                    key,
                    role,
                    [rate(Some(row.rate), row.n), rate(Some(top.rate), top.n)],
                )
                .with_ratio_interval(row.low, row.high);
                claim.extras.z = row.z;
                claim.extras.shortfall = row.shortfall;
                claim.extras.small = row.small;
                let verdict =
                    row.verdict.filter(|_| row.against.as_ref().is_none_or(|it| *it == top.group));
                let claim = claim
                    .with_saved_test([None; 2], [row.fisher_p, None], verdict, &row.reason)
                    .of_positives(is_bad);
                self.add_against_highest(claim);
            }
        }
    }

    /// Where the two groups were also compared as group and reference, that verdict stands.
    fn add_against_highest(&mut self, claim: Claim) {
        let mut compared = self
            .claims
            .iter_mut()
            .filter(|it| it.role.to_reference && it.key == claim.key)
            .peekable();
        if compared.peek().is_some() {
            compared.for_each(|it| {
                it.role.to_highest = true;
                it.ratio = claim.ratio;
                it.complement_ratio = claim.complement_ratio;
                it.extras = Extras {
                    could_miss: it.extras.could_miss,
                    people_to_settle: it.extras.people_to_settle,
                    ..claim.extras
                };
            });
            return;
        }
        let mirror =
            self.claims.iter().rfind(|it| it.role.to_reference && it.key == claim.key.turned());
        let judgement = mirror.map_or(claim.judgement, |it| it.judgement);
        self.claims.push(Claim {
            judgement,
            interval: mirror.and_then(|it| it.turned().interval),
            ..claim
        });
    }
}
