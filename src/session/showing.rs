//! A session's results as blocks for the page, and as files.

use super::{
    Enclosure, Envelope, Session, Work,
    draft::Draft,
    missing,
    replies::{Export, Setup, Shown, StudyShown},
};
use crate::{
    analysis::{
        adjusting::review,
        experiment::report::ExperimentReport,
        mitigation::{downloads, downloads::Lines, explorer::Explorer},
        study::{Settings, Study},
    },
    base::Problem,
    present::{
        blocks::{Block, Selection},
        csv,
        experiment::experiment_report,
        export::Exportable,
        lessons::Lesson,
        views,
        views::{View, settings_line, study::StudyView},
    },
    recipe::{Recipe, mitigation::Mitigation, presentation::Finishing},
    report::source::{decider_key, source_label},
};

impl Session {
    pub(super) fn inspect(&mut self, recipe: &Recipe) -> Result<Setup, Problem> {
        let preview = self.source.preview(recipe)?;
        let (mut draft, report) = Draft::of(self.source.table(recipe)?, recipe);
        draft.notes.extend(preview.repeats.warnings(recipe));
        let balance = report.map(|report| View::Balance.blocks(&report, Some(&Selection::new())));
        Ok(Setup { preview, draft, balance: balance.unwrap_or_default() })
    }

    pub(super) fn show(
        &mut self,
        view: View,
        selection: &Selection,
        finishing: &Finishing,
    ) -> Result<Shown, Problem> {
        self.present(finishing)?;
        let (has_rows, full) = (self.audit().is_some(), self.report()?);
        // A copy that cannot be made is no reason to show nothing: saving it is what fails.
        let published = self.report_at(finishing.smallest_group.filter(|_| full.complete));
        let refusal =
            published.as_ref().err().map(|problem| Block::Warning(problem.message.clone()));
        let (report, hidden) = published.unwrap_or((full, None));
        let can_mitigate = has_rows && report.recipe.question().can_be_mitigated();
        let is_open =
            |view: &View| view.applies_to(&report) || (*view == View::Mitigate && can_mitigate);
        let view = Some(view).filter(is_open).unwrap_or(View::Findings);
        let classes = |name: &str| {
            (name.to_owned(), report.classes_of(name).map(|row| row.class.clone()).collect())
        };
        let attributes = report.attributes().into_iter().filter(|_| view == View::Balance);
        Ok(Shown {
            view,
            blocks: refusal.into_iter().chain(view.blocks(&report, Some(selection))).collect(),
            hidden,
            other_models: report
                .deciders()
                .into_iter()
                .filter(|&it| Some(it) != report.headline())
                .map(|it| (decider_key(it), source_label(it.0, it.1)))
                .collect(),
            views: View::ALL.iter().copied().filter(is_open).collect(),
            title: report.recipe.title.clone(),
            settings_line: settings_line(&report),
            tables: report.table_names().into_iter().map(str::to_owned).collect(),
            classes: attributes.map(classes).collect(),
            is_complete: report.complete,
            has_rows,
        })
    }

    pub(super) fn explorer(&mut self, attribute: String) -> Result<&Explorer, Problem> {
        let explorer = match self.explorer.take().filter(|(known, _)| *known == attribute) {
            Some((_, explorer)) => explorer,
            None => {
                let audit = self.audit().ok_or_else(|| missing("audit"))?;
                Explorer::new(audit.plan(), audit.decided(), &attribute)?
            }
        };
        Ok(&self.explorer.insert((attribute, explorer)).1)
    }

    pub(super) fn list_features(&mut self) -> Result<Vec<String>, Problem> {
        let (audit, table) = self.audit_and_table()?;
        downloads::similarity_features(table, audit.plan())
    }

    fn pairs(&mut self, settings: &Mitigation) -> Result<Lines, Problem> {
        let (audit, table) = self.audit_and_table()?;
        downloads::similar_pairs(table, audit.plan(), audit.decided(), settings)
    }

    pub(super) fn show_pairs(&mut self, settings: &Mitigation) -> Result<Vec<Block>, Problem> {
        self.pairs(settings).map(views::similar_pairs)
    }

    fn experiment(&self) -> Result<ExperimentReport, Problem> {
        match &self.work {
            Work::Experiment(experiment) => experiment_report(experiment),
            Work::Nothing | Work::Audit(_) => Err(missing("experiment")),
        }
    }

    pub(super) fn show_experiment(&self, selection: &Selection) -> Result<Vec<Block>, Problem> {
        Ok(views::experiment::blocks(&self.experiment()?, Some(selection)))
    }

    pub(super) fn show_lesson(
        &mut self,
        lesson: Lesson,
        places: &[usize],
    ) -> Result<Vec<Block>, Problem> {
        let table = lesson.text().sample.map(|_| self.source.table(&Recipe::default()));
        lesson.blocks(table.transpose()?, places)
    }

    pub(super) fn show_study(
        &self,
        settings: Settings,
        view: StudyView,
        selection: &Selection,
    ) -> StudyShown {
        let settings = self.shelf.without_absentees(settings);
        let study = Study::new(&self.shelf, &settings);
        StudyShown {
            blocks: study.map(|study| view.blocks(&study, Some(selection))),
            attributes: self.shelf.subjects().iter().map(|subject| subject.label()).collect(),
            absent: self.shelf.absent(&settings.scope),
        }
    }

    pub(super) fn save(&mut self, export: Export, envelope: &mut Envelope) -> Result<(), Problem> {
        const SVG_WIDTH: f64 = 720.0;
        let bytes = match export {
            Export::Report(form, finishing) => {
                finishing.iter().try_for_each(|it| self.present(it))?;
                self.report_at(finishing.and_then(|it| it.smallest_group))?.0.export(&form)?
            }
            Export::Experiment(form) => self.experiment()?.export(&form)?,
            Export::Study(settings, form) => {
                Study::new(&self.shelf, &self.shelf.without_absentees(settings))?.export(&form)?
            }
            Export::Rows => {
                self.audit_and_table().map(|(audit, table)| csv::rows(audit, table))?.into()
            }
            Export::Review => {
                let (audit, table) = self.audit_and_table()?;
                csv::write(review::furthest(table, audit.plan())?).into()
            }
            Export::Mitigated { representatives } => {
                let (audit, table) = self.audit_and_table()?;
                csv::write(downloads::mitigated_rows(
                    table,
                    audit.plan(),
                    audit.mitigated()?,
                    representatives,
                ))
                .into()
            }
            Export::Pairs(settings) => csv::write(self.pairs(&settings)?).into(),
            Export::Recipe(recipe) => recipe.to_json()?.into(),
            Export::Grid(grid) => csv::grid(&grid).into(),
            Export::Svg(chart) => chart.to_svg(SVG_WIDTH).into(),
        };
        envelope.enclosed = Some(Enclosure::File(bytes));
        Ok(())
    }
}
