//! A recipe checked against a table: everything that an audit needs, and nothing left to go wrong.

pub mod amounts;
mod cases;
mod chances;
pub mod comparing;
pub mod controls;
mod design;
mod groups;
mod people;
pub mod periods;
pub mod placing;
pub mod predictions;
pub mod probable;
pub mod record;
pub mod sexes;
pub mod stages;
mod training;
pub mod units;
pub mod working_time;

use std::collections::BTreeMap;

use people::Census;
use serde::{Deserialize, Serialize};

use super::{
    Desirability, MainQuestion, Recipe, absent,
    features::{self, Chosen},
    grouping::Grouping,
    labels,
    question::Question,
    rows::{LeftOut, Sieve},
};
use crate::{
    base::{Note, Problem, Remedy, Topic, collect::distinct, ids::AttributeId, text::fold},
    measure::{gaps::Measure, tally::Cases},
    table::Table,
};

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
    /// Their ids follow the other attributes'.
    pub probable: Vec<probable::Probable>,
    /// Where the score is the chance of a positive outcome, its value for a sure one.
    pub certainty: Option<f64>,
    pub record: Option<record::Record>,
    pub within: Option<Grouping>,
    pub cases: Cases,
    /// Everyone who was scored, where those are not the audited rows.
    pub scored: Option<Box<Plan>>,
    /// Every row that passes the filters, where stages or pay tables count more than the audited ones.
    pub everyone: Option<Box<Plan>>,
    pub controls: controls::Controls,
    pub comparing: comparing::Comparing,
    pub wording: Wording,
    /// The outcome's negative value, where it has just one.
    pub other_outcome: Option<String>,
    pub notes: Vec<Note>,
    pub offers: Vec<Remedy>,
}

/// The question, with what it alone needs.
pub enum Subject {
    Balance,
    Decisions,
    Amounts(amounts::Amounts),
    Predictions(predictions::Predicted),
    Models(Chosen),
}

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
        let mut sieve =
            Sieve::filtered(table, &recipe, &mut notes).map_err(|it| it.about(Topic::Filters))?;
        let census = Census::new(table, &recipe, &mut sieve, &mut notes)
            .map_err(|it| it.about(Topic::People))?;
        let filtered = sieve.rows.clone();
        let funnel = recipe
            .stages
            .as_ref()
            .map(|it| stages::Funnel::new(table, it, census.listed(&filtered), &mut notes));
        let funnel = funnel.transpose().map_err(|it| it.about(Topic::Stages))?;
        let (mut cases, mut wording) =
            cases::read(table, &recipe, &census, funnel.as_ref(), &mut sieve, &mut notes)?;
        wording.rename(&recipe, &BTreeMap::new(), &recipe.report.names);
        let Sieve { rows, left_out } = sieve;
        let groups = groups::form(table, &recipe, census.listed(&filtered), &rows, &mut notes)
            .map_err(|it| it.about(Topic::Protected))?;
        offers.extend(groups.offers.iter().cloned());
        if recipe.question() != Question::Balance {
            design::apply(table, &recipe.design, &rows, &groups.attributes, &mut cases)
                .map_err(|it| it.about(Topic::People))?;
        }
        let probable =
            recipe.probabilities.iter().map(|it| probable::Probable::new(table, it, &rows, &cases));
        let probable =
            probable.collect::<Result<_, _>>().map_err(|it| it.about(Topic::Protected))?;
        let certainty = chances::certainty(&recipe, &cases, &mut notes)?;
        let has_record = recipe.terms().has_record
            && recipe.question() == Question::Balance
            && recipe.count.is_none();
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
                    &groups,
                );
                Subject::Amounts(amounts.map_err(|it| it.about(Topic::Amount))?)
            }
            Question::Predictions => {
                let predicted = predictions::Predicted::new(
                    table,
                    &recipe.prediction.clone().unwrap_or_default(),
                    &rows,
                );
                Subject::Predictions(predicted.map_err(|it| it.about(Topic::Decision))?)
            }
            Question::Models => {
                training::check_size(&recipe.training, &cases, &wording)
                    .map_err(|it| it.about(Topic::Outcome))?;
                let features = features::choose(table, &recipe, &rows, &mut notes);
                Subject::Models(features.map_err(|it| it.about(Topic::Features))?)
            }
        };
        let scored = everyone_scored(table, &recipe, &rows)?;
        let mut recipe = recipe;
        labels::name_negatives(table, &mut recipe);
        let plan = Self {
            other_outcome: cases::only_negative(table, &recipe, &rows, &cases),
            probable,
            certainty,
            record: has_record.then(|| record::Record::new(table, &recipe, &rows)).transpose()?,
            scored,
            everyone: everyone(table, &recipe, &groups.attributes)?,
            controls,
            comparing,
            recipe,
            subject,
            sha256: table.fingerprints.data.clone(),
            joined_sha256: table.fingerprints.second.clone(),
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

    pub fn attribute(&self, id: AttributeId) -> &Grouping {
        &self.attributes[id.0]
    }

    /// By its place, where the probable attributes follow the others.
    pub fn grouping(&self, place: usize) -> &Grouping {
        self.attributes
            .get(place)
            .unwrap_or_else(|| &self.probable[place - self.attributes.len()].grouping)
    }

    pub fn attribute_ids(&self) -> impl Iterator<Item = AttributeId> + use<> {
        (0..self.attributes.len()).map(AttributeId)
    }

    /// By the name that reports give it.
    pub fn attribute_named(&self, name: &str) -> Option<AttributeId> {
        self.attribute_ids().find(|&id| fold(&self.attribute(id).name) == fold(name))
    }

    /// The classes or the columns that further quantities are about.
    pub fn subjects(&self) -> Vec<String> {
        match &self.subject {
            Subject::Predictions(predicted) => {
                predicted.classes.iter().flat_map(|it| it.labels.clone()).collect()
            }
            _ => {
                self.record.iter().flat_map(|it| &it.incomplete).map(|it| it.name.clone()).collect()
            }
        }
    }

    /// The features of the models that the audit trains.
    pub fn features(&self) -> Option<&Chosen> {
        match &self.subject {
            Subject::Models(features) => Some(features),
            Subject::Balance
            | Subject::Decisions
            | Subject::Amounts(_)
            | Subject::Predictions(_) => None,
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

    if recipe.attribute_names().is_empty() {
        return Err(Problem::new("Choose at least one protected attribute, such as sex or age.")
            .about(Topic::Protected));
    }
    table.load(&used);
    let mut recipe = recipe.clone();
    recipe.rename_columns(|name| Some(table.names()[table.find(name).ok()?].clone()));
    recipe.positive_is = recipe.desirability();
    recipe.check_roles().map(|()| recipe)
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

/// It has the audit's own references and controls.
fn everyone(
    table: &Table,
    recipe: &Recipe,
    audited: &[Grouping],
) -> Result<Option<Box<Plan>>, Problem> {
    if recipe.stages.is_none() && !recipe.amount.iter().any(|it| it.has_pay_tables()) {
        return Ok(None);
    }
    let mut plan = Plan::new(table, &people_only(recipe))?;
    plan.attributes
        .iter_mut()
        .zip(audited)
        .for_each(|(own, audited)| own.reference = audited.reference);
    plan.controls = controls::named(table, recipe, &plan.rows)?;
    design::apply(table, &recipe.design, &plan.rows, &plan.attributes, &mut plan.cases)?;
    plan.recipe = recipe.clone();
    Ok(Some(Box::new(plan)))
}

impl Wording {
    /// Changes what it calls the recipe's columns, which it always quotes, from some plain names to others.
    pub fn rename(
        &mut self,
        recipe: &Recipe,
        before: &BTreeMap<String, String>,
        after: &BTreeMap<String, String>,
    ) {
        let decided_by = recipe
            .decision
            .as_ref()
            .map(|it| &it.column)
            .or(recipe.score.as_ref().map(|it| &it.column));
        let outcome = recipe.outcome.as_ref().map(|it| &it.column);
        for (phrases, column) in
            [(&mut self.outcome, outcome), (&mut self.decision, decided_by.or(outcome))]
        {
            let Some(column) = column else { continue };
            let [old, new] =
                [before, after].map(|names| format!("“{}”", names.get(column).unwrap_or(column)));
            phrases.iter_mut().for_each(|phrase| *phrase = phrase.replacen(&old, &new, 1));
        }
    }
}
