//! The user's settings, as the set-up screen asks for them.

use reactive_graph::{computed::Memo, owner::StoredValue, prelude::*, signal::RwSignal};

use super::alerts::{Alerts, Editable};
use crate::{
    base::{Problem, text::fold},
    recipe::{Question, Recipe, presentation::Finishing, preview::Preview},
    table::ReadOptions,
};

/// Everything that the user has entered for one file.
#[derive(Clone)]
pub struct Answers {
    question: Question,
    pub recipe: Recipe,
    saved: Recipe,
}

#[derive(Clone, Copy)]
pub struct Questionnaire {
    /// The settings as they were last loaded or downloaded.
    saved: StoredValue<Recipe>,
    question: RwSignal<Question>,
    /// Keeps the answers that only other questions need.
    answers: Editable<Recipe>,
    settings: Memo<Recipe>,
    finishing: Memo<Finishing>,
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
            finishing: Memo::new(move |_| answers.with(Recipe::finishing)),
            saved: StoredValue::new(Recipe::default()),
            awaits_file: StoredValue::new(false),
            put_aside: RwSignal::new(None),
        }
    }

    pub fn question(self) -> Question {
        self.question.get()
    }

    pub fn ask(self, question: Question) {
        // What models were to predict is no true outcome of decisions that have yet to be named.
        if question == Question::Decisions
            && self.answers.with(Recipe::question) == Question::Models
        {
            self.answers.edit(|recipe| recipe.outcome = None);
        }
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

    pub fn finishing(self) -> Finishing {
        self.finishing.get()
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
        self.mark_saved(recipe.question().narrow(recipe.clone()));
        self.set(recipe);
        self.awaits_file.set_value(awaits_file);
        self.put_aside.set(None);
    }

    pub fn put_aside(self) -> Option<Recipe> {
        self.put_aside.get()
    }

    pub fn snapshot(self) -> Answers {
        Answers {
            question: self.question(),
            recipe: self.answers.get(),
            saved: self.saved.get_value(),
        }
    }

    pub fn restore(self, Answers { question, recipe, saved }: Answers) {
        self.load(recipe, false);
        self.question.set(question);
        self.saved.set_value(saved);
    }

    /// True if the user has set something up that is in no file of theirs.
    pub fn is_unsaved(self) -> bool {
        self.settings.with(|it| !it.columns().is_empty() && *it != self.saved.get_value())
    }

    pub fn mark_saved(self, recipe: Recipe) {
        self.saved.set_value(recipe);
    }

    /// Spells each column as the file does, so that its controls show the right choice.
    pub fn respell(self, names: &[String]) {
        let spelling = |name: &str| {
            names
                .iter()
                .find(|it| *it == name)
                .or_else(|| names.iter().find(|it| fold(it) == fold(name)))
                .cloned()
        };
        let mut recipe = self.answers.get();
        recipe.rename_columns(spelling);
        if self.answers.with(|answers| *answers != recipe) {
            self.saved.update_value(|saved| saved.rename_columns(spelling));
            self.answers.set(recipe);
        }
    }

    /// The settings to try on a new file, the likeliest first.
    pub fn for_next_file(self, is_same_name: bool) -> Vec<Recipe> {
        let recipe = self.answers.get();
        if self.awaits_file.get_value() {
            return vec![recipe];
        }
        // How the last file was laid out says nothing about another, but its sheet's name does.
        let ReadOptions { missing, columns, sheet, .. } = recipe.read.clone();
        let afresh = ReadOptions { missing, columns, ..ReadOptions::default() };
        let others = [ReadOptions { sheet, ..afresh.clone() }, afresh].map(|read| Recipe {
            title: None,
            read,
            ..recipe.clone()
        });
        let mut attempts: Vec<_> =
            is_same_name.then_some(recipe).into_iter().chain(others).collect();
        attempts.dedup();
        attempts
    }

    /// Starts afresh unless the settings were meant for this file, or are the user's own and fit it.
    /// A file that cannot be read has no preview, and the settings then stay.
    pub fn meet_file(self, recipe: Recipe, preview: Option<&Preview>, are_users: bool) {
        let was_saved = !self.is_unsaved();
        self.answers.set(recipe.clone());
        if was_saved {
            self.mark_saved(self.settings());
        }
        let Some(names) = preview.map(Preview::names) else { return };
        let was_awaited = self.awaits_file.try_update_value(std::mem::take) == Some(true);
        let is_here = |name: &String| names.iter().any(|own| fold(own) == fold(name));
        let fits = recipe.columns().iter().chain(recipe.read.columns.keys()).all(is_here);
        if was_awaited || (fits && are_users) {
            return self.respell(&names);
        }
        self.put_aside.set((are_users && !recipe.columns().is_empty()).then_some(recipe));
        self.set(Recipe::default());
    }
}
