//! One open file and its audits, behind typed requests. A worker is a session and a message loop.

mod draft;
mod keys;
mod rehearsal;
mod requests;
mod showing;
mod source;
#[cfg(test)]
pub mod tests;
mod trial;

use std::rc::Rc;

pub use source::Attachment;
use source::OpenTable;

use crate::{
    analysis::{
        audit::Audit,
        experiment::{Experiment, Pick},
        jobs::perform,
        mitigation::explorer::Explorer,
        study::shelf::Shelf,
    },
    base::{
        Problem, limits,
        wire::{misunderstood, pack, unpack},
    },
    present::{
        asking,
        finish::{opened, present, publish, report_of},
    },
    protocol::replies::Status,
    recipe::{Recipe, mitigation::Mitigation, presentation::Finishing, saved::Saved},
    report::Report,
    table::Table,
    words::verdicts,
    work::{JobId, Scheduler, dataset::Workspace},
};

/// What travels beside a request and its reply. The page passes these on without opening them.
#[derive(Default)]
pub struct Envelope {
    pub received: Option<Box<dyn Attachment>>,
    pub enclosed: Option<Enclosure>,
}

pub enum Enclosure {
    /// A dataset, a job or its output, for another worker.
    Packed(Vec<u8>),
    /// For the user.
    File(Vec<u8>),
}

impl Envelope {
    fn take(&mut self) -> Result<Box<dyn Attachment>, Problem> {
        self.received.take().ok_or_else(misunderstood)
    }

    fn packed(&mut self) -> Result<Vec<u8>, Problem> {
        self.take()?.read("message", u64::MAX)
    }

    fn report(&mut self) -> Result<Report, Problem> {
        opened(&self.take()?.read("report", limits::REPORT_BYTES)?)
    }
}

/// What the session has been asked to do with its file.
#[derive(Default)]
enum Work {
    #[default]
    Nothing,
    Audit(Box<Audit>),
    Experiment(Box<Experiment>),
}

#[derive(Default)]
pub struct Session {
    source: OpenTable,
    work: Work,
    /// A saved report, or the audit's as it last stood.
    report: Option<Rc<Report>>,
    /// The copy of that report at some smallest group, with what it hides in words.
    published: Option<(u32, Rc<Report>, Vec<String>)>,
    /// With its attribute and the break-even at which a trained model decides.
    explorer: Option<(String, f64, Explorer)>,
    shelf: Shelf,
    /// For running another session's jobs.
    workspace: Workspace,
}

fn missing(what: &str) -> Problem {
    Problem::new(format!("There is no {what} yet."))
}

impl Session {
    /// From a request's bytes to those of its reply or its problem.
    pub fn answer(&mut self, request: &[u8], envelope: &mut Envelope) -> Result<Vec<u8>, Problem> {
        requests::dispatch(self, request, envelope)
    }

    fn open(&mut self, envelope: &mut Envelope) {
        *self = Self { source: OpenTable::of(envelope.received.take()), ..Self::default() };
    }

    fn open_report(&mut self, envelope: &mut Envelope) -> Result<(), Problem> {
        let report = envelope.report()?;
        self.forget_results();
        self.report = Some(Rc::new(report));
        self.work = Work::Nothing;
        Ok(())
    }

    fn start(&mut self, recipe: &Recipe) -> Result<(), Problem> {
        let audit = asking::start(self.source.signed_table(recipe)?, recipe)?;
        limits::check_worker_memory(audit.scheduler.dataset().worker_bytes)?;
        self.work = Work::Audit(Box::new(audit));
        self.forget_results();
        Ok(())
    }

    fn mitigate(&mut self, settings: Mitigation) -> Result<(), Problem> {
        let (audit, table) = self.audit_and_table()?;
        audit.mitigate(table, settings)?;
        self.forget_results();
        Ok(())
    }

    fn start_experiment(&mut self, recipe: &Recipe, pick: &Pick) -> Result<(), Problem> {
        let experiment = Experiment::start(self.source.signed_table(recipe)?, recipe, pick)?;
        self.work = Work::Experiment(Box::new(experiment));
        Ok(())
    }

    fn audit(&self) -> Option<&Audit> {
        match &self.work {
            Work::Audit(audit) => Some(audit),
            Work::Nothing | Work::Experiment(_) => None,
        }
    }

    /// The table as the audit read it, whatever the set-up screen has tried since.
    fn audit_and_table(&mut self) -> Result<(&mut Audit, &Table), Problem> {
        let Work::Audit(audit) = &mut self.work else {
            return Err(Problem::new("A report holds no rows. Run the audit on its file first."));
        };
        let table = self.source.table(&audit.plan().recipe)?;
        Ok((audit, table))
    }

    fn scheduler(&mut self) -> Result<&mut Scheduler, Problem> {
        match &mut self.work {
            Work::Nothing => Err(missing("audit")),
            Work::Audit(audit) => Ok(&mut audit.scheduler),
            Work::Experiment(experiment) => Ok(&mut experiment.scheduler),
        }
    }

    fn status(&mut self) -> Result<Status, Problem> {
        let results = self.audit().map_or(0, Audit::result_count);
        let scheduler = self.scheduler()?;
        Ok(Status {
            progress: scheduler.progress(),
            results,
            worker_bytes: scheduler.dataset().worker_bytes,
        })
    }

    fn resume(&mut self, envelope: &mut Envelope) -> Result<Status, Problem> {
        let scheduler = self.scheduler()?;
        scheduler.recall();
        envelope.enclosed = Some(Enclosure::Packed(pack(scheduler.dataset())?));
        self.status()
    }

    fn take_job(&mut self, envelope: &mut Envelope) -> Result<Option<JobId>, Problem> {
        let (id, job) = self.scheduler()?.next_job()?.unzip();
        envelope.enclosed = job.map(Enclosure::Packed);
        Ok(id)
    }

    fn give_output(&mut self, id: JobId, envelope: &mut Envelope) -> Result<Status, Problem> {
        self.scheduler()?.accept(id, &envelope.packed()?)?;
        self.forget_results();
        self.status()
    }

    fn learn(&mut self, envelope: &mut Envelope) -> Result<(), Problem> {
        self.workspace = Workspace::new(unpack(&envelope.packed()?)?);
        Ok(())
    }

    fn compute(&mut self, envelope: &mut Envelope) -> Result<(), Problem> {
        let output = perform(&envelope.packed()?, &mut self.workspace)?;
        envelope.enclosed = Some(Enclosure::Packed(output));
        Ok(())
    }

    fn forget_results(&mut self) {
        (self.report, self.published, self.explorer) = (None, None, None);
    }

    fn present(&mut self, finishing: &Finishing) -> Result<(), Problem> {
        let mut report = self.report()?;
        if (&report.recipe.title, &report.recipe.report)
            != (&finishing.title, &report.own_part_of(&finishing.report))
        {
            (self.report, self.published) = (None, None);
            present(Rc::make_mut(&mut report), finishing);
            self.report = Some(report);
        }
        Ok(())
    }

    /// The report at a smallest group. With a size, also what that hides.
    fn report_at(
        &mut self,
        size: Option<u32>,
    ) -> Result<(Rc<Report>, Option<Vec<String>>), Problem> {
        let full = self.report()?;
        let Some(size) = size.filter(|&size| Some(size) > full.recipe.smallest_group) else {
            return Ok((full, None));
        };
        let known = match self.published.take().filter(|(known, ..)| *known == size) {
            Some(known) => known,
            None if full.recipe.smallest_group.is_some() || self.audit().is_none() => {
                return Err(Problem::new(
                    "Hiding small groups needs the rows, which a saved report does not hold. Open its data file and run the audit, or clear the smallest group.",
                ));
            }
            None => {
                let (audit, table) = self.audit_and_table()?;
                let (copy, protection) = publish(audit, table, &full, size)?;
                let hidden = protection.withheld().map(|(attribute, class, why)| {
                    format!("{attribute}, “{}”: {}", class.label, verdicts::withheld(why, size))
                });
                let changes =
                    hidden.chain(protection.rounded_to().map(verdicts::rounded)).collect();
                (size, Rc::new(copy), changes)
            }
        };
        let (_, copy, hidden) = self.published.insert(known).clone();
        Ok((copy, Some(hidden)))
    }

    fn report(&mut self) -> Result<Rc<Report>, Problem> {
        let report = self.report.take().or_else(|| self.audit().map(report_of).map(Rc::new));
        Ok(self.report.insert(report.ok_or_else(|| missing("report"))?).clone())
    }
}

/// Says what a file of JSON is, and gives its settings. A report is checked whole, but not kept.
fn read_saved(expected: Saved, envelope: &mut Envelope) -> Result<(Saved, Recipe), Problem> {
    let bytes = envelope.take()?.read(expected.name(), limits::REPORT_BYTES)?;
    let found = expected.identify(&bytes)?;
    let recipe = match found {
        Saved::Recipe => Recipe::from_json(&bytes)?,
        Saved::Report => Report::from_json(&bytes)?.recipe,
    };
    Ok((found, recipe))
}
