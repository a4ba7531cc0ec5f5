//! Which features account for a gap in scores? Controls, where there are any, take their place.

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use super::sample::{Excerpt, shared_places};
use crate::{
    analysis::{
        adjusting::{
            contrast::{Contrasts, Fitting},
            targets,
            targets::Adjustable,
        },
        cohorts::Cohorts,
        context::{Context, Place},
        models::predictions::Predictions,
    },
    base::collect::pick,
    report::{
        Part,
        amounts::{DriverRow, Scale},
    },
    work::{Effort, Job, dataset::Workspace},
};

#[derive(Serialize, Deserialize)]
pub struct FindDrivers {
    fitting: Fitting,
    cohorts: Cohorts,
}

impl Job for FindDrivers {
    type Output = Vec<DriverRow>;

    fn run(self, _: &mut Workspace) -> Self::Output {
        let contrasts = Contrasts::new(&self.fitting, &self.cohorts, self.cohorts.frame.reference);
        contrasts.linear().map(|fit| contrasts.drivers(&fit)).unwrap_or_default()
    }
}

/// `model` is the headline one, on the first run's test rows.
pub async fn find(
    Context { plan, jobs, board }: &Context,
    sample: &Excerpt,
    model: Option<&Predictions>,
    effort: Effort,
) {
    const FEWEST_ROWS_A_FEATURE: usize = 10;
    if !plan.controls.is_empty() || sample.features.is_empty() {
        return;
    }
    let of_model = |model: &Predictions| {
        let target = Adjustable {
            name: model.setting.family().name().into(),
            scale: Scale::Score,
            values: model.scores(),
        };
        vec![(model.test_rows.clone(), target)]
    };
    let mut fits = Vec::new();
    for (scored, target) in model.map_or_else(|| targets::scores(plan), of_model) {
        let (places, among_scored) = shared_places(&sample.rows, &scored);
        if places.len() < FEWEST_ROWS_A_FEATURE * sample.features.names.len() {
            continue;
        }
        let (rows, target) = (
            pick(&sample.rows, &places),
            Adjustable { values: pick(&target.values, &among_scored), ..target },
        );
        let features = sample.features.select(&places).without(&sample.telling);
        for id in plan.attribute_ids().filter(|&id| plan.attribute(id).columns.len() == 1) {
            let fitting = Fitting {
                target: target.clone(),
                controls: features.clone().without(&plan.attribute(id).columns),
                cases: plan.cases.people_only().select(&rows),
            };
            let job = FindDrivers { fitting, cohorts: Cohorts::of(plan, id).select(&rows) };
            fits.push(jobs.run(job, effort));
        }
    }
    let drivers = join_all(fits).await.concat();
    board.post(Place::Drivers, Part { drivers, ..Part::default() });
}
