//! Everything that the page knows, as signals.

use leptos::prelude::*;

use super::{
    browser,
    experiment::Bench,
    link::{Fault, Outcome},
    progress::{Meter, Phase},
    study::Audits,
};
use crate::{
    analysis::setup::{Draft, Preview, Profile},
    base::Problem,
    present::{blocks::Selection, lessons::Lesson, views::View},
    recipe::{Mode, Recipe, mitigation::Mitigation},
    web::protocol::{Setup, Shown},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Start,
    Setup,
    Results,
    Study,
    Lesson(Lesson),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Visitor,
    Sample(&'static str),
    /// The page that embeds this one.
    Host,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenFile {
    pub name: String,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub struct App {
    pub screen: RwSignal<Screen>,
    /// One view with nothing around it, for course pages.
    pub compact: RwSignal<bool>,
    pub pool_size: RwSignal<usize>,
    pub file: RwSignal<Option<OpenFile>>,
    /// Keeps the answers to questions that the chosen kind of audit does not ask.
    pub recipe: RwSignal<Recipe>,
    pub mode: RwSignal<Mode>,
    /// The recipe as it will be run.
    pub settings: Memo<Recipe>,
    /// The recipe was loaded for a file that is still to come.
    pub recipe_awaits_file: StoredValue<bool>,
    /// Once set, the page that embeds this one is told nothing more about what is on view.
    pub holds_visitors_data: StoredValue<bool>,
    /// Settings that were put aside because a new file lacks their columns.
    pub put_aside: RwSignal<Option<Recipe>>,
    /// The last reading that worked, and why the latest did not.
    pub setup: RwSignal<Option<Setup>>,
    pub unreadable: RwSignal<Option<Problem>>,
    /// Files and recipes on their way in.
    pub loading: RwSignal<u32>,
    pub alert: RwSignal<Option<Problem>>,
    pub phase: RwSignal<Phase>,
    pub meter: Meter,
    /// Changes whenever the audit has something new to show.
    pub result_count: RwSignal<u32>,
    /// The settings that made the results.
    pub ran: RwSignal<Option<Recipe>>,
    pub unsaved: RwSignal<bool>,
    pub view: RwSignal<View>,
    pub selection: RwSignal<Selection>,
    pub shown: RwSignal<Option<Shown>>,
    /// The chart to scroll to when it appears.
    pub wanted_anchor: StoredValue<Option<String>>,
    /// Rises with every new file, run or cancellation. Work begun under an older value is dropped.
    pub epoch: RwSignal<u32>,
    /// The Mitigate view's controls. They join the recipe when the methods are run.
    pub mitigation: RwSignal<Mitigation>,
    pub experiment: Bench,
    pub study: Audits,
}

impl App {
    pub fn new() -> Self {
        const MOST_WORKERS: usize = 12;
        let (recipe, mode) = (RwSignal::new(Recipe::default()), RwSignal::new(Mode::Balance));
        let settings = Memo::new(move |_| match mode.get() {
            Mode::Balance => {
                Recipe { outcome: None, decision: None, score: None, within: None, ..recipe.get() }
            }
            Mode::Training => Recipe { decision: None, score: None, count: None, ..recipe.get() },
            Mode::Given => recipe.get(),
        });
        Self {
            screen: RwSignal::new(Screen::Start),
            compact: RwSignal::new(false),
            pool_size: RwSignal::new(
                (window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS),
            ),
            file: RwSignal::new(None),
            recipe,
            mode,
            settings,
            recipe_awaits_file: StoredValue::new(false),
            holds_visitors_data: StoredValue::new(false),
            put_aside: RwSignal::new(None),
            setup: RwSignal::new(None),
            unreadable: RwSignal::new(None),
            loading: RwSignal::new(0),
            alert: RwSignal::new(None),
            phase: RwSignal::new(Phase::Idle),
            meter: Meter::new(),
            result_count: RwSignal::new(0),
            ran: RwSignal::new(None),
            unsaved: RwSignal::new(false),
            view: RwSignal::new(View::Findings),
            selection: RwSignal::new(Selection::new()),
            shown: RwSignal::new(None),
            wanted_anchor: StoredValue::new(None),
            epoch: RwSignal::new(0),
            mitigation: RwSignal::new(Mitigation::default()),
            experiment: Bench::new(),
            study: Audits::new(),
        }
    }

    /// Goes to a screen that begins with a heading, and takes the focus along.
    pub fn show(self, screen: Screen) {
        self.alert.set(None);
        self.screen.set(screen);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        browser::focus("screen", false);
    }

    pub fn set_recipe(self, recipe: Recipe) {
        self.mode.set(recipe.mode());
        self.recipe.set(recipe);
    }

    pub fn preview<T: Default>(self, read: impl FnOnce(&Preview) -> T) -> T {
        self.setup
            .with(|setup| setup.as_ref().map(|setup| read(&setup.preview)).unwrap_or_default())
    }

    pub fn draft<T: Default>(self, read: impl FnOnce(&Draft) -> T) -> T {
        self.setup.with(|setup| setup.as_ref().map(|setup| read(&setup.draft)).unwrap_or_default())
    }

    /// Over all rows if the recipe uses the column, or else over the first ones.
    pub fn profile(self, column: &str) -> Option<Profile> {
        let find =
            |profiles: &[Profile]| profiles.iter().find(|profile| profile.name == column).cloned();
        self.draft(|draft| find(&draft.columns))
            .or_else(|| self.preview(|preview| find(&preview.columns)))
    }

    /// A question that the chosen kind of audit still needs answered.
    pub fn unanswered(self) -> Option<Problem> {
        let mode = self.mode.get();
        (self.settings.with(Recipe::mode) != mode).then(|| {
            Problem::new(if mode == Mode::Given {
                "Choose the column that holds the decisions or the scores."
            } else {
                "Choose the outcome that the models should predict."
            })
        })
    }

    /// Fails once something newer has begun.
    pub fn still(self, epoch: u32) -> Outcome<()> {
        if self.epoch.get_untracked() == epoch { Ok(()) } else { Err(Fault::Stale) }
    }

    /// Runs a task, and shows its fault if it has one.
    pub fn attempt(self, task: impl Future<Output = Outcome<()>> + 'static) {
        self.attempt_boxed(Box::pin(task));
    }

    fn attempt_boxed(self, task: std::pin::Pin<Box<dyn Future<Output = Outcome<()>>>>) {
        leptos::task::spawn_local(async move {
            if let Some(problem) = task.await.err().and_then(describe) {
                self.alert.set(Some(problem));
            }
        });
    }
}

pub fn describe(fault: Fault) -> Option<Problem> {
    match fault {
        Fault::Refused(problem) => Some(problem),
        Fault::Crashed(cause) => Some(Problem::new(format!(
            "A worker failed ({cause}) and has been replaced. Your settings and finished results are kept."
        ))),
        Fault::Stale => None,
    }
}
