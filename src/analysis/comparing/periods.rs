//! Rates and ratios in each period, their trend, and the drift in scores.

use std::collections::BTreeSet;

use super::{contenders::Contender, slices, slices::Sliced};
use crate::{
    analysis::cohorts::Cohorts,
    measure::{
        estimate::{Test, ends},
        trend::{stability_index, trend},
    },
    recipe::plan::Plan,
    report::{
        Part,
        comparing::{PeriodRow, TrendRow},
        table::{Tested, settled},
    },
};

pub fn add_rows(plan: &Plan, contenders: &[Contender], part: &mut Part) {
    let Some(periods) = &plan.comparing.periods else { return };
    let period = |row: usize| periods.of(plan.rows[row]);
    let mut trends = Vec::new();
    for Contender { score, scores, favoured } in contenders {
        let mut by_period = vec![Vec::new(); periods.labels.len()];
        for (row, at, score) in scores
            .iter()
            .enumerate()
            .filter_map(|(row, score)| Some((row, period(row)?, (*score)?)))
        {
            by_period[at].push((score, plan.cases.weight(row)));
        }
        by_period[0].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let drifts: Vec<_> =
            by_period.iter().map(|later| stability_index(&by_period[0], later)).collect();
        for attribute in &plan.attributes {
            let cohorts = Cohorts::of(plan, attribute);
            let sliced = slices::count(&plan.cases, &cohorts, |row| period(row).zip(favoured[row]));
            part.periods.extend(sliced.keys().map(|&key| PeriodRow {
                score: score.clone(),
                period: periods.labels[key.0].clone(),
                drift: drifts[key.0],
                ..slices::describe(&cohorts, &sliced, key).0.into()
            }));
            let classes: BTreeSet<_> = sliced
                .keys()
                .map(|&(_, class)| class)
                .filter(|&class| class != cohorts.reference)
                .collect();
            trends
                .extend(classes.into_iter().map(|class| trend_of(&cohorts, &sliced, class, score)));
        }
    }
    part.trends = settled(trends);
}

fn trend_of(
    cohorts: &Cohorts,
    sliced: &Sliced,
    class: usize,
    score: &Option<String>,
) -> Tested<TrendRow> {
    let [own, theirs] = [class, cohorts.reference].map(|wanted| {
        sliced
            .iter()
            .filter(|((_, class), _)| *class == wanted)
            .map(|(&(rank, _), it)| (rank, it.effective))
            .collect::<Vec<_>>()
    });
    let found = cohorts.judgeable(class).and_then(|()| trend([&own, &theirs]));
    let test = found.ok().map(|(_, test)| Test { is_main: cohorts.is_main, ..test });
    let [low, high] = ends(test.map(|it| it.interval));
    let row = TrendRow {
        score: score.clone(),
        reference: cohorts.reference_label(),
        slope: found.ok().map(|(slope, _)| slope),
        low,
        high,
        p: test.map(|it| it.p),
        reason: found.err().map(str::to_owned),
        ..TrendRow::of(&cohorts.attribute, cohorts.label(class))
    };
    (row, test)
}
