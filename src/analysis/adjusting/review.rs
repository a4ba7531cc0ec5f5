//! The people who got furthest less than the controls predict. It is for review, and never enters a report.

use super::{contrast::Fitting, targets};
use crate::{
    base::{Problem, Topic, collect::distinct},
    measure::{
        laws::sigmoid,
        regression::{design::Design, fit::Regression},
    },
    recipe::{
        naming::{RowNames, cell, figure},
        plan::Plan,
    },
    report::amounts::Scale,
    table::Table,
};

const PEOPLE_LISTED: usize = 100;

/// A header and its rows. The prediction knows nothing of anyone's group.
pub fn furthest(table: &Table, plan: &Plan) -> Result<Vec<Vec<String>>, Problem> {
    let found = targets::audited(plan).filter(|_| !plan.controls.is_empty());
    let (rows, target) = found.ok_or_else(|| {
        Problem::new("A list for review needs controls to predict from. ").about(Topic::Controls)
    })?;
    let (controls, cases) = (plan.controls.select(&rows), plan.cases.people_only().select(&rows));
    let Fitting { target, controls, cases } =
        Fitting { target, controls, cases }.shaped(&vec![0; rows.len()]);
    let design = Design::of(rows.len(), &controls.predictors);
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
    let sign = if plan.favourable() { 1.0 } else { -1.0 };
    let distance = |place: usize| sign * (predicted(place) - target.values[place]);
    let mut order: Vec<_> = (0..rows.len()).collect();
    order.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));

    let names = RowNames::new(table, &plan.recipe)?;
    let shown: Vec<_> = distinct(plan.recipe.within.iter().chain(&plan.recipe.adjust))
        .into_iter()
        .map(|name| table.column(name))
        .collect::<Result<_, _>>()?;
    let attributes = || plan.attributes.iter().filter(|it| it.columns.len() == 1);
    let header = ["row", &target.name, "predicted", "difference"]
        .map(String::from)
        .into_iter()
        .chain(attributes().map(|it| it.name.clone()))
        .chain(names.has_ids().then(|| names.heading()))
        .chain(shown.iter().map(|it| it.name.clone()));
    let line = |&place: &usize| {
        let row = rows[place] as usize;
        let [actual, predicted] = [target.values[place], predicted(place)]
            .map(|it| if target.scale == Scale::LogPoints { libm::exp(it) } else { it });
        let figures = [actual, predicted, actual - predicted].map(figure);
        let classes = attributes().map(|it| it.classes[usize::from(it.codes[row])].label.clone());
        [table.line_of(plan.rows[row] as usize).to_string()]
            .into_iter()
            .chain(figures)
            .chain(classes)
            .chain(names.has_ids().then(|| names.of(plan.rows[row])))
            .chain(shown.iter().map(|it| cell(it, plan.rows[row])))
            .collect()
    };
    Ok([header.collect()].into_iter().chain(order.iter().take(PEOPLE_LISTED).map(line)).collect())
}
