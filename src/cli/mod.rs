//! The command line: a thin door to the same engine. It alone, with `web`, knows of files and threads.

mod alternatives;
mod employers;
mod experiment;
mod files;
mod flags;
mod gate;
mod labelling;
mod mitigate;
mod modelling;
mod names;
mod output;
mod overriding;
mod preparing;
mod questions;
mod reading;
mod splits;
mod study;
mod threads;
mod words;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use files::{print, read, write};
use flags::AuditFlags;
use mitigate::MitigateFlags;

use crate::{
    analysis::{adjusting::review, matching},
    base::{Problem, Topic, limits},
    present::{
        asking, beside, csv,
        export::{Exportable, Form},
        finish::{opened, publish, report_of},
        form::Filing,
        views::{local_law, remedy},
    },
    recipe::{Recipe, plan::Plan},
    report::Report,
    words::{claims::headline, phrases::ratio_text},
};

#[derive(Parser)]
#[command(version, about = "A fairness audit for a table of decisions about people")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Measure balance, and the gaps of existing decisions or of trained models
    Audit(Box<AuditFlags>),
    /// Audit, then try ways of closing the gaps and show what each one costs
    Mitigate(Box<MitigateFlags>),
    /// Audit, then search for less discriminatory models that do as well
    Alternatives(Box<alternatives::AlternativesFlags>),
    /// Set two saved JSON reports side by side, with what changed in their settings
    Compare {
        first: PathBuf,
        second: PathBuf,
        /// Print HTML in place of text
        #[arg(long)]
        html: bool,
    },
    /// Compare balance with gaps across saved reports
    Study(study::StudyFlags),
    /// Retrain one model (the first of --models) with less and less of one group
    Experiment(Box<experiment::ExperimentFlags>),
    /// Print a saved JSON report as text or HTML, or one of its tables as CSV
    Show {
        report: PathBuf,
        #[command(flatten)]
        output: output::Output,
    },
}

/// Runs the `evenhand` command with the process's arguments.
pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Audit(flags) => flags.recipe().and_then(|recipe| audit(&flags, recipe, None)),
        Command::Mitigate(flags) => {
            flags.recipe().and_then(|recipe| audit(&flags.audit, recipe, Some(&flags)))
        }
        Command::Alternatives(flags) => {
            flags.recipe().and_then(|recipe| audit(&flags.audit, recipe, None))
        }
        Command::Compare { first, second, html } => {
            compare([&first, &second], html).map(|()| ExitCode::SUCCESS)
        }
        Command::Study(flags) => study::run(flags).map(|()| ExitCode::SUCCESS),
        Command::Experiment(flags) => experiment::run(*flags).map(|()| ExitCode::SUCCESS),
        Command::Show { report, output } => saved_report(&report)
            .and_then(|report| print_export(&report, &report.notes, &output.form()))
            .map(|()| ExitCode::SUCCESS),
    };
    let problem = match result {
        Ok(code) => return code,
        Err(problem) => problem,
    };
    let hints: Vec<_> = problem.remedies.iter().filter_map(reading::for_remedy).collect();
    let hint = match (&hints[..], problem.about) {
        ([_, ..], _) => format!(" Try {}.", hints.join(" or ")),
        ([], Some(Topic::Decision | Topic::Stages)) => {
            " See --decision, --selected, --not-selected and --leave-out.".into()
        }
        ([], Some(Topic::Outcome)) => " See --outcome, --positive and --negative.".into(),
        ([], Some(Topic::Sexes)) => " See --women and --men.".into(),
        ([], Some(Topic::Controls)) => " See --adjust.".into(),
        ([], Some(Topic::Amount)) => " See --amount and --per-year.".into(),
        ([], _) => String::new(),
    };
    files::error(&(problem.message + &hint));
    ExitCode::from(2)
}

fn saved_report(path: &Path) -> Result<Report, Problem> {
    opened(&read(path, "report", limits::REPORT_BYTES)?)
}

fn compare([first, second]: [&Path; 2], as_html: bool) -> Result<(), Problem> {
    let files = [first, second].map(|path| path.file_name().unwrap_or_default().to_string_lossy());
    let document =
        beside::document([&saved_report(first)?, &saved_report(second)?], [&files[0], &files[1]])?;
    print(if as_html {
        crate::present::html::render(&document)
    } else {
        crate::present::text::render(&document)
    })
}

fn audit(
    flags: &AuditFlags,
    recipe: Recipe,
    mitigate: Option<&MitigateFlags>,
) -> Result<ExitCode, Problem> {
    flags.gate.check(&recipe)?;
    recipe.require_for_job()?;
    flags.refuse_idle(&recipe, mitigate.is_some())?;
    flags.check_paths(&mitigate.map_or_else(Vec::new, MitigateFlags::outputs))?;
    flags.output.check(Report::TABLES)?;
    let (mut table, recipe) = flags.open(recipe)?;
    if let Some(path) = &flags.save_splits {
        write(path, &splits::to_json(&Plan::new(&table, &recipe)?)?)?;
    }
    if let Some(path) = &flags.save_recipe {
        return write(path, Plan::new(&table, &recipe)?.recipe.to_json()?)
            .map(|()| ExitCode::SUCCESS);
    }
    let mut audit = asking::start(&mut table, &recipe)?;
    if mitigate.is_some() {
        audit.mitigated()?;
    }
    threads::run(&mut audit.scheduler, flags.threads)?;
    if let Some(path) = &flags.save_rows {
        write(path, csv::rows(&audit, &table))?;
    }
    if let Some(path) = &flags.questions.save_review {
        write(path, csv::write(review::furthest(&table, audit.plan())?))?;
    }
    flags.employers.save(&audit, &table)?;
    if let Some(path) = flags.modelling.save_pairs.as_ref().filter(|_| mitigate.is_none()) {
        write(path, csv::write(matching::pairs(&table, audit.plan())?))?;
    }
    mitigate.map_or(Ok(()), |flags| flags.save(&audit, &table))?;
    let mut report = report_of(&audit);
    // A finding about a group that the published copy hides is a finding still.
    let failure = flags.gate.closed_by(&report)?;
    if let Some(claim) = failure.as_ref().filter(|_| recipe.smallest_group.is_none()) {
        let ratio = report.claims.favourable_ratio(claim);
        let ratio =
            ratio.map(|it| format!(" Its ratio is {}.", ratio_text(it.value))).unwrap_or_default();
        files::tell("gate", &format!("{}.{ratio}", headline(&report, claim)));
    }
    let code = if failure.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
    if flags.output.form().is_document() {
        report.recipe.report.file_name =
            flags.file.file_name().map(|name| name.to_string_lossy().into());
    }
    if let Some(size) = recipe.smallest_group {
        report = publish(&audit, &table, &report, size)?.0;
    }
    let form = match flags.output.form() {
        // The costs of the remedies are what was asked for, and the summary has none of them.
        Form::Text if mitigate.is_some() => Form::FullText,
        form => form,
    };
    let mut notes = report.notes.clone();
    if form == Form::Filing(Filing::LocalLaw144) {
        notes.extend(local_law::unplaced(&report).map(|message| message + " See --category."));
        notes.extend(
            local_law::lone_people(&report).map(|message| message + " See --smallest-group."),
        );
    }
    notes.extend(remedy::over_budget(&report));
    print_export(&report, &notes, &form).map(|()| code)
}

fn print_export(results: &dyn Exportable, notes: &[String], form: &Form) -> Result<(), Problem> {
    let printed = results.export(form)?;
    notes.iter().for_each(|note| files::note(note));
    print(&printed)
}
