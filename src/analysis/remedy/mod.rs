//! Who would get how much, to close the adjusted gaps in pay that are findings. No one's pay is cut.

pub mod raises;

use raises::FindRaises;

use super::{
    adjusting::{contrast::Fitting, targets},
    cohorts::Cohorts,
    context::{Context, Place},
};
use crate::{
    base::{Problem, Topic, collect::distinct},
    recipe::{
        naming::{RowNames, cell, figure},
        plan::{Plan, Subject},
    },
    report::{
        Part,
        claims::{Claims, Key, Quantity, judge},
        employers::share_paid,
        results::Results,
    },
    table::Table,
    work::{Effort, Job, dataset::Workspace},
};

/// Rough seconds for one row's part in it.
const SECONDS_A_ROW: f64 = 1e-5;

/// Every other analysis has ended.
pub async fn of_file(Context { plan, jobs, board }: Context) {
    if applies(&plan).is_err() {
        return;
    }
    let mut part = Part::default();
    board.add_to(&mut part);
    if let Some(job) = job(&plan, Results::judged(&plan, part)) {
        let (remedy, _) =
            jobs.run(job, Effort::urgent(plan.rows.len() as f64 * SECONDS_A_ROW)).await;
        board.post(Place::Remedy, Part { remedy, ..Part::default() });
    }
}

pub fn applies(plan: &Plan) -> Result<(), Problem> {
    let (lack, topic) = match &plan.subject {
        Subject::Amounts(_) if !plan.favourable() => {
            ("an amount of which more is good", Topic::Amount)
        }
        Subject::Amounts(_) if plan.controls.is_empty() => {
            ("controls or categories to predict pay from", Topic::Controls)
        }
        Subject::Amounts(_) if !plan.cases.are_independent() => {
            ("one row for each person, and no weight", Topic::People)
        }
        Subject::Amounts(_) => return Ok(()),
        _ => ("an amount, such as pay", Topic::Amount),
    };
    Err(Problem::new(format!("A remedy needs {lack}.")).about(topic))
}

/// For the attribute of the leading finding among people who are alike. None if there is no such finding.
fn job(plan: &Plan, Results { names, part, .. }: Results) -> Option<FindRaises> {
    let Subject::Amounts(amounts) = &plan.subject else { return None };
    let has_logarithm = part.claims.iter().any(|it| it.key.quantity == Quantity::LogMean);
    let made = part.claims.into_iter().filter(|claim| !claim.role.only_describes).collect();
    let claims = Claims::new(names, made, &plan.recipe);
    let findings = claims.findings(None);
    let mut owed: Vec<_> =
        findings.iter().flat_map(|it| it.claims()).map(|claim| claim.key).collect();

    owed.retain(|key| {
        key.quantity.is_amount()
            && key.is_like_with_like(!plan.recipe.adjust.is_empty())
            && plan.attributes.get(key.attribute.0).is_some_and(|it| it.columns.len() == 1)
    });
    let attribute = owed.first()?.attribute;
    owed.retain(|key| key.attribute == attribute);
    let (_, target) = targets::amount(plan)?;
    // In one category, a single high earner can double a gap in units.
    let needs_logarithm = has_logarithm
        && (plan.within.is_some() || !owed.iter().all(|&key| is_same_in_units(&claims, key)));
    let target = target.logged().filter(|_| needs_logarithm).unwrap_or(target);
    Some(FindRaises {
        fitting: Fitting {
            target,
            controls: plan.controls.clone(),
            cases: plan.cases.people_only(),
        },
        cohorts: Cohorts::of(plan, attribute),
        categories: plan.within.as_ref().map(|it| {
            (it.name.clone(), it.classes.iter().map(|class| class.label.clone()).collect())
        }),
        owed: distinct(owed.iter().map(|key| [key.group.0, key.against.0])),
        found: owed.iter().map(|key| (key.group.0, key.slice.stratum)).collect(),
        costs: plan.rows.iter().map(|&row| amounts.cost_of_one(row)).collect(),
        are_yearly: amounts.per_year.is_some(),
        are_prorated: amounts.part_time.is_some(),
    })
}

/// Raises close a gap in the amount's own units wherever its logarithm tells the same story.
fn is_same_in_units(claims: &Claims, key: Key) -> bool {
    let [in_units, of_logarithm] =
        [Quantity::Mean, Quantity::LogMean].map(|quantity| claims.get(Key { quantity, ..key }));
    in_units.zip(of_logarithm).is_some_and(|(own, sounder)| judge::is_same_gap(&own, &sounder))
}

/// A header, and a row for each person who gets a raise. It never enters a report.
pub fn people(
    table: &Table,
    plan: &Plan,
    results: Results,
    budget: Option<f64>,
) -> Result<Vec<Vec<String>>, Problem> {
    applies(plan)?;
    let Subject::Amounts(amounts) = &plan.subject else { return Ok(Vec::new()) };
    let raises =
        job(plan, results).map(|job| job.run(&mut Workspace::default()).1).unwrap_or_default();
    let raised =
        || plan.rows.iter().copied().zip(raises.iter().copied()).filter(|&(_, raise)| raise > 0.0);
    let share =
        share_paid(budget, raised().map(|(row, raise)| raise * amounts.cost_of_one(row)).sum());
    let cost_heading = match (&amounts.per_year, &amounts.part_time) {
        (Some(_), _) => Some("raise for a year"),
        (None, part_time) => part_time.as_ref().map(|_| "raise for the time worked"),
    };
    let names = RowNames::new(table, &plan.recipe)?;
    let categories: Vec<_> =
        plan.recipe.within.iter().map(|name| table.column(name)).collect::<Result<_, _>>()?;
    let header = [names.heading(), "current".into(), "raise".into()]
        .into_iter()
        .chain(cost_heading.map(String::from));
    let line = |(row, raise): (u32, f64)| {
        let figures = amounts
            .column
            .number(row)
            .into_iter()
            .chain([share * raise])
            .chain(cost_heading.map(|_| amounts.cost_of_one(row) * share * raise));
        [names.of(row)]
            .into_iter()
            .chain(figures.map(figure))
            .chain(categories.iter().map(|it| cell(it, row)))
            .collect()
    };
    Ok([header.chain(categories.iter().map(|it| it.name.clone())).collect()]
        .into_iter()
        .chain(raised().filter(|_| share > 0.0).map(line))
        .collect())
}
