//! One source's decisions → its rows of the report.

mod comparisons;

use super::impact;
use crate::{
    base::{Reason, order::Arrange},
    measure::{
        Measured,
        chance::{FRACTIONAL, Shuffles},
        gaps::{self, Measure},
        random::stream,
        scores,
        tally::{self, BINS, Cases, Cells, Tally},
    },
    recipe::{grouping::Grouping, plan::Plan},
    report::{
        Curve, CurveRow, GapRow, GroupRow, ModelRow, Report, Source, reason_of, scoped,
        source_label,
    },
};

/// Curves are kept for an attribute's largest groups, as many as a chart can tell apart.
const CURVES: usize = 8;

/// One attribute's groups under one source.
pub struct Scope<'a> {
    pub plan: &'a Plan,
    pub source: Source,
    pub cases: &'a Cases,
    pub attribute: &'a Grouping,
    /// Each case's class, and each class's tally.
    pub codes: Vec<u16>,
    pub tallies: Vec<Tally>,
    /// Fails if significance cannot be judged.
    pub testable: Result<(), Reason>,
}

/// `rows` are the plan's rows that `cases` describe, where those are not all of them.
pub fn evaluate(plan: &Plan, source: Source, cases: &Cases, rows: Option<&[u32]>) -> Report {
    let mut report = Report::default();
    let narrow = |codes: &[u16]| {
        rows.map_or_else(
            || codes.to_vec(),
            |rows| rows.iter().map(|&row| codes[row as usize]).collect(),
        )
    };
    let strata = plan.within.as_ref().map(|within| (within, narrow(&within.codes)));
    let testable = match plan.recipe.draws {
        0 => Err("tests are turned off"),
        _ if !cases.counts_whole_people() => Err(FRACTIONAL),
        _ => Ok(()),
    };
    for attribute in &plan.attributes {
        let codes = narrow(&attribute.codes);
        let tallies = tally::by_group(cases, &codes, attribute.classes.len());
        let scope = Scope { plan, source, cases, attribute, codes, tallies, testable };
        if report.models.is_empty() {
            scope.quality(&mut report);
        }
        scope.groups(&mut report);
        scope.gaps(&mut report);
        comparisons::compare(
            &scope,
            strata.as_ref().map(|(within, codes)| (*within, &codes[..])),
            &mut report,
        );
        impact::measure(&scope, &mut report);
    }
    comparisons::judge(&mut report.comparisons, plan.recipe.tolerance);
    report
}

impl Scope<'_> {
    /// The classes that have people here.
    pub fn present(&self) -> impl Iterator<Item = (usize, &Tally)> {
        self.tallies.iter().enumerate().filter(|(_, tally)| tally.cells.n > 0.0)
    }

    pub fn label(&self, class: usize) -> String {
        self.attribute.classes[class].label.clone()
    }

    fn everyone(&self) -> Cells {
        Cells::total(self.tallies.iter().map(|tally| tally.cells))
    }

    pub fn available(&self, measure: Measure) -> Result<(), Reason> {
        measure.available(self.cases, &self.everyone())
    }

    /// The four cells, each known only if outcomes are known for its decision.
    fn confusion(&self, cells: &Cells) -> [Measured; 4] {
        let [selected, others] =
            [Measure::Ppv, Measure::Npv].map(|measure| self.available(measure));
        [
            selected.map(|()| cells.tp),
            selected.map(|()| cells.fp),
            others.map(|()| cells.tn),
            others.map(|()| cells.fn_),
        ]
    }

    fn quality(&self, report: &mut Report) {
        let all = Tally { cells: self.everyone(), ..Tally::default() };
        let overall =
            |measure: Measure| self.available(measure).and_then(|()| measure.of_group(&all));
        let f1_macro = self.available(Measure::Oae).and_then(|()| all.cells.f1_macro());
        let auc = self.available(Measure::Calibration).and_then(|()| scores::auc(self.cases));
        let [accuracy, precision, recall] = [Measure::Oae, Measure::Ppv, Measure::Tpr].map(overall);
        let [tp, fp, tn, r#fn] = self.confusion(&all.cells).map(Result::ok);
        let Source { model, variant, run } = self.source;
        if auc.is_ok_and(|auc| auc < 0.5) {
            let advice = if run == 0 {
                " Check the score's direction and the positive outcome."
            } else {
                ""
            };
            report.notes.push(format!(
                "{}: the AUC is under 0.5, so the scores rank people worse than chance.{advice}",
                source_label(model, variant)
            ));
        }
        report.models.push(ModelRow {
            model,
            variant,
            run,
            params: Default::default(),
            cv_f1: None,
            f1_macro: f1_macro.ok(),
            auc: auc.ok(),
            accuracy: accuracy.ok(),
            precision: precision.ok(),
            recall: recall.ok(),
            tp,
            fp,
            tn,
            r#fn,
            reason: reason_of(
                &[f1_macro, auc, precision, recall, Err("nothing was tuned")]
                    [..4 + usize::from(run == 0)],
            ),
        });
    }

    fn groups(&self, report: &mut Report) {
        let scored = self.available(Measure::Calibration);
        let totals: Vec<_> = self
            .tallies
            .iter()
            .map(|tally| [false, true].map(|outcome| tally.scored(outcome).people))
            .collect();
        let rocs = scores::roc_curves(self.cases, |row| self.codes[row].into(), &totals);
        let mut by_size: Vec<_> = self.present().map(|(class, _)| class).collect();
        by_size.arrange_by(|&a, &b| {
            self.attribute.classes[b].people.total_cmp(&self.attribute.classes[a].people)
        });
        by_size.truncate(CURVES);
        for (class, tally) in self.present() {
            let selected = self.available(Measure::Independence).map(|()| tally.cells.selected);
            let [tp, fp, tn, missed] = self.confusion(&tally.cells);
            let [positive, negative] = [Measure::BalancePositive, Measure::BalanceNegative]
                .map(|m| scored.and_then(|()| m.of_group(tally)));
            let auc = scored.and(rocs[class].auc);
            report.groups.push(scoped!(GroupRow, self.attribute.name, self.source;
                group: self.label(class), n: tally.cells.n, selected: selected.ok(),
                tp: tp.ok(), fp: fp.ok(), tn: tn.ok(), r#fn: missed.ok(),
                mean_score_positive: positive.ok(), mean_score_negative: negative.ok(), auc: auc.ok(),
                reason: reason_of(&[selected, tp, tn, positive, negative, auc]),
            ));
            if scored.is_err() || !by_size.contains(&class) {
                continue;
            }
            let bins = (0..BINS)
                .map(|bin| (tally.in_bin(bin), tally.bins[bin][0].sum + tally.bins[bin][1].sum));
            let reliability = bins
                .filter(|((_, people), _)| *people > 0.0)
                .map(|((hits, people), sum)| [sum / people, hits / people]);
            for (curve, points) in [
                (Curve::Roc, rocs[class].points.clone()),
                (Curve::Reliability, reliability.collect()),
            ] {
                let (x, y) = points.into_iter().map(|[x, y]| (x, y)).unzip();
                report.curves.push(scoped!(CurveRow, self.attribute.name, self.source; group: self.label(class), curve, x, y));
            }
        }
    }

    fn gaps(&self, report: &mut Report) {
        let recipe = &self.plan.recipe;
        let mut tallies: Vec<_> = self.present().map(|(_, tally)| tally.clone()).collect();
        // In an order of their own, so that renaming classes changes no draw.
        let key = |Tally { cells, .. }: &Tally| {
            [cells.n, cells.selected, cells.tp, cells.tn].map(f64::to_bits)
        };
        tallies.arrange_by_key(key);
        let shuffles = Shuffles {
            cases: self.cases,
            tallies: &tallies,
            undefined: recipe.undefined,
            draws: recipe.draws,
        };
        let Source { model, variant, run } = self.source;
        for measure in Measure::ALL {
            let gap = self
                .available(measure)
                .and_then(|()| gaps::gap(measure, &tallies, recipe.undefined));
            let mut random = stream(
                recipe.seed,
                "shuffles",
                &[model.seed_number(), variant.seed_number(), run.into(), measure.seed_number()],
            );
            let chance = gap.and_then(|gap| {
                self.testable.and_then(|()| shuffles.chance(measure, gap.mean, &mut random))
            });
            let applies = measure != Measure::Calibration && self.available(measure).is_ok();
            let undefined =
                self.present().filter(|(_, tally)| applies && measure.of_group(tally).is_err());
            let left_out: Vec<_> = undefined.map(|(class, _)| self.label(class)).collect();
            if !left_out.is_empty() {
                let how = if recipe.undefined == gaps::Undefined::Omit {
                    "left out of that gap"
                } else {
                    "counted as 0"
                };
                let note = format!(
                    "In “{}”, a group whose rate has a zero denominator was {how}. Each gap lists such groups.",
                    self.attribute.name
                );
                report.notes.extend((!report.notes.contains(&note)).then_some(note));
            }
            report.gaps.push(scoped!(GapRow, self.attribute.name, self.source;
                measure, value: gap.ok().map(|gap| gap.mean), largest: gap.ok().map(|gap| gap.largest),
                chance: chance.ok().map(|chance| chance.level), p: chance.ok().map(|chance| chance.p),
                left_out, reason: chance.err().map(str::to_owned),
            ));
        }
    }
}
