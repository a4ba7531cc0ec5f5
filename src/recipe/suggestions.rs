//! The roles that a file's names and values suggest, for a job. The user sees each, and can change it.

use super::{
    Attribute, Label, Question, Recipe,
    jobs::{Job, terms::Meaning},
    preview::{Preview, Profile},
    role::Role,
    truth::truth,
};
use crate::base::{
    Kind,
    vocabulary::{CHOSEN, DECISION, OFFER_DECLINED, TICKED, Words},
};

/// A decision has no more values than this, and strata no more than that.
const FEW_DECISIONS: u32 = 8;
const FEW_STRATA: u32 = 60;

impl Profile {
    /// The column as an outcome or decision, with the values that most likely mean positive.
    pub fn likely_label(&self, job: Option<Job>) -> Label {
        if let Some(tick) = self.tick() {
            return Label {
                column: self.name.clone(),
                positive: vec![tick.into()],
                negative: vec![String::new()],
                ..Label::default()
            };
        }
        let meaning = job.and_then(|job| job.terms().decision);
        let is_positive = |value: &&String| {
            (self.distinct <= 2 && truth(value) == Some(true))
                || meaning.map_or(CHOSEN.is(value) || OFFER_DECLINED.is_in(value), |it| {
                    it.is_named_by(value)
                })
        };
        let positive =
            self.values.iter().map(|(value, _)| value).filter(is_positive).cloned().collect();
        Label { column: self.name.clone(), positive, ..Label::default() }
    }

    /// Its one value, if that is a tick among blanks.
    fn tick(&self) -> Option<&str> {
        let [(only, _)] = &self.values[..] else { return None };
        (self.missing > 0 && (TICKED.is(only) || truth(only) == Some(true))).then_some(only)
    }

    /// How plainly it holds this decision: by its values, or only by its name.
    fn holds(&self, meaning: Meaning) -> Option<u8> {
        if self.tick().is_some() {
            return meaning.is_named_by(&self.name).then_some(1);
        }
        let values = || self.values.iter().map(|(value, _)| value);
        let has_yes = values().any(|value| truth(value) == Some(true));
        let by_value = values()
            .any(|value| meaning.is_named_by(value))
            .then_some(1 + u8::from(DECISION.is_in(&self.name)));
        by_value
            .or((has_yes && meaning.is_named_by(&self.name)).then_some(1))
            .filter(|_| (2..=FEW_DECISIONS).contains(&self.distinct))
    }

    fn suits(&self, role: Role, words: Words) -> bool {
        let is_usable = match role {
            Role::Id => self.missing == 0 && self.values.iter().all(|(_, rows)| *rows == 1),
            Role::Stratum => (2..=FEW_STRATA).contains(&self.distinct),
            Role::Score | Role::Amount => {
                self.kind == Kind::Number && self.distinct > FEW_DECISIONS
            }
            _ => self.distinct > 1 && self.objection.is_none(),
        };
        is_usable && words.is_in(&self.name)
    }
}

impl Preview {
    /// The job's amount, where the recipe audits its decision and so passes that over.
    pub fn amount_beside_decision(&self, recipe: &Recipe) -> Option<&Profile> {
        let meaning = recipe.terms().amount.filter(|_| recipe.decision.is_some())?;
        let is_free = |it: &&Profile| recipe.role_of(&it.name).is_none();
        self.columns.iter().filter(is_free).find(|it| it.suits(Role::Amount, meaning.words))
    }

    pub fn suggested(&self, job: Option<Job>) -> Recipe {
        let protected = self.likely_protected.iter().map(|name| Attribute::of(name)).collect();
        let mut recipe = Recipe { job, protected, ..Recipe::default() };
        let terms = recipe.terms();
        if terms.asks_for(Role::Decision) {
            // Of several, the last is mostly the final one.
            let own = terms.decision.and_then(|meaning| {
                self.columns
                    .iter()
                    .filter_map(|it| Some((it.holds(meaning)?, it)))
                    .max_by_key(|(plainness, _)| *plainness)
            });
            let any = self.likely_decision.clone().filter(|_| terms.decision.is_none());
            recipe.decision = own.map(|(_, column)| column.likely_label(job)).or(any);
        }
        // In a dataset, the decision that was recorded is the label.
        recipe.outcome = self
            .likely_outcome
            .clone()
            .or_else(|| self.likely_decision.clone().filter(|_| terms.has_record))
            .filter(|it| terms.asks_for(Role::Outcome) && recipe.role_of(&it.column).is_none());
        recipe.person = self.repeats.likely_person.clone().filter(|_| terms.asks_for(Role::Person));
        let amount = terms
            .amount
            .filter(|_| recipe.decision.is_none())
            .map(|meaning| (Role::Amount, meaning.words));
        for (role, words) in amount.into_iter().chain(terms.hints.iter().copied()) {
            let taken = recipe.columns();
            let free =
                self.columns.iter().filter(|it| !taken.contains(&it.name) && it.suits(role, words));
            for column in free.take(if role == Role::Control { usize::MAX } else { 1 }) {
                recipe.give_role(column, Some(role));
            }
        }
        recipe.training.wanted = !terms.has_record;
        // An outcome alone would train models, which a job's user did not come for.
        recipe.outcome.take_if(|_| {
            terms.question != Question::Balance
                && recipe.decision.is_none()
                && recipe.score.is_none()
        });
        recipe
    }
}
