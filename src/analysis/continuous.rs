//! The rate of positive decisions along each attribute that is a number, with no bands.

use std::rc::Rc;

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use super::{
    context::{Context, Place},
    models::predictions::Predictions,
};
use crate::{
    base::collect::pick,
    measure::{
        effective::moments_by,
        random::stream,
        regression::spline::{Level, chance_level, rate_curve},
        share::Share,
        tally::Cases,
    },
    report::{Part, amounts::ContinuousRow},
    table::{Column, Table},
    work::{Effort, Job, dataset::Workspace},
};

/// With fewer different values, each is better shown as a class.
const FEWEST_VALUES: usize = 10;
/// More values than this are pooled with their neighbours, which no smooth curve can tell.
const MOST_LEVELS: usize = 2_000;

#[derive(Serialize, Deserialize)]
pub struct FitCurve {
    attribute: String,
    levels: Vec<Level>,
    /// None where there are to be no tests.
    seed: Option<u64>,
}

impl Job for FitCurve {
    type Output = ContinuousRow;

    fn run(self, _: &mut Workspace) -> ContinuousRow {
        let row = ContinuousRow { attribute: self.attribute, ..ContinuousRow::default() };
        let curve = match rate_curve(&self.levels) {
            Ok(curve) => curve,
            Err(reason) => return ContinuousRow { reason: Some(reason.into()), ..row },
        };
        let [x, rate, low, high] =
            [0, 1, 2, 3].map(|part| curve.points.iter().map(|point| point[part]).collect());
        let chance =
            self.seed.and_then(|seed| chance_level(&self.levels, &mut stream(seed, "curve", &[])));
        ContinuousRow {
            gap: Some(curve.gap),
            chance,
            p: self.seed.map(|_| curve.p),
            x,
            rate,
            low,
            high,
            ..row
        }
    }
}

/// `model` gives the headline model on the first run's test rows, or None for the given decisions.
pub fn curves<Model: Future<Output = Option<Rc<Predictions>>>>(
    table: &Table,
    context: &Context,
    model: Model,
) -> impl Future<Output = ()> + use<Model> {
    let numeric = context
        .plan
        .attributes
        .iter()
        .filter(|it| it.amounts.is_some())
        .filter_map(|it| table.column(&it.name).ok());
    let columns: Vec<_> = numeric.filter(|column| column.numbers.len() >= FEWEST_VALUES).collect();
    let Context { plan, jobs, board } = context.clone();
    async move {
        if columns.is_empty() || !plan.recipe.inputs().decisions {
            return;
        }
        let tested =
            model.await.map(|model| (model.cases(&plan.cases), pick(&plan.rows, &model.test_rows)));
        let (cases, rows) =
            tested.as_ref().map_or((&plan.cases, &plan.rows), |(cases, rows)| (cases, rows));
        let seed =
            (plan.recipe.draws > 0 && cases.counts_whole_people()).then_some(plan.recipe.seed);
        let fit = |column: &Rc<Column>| {
            jobs.run(
                FitCurve {
                    attribute: column.name.clone(),
                    levels: levels(column, cases, rows),
                    seed,
                },
                Effort::in_round(1, 0.05),
            )
        };
        board.post(
            Place::Continuous,
            Part { continuous: join_all(columns.iter().map(fit)).await, ..Part::default() },
        );
    }
}

/// In independent people. `rows` are the table's.
fn levels(column: &Column, cases: &Cases, rows: &[u32]) -> Vec<Level> {
    let width = column.numbers.len().div_ceil(MOST_LEVELS);
    let mut sums = vec![[0.0; 3]; column.numbers.len().div_ceil(width)];
    // An age of 8888 would squeeze everyone else into the curve's first step.
    let sentinels = column.sentinels();
    for (place, &row) in rows.iter().enumerate() {
        let Some(value) = column.number(row).filter(|it| !sentinels.contains(it)) else { continue };
        let parts = [1.0, f64::from(cases.decision(place) == Some(true)), value];
        let level = &mut sums[column.codes[row as usize] as usize / width];
        level.iter_mut().zip(parts).for_each(|(sum, part)| *sum += cases.weight(place) * part);
    }
    let everyone = (!cases.are_independent()).then(|| {
        moments_by(cases, rows.len(), |place| column.number(rows[place]).map(|_| ((), false)))
    });
    let worth = everyone.and_then(|all| Some(all.get(&())?.worth())).unwrap_or(1.0);
    let level = |[people, hits, total]: [f64; 3]| {
        Some(Level { value: total / people, share: Share::new((hits, people))?.scaled(worth) })
    };
    sums.into_iter().filter_map(level).collect()
}
