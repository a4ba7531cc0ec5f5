//! A list of people to be let go, while it can still change. Nothing here enters a report.

use std::collections::BTreeMap;

use super::{balance, decisions, portion::Portion};
use crate::{
    base::{Kind, Problem, Topic, text::fold, vocabulary::AGE},
    exchange::list::{ListedPerson, People},
    measure::tally::Cases,
    recipe::{
        naming::{RowNames, cell},
        plan::Plan,
    },
    report::{Part, claims::Slice, results::Results},
    table::Table,
};

const PEOPLE_SHOWN: usize = 30;

/// Who is on it once these places among the plan's rows have changed sides.
pub fn changed(plan: &Plan, changes: &[u32]) -> Result<Vec<bool>, Problem> {
    let has_people = plan.cases.people.is_none() && plan.cases.are_independent();
    let problem = || {
        Problem::new("A list needs a decision, and one row for each person.").about(Topic::Decision)
    };
    let mut is_on = plan.cases.decisions.clone().filter(|_| has_people).ok_or_else(problem)?;
    for &place in changes {
        is_on.get_mut(place as usize).into_iter().for_each(|it| *it = !*it);
    }
    Ok(is_on)
}

/// The main comparisons on that list, judged afresh.
pub fn results(plan: &Plan, is_on: Vec<bool>) -> Results {
    let cases = Cases { decisions: Some(is_on), ..plan.cases.people_only() };
    let claims = decisions::plain_claims(&Portion::of(
        plan,
        Slice::WHOLE,
        (0..plan.rows.len() as u32).collect(),
        cases,
    ));
    let mut results = Results::judged(plan, Part { claims, ..balance::of_file(plan) });
    results.recipe.smallest_group = None;
    results
}

/// Those whose id or unit holds the text or, with no text, who are on the list or have changed. They
/// are in the file's order, and with no attribute, so that no one is picked for their group.
pub fn people(table: &Table, plan: &Plan, is_on: &[bool], search: &str) -> Result<People, Problem> {
    let (names, search) = (RowNames::new(table, &plan.recipe)?, fold(search));
    let has_changed = |place: usize| plan.cases.decision(place) != Some(is_on[place]);
    let unit = |place: usize| {
        plan.within.as_ref().map_or("", |it| &it.classes[usize::from(it.codes[place])].label)
    };
    let is_wanted = |&place: &usize| match search.is_empty() {
        true => is_on[place] || has_changed(place),
        false => {
            fold(&names.of(plan.rows[place])).contains(&search)
                || fold(unit(place)).contains(&search)
        }
    };
    let found: Vec<_> = (0..is_on.len()).filter(is_wanted).collect();
    let person = |&place: &usize| ListedPerson {
        place: place as u32,
        name: names.of(plan.rows[place]),
        unit: unit(place).into(),
        is_on: is_on[place],
        has_changed: has_changed(place),
    };
    Ok(People {
        shown: found.iter().take(PEOPLE_SHOWN).map(person).collect(),
        others: found.len().saturating_sub(PEOPLE_SHOWN),
        on_list: is_on.iter().filter(|&&it| it).count(),
    })
}

pub fn list(table: &Table, plan: &Plan, is_on: &[bool]) -> Result<Vec<Vec<String>>, Problem> {
    let names = RowNames::new(table, &plan.recipe)?;
    let said = |is_so: bool| if is_so { "yes" } else { "no" }.to_owned();
    let line = |(place, &row): (usize, &u32)| {
        vec![
            names.of(row),
            said(is_on[place]),
            said(plan.cases.decision(place) != Some(is_on[place])),
        ]
    };
    Ok([vec![names.heading(), "selected".into(), "changed".into()]]
        .into_iter()
        .chain(plan.rows.iter().enumerate().map(line))
        .collect())
}

/// The table of 29 CFR 1625.22(f)(4): for each job title and each age in whole years, how many are selected and how many not.
pub fn ages(table: &Table, plan: &Plan, is_on: &[bool]) -> Result<Vec<Vec<String>>, Problem> {
    let ages = plan
        .attributes
        .iter()
        .filter_map(|it| it.banded.as_ref())
        .find(|it| it.kind == Kind::Number && AGE.is_in(&it.name));
    let ages = ages.ok_or_else(|| Problem::new("The table of ages needs a protected column of ages, with “age” in its name. A formula makes one from dates of birth.").about(Topic::Protected))?;
    let titles = plan.recipe.job_title.as_ref().map(|name| table.column(name)).transpose()?;
    if titles.is_none() && plan.within.is_none() {
        return Err(Problem::new("The table of ages needs a column of job titles, or of units.")
            .about(Topic::People));
    }
    let mut counts = BTreeMap::<_, [u32; 2]>::new();
    for (place, &row) in plan.rows.iter().enumerate() {
        let unit =
            plan.within.as_ref().map(|it| it.classes[usize::from(it.codes[place])].label.clone());
        let key = (
            unit.into_iter().chain(titles.as_ref().map(|it| cell(it, row))).collect::<Vec<_>>(),
            ages.number(row).map(|age| age.floor() as i64),
        );
        counts.entry(key).or_default()[usize::from(!is_on[place])] += 1;
    }
    let header = plan
        .within
        .iter()
        .map(|it| it.name.clone())
        .chain(titles.iter().map(|it| it.name.clone()))
        .chain(["age", "selected", "not selected"].map(String::from));
    let line = |((names, age), counts): ((Vec<String>, Option<i64>), [u32; 2])| {
        names
            .into_iter()
            .chain([age.map_or("unknown".into(), |age| age.to_string())])
            .chain(counts.map(|it| it.to_string()))
            .collect()
    };
    Ok([header.collect()].into_iter().chain(counts.into_iter().map(line)).collect())
}
