//! The one problem on show, and whether anything is on its way in.

use std::collections::BTreeMap;

use futures::FutureExt;
use reactive_graph::{
    owner::{LocalStorage, StoredValue},
    prelude::*,
    signal::RwSignal,
};

use super::part::Part;
use crate::{
    base::{Problem, Topic},
    protocol::{replies::Export, requests::Save},
    web::transport::{
        host::{Parcel, SETTING, Scroll, host},
        link::Link,
        pending::{Pending, Ticket},
    },
};

#[derive(Clone, Copy)]
pub struct Alerts {
    problem: RwSignal<Option<Problem>>,
    /// The settings that are open, to which a refusal may have sent the user.
    part: RwSignal<Option<Part>>,
    loading: RwSignal<u32>,
    loads: StoredValue<Pending, LocalStorage>,
    /// The labels of the fields whose text could not be applied, by their ids.
    rejected: StoredValue<BTreeMap<String, String>>,
}

/// Counts as loading until it is dropped, as it is when its task is cancelled.
struct Loading {
    count: RwSignal<u32>,
    _ticket: Ticket,
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.count.try_update(|count| *count -= 1);
    }
}

impl Alerts {
    pub fn new() -> Self {
        Self {
            problem: RwSignal::new(None),
            part: RwSignal::new(None),
            loading: RwSignal::new(0),
            loads: StoredValue::new_local(Pending::default()),
            rejected: StoredValue::new(BTreeMap::new()),
        }
    }

    pub fn current(self) -> Option<Problem> {
        self.problem.get()
    }

    pub fn raise(self, problem: Problem) {
        self.problem.set(Some(problem));
    }

    /// For a refusal of something that the user has just pressed: it also takes them to its field.
    pub fn refuse(self, problem: Problem) {
        problem.about.into_iter().for_each(|topic| self.go_to(topic));
        self.raise(problem);
    }

    /// Opens those settings, and gives them the focus.
    pub fn go_to(self, topic: Topic) {
        self.open(Part::of(topic));
        host().focus(&format!("{SETTING}{}", <&str>::from(topic)), Scroll::Centre);
    }

    pub fn open_part(self) -> Option<Part> {
        self.part.get()
    }

    pub fn open(self, part: Option<Part>) {
        self.part.set(part);
    }

    pub fn clear(self) {
        self.problem.set(None);
    }

    /// With the field's label while its text is rejected, and None once it is not.
    pub fn mark_entry(self, id: &str, rejected: Option<String>) {
        self.rejected.try_update_value(|all| match rejected {
            Some(label) => all.insert(id.into(), label),
            None => all.remove(id),
        });
    }

    /// Fails while a field shows something else than what would be used, and goes to that field.
    pub fn check_entries(self) -> Result<(), Problem> {
        let Some((id, label)) = self.rejected.get_value().pop_first() else { return Ok(()) };
        host().focus(&id, Scroll::Centre);
        Err(Problem::new(format!("“{label}” could not be read. Correct it or clear it first.")))
    }

    pub fn is_loading(self) -> bool {
        self.loading.get() > 0
    }

    /// Waits for the files and recipes that are on their way in.
    pub async fn loaded(self) {
        self.loads.get_value().cleared().await;
    }

    /// The work, with its problem shown if it has one.
    pub async fn watching(self, work: impl Future<Output = Result<(), Problem>>) {
        if let Err(problem) = work.await {
            self.raise(problem);
        }
    }

    /// As `watching`, and Run audit waits for it.
    pub fn loading<Work: Future<Output = Result<(), Problem>>>(
        self,
        work: Work,
    ) -> impl Future<Output = ()> + use<Work> {
        self.clear();
        self.loading.update(|count| *count += 1);
        let loading = Loading { count: self.loading, _ticket: self.loads.get_value().ticket() };
        self.watching(work).map(move |()| drop(loading))
    }

    /// For a load that nothing cancels.
    pub fn load(self, work: impl Future<Output = Result<(), Problem>> + 'static) {
        host().spawn(self.loading(work).boxed_local());
    }

    pub fn download(
        self,
        link: &Link,
        export: Export,
        name: String,
        on_saved: impl FnOnce() + 'static,
    ) {
        let file = link.exchange(Save { export }, &Parcel::NONE);
        let save = async move {
            if host().download(&file.await?.1, &name)? {
                on_saved();
            }
            Ok(())
        };
        host().spawn(self.watching(save).boxed_local());
    }
}

/// Settings that fields read and write. An edit takes down the alert, which it may have answered.
pub struct Editable<T> {
    value: RwSignal<T>,
    alerts: Alerts,
}

impl<T> Clone for Editable<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Editable<T> {}

impl<T: Clone + Send + Sync + 'static> Editable<T> {
    pub fn new(alerts: Alerts, value: T) -> Self {
        Self { value: RwSignal::new(value), alerts }
    }

    pub fn alerts(self) -> Alerts {
        self.alerts
    }

    pub fn get(self) -> T {
        self.value.get()
    }

    pub fn with<Part>(self, read: impl FnOnce(&T) -> Part) -> Part {
        self.value.with(read)
    }

    pub fn edit(self, change: impl FnOnce(&mut T)) {
        self.alerts.clear();
        self.value.update(change);
    }

    /// For a change that is not the user's own.
    pub fn set(self, value: T) {
        self.value.try_set(value);
    }
}
