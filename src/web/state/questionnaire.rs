//! The user's settings, as the set-up screen asks for them.

use reactive_graph::{computed::Memo, owner::StoredValue, prelude::*, signal::RwSignal};

use super::alerts::{Alerts, Editable};
use crate::{
    base::Problem,
    recipe::{Question, Recipe, preview::Preview},
    table::ReadOptions,
};

#[derive(Clone, Copy)]
pub struct Questionnaire {
    question: RwSignal<Question>,
    /// Keeps the answers that only other questions need.
    answers: Editable<Recipe>,
    settings: Memo<Recipe>,
    smallest_group: Memo<Option<u32>>,
    /// The recipe was loaded for a file that is still to come.
    awaits_file: StoredValue<bool>,
    /// Settings that were put aside because a new file lacks their columns.
    put_aside: RwSignal<Option<Recipe>>,
}

impl Questionnaire {
    pub fn new(alerts: Alerts) -> Self {
        let (question, answers) =
            (RwSignal::new(Question::default()), Editable::new(alerts, Recipe::default()));
        Self {
            question,
            answers,
            settings: Memo::new(move |_| question.get().narrow(answers.get())),
            smallest_group: Memo::new(move |_| answers.with(|it| it.smallest_group)),
            awaits_file: StoredValue::new(false),
            put_aside: RwSignal::new(None),
        }
    }

    pub fn question(self) -> Question {
        self.question.get()
    }

    pub fn ask(self, question: Question) {
        self.question.set(question);
    }

    pub fn answers(self) -> Editable<Recipe> {
        self.answers
    }

    pub fn edit(self, change: impl FnOnce(&mut Recipe)) {
        self.answers.edit(change);
    }

    /// The recipe as it will be run.
    pub fn settings(self) -> Recipe {
        self.settings.get()
    }

    pub fn smallest_group(self) -> Option<u32> {
        self.smallest_group.get()
    }

    /// Fails while the question still needs an answer.
    pub fn check(self) -> Result<(), Problem> {
        self.settings.with(|settings| self.question().require(settings))
    }

    pub fn set(self, recipe: Recipe) {
        self.question.set(recipe.question());
        self.answers.set(recipe);
    }

    /// Takes settings that came from a file, a link or a sample.
    pub fn load(self, recipe: Recipe, awaits_file: bool) {
        self.set(recipe);
        self.awaits_file.set_value(awaits_file);
        self.put_aside.set(None);
    }

    pub fn put_aside(self) -> Option<Recipe> {
        self.put_aside.get()
    }

    /// Readies the settings for a new file, and returns them.
    pub fn expect_file(self) -> Recipe {
        let mut recipe = self.answers.get();
        if !self.awaits_file.get_value() {
            // How the last file was laid out says nothing about this one.
            let ReadOptions { missing, columns, .. } = recipe.read;
            (recipe.title, recipe.read) =
                (None, ReadOptions { missing, columns, ..ReadOptions::default() });
            self.answers.set(recipe.clone());
        }
        recipe
    }

    /// Starts afresh unless the settings were meant for this file, or are the user's own and fit it.
    pub fn meet_file(self, expected: Recipe, preview: &Preview, are_users: bool) {
        let was_awaited = self.awaits_file.try_update_value(std::mem::take) == Some(true);
        let is_here = |name: &String| preview.columns.iter().any(|column| column.name == *name);
        let fits = expected.columns().iter().chain(expected.read.columns.keys()).all(is_here);
        if !was_awaited && !(fits && are_users) && self.answers.get() == expected {
            self.put_aside.set((are_users && !expected.columns().is_empty()).then_some(expected));
            self.set(Recipe::default());
        }
    }
}
