//! A recipe checked against a table: everything that an audit needs, and nothing left to go wrong.

pub mod amounts;
mod cases;
pub mod comparing;
pub mod controls;
mod groups;
mod people;
mod periods;
mod stages;
mod training;

use serde::{Deserialize, Serialize};

use super::{
    Desirability, MainQuestion, Recipe, absent,
    features::Chosen,
    grouping::Grouping,
    question::Question,
    roles,
    rows::{LeftOut, Sieve},
};
use crate::{
    base::{Problem, Remedy, Topic, collect::distinct, text::fold},
    measure::{gaps::Measure, tally::Cases},
    table::Table,
};
use people::Census;

pub struct Plan {
    /// With each column named as the file spells it.
    pub recipe: Recipe,
    pub subject: Subject,
    pub sha256: String,
    pub joined_sha256: Option<String>,
    pub file_rows: usize,
    /// The table rows that are audited. Groupings, cases and features all follow this order.
    pub rows: Vec<u32>,
    pub left_out: Vec<LeftOut>,
    pub attributes: Vec<Grouping>,
    pub within: Option<Grouping>,
    pub cases: Cases,
    /// Everyone who was scored, where those are not the audited rows.
    pub scored: Option<Box<Plan>>,
    /// Every row that passes the filters, where stages or pay tables count more than the audited ones.
    pub everyone: Option<Box<Plan>>,
    pub controls: controls::Controls,
    pub comparing: comparing::Comparing,
    pub wording: Wording,
    pub notes: Vec<String>,
    pub offers: Vec<Remedy>,
}

/// The question, with what it alone needs.
pub enum Subject {
    Balance,
    Decisions,
    Amounts(amounts::Amounts),
    Models(Chosen),
}

/// An attribute's or an intersection's place in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AttributeId(usize);

/// How to end "people who…" for a positive and for a negative.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    pub outcome: [String; 2],
    pub decision: [String; 2],
}

impl Plan {
    pub fn new(table: &Table, recipe: &Recipe) -> Result<Self, Problem> {
        let recipe = spelled_as_in(table, recipe)?;
        let (mut notes, mut offers) = (table.notes.clone(), Vec::new());
        for name in distinct(recipe.columns()) {
            let column = table.column(&name)?;
            notes.extend(column.notes.iter().cloned());
            offers.extend(column.offers.iter().cloned());
        }
        let mut sieve = Sieve::filtered(table, &recipe.filters, &mut notes)
            .map_err(|it| it.about(Topic::Filters))?;
        let census = Census::new(table, &recipe, &mut sieve, &mut notes)
            .map_err(|it| it.about(Topic::People))?;
        let filtered = sieve.rows.clone();
        let funnel = recipe
            .stages
            .as_ref()
            .map(|it| stages::Funnel::new(table, it, census.listed(&filtered), &mut notes));
        let funnel = funnel.transpose().map_err(|it| it.about(Topic::Decision))?;
        let (cases, wording) =
            cases::read(table, &recipe, &census, funnel.as_ref(), &mut sieve, &mut notes)?;
        let Sieve { rows, left_out } = sieve;
        let groups = groups::form(table, &recipe, census.listed(&filtered), &rows, &mut notes)
            .map_err(|it| it.about(Topic::Protected))?;
        offers.extend(groups.offers.iter().cloned());
        let controls = controls::read(table, &recipe, &rows, &groups, &mut notes)
            .map_err(|it| it.about(Topic::Controls))?;
        let comparing =
            comparing::Comparing::new(table, &recipe, &rows, &cases, funnel, &mut notes)?;
        let subject = match recipe.question() {
            Question::Balance => Subject::Balance,
            Question::Decisions => Subject::Decisions,
            Question::Amounts => {
                let amounts = amounts::Amounts::new(
                    table,
                    &recipe.amount.clone().unwrap_or_default(),
                    &rows,
                    &groups.attributes,
                );
                Subject::Amounts(amounts.map_err(|it| it.about(Topic::Amount))?)
            }
            Question::Models => {
                let labels = cases.labels();
                training::check_size(&recipe.training, &cases, &wording)
                    .map_err(|it| it.about(Topic::Outcome))?;
                let features = training::features(table, &recipe, &rows, &labels, &mut notes);
                Subject::Models(features.map_err(|it| it.about(Topic::Features))?)
            }
        };
        let scored = everyone_scored(table, &recipe, &rows)?;
        let plan = Self {
            scored,
            everyone: everyone(table, &recipe)?,
            controls,
            comparing,
            recipe,
            subject,
            sha256: table.sha256.clone(),
            joined_sha256: table.second_sha256.clone(),
            file_rows: table.rows() + table.uneven_rows(),
            rows,
            left_out,
            attributes: groups.attributes,
            within: groups.within,
            cases,
            wording,
            notes: distinct(notes),
            offers,
        };
        plan.check_main_question().map(|()| plan)
    }

    fn check_main_question(&self) -> Result<(), Problem> {
        let Some(MainQuestion { attribute, measure }) = &self.recipe.main else { return Ok(()) };
        if self.attribute_named(attribute).is_none() {
            return Err(Problem::new(format!(
                "The main question is about “{attribute}”, which is not among the protected attributes."
            )));
        }
        let inputs = self.recipe.inputs();
        let is_of_scores =
            *measure == Measure::Independence && (inputs.scores || self.recipe.amount.is_some());
        measure.lacks(inputs).filter(|_| !is_of_scores).map_or(Ok(()), |lack| {
            Err(Problem::new(format!(
                "The main question is about {}, but {lack}.",
                measure.label().to_lowercase()
            )))
        })
    }

    /// Keeps the rows for which `stays` holds.
    pub fn keep(&mut self, stays: &[bool]) {
        let kept: Vec<_> =
            (0..).zip(stays).filter_map(|(row, stays)| stays.then_some(row)).collect();
        self.cases = self.cases.select(&kept);
        self.controls = self.controls.select(&kept);
        self.rows = kept.iter().map(|&row| self.rows[row as usize]).collect();
        for grouping in self.attributes.iter_mut().chain(&mut self.within) {
            grouping.codes = kept.iter().map(|&row| grouping.codes[row as usize]).collect();
        }
        self.count_audited_only();
    }

    /// Class sizes otherwise count the dropped rows too.
    pub fn count_audited_only(&mut self) {
        for attribute in &mut self.attributes {
            attribute.classes.iter_mut().for_each(|class| class.people = 0.0);
            for (row, &code) in attribute.codes.iter().enumerate() {
                attribute.classes[usize::from(code)].people += self.cases.weight(row);
            }
        }
    }

    pub fn attribute_mut(&mut self, id: AttributeId) -> &mut Grouping {
        &mut self.attributes[id.0]
    }

    pub fn attribute(&self, id: AttributeId) -> &Grouping {
        &self.attributes[id.0]
    }

    pub fn attribute_ids(&self) -> impl Iterator<Item = AttributeId> + use<> {
        (0..self.attributes.len()).map(AttributeId)
    }

    /// By the name that reports give it.
    pub fn attribute_named(&self, name: &str) -> Option<AttributeId> {
        self.attribute_ids().find(|&id| fold(&self.attribute(id).name) == fold(name))
    }

    /// The features of the models that the audit trains.
    pub fn features(&self) -> Option<&Chosen> {
        match &self.subject {
            Subject::Models(features) => Some(features),
            Subject::Balance | Subject::Decisions | Subject::Amounts(_) => None,
        }
    }

    /// The decision, and the outcome, that is good for the person. Positive, unless the user says not.
    pub fn favourable(&self) -> bool {
        self.recipe.positive_is != Some(Desirability::Bad)
    }
}

/// Checks that the table has the recipe's columns, and loads them.
fn spelled_as_in(table: &Table, recipe: &Recipe) -> Result<Recipe, Problem> {
    recipe.check()?;
    absent::require_columns(table, recipe).map_err(|it| it.about(Topic::Columns))?;
    let used: Vec<_> =
        recipe.columns().iter().map(|name| table.find(name)).collect::<Result<_, _>>()?;

    if recipe.protected.is_empty() && recipe.intersections.is_empty() {
        return Err(Problem::new("Choose at least one protected attribute, such as sex or age.")
            .about(Topic::Protected));
    }
    table.load(&used);
    let mut recipe = recipe.clone();
    recipe.rename_columns(|name| Some(table.names()[table.find(name).ok()?].clone()));
    roles::check(&recipe).map(|()| recipe)
}

/// A scoring rate is among all who have a score, whether or not they have a decision.
fn everyone_scored(
    table: &Table,
    recipe: &Recipe,
    audited: &[u32],
) -> Result<Option<Box<Plan>>, Problem> {
    if recipe.score.is_none() || !recipe.names_decisions() {
        return Ok(None);
    }
    let mut plan =
        Plan::new(table, &Recipe { score: recipe.score.clone(), ..people_only(recipe) })?;
    plan.recipe = recipe.clone();
    Ok((plan.rows != audited).then(|| Box::new(plan)))
}

fn people_only(recipe: &Recipe) -> Recipe {
    Recipe { within: recipe.within.clone(), ..Question::Balance.narrow(recipe.clone()) }
}

fn everyone(table: &Table, recipe: &Recipe) -> Result<Option<Box<Plan>>, Problem> {
    let is_needed = recipe.stages.is_some() || recipe.amount.iter().any(|it| it.has_pay_tables());
    is_needed.then(|| Plan::new(table, &people_only(recipe)).map(Box::new)).transpose()
}
