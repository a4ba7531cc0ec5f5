//! A session through its requests, as the page uses it.

mod jobs;
mod mitigation;
mod saved;
mod views;

use serde_json::{Value, json};

use super::{Enclosure, Envelope, Session};
use crate::{
    base::{
        Problem,
        wire::{pack, unpack},
    },
    present::export::Form,
    protocol::{
        replies::Export,
        requests::{Compute, GiveOutput, Learn, Open, Request, Resume, Save, Start, TakeJob},
    },
    recipe::Recipe,
    report::Report,
    work::JobId,
};

impl Enclosure {
    pub fn into_bytes(self) -> Vec<u8> {
        let (Self::Packed(bytes) | Self::File(bytes)) = self;
        bytes
    }
}

pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/samples/{name}.csv", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// With no tests and no searches, which take time.
fn recipe(mut settings: Value) -> Recipe {
    (settings["draws"], settings["explore"]) = (json!(0), json!(false));
    serde_json::from_value(settings).unwrap()
}

impl Session {
    fn exchange<R: Request>(
        &mut self,
        request: R,
        parcel: &[u8],
    ) -> Result<(R::Reply, Vec<u8>), Problem> {
        let mut envelope = Envelope { received: Some(Box::new(parcel.to_vec())), enclosed: None };
        let reply = self.answer(&pack(&(R::KIND, request))?, &mut envelope)?;
        Ok((unpack(&reply)?, envelope.enclosed.map(Enclosure::into_bytes).unwrap_or_default()))
    }

    fn ask<R: Request>(&mut self, request: R) -> R::Reply {
        self.exchange(request, &[]).unwrap().0
    }

    fn started(data: &[u8], recipe: &Recipe) -> Self {
        let mut session = Self::default();
        session.exchange(Open {}, data).unwrap();
        session.ask(Start { recipe: recipe.clone() });
        session
    }

    /// Another session, ready for this one's jobs.
    fn recruit(&mut self) -> Self {
        let mut worker = Self::default();
        worker.exchange(Learn {}, &self.exchange(Resume {}, &[]).unwrap().1).unwrap();
        worker
    }

    fn take_all(&mut self) -> Vec<(JobId, Vec<u8>)> {
        let take = || {
            let (id, job) = self.exchange(TakeJob {}, &[]).unwrap();
            Some((id?, job))
        };
        std::iter::from_fn(take).collect()
    }

    fn have_done(&mut self, worker: &mut Self, (id, job): &(JobId, Vec<u8>)) {
        let output = worker.exchange(Compute {}, job).unwrap().1;
        self.exchange(GiveOutput { id: *id }, &output).unwrap();
    }

    /// Runs every job that is ready, first to last or last to first, until there are none.
    fn finish(&mut self, backwards: bool) -> Report {
        let mut worker = self.recruit();
        while let Some(mut jobs) = Some(self.take_all()).filter(|jobs| !jobs.is_empty()) {
            if backwards {
                jobs.reverse();
            }
            jobs.iter().for_each(|job| self.have_done(&mut worker, job));
        }
        self.saved_report()
    }

    fn saved(&mut self, export: Export) -> String {
        String::from_utf8(self.exchange(Save { export }, &[]).unwrap().1).unwrap()
    }

    fn saved_report(&mut self) -> Report {
        Report::from_json(self.saved(Export::Report(Form::Json, None)).as_bytes()).unwrap()
    }
}

fn audited(data: &[u8], recipe: &Recipe) -> Report {
    Session::started(data, recipe).finish(false)
}
