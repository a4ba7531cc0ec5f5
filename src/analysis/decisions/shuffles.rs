//! One attribute's ten gaps, each beside the gap that chance would give.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::counts::Counts;
use crate::{
    analysis::cohorts::Frame,
    base::order::Arrange,
    measure::{
        chance::Shuffles,
        gaps::{self, Measure, Undefined},
        random::stream,
        score_pool::ScorePools,
        tally::Tally,
    },
    report::{rows::GapRow, source::Source},
    work::{Job, dataset::Workspace},
};

#[derive(Serialize, Deserialize)]
pub struct Shuffle {
    pub counts: Arc<Counts>,
    pub pools: Arc<ScorePools>,
    pub source: Source,
    pub undefined: Undefined,
}

impl Job for Shuffle {
    type Output = Vec<GapRow>;

    fn run(self, _: &mut Workspace) -> Self::Output {
        let Self { ref counts, source, undefined, .. } = self;
        let Frame { seed, draws, .. } = counts.frame;
        let mut present: Vec<_> = counts.present().collect();
        // In an order of their own, so that renaming classes changes no draw.
        present.arrange_by_key(|(_, Tally { cells, .. })| {
            [cells.n, cells.selected, cells.tp, cells.tn].map(f64::to_bits)
        });
        let tallies: Vec<_> = present.iter().map(|&(_, tally)| tally.clone()).collect();
        let [model, variant, run] = source.seed_numbers();
        let row = |&measure: &Measure| {
            let gap =
                counts.available(measure).and_then(|()| gaps::gap(measure, &tallies, undefined));
            let mut random =
                stream(seed, "shuffles", &[model, variant, run, measure.seed_number()]);
            let chance = gap.and_then(|gap| {
                counts.frame.testable()?;
                let tallies: Vec<_> = present
                    .iter()
                    .map(|&(class, _)| effective_tally(counts, class, measure))
                    .collect();
                Shuffles { pools: &self.pools, tallies: &tallies, undefined, draws }.chance(
                    measure,
                    gap.mean,
                    &mut random,
                )
            });
            GapRow {
                measure,
                value: gap.ok().map(|gap| gap.mean),
                largest: gap.ok().map(|gap| gap.largest),
                chance: chance.ok().map(|chance| chance.level),
                p: chance.ok().map(|chance| chance.p),
                left_out: undefined_groups(counts, measure),
                reason: chance.err().map(String::from),
                ..GapRow::of(&counts.frame.name, source)
            }
        };
        Measure::ALL.iter().map(row).collect()
    }
}

/// A class's counts in independent people.
fn effective_tally(counts: &Counts, class: usize, measure: Measure) -> Tally {
    let Some(worth) = &counts.worth else { return counts.tallies[class].clone() };
    let rate = counts.rates.get(&measure).and_then(|rates| rates.by_class.get(&class));
    counts.tallies[class]
        .scaled(rate.map_or(worth[class], |it| it.effective.people / it.counted.people))
}

fn undefined_groups(counts: &Counts, measure: Measure) -> Vec<String> {
    let applies = measure != Measure::Calibration && counts.available(measure).is_ok();
    let undefined =
        counts.present().filter(|(_, tally)| applies && measure.of_group(tally).is_err());
    undefined.map(|(class, _)| counts.frame.label(class).into()).collect()
}
