//! The last few files, each with its set-up and results, so that opening another can be undone.

use futures::{
    FutureExt,
    future::{LocalBoxFuture, Shared},
};
use reactive_graph::{owner::LocalStorage, prelude::*, signal::RwSignal};

use super::{
    activity::Phase,
    data_file::{OpenFile, Origin, Sources},
    navigation::Place,
    questionnaire::Answers,
};
use crate::{
    recipe::Recipe,
    web::transport::{
        host::{Parcel, host},
        link::Link,
    },
};

const MOST_ENTRIES: usize = 5;
/// Files and reports together. The newest entry stays whatever its size.
const MOST_BYTES: f64 = 1e9;

#[derive(Clone)]
pub struct Earlier {
    /// None for a saved report.
    pub file: Option<OpenFile>,
    pub sources: Sources,
    pub answers: Answers,
    pub results: Option<EarlierResults>,
    pub place: Place,
    pub is_unsaved: bool,
}

#[derive(Clone)]
pub struct EarlierResults {
    pub ran: Recipe,
    pub phase: Phase,
    /// The worker that holds the audit, with its rows and its unfinished jobs. Only the newest entry keeps one.
    pub link: Option<Link>,
    /// It arrives from the worker that is being left.
    pub report: Shared<LocalBoxFuture<'static, Parcel>>,
}

impl Earlier {
    fn bytes(&self) -> f64 {
        let report = self.results.as_ref().and_then(|results| results.report.peek());
        [&self.sources.data, &self.sources.second]
            .into_iter()
            .chain(report)
            .map(|it| host().size_of(it))
            .sum()
    }

    /// Its file, and what was being asked of it.
    fn label(&self) -> [String; 2] {
        let name = self.file.as_ref().map_or("the saved report".into(), |file| file.name.clone());
        let what = if self.results.is_some() { "audited" } else { "set up" };
        [name, format!("{what} by {}", self.answers.recipe.attribute_names().join(", "))]
    }
}

/// The newest first.
#[derive(Clone, Copy)]
pub struct History(RwSignal<Vec<Earlier>, LocalStorage>);

impl History {
    pub fn new() -> Self {
        Self(RwSignal::new_local(Vec::new()))
    }

    pub fn labels(self) -> Vec<[String; 2]> {
        self.0.with(|all| all.iter().map(Earlier::label).collect())
    }

    pub fn holds_unsaved_work(self) -> bool {
        self.0.with(|all| all.iter().any(|earlier| earlier.is_unsaved))
    }

    pub fn keep(self, earlier: Earlier) {
        if let Some(results) = &earlier.results {
            host().spawn(results.report.clone().map(drop).boxed_local());
        }
        self.0.update(|all| {
            all.iter_mut().flat_map(|it| &mut it.results).for_each(|results| results.link = None);
            all.insert(0, earlier);
            while all.len() > MOST_ENTRIES
                || (all.len() > 1 && all.iter().map(Earlier::bytes).sum::<f64>() > MOST_BYTES)
            {
                // Work that was saved goes before work that was not.
                let saved = all.iter().rposition(|it| !it.is_unsaved).filter(|&place| place > 0);
                all.remove(saved.unwrap_or(all.len() - 1));
            }
        });
    }

    /// The latest entry for this sample, or with None for a file of the user's.
    pub fn place_of(self, sample: Option<&'static str>) -> Option<usize> {
        let is_wanted = |it: &Earlier| {
            it.file.as_ref().map_or(Origin::Visitor, |file| file.origin)
                == sample.map_or(Origin::Visitor, Origin::Sample)
        };
        self.0.with(|all| all.iter().position(is_wanted))
    }

    pub fn ends_with(self, ran: &Recipe) -> bool {
        self.0.with(|all| {
            all.first().and_then(|it| it.results.as_ref()).is_some_and(|it| it.ran == *ran)
        })
    }

    pub fn get(self, place: usize) -> Option<Earlier> {
        self.0.with(|all| all.get(place).cloned())
    }

    pub fn forget(self, place: usize) {
        self.0.update(|all| drop((place < all.len()).then(|| all.remove(place))));
    }
}
