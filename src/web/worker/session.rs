//! A data worker's state: a table, and the audit, experiment, study or saved report made from it.

use wasm_bindgen::JsValue;

use super::files::{bytes_of, file_of};
use crate::{
    analysis::{
        Audit,
        experiment::Experiment,
        mitigation::explorer::Explorer,
        queue::Queue,
        setup::{Draft, Preview},
        study::shelf::Shelf,
    },
    base::{Problem, limits},
    present::{blocks::Selection, views::View},
    recipe::{Recipe, plan::Plan, saved},
    report::Report,
    table::{ReadOptions, Table},
    web::protocol::{Answer, Reply, Request, Setup, Status, pack, unpack},
};

#[derive(Default)]
pub struct Session {
    file: JsValue,
    table: Option<Table>,
    preview: Option<(ReadOptions, Preview)>,
    pub(super) audit: Option<Audit>,
    /// A saved report, or the audit's as it last stood.
    report: Option<Report>,
    explorer: Option<(String, Explorer)>,
    pub(super) experiment: Option<Experiment>,
    pub(super) shelf: Shelf,
}

pub fn missing(what: &str) -> Problem {
    Problem::new(format!("There is no {what} yet."))
}

fn read_report(file: &JsValue) -> Result<Report, Problem> {
    Report::from_json(&bytes_of(file, "report", limits::REPORT_BYTES)?)
}

pub fn main() {
    let mut session = Session::default();
    super::serve(move |request, parcel| {
        let mut reply_parcel = JsValue::UNDEFINED;
        let answer =
            unpack(&request).and_then(|request| session.answer(request, parcel, &mut reply_parcel));
        (pack(&answer), reply_parcel)
    });
}

impl Session {
    fn answer(&mut self, request: Request, parcel: JsValue, reply_parcel: &mut JsValue) -> Answer {
        Ok(match request {
            Request::Open => {
                *self = Self { file: parcel, ..Self::default() };
                Reply::Done
            }
            Request::Inspect(recipe) => Reply::Setup(Box::new(self.inspect(&recipe)?)),
            Request::ReadRecipe => Reply::Recipe(Box::new(Recipe::from_json(&bytes_of(
                &parcel,
                "recipe",
                limits::RECIPE_BYTES,
            )?)?)),
            Request::BundledRecipe(name) => Reply::Recipe(Box::new(
                saved::bundled(&name).ok_or_else(|| missing("such sample"))?,
            )),
            Request::OpenReport => {
                let report = read_report(&parcel)?;
                self.audit = None;
                Reply::Recipe(Box::new(self.report.insert(report).recipe.clone()))
            }
            Request::Start(recipe) => {
                let table = self.table(&recipe.read)?;
                self.audit = Some(Audit::start(table, Plan::new(table, &recipe)?));
                self.offer_jobs(reply_parcel)?
            }
            Request::Mitigate(settings) => {
                let (audit, table) = self.audit_and_table()?;
                audit.mitigate(table, settings)?;
                self.offer_jobs(reply_parcel)?
            }
            Request::StartExperiment(recipe, pick) => {
                self.experiment =
                    Some(Experiment::start(self.table(&recipe.read)?, &recipe, &pick)?);
                self.offer_jobs(reply_parcel)?
            }
            Request::Resume => self.offer_jobs(reply_parcel)?,
            Request::TakeJob => Reply::Job(self.queue()?.next_job().map(|job| {
                *reply_parcel = pack(&job.task);
                job.id
            })),
            Request::GiveOutput(id) => {
                self.queue()?.accept(id, unpack(&parcel)?);
                self.changed()?
            }
            Request::Finish => {
                self.audit.iter_mut().for_each(Audit::finish);
                self.changed()?
            }
            Request::Explore(attribute, rule, settings) => {
                Reply::Exploration(Box::new(self.explorer(attribute)?.explore(rule, &settings)?))
            }
            Request::Features => {
                let (audit, table) = self.audit_and_table()?;
                Reply::Names(audit.similarity_features(table)?)
            }
            Request::Shelve(name) => {
                self.shelf.add(&read_report(&parcel)?, &name).map(|()| Reply::Done)?
            }
            Request::Show(view, selection) => Reply::Shown(Box::new(self.show(view, &selection)?)),
            Request::ShowPairs(settings) => Reply::Blocks(self.show_pairs(&settings)?),
            Request::ShowExperiment(selection) => Reply::Blocks(self.show_experiment(&selection)?),
            Request::ShowStudy(settings, view, selection) => {
                Reply::Study(self.show_study(&settings, &view, &selection))
            }
            Request::ShowLesson(lesson, places) => {
                let table = lesson
                    .text()
                    .sample
                    .map(|_| self.table(&ReadOptions::default()))
                    .transpose()?;
                Reply::Blocks(lesson.blocks(table, &places)?)
            }
            Request::Export(export) => {
                *reply_parcel = file_of(&self.export(export)?);
                Reply::Done
            }
        })
    }

    /// Returns with `self.table` read as `options` say.
    fn table(&mut self, options: &ReadOptions) -> Result<&Table, Problem> {
        // The old table goes first, so that two are never in memory.
        let kept = self.table.take().and_then(|mut table| table.adopt(options).then_some(table));
        let table = kept.map_or_else(
            || Table::read(bytes_of(&self.file, "file", limits::FILE_BYTES)?, options),
            Ok,
        )?;
        Ok(self.table.insert(table))
    }

    /// The table as the audit read it, whatever the set-up screen has tried since.
    pub(super) fn audit_and_table(&mut self) -> Result<(&mut Audit, &Table), Problem> {
        let no_rows = || Problem::new("A report holds no rows. Run the audit on its file first.");
        let options = self.audit.as_ref().ok_or_else(no_rows)?.plan.recipe.read.clone();
        self.table(&options)?;
        self.audit.as_mut().zip(self.table.as_ref()).ok_or_else(no_rows)
    }

    fn inspect(&mut self, recipe: &Recipe) -> Result<Setup, Problem> {
        let known = self.preview.take().filter(|(options, _)| *options == recipe.read);
        let table = self.table(&recipe.read)?;
        let preview = known.map_or_else(|| Preview::of(table), |(_, preview)| preview);
        let (draft, report) = Draft::of(table, recipe);
        let balance = report
            .map(|report| View::Balance.blocks(&report, Some(&Selection::new())))
            .unwrap_or_default();
        self.preview = Some((recipe.read.clone(), preview.clone()));
        Ok(Setup { preview, draft, balance })
    }

    fn queue(&mut self) -> Result<&mut dyn Queue, Problem> {
        match (&mut self.experiment, &mut self.audit) {
            (Some(experiment), _) => Ok(experiment),
            (_, Some(audit)) => Ok(audit),
            _ => Err(missing("audit")),
        }
    }

    fn offer_jobs(&mut self, dataset: &mut JsValue) -> Answer {
        self.audit.iter_mut().for_each(Audit::recall_jobs);
        *dataset = self.queue()?.dataset().map_or(JsValue::UNDEFINED, |dataset| pack(&dataset));
        self.changed()
    }

    fn changed(&mut self) -> Answer {
        let results = self.audit.as_ref().map_or(0, Audit::result_count);
        let queue = self.queue()?;
        let status =
            Status { progress: queue.progress(), results, jobs_are_done: queue.jobs_are_done() };
        (self.report, self.explorer) = (None, None);
        Ok(Reply::Status(status))
    }

    pub(super) fn report(&mut self) -> Result<&Report, Problem> {
        let report = self.report.take().or_else(|| self.audit.as_ref().map(Audit::report));
        Ok(self.report.insert(report.ok_or_else(|| missing("report"))?))
    }

    fn explorer(&mut self, attribute: String) -> Result<&Explorer, Problem> {
        let explorer = match self.explorer.take().filter(|(known, _)| *known == attribute) {
            Some((_, explorer)) => explorer,
            None => self.audit.as_ref().ok_or_else(|| missing("audit"))?.explorer(&attribute)?,
        };
        Ok(&self.explorer.insert((attribute, explorer)).1)
    }
}
