//! The user's settings, as the set-up screen asks for them.

use reactive_graph::{computed::Memo, owner::StoredValue, prelude::*, signal::RwSignal};

use super::alerts::{Alerts, Editable};
use crate::{
    base::{Problem, Topic, text::fold},
    recipe::{
        Question, Recipe,
        jobs::Job,
        mitigation::Mitigation,
        presentation::Finishing,
        preview::{Preview, Profile},
        role::Role,
    },
    table::ReadOptions,
};

/// Everything that the user has entered for one file.
#[derive(Clone)]
pub struct Answers {
    question: Question,
    is_from_file: bool,
    pub recipe: Recipe,
    saved: Recipe,
}

impl Answers {
    pub fn replace(&mut self, recipe: Recipe) {
        (self.question, self.recipe) = (recipe.question(), recipe);
    }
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
    is_from_file: StoredValue<bool>,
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
            is_from_file: StoredValue::new(false),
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
        let trains =
            question != Question::Balance || !self.answers.with(|it| it.terms().has_record);
        if self.answers.with(|it| it.training.wanted) != trains {
            self.answers.edit(|recipe| recipe.training.wanted = trains);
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

    /// Fails while the results would lack something. A saved recipe runs as it was saved.
    pub fn check(self) -> Result<(), Problem> {
        self.settings.with(|settings| {
            if settings.attribute_names().is_empty() {
                return Err(Problem::new(
                    "Tick at least one protected attribute, such as sex or age.",
                )
                .about(Topic::Protected));
            }
            self.question().require(settings)?;
            settings.require_for_job()?;
            let is_as_loaded = self.is_from_file.get_value()
                && self.saved.with_value(|saved| {
                    saved.positive_is.is_none() && saved.question() == settings.question()
                });
            if is_as_loaded { Ok(()) } else { settings.require_desirability() }
        })
    }

    pub fn give_role(self, column: &Profile, role: Option<Role>) {
        self.edit(|recipe| recipe.give_role(column, role));
        self.question.set(self.answers.with(Recipe::question));
    }

    /// Settings that the user has not yet touched make way for the job's own suggestions.
    pub fn choose_job(self, job: Option<Job>, preview: &Preview) {
        let before = self.answers.get();
        let suggested = |job| Recipe { read: before.read.clone(), ..preview.suggested(job) };
        let is_untouched = before.columns().is_empty() || before == suggested(before.job);
        self.answers.alerts().clear();
        self.set(if is_untouched { suggested(job) } else { Recipe { job, ..before.clone() } });
    }

    /// Once a recipe has met its files, it waits for no other.
    pub fn stop_awaiting(self) {
        self.awaits_file.set_value(false);
    }

    pub fn set(self, recipe: Recipe) {
        let wanted = recipe.terms().question;
        self.question.set(if recipe.question() == Question::Balance {
            wanted
        } else {
            recipe.question()
        });
        self.answers.set(recipe);
    }

    /// Takes settings that came from a file, a link or a sample.
    pub fn load(self, recipe: Recipe, awaits_file: bool) {
        self.mark_saved(recipe.question().narrow(recipe.clone()));
        self.set(recipe);
        self.awaits_file.set_value(awaits_file);
        self.is_from_file.set_value(true);
        self.put_aside.set(None);
    }

    pub fn put_aside(self) -> Option<Recipe> {
        self.put_aside.get()
    }

    pub fn snapshot(self) -> Answers {
        Answers {
            question: self.question(),
            is_from_file: self.is_from_file.get_value(),
            recipe: self.answers.get(),
            saved: self.saved.get_value(),
        }
    }

    pub fn restore(self, Answers { question, is_from_file, recipe, saved }: Answers) {
        self.load(recipe, false);
        self.question.set(question);
        self.saved.set_value(saved);
        self.is_from_file.set_value(is_from_file);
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
        // How the last file was laid out says nothing about another, but its sheet's name and its shape do.
        let ReadOptions { missing, columns, sheet, join, summary, tick_boxes, formulas, .. } =
            recipe.read.clone();
        let afresh = ReadOptions { missing, columns, ..ReadOptions::default() };
        let shaped = ReadOptions { join, summary, tick_boxes, formulas, ..afresh.clone() };
        let on_sheet = |read: &ReadOptions| ReadOptions { sheet: sheet.clone(), ..read.clone() };
        let mitigation = Mitigation { thresholds: Default::default(), ..recipe.mitigation.clone() };
        let others = [on_sheet(&shaped), shaped, on_sheet(&afresh), afresh].map(|read| Recipe {
            title: None,
            read,
            mitigation: mitigation.clone(),
            ..recipe.clone()
        });
        let mut attempts = Vec::new();
        for attempt in is_same_name.then_some(recipe).into_iter().chain(others) {
            attempts.extend((!attempts.contains(&attempt)).then_some(attempt));
        }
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
        self.is_from_file.set_value(false);
    }
}
