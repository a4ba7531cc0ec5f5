//! The open file, and the worker that holds it. That worker survives Cancel.

use reactive_graph::{
    owner::{LocalStorage, StoredValue},
    prelude::*,
    signal::RwSignal,
};

use crate::{
    base::Problem,
    protocol::{
        draft::Draft,
        replies::Setup,
        requests::{Attach, Inspect, OpenReport},
    },
    recipe::{
        Recipe,
        preview::{Preview, Profile},
    },
    web::transport::{host::Parcel, link::Link, task::Task},
};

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
    /// Of the file that is joined to it.
    pub second_name: Option<String>,
    pub origin: Origin,
}

impl OpenFile {
    pub fn new(name: String, origin: Origin) -> Self {
        Self { name, second_name: None, origin }
    }
}

/// The data file, and any file that is joined to it.
#[derive(Clone, Default)]
pub struct Sources {
    pub data: Parcel,
    pub second: Parcel,
}

impl Sources {
    pub fn of(data: Parcel) -> Self {
        Self { data, second: Parcel::NONE }
    }

    /// A new worker that has these files open.
    pub fn start_worker(&self) -> Link {
        let link = Link::on(&self.data);
        if !self.second.is_empty() {
            link.tell(Attach {}, &self.second);
        }
        link
    }
}

/// What a new worker picks up from, if this one fails.
#[derive(Default)]
struct Held {
    sources: Sources,
    report: Parcel,
    link: Option<Link>,
    /// The settings that `setup` or `unreadable` is about.
    inspected: Option<Recipe>,
}

#[derive(Clone, Copy)]
pub struct DataFile {
    file: RwSignal<Option<OpenFile>>,
    held: StoredValue<Held, LocalStorage>,
    /// The last reading that worked, and why the latest did not.
    setup: RwSignal<Option<Setup>>,
    unreadable: RwSignal<Option<Problem>>,
    inspecting: Task,
    /// Once set, the page that embeds this one is told nothing more about what is on view.
    has_seen_visitors_data: StoredValue<bool>,
}

impl DataFile {
    pub fn new() -> Self {
        Self {
            file: RwSignal::new(None),
            held: StoredValue::new_local(Held::default()),
            setup: RwSignal::new(None),
            unreadable: RwSignal::new(None),
            inspecting: Task::new(),
            has_seen_visitors_data: StoredValue::new(false),
        }
    }

    pub fn name(self) -> Option<String> {
        self.file.get().map(|file| file.name)
    }

    pub fn origin(self) -> Option<Origin> {
        self.file.get().map(|file| file.origin)
    }

    pub fn is_open(self) -> bool {
        self.file.with(Option::is_some)
    }

    pub fn sample(self) -> Option<&'static str> {
        if let Origin::Sample(name) = self.origin()? { Some(name) } else { None }
    }

    pub fn file(self) -> Option<OpenFile> {
        self.file.get()
    }

    pub fn sources(self) -> Sources {
        self.held.with_value(|held| held.sources.clone())
    }

    /// Takes over a worker that has already read the new file.
    pub fn adopt_worker(self, link: Link) {
        self.held.write_value().link = Some(link);
    }

    pub fn kept_report(self) -> Parcel {
        self.held.with_value(|held| held.report.clone())
    }

    pub fn column_names(self) -> Vec<String> {
        self.preview(Preview::names)
    }

    /// Gives the file a new worker, which frees the old file's memory.
    pub fn replace(self, sources: Sources, file: Option<OpenFile>) {
        self.inspecting.cancel();
        self.held.set_value(Held { sources, ..Held::default() });
        self.setup.set(None);
        self.unreadable.set(None);
        self.file.set(file);
    }

    /// The worker, replaced if the last one failed.
    pub fn link(self) -> Link {
        let mut held = self.held.write_value();
        let link = held.link.take().filter(|link| !link.has_failed()).unwrap_or_else(|| {
            let link = held.sources.start_worker();
            if !held.report.is_empty() {
                link.tell(OpenReport {}, &held.report);
            }
            link
        });
        held.link.insert(link).clone()
    }

    pub fn keep_report(self, report: Parcel) {
        self.held.write_value().report = report;
    }

    /// Finds out what these settings would do, unless that is known.
    pub fn inspect(self, recipe: Recipe) {
        self.inspecting.cancel();
        if !self.is_open() || self.held.with_value(|held| held.inspected.as_ref() == Some(&recipe))
        {
            return;
        }
        let inspected = self.link().ask_when_free(Inspect { recipe: recipe.clone() });
        self.inspecting.start(async move { self.note_inspection(recipe, inspected.await) });
    }

    pub fn note_inspection(self, recipe: Recipe, inspected: Result<Setup, Problem>) {
        self.held.write_value().inspected = Some(recipe);
        self.unreadable.set(inspected.as_ref().err().cloned());
        if let Ok(setup) = inspected {
            self.setup.set(Some(setup));
        }
    }

    pub fn unreadable(self) -> Option<Problem> {
        self.unreadable.get()
    }

    pub fn setup<T: Default>(self, read: impl FnOnce(&Setup) -> T) -> T {
        self.setup.with(|setup| setup.as_ref().map(read).unwrap_or_default())
    }

    pub fn preview<T: Default>(self, read: impl FnOnce(&Preview) -> T) -> T {
        self.setup(|setup| read(&setup.preview))
    }

    pub fn draft<T: Default>(self, read: impl FnOnce(&Draft) -> T) -> T {
        self.setup(|setup| read(&setup.draft))
    }

    /// Over all rows if the recipe uses the column, or else over the first ones.
    pub fn profile(self, column: &str) -> Option<Profile> {
        self.setup(|Setup { draft, preview, .. }| {
            draft.columns.iter().chain(&preview.columns).find(|it| it.name == column).cloned()
        })
    }

    pub fn note_visitors_data(self) {
        self.has_seen_visitors_data.set_value(true);
    }

    pub fn has_seen_visitors_data(self) -> bool {
        self.has_seen_visitors_data.get_value()
    }
}
