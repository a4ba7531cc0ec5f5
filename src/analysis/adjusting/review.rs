//! The people furthest from what the controls predict. It is for review, and never enters a report.

use super::targets;
use crate::{
    base::Problem,
    measure::{
        laws::sigmoid,
        regression::{design::Design, fit::Regression},
    },
    recipe::plan::Plan,
    report::amounts::Scale,
    table::Table,
};

const PEOPLE_LISTED: usize = 100;

/// A header and its rows. The prediction knows nothing of anyone's group.
pub fn furthest(table: &Table, plan: &Plan) -> Result<Vec<Vec<String>>, Problem> {
    let found = targets::of(plan).into_iter().next().filter(|_| !plan.controls.is_empty());
    let (rows, target) = found.ok_or_else(|| {
        Problem::new("A list for review needs controls to predict from. Name some with --adjust.")
    })?;
    let (design, cases) = (
        Design::of(rows.len(), &plan.controls.select(&rows).predictors),
        plan.cases.people_only().select(&rows),
    );
    let fit = match target.scale {
        Scale::Decision => Regression::logistic(&design, &cases, &target.values),
        Scale::Amount | Scale::LogPoints | Scale::Score => {
            Regression::least_squares(&design, &cases, &target.values)
        }
    };
    let fit = fit
        .map_err(|reason| Problem::new(format!("Nothing could be predicted, because {reason}.")))?;
    let predicted = |place: usize| {
        if target.scale == Scale::Decision { sigmoid(fit.fitted[place]) } else { fit.fitted[place] }
    };
    let distance = |place: usize| (target.values[place] - predicted(place)).abs();
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));

    let attributes = || plan.attributes.iter().filter(|it| it.columns.len() == 1);
    let header = ["row", &target.name, "predicted", "difference"]
        .map(String::from)
        .into_iter()
        .chain(attributes().map(|it| it.name.clone()));
    let line = |&place: &usize| {
        let row = rows[place] as usize;
        let [actual, predicted] = [target.values[place], predicted(place)]
            .map(|it| if target.scale == Scale::LogPoints { libm::exp(it) } else { it });
        let figures = [actual, predicted, actual - predicted]
            .map(|it| ((it * 1e4).round() / 1e4 + 0.0).to_string());
        let classes = attributes().map(|it| it.classes[usize::from(it.codes[row])].label.clone());
        [table.line_of(plan.rows[row] as usize).to_string()]
            .into_iter()
            .chain(figures)
            .chain(classes)
            .collect()
    };
    Ok([header.collect()].into_iter().chain(order.iter().take(PEOPLE_LISTED).map(line)).collect())
}
