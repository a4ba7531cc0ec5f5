//! The imbalance experiment, on the audited file. It has a worker of its own.

use reactive_graph::{
    owner::{LocalStorage, StoredValue},
    prelude::*,
    signal::RwSignal,
};

use super::{
    activity::{Activity, Phase},
    data_file::Sources,
};
use crate::{
    exchange::experiment::Pick, present::blocks::Selection, protocol::requests::StartExperiment,
    recipe::Recipe, web::transport::link::Link,
};

#[derive(Clone, Copy)]
pub struct Experimenting {
    activity: Activity,
    link: StoredValue<Option<Link>, LocalStorage>,
    /// The group and the model, by their selectors' labels.
    pub choices: RwSignal<Selection>,
}

impl Experimenting {
    pub fn new(activity: Activity) -> Self {
        Self {
            activity,
            link: StoredValue::new_local(None),
            choices: RwSignal::new(Selection::new()),
        }
    }

    pub fn activity(self) -> Activity {
        self.activity
    }

    /// The worker that holds the results.
    pub fn link(self) -> Option<Link> {
        self.link.get_value()
    }

    /// Ends the work, and forgets its results.
    pub fn clear(self) {
        self.activity.interrupt(Phase::Idle);
        self.link.set_value(None);
    }

    pub fn start(self, sources: &Sources, recipe: Recipe, pick: Pick) {
        let link = sources.start_worker();
        self.link.set_value(Some(link.clone()));
        self.activity.run(async move {
            link.ask(StartExperiment { recipe, pick }).await?;
            self.activity.run_jobs(&link, |status| status.progress).await
        });
    }
}
