//! A session's results as blocks for the page, and as files.

use super::{Enclosure, Envelope, Session, Work, missing};
use crate::{
    analysis::{
        adjusting::review,
        experiment::report::ExperimentReport,
        layoffs, matching,
        mitigation::{
            downloads::{self, Lines},
            explorer::Explorer,
        },
        remedy,
        study::{Settings, Study},
    },
    base::Problem,
    exchange::list::People,
    present::{
        beside,
        blocks::{Block, Selection},
        csv,
        experiment::experiment_report,
        export::Exportable,
        finish::worded,
        lessons::Lesson,
        tabs::StudyView,
        views::{self, View, settings_line},
    },
    protocol::{
        draft::Draft,
        replies::{Export, Setup, Shown, StudyShown},
    },
    recipe::{Recipe, labels, mitigation::Mitigation, presentation::Finishing},
    report::{
        Report,
        source::{decider_key, source_label},
    },
};

impl Session {
    pub(super) fn inspect(&mut self, recipe: &Recipe) -> Result<Setup, Problem> {
        let preview = self.source.preview(recipe)?;
        let mut draft = Draft::of(self.source.table_mut(recipe)?, recipe);
        draft.notes.extend(preview.repeats.warnings(recipe).iter().map(ToString::to_string));
        Ok(Setup { preview, draft })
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
        let published = self.report_at(finishing.smallest_group);
        let refusal = published.as_ref().err().map(|problem| {
            Block::Warning(format!(
                "{} What follows is the whole audit, which is not for publication.",
                problem.message
            ))
        });
        let (report, hidden) = published.unwrap_or((full, None));
        let can_mitigate = has_rows
            && hidden.is_none()
            && report.recipe.question().can_be_mitigated()
            && report.recipe.terms().bars_mitigation.is_none();
        let can_review = has_rows
            && hidden.is_none()
            && report.recipe.terms().counts_expected
            && report.recipe.names_decisions();
        let is_open = |view: &View| {
            view.applies_to(&report)
                || (*view == View::Expected && can_review)
                || (*view == View::Mitigate && can_mitigate)
        };
        let view = Some(view).filter(is_open).unwrap_or(View::Findings);
        let classes = |name: &str| {
            (name.to_owned(), report.classes_of(name).map(|row| row.class.clone()).collect())
        };
        let attributes = report.attributes().into_iter().filter(|_| view == View::Balance);
        let mut blocks: Vec<_> =
            refusal.into_iter().chain(view.blocks(&report, Some(selection))).collect();
        Ok(Shown {
            view,
            comments: blocks.iter_mut().flat_map(Block::take_comments).collect(),
            blocks,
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
            remedy_cost: views::remedy::whole_cost(&report),
            has_rows,
        })
    }

    pub(super) fn set_beside(
        &mut self,
        earlier: &Report,
        size: Option<u32>,
        files: &[String; 2],
    ) -> Result<Vec<Block>, Problem> {
        if let Some(size) = size.filter(|_| earlier.recipe.smallest_group < size) {
            return Err(Problem::new(format!(
                "That report may show groups of fewer than {size} people. Choose its published copy, or clear the smallest group."
            )));
        }
        beside::blocks([earlier, &self.report_at(size)?.0], files.each_ref().map(String::as_str))
    }

    pub(super) fn explorer(
        &mut self,
        attribute: String,
        break_even: f64,
    ) -> Result<&Explorer, Problem> {
        let is_current = |(known, at, explorer): &(String, f64, Explorer)| {
            *known == attribute && (*at == break_even || !explorer.scene.is_trained)
        };
        let explorer = match self.explorer.take().filter(is_current) {
            Some((.., explorer)) => explorer,
            None => {
                let audit = self.audit().ok_or_else(|| missing("audit"))?;
                Explorer::new(audit.plan(), audit.decided(), &attribute, break_even)?
            }
        };
        Ok(&self.explorer.insert((attribute, break_even, explorer)).2)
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

    pub(super) fn review_list(
        &mut self,
        changes: &[u32],
        search: &str,
        selection: &Selection,
    ) -> Result<(People, Vec<Block>), Problem> {
        let (audit, table) = self.audit_and_table()?;
        let is_on = layoffs::changed(audit.plan(), changes)?;
        let people = layoffs::people(table, audit.plan(), &is_on, search)?;
        if changes.is_empty() {
            return Ok((people, Vec::new()));
        }
        let report = worded(layoffs::results(audit.plan(), is_on).into_report());
        let lead = Block::Lead(format!("With your changes: {}", report.summary));
        Ok((
            people,
            [lead].into_iter().chain(View::Expected.blocks(&report, Some(selection))).collect(),
        ))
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
            Export::MatchedPairs => {
                let (audit, table) = self.audit_and_table()?;
                csv::write(matching::pairs(table, audit.plan())?).into()
            }
            Export::Remedy(budget) => {
                let (audit, table) = self.audit_and_table()?;
                csv::write(remedy::people(table, audit.plan(), audit.results(), budget)?).into()
            }
            Export::List(changes) => {
                let (audit, table) = self.audit_and_table()?;
                csv::write(layoffs::list(
                    table,
                    audit.plan(),
                    &layoffs::changed(audit.plan(), &changes)?,
                )?)
                .into()
            }
            Export::Ages(changes) => {
                let (audit, table) = self.audit_and_table()?;
                csv::write(layoffs::ages(
                    table,
                    audit.plan(),
                    &layoffs::changed(audit.plan(), &changes)?,
                )?)
                .into()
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
            Export::Recipe(mut recipe) => {
                if let Ok(table) = self.source.table(&recipe) {
                    labels::name_negatives(table, &mut recipe);
                }
                recipe.to_json()?.into()
            }
            Export::Grid(grid) => csv::grid(&grid).into(),
            Export::Svg(chart) => chart.to_svg(SVG_WIDTH).into(),
        };
        envelope.enclosed = Some(Enclosure::File(bytes));
        Ok(())
    }
}
