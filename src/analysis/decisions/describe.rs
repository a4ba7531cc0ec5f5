//! What the counts show before any test: quality, each group's cells, and curves.

use std::collections::BTreeMap;

use super::counts::Counts;
use crate::{
    analysis::cohorts::shown_for,
    base::{Reason, order::Arrange},
    measure::{
        Measured, curves,
        gaps::Measure,
        tally::{Cases, Cells, ScoreSum, Tally},
    },
    report::{
        Part,
        remark::Remark,
        rows::{CurveKind, CurveRow, GroupRow, ModelRow, reason_of},
        source::{Model, Source},
    },
};

/// Curves are kept for an attribute's largest groups, as many as a chart can tell apart.
const CURVES: usize = 8;

/// The four cells, each known only if outcomes are known for its decision.
fn confusion(available: &dyn Fn(Measure) -> Result<(), Reason>, cells: &Cells) -> [Measured; 4] {
    let [selected, others] = [Measure::Ppv, Measure::Npv].map(available);
    [
        selected.map(|()| cells.tp),
        selected.map(|()| cells.fp),
        others.map(|()| cells.tn),
        others.map(|()| cells.fn_),
    ]
}

pub fn quality(source: Source, cases: &Cases, everyone: Cells, part: &mut Part) {
    let available = |measure: Measure| measure.available(cases.inputs(), &everyone);
    let all = Tally { cells: everyone, ..Tally::default() };
    let overall = |measure: Measure| available(measure).and_then(|()| measure.of_group(&all));
    let f1_macro = available(Measure::Oae).and_then(|()| all.cells.f1_macro());
    let auc = available(Measure::Calibration).and_then(|()| curves::auc(cases));
    let [accuracy, precision, recall] = [Measure::Oae, Measure::Ppv, Measure::Tpr].map(overall);
    let [tp, fp, tn, r#fn] = confusion(&available, &all.cells).map(Result::ok);
    let Source { model, variant, run } = source;
    if auc.is_ok_and(|auc| auc < 0.5) {
        part.notes.push(Remark::WorseThanChance(source.decider()));
    }
    let unanimous =
        cases.inputs().decisions && everyone.is_unanimous() && cases.suppressed.is_none();
    if unanimous {
        part.notes.push(Remark::Unanimous(source.decider()));
    }
    let untuned = (model == Model::Given).then(|| Reason::NotTuned.into());
    part.models.push(ModelRow {
        model,
        variant,
        run,
        params: BTreeMap::new(),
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
        unanimous,
        reason: reason_of(&[f1_macro, auc, precision, recall]).or(untuned),
    });
}

pub fn groups(counts: &Counts, source: Source, cases: &Cases, codes: &[u16], part: &mut Part) {
    let scored = counts.available(Measure::Calibration);
    let scored_people = |tally: &Tally| [false, true].map(|outcome| tally.scored(outcome).people);
    let totals: Vec<_> = counts.tallies.iter().map(scored_people).collect();
    let rocs = curves::roc_curves(cases, |row| codes[row].into(), &totals);
    let mut largest: Vec<_> = counts.present().map(|(class, _)| class).collect();
    largest.largest_first(|&class| counts.frame.classes[class].people);
    largest.truncate(CURVES);
    for (class, tally) in counts.present() {
        let selected = counts.available(Measure::Independence).map(|()| tally.cells.selected);
        let [tp, fp, tn, missed] = confusion(&|measure| counts.available(measure), &tally.cells);
        let [positive, negative] =
            [(Measure::BalancePositive, true), (Measure::BalanceNegative, false)].map(
                |(measure, outcome)| {
                    let mean = scored.and_then(|()| measure.of_group(tally))?;
                    shown_for(tally.scored(outcome).people.ceil() as usize).map(|()| mean)
                },
            );
        let auc = scored.and(rocs[class].auc);
        part.groups.push(GroupRow {
            group: counts.frame.label(class).into(),
            n: tally.cells.n,
            selected: selected.ok(),
            tp: tp.ok(),
            fp: fp.ok(),
            tn: tn.ok(),
            r#fn: missed.ok(),
            mean_score_positive: positive.ok(),
            mean_score_negative: negative.ok(),
            auc: auc.ok(),
            reason: reason_of(&[selected, tp, tn, positive, negative, auc]),
            ..GroupRow::of(&counts.frame.name, source)
        });
        if scored.is_ok() && largest.contains(&class) {
            let both = [
                (CurveKind::Roc, rocs[class].points.clone()),
                (CurveKind::Reliability, reliability(tally)),
            ];
            for (curve, points) in both {
                let (x, y) = points.into_iter().map(|[x, y]| (x, y)).unzip();
                let scope = CurveRow::of(&counts.frame.name, source);
                part.curves.push(CurveRow {
                    group: counts.frame.label(class).into(),
                    curve,
                    x,
                    y,
                    ..scope
                });
            }
        }
    }
}

/// The mean score and the share of positives, in each bin that has enough people to show.
fn reliability(tally: &Tally) -> Vec<[f64; 2]> {
    let point = |[negative, positive]: &[ScoreSum; 2]| {
        let people = positive.people + negative.people;
        shown_for(people.ceil() as usize)
            .ok()
            .map(|()| [(negative.sum + positive.sum) / people, positive.people / people])
    };
    tally.bins.iter().filter_map(point).collect()
}
