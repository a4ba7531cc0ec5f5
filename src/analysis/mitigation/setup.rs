//! What can be mitigated with this file, and in words what cannot.

use super::{
    scored::Scored,
    work::{MOST_LFR_ROWS, Work},
};
use crate::{
    base::{
        Problem,
        text::{fold, grouped, quoted},
    },
    learn::encode::Features,
    measure::{
        gaps::Measure,
        tally::{self, Cells},
    },
    recipe::{
        Mode,
        features::{self, Chosen},
        grouping::{CROSS, Grouping},
        mitigation::{Method, Mitigation},
        plan::Plan,
    },
    table::Table,
};

/// Rows of each outcome that leave some to fit on, to validate on and to test on.
const FEWEST_OF_A_CLASS: usize = 5;

/// Fails if no method can work.
pub fn check_outcomes(plan: &Plan) -> Result<(), Problem> {
    let cannot = |why: &str| {
        Problem::new(format!(
            "Nothing can be mitigated, since {why}. Every method weighs right decisions against wrong ones. Balance and selection rates can still be audited."
        ))
    };
    if plan.cases.outcomes.is_none() {
        return Err(cannot("no outcome column is named"));
    }
    let all = tally::by_group(&plan.cases, &vec![0; plan.rows.len()], 1).into_iter();
    let all = Cells::total(all.map(|tally| tally.cells));
    if plan.cases.decisions.is_some() {
        Measure::Oae.available(&plan.cases, &all).map_err(cannot)?;
    }
    let occurs = |outcome| plan.cases.outcomes.iter().flatten().any(|&each| each == Some(outcome));
    if occurs(true) && occurs(false) { Ok(()) } else { Err(cannot("only one outcome occurs")) }
}

/// The places of the attributes to mitigate.
pub fn attributes(plan: &Plan, settings: &Mitigation) -> Result<Vec<usize>, Problem> {
    let places = 0..plan.attributes.len();
    let is_named = |place: usize, name: &String| {
        fold(&plan.attributes[place].name) == fold(&name.replace('*', CROSS))
    };
    if let Some(name) =
        settings.attributes.iter().find(|name| !places.clone().any(|at| is_named(at, name)))
    {
        return Err(Problem::new(format!(
            "“{name}” cannot be mitigated, since it is not a protected attribute."
        )));
    }
    let is_wanted = |&place: &usize| settings.attributes.iter().any(|name| is_named(place, name));
    Ok(places.filter(|place| settings.attributes.is_empty() || is_wanted(place)).collect())
}

/// The features of all the plan's rows, or why there are none.
pub fn features(table: &Table, plan: &Plan, notes: &mut Vec<String>) -> Result<Chosen, Problem> {
    match &plan.features {
        Some(chosen) => Ok(Chosen { names: chosen.names.clone(), values: chosen.values.clone() }),
        None if plan.cases.people.is_some() => {
            Err(Problem::new("A table of counts has no features of single people."))
        }
        None => features::choose(table, &plan.recipe, &plan.rows, notes),
    }
}

pub fn narrowed(features: &Features, rows: &[u32]) -> Features {
    fn pick<T: Copy>(columns: &[Vec<T>], rows: &[u32]) -> Vec<Vec<T>> {
        columns
            .iter()
            .map(|column| rows.iter().map(|&row| column[row as usize]).collect())
            .collect()
    }
    Features {
        numeric: pick(&features.numeric, rows),
        categorical: pick(&features.categorical, rows),
    }
}

/// The plan's rows that methods can learn from.
pub fn learnable(plan: &Plan, given: Option<&Scored>) -> Result<Vec<u32>, Problem> {
    let mut rows =
        given.map_or_else(|| (0..plan.rows.len() as u32).collect(), |given| given.rows.clone());
    rows.retain(|&row| plan.cases.outcome(row as usize).is_some());
    let positives =
        rows.iter().filter(|&&row| plan.cases.outcome(row as usize) == Some(true)).count();
    match positives.min(rows.len() - positives) >= FEWEST_OF_A_CLASS {
        true => Ok(rows),
        false => Err(Problem::new(format!(
            "Learning needs at least {FEWEST_OF_A_CLASS} rows of each outcome."
        ))),
    }
}

/// A method's sweep: each step's model, strength and work.
pub fn sweep(
    method: Method,
    settings: &Mitigation,
    weights: &[f64],
) -> Vec<(&'static str, Option<f64>, Work)> {
    let over = |model, strengths: &[f64], work: &dyn Fn(f64) -> Work| {
        strengths.iter().map(|&strength| (model, Some(strength), work(strength))).collect()
    };
    let Mitigation { a_x, prototypes, representatives, .. } = settings;
    let parity = settings.lipschitz_parity.then_some(settings.tolerance);
    match method {
        Method::Lfr => over("lfr", &settings.a_z, &|a_z| Work::Lfr {
            a_z,
            a_x: a_x.clone(),
            prototypes: prototypes.clone(),
        }),
        Method::Lipschitz => over("lipschitz", &settings.scales, &|scale| Work::Lipschitz {
            scale,
            weights: weights.to_vec(),
            representatives: *representatives,
            parity,
        }),
        Method::Regularised => over("lr", &settings.etas, &|eta| Work::Regularised { eta }),
        Method::Massaging => [("nb", true), ("lr", false)]
            .map(|(model, naive_bayes)| (model, None, Work::Massaging { naive_bayes }))
            .to_vec(),
        Method::Reweighing => vec![("lr", None, Work::Reweighing)],
        _ => Vec::new(),
    }
}

/// Rough seconds of work on one core, for one attribute in one run.
pub fn seconds(settings: &Mitigation, rows: usize) -> f64 {
    let microseconds_per_row = |method: &Method| match method {
        Method::Lfr => 25 * settings.a_z.len() * settings.a_x.len() * settings.prototypes.len(),
        Method::Lipschitz => 4 * settings.scales.len(),
        Method::Regularised => 6 * settings.etas.len(),
        _ => 1,
    };
    0.01 + settings.methods.iter().map(microseconds_per_row).sum::<usize>() as f64 * rows as f64
        / 1e6
}

pub fn assumptions(plan: &Plan, settings: &Mitigation) -> Vec<String> {
    let is_given = plan.recipe.mode() == Mode::Given;
    let lfr_samples =
        settings.methods.contains(&Method::Lfr) && plan.rows.len() * 56 / 100 > MOST_LFR_ROWS;
    let sampled = format!(
        "Fair representations are fitted on a random {} of the training rows.",
        grouped(MOST_LFR_ROWS as u64)
    );
    let all = [
        (
            plan.recipe.positive_is.is_none(),
            "Mitigation takes the positive class to be good for the person, since the recipe does not say.",
        ),
        (
            is_given,
            "Thresholds on given scores or decisions are fitted and judged on the same rows, so rates will be less equal on new people.",
        ),
        (
            is_given && plan.cases.decisions.is_none(),
            "With no decisions to start from, “unmitigated” means the most profitable single threshold.",
        ),
        (
            plan.cases.scores.as_ref().is_some_and(|scores| scores.rows().len() < plan.rows.len()),
            "Mitigation leaves out the rows that have no score.",
        ),
        (lfr_samples, &sampled),
    ];
    all.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()).collect()
}

/// What an attribute's groups put out of reach.
pub fn limits(plan: &Plan, attribute: &Grouping) -> Option<String> {
    let mut seen = vec![None; attribute.classes.len()];
    for (row, &code) in attribute.codes.iter().enumerate() {
        let outcomes = seen[usize::from(code)].get_or_insert([false; 2]);
        plan.cases
            .outcome(row)
            .into_iter()
            .for_each(|outcome| outcomes[usize::from(outcome)] = true);
    }
    let name = &attribute.name;
    if seen.iter().flatten().count() < 2 {
        return Some(format!(
            "“{name}” has only one group, so there is no gap to close. The most profitable threshold and individual fairness still apply."
        ));
    }
    let classes = attribute.classes.iter().zip(seen);
    let lacking = classes.filter(|(_, seen)| seen.is_some_and(|seen| seen.contains(&false)));
    let lacking: Vec<_> = lacking.map(|(class, _)| &class.label).collect();
    (!lacking.is_empty()).then(|| format!("In “{name}”, one of the two outcomes never occurs for {}. Parity and massaging still cover such a group. Equal opportunity and equalised odds leave its undefined rate free, and reweighing leaves its rows as they are.", quoted(&lacking)))
}
