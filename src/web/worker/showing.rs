//! A session's results as blocks for the page, and as files.

use super::session::{Session, missing};
use crate::{
    analysis::{
        experiment::report::ExperimentReport,
        study::{Settings, Study, Subject, report::TABLES},
    },
    base::{Problem, collect::gathered},
    present::{
        blocks::{Block, Selection},
        csv, html,
        views::{self, Document, View, settings_line},
    },
    recipe::{Mode, mitigation::Mitigation},
    web::protocol::{Export, Form, Shown, StudyShown},
};

impl Session {
    pub(super) fn show(&mut self, view: View, selection: &Selection) -> Result<Shown, Problem> {
        let has_rows = self.audit.is_some();
        let report = self.report()?;
        let can_mitigate = has_rows && report.recipe.mode() != Mode::Balance;
        let is_open =
            |view: &View| view.applies_to(report) || (*view == View::Mitigate && can_mitigate);
        let view = Some(view).filter(is_open).unwrap_or(View::Findings);
        let classes = report.classes.iter().filter(|row| view == View::Balance && row.run == 0);
        let classes = gathered(classes, |row| row.attribute.clone()).into_iter();
        Ok(Shown {
            view,
            blocks: view.blocks(report, Some(selection)),
            views: View::ALL.iter().copied().filter(is_open).collect(),
            title: report.recipe.title.clone(),
            settings_line: settings_line(report),
            tables: report.table_names().into_iter().map(str::to_owned).collect(),
            classes: classes
                .map(|(name, rows)| (name, rows.iter().map(|row| row.class.clone()).collect()))
                .collect(),
            is_complete: report.complete,
            has_rows,
        })
    }

    pub(super) fn show_pairs(&mut self, settings: &Mitigation) -> Result<Vec<Block>, Problem> {
        let (audit, table) = self.audit_and_table()?;
        Ok(views::similar_pairs(audit.similar_pairs(table, settings)?))
    }

    fn experiment(&self) -> Result<ExperimentReport, Problem> {
        self.experiment
            .as_ref()
            .and_then(|experiment| experiment.report())
            .ok_or_else(|| missing("experiment"))
    }

    pub(super) fn show_experiment(&self, selection: &Selection) -> Result<Vec<Block>, Problem> {
        Ok(views::experiment::blocks(&self.experiment()?, Some(selection)))
    }

    pub(super) fn show_study(
        &self,
        settings: &Settings,
        view: &str,
        selection: &Selection,
    ) -> StudyShown {
        let study = Study::new(&self.shelf, settings);
        StudyShown {
            blocks: study.map(|study| views::study::blocks(&study, view, Some(selection))),
            attributes: self.shelf.subjects().iter().map(Subject::label).collect(),
            absent: self.shelf.absent(&settings.scope),
        }
    }

    pub(super) fn export(&mut self, export: Export) -> Result<String, Problem> {
        const SVG_WIDTH: f64 = 720.0;
        let empty = || Problem::new("That table has no rows here.");
        Ok(match export {
            Export::Report(Form::Json) => self.report()?.to_json(),
            Export::Report(Form::Html) => html::render(&Document::of(self.report()?)),
            Export::Report(Form::Table(name)) => {
                csv::table(self.report()?, &name).ok_or_else(empty)?
            }
            Export::Experiment(Form::Json) => {
                serde_json::to_string(&self.experiment()?).unwrap_or_default() + "\n"
            }
            Export::Experiment(Form::Html) => {
                html::render(&views::experiment::document(&self.experiment()?))
            }
            Export::Experiment(Form::Table(name)) => {
                csv::table(&self.experiment()?, &name).ok_or_else(empty)?
            }
            Export::Study(settings, form) => {
                let study = Study::new(&self.shelf, &settings)?;
                match form {
                    Form::Json => study.report(&TABLES).to_string() + "\n",
                    Form::Html => html::render(&views::study::document(&study)),
                    Form::Table(name) => {
                        csv::table(&study.report(&[&name]), &name).ok_or_else(empty)?
                    }
                }
            }
            Export::Rows => self.audit_and_table().map(|(audit, table)| csv::rows(audit, table))?,
            Export::Mitigated { representatives } => {
                let (audit, table) = self.audit_and_table()?;
                csv::write(audit.mitigated_rows(table, representatives))
            }
            Export::Pairs(settings) => {
                let (audit, table) = self.audit_and_table()?;
                csv::write(audit.similar_pairs(table, &settings)?)
            }
            Export::Recipe(recipe) => recipe.to_json(),
            Export::BriefRecipe(recipe) => recipe.to_brief_json(),
            Export::Grid(grid) => csv::grid(&grid),
            Export::Svg(chart) => chart.to_svg(SVG_WIDTH),
        })
    }
}
