//! The command line: a thin door to the same engine. It alone, with `web`, knows of files and threads.

mod alternatives;
mod experiment;
mod files;
mod flags;
mod gate;
mod mitigate;
mod names;
mod overriding;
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

use crate::{
    analysis::{adjusting::review, audit::Audit},
    base::{Problem, Topic, limits},
    present::{
        beside, csv,
        export::{Exportable, Form},
        finish::{publish, report_of},
    },
    recipe::{Recipe, plan::Plan},
    report::Report,
};
use files::{print, read, write};
use flags::AuditFlags;
use mitigate::MitigateFlags;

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
        output: flags::Output,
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
        ([], Some(Topic::Decision)) => {
            " See --decision, --selected, --not-selected and --leave-out.".into()
        }
        ([], Some(Topic::Outcome)) => " See --outcome, --positive and --negative.".into(),
        ([], _) => String::new(),
    };
    files::error(&(problem.message + &hint));
    ExitCode::from(2)
}

fn saved_report(path: &Path) -> Result<Report, Problem> {
    Report::from_json(&read(path, "report", limits::REPORT_BYTES)?)
}

fn compare([first, second]: [&Path; 2], as_html: bool) -> Result<(), Problem> {
    let document = beside::document([&saved_report(first)?, &saved_report(second)?])?;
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
    flags.check_paths(&mitigate.map_or_else(Vec::new, MitigateFlags::outputs))?;
    flags.output.check(Report::TABLES)?;
    let (table, recipe) = flags.open(recipe)?;
    let plan = Plan::new(&table, &recipe)?;
    if let Some(path) = &flags.save_splits {
        write(path, &splits::to_json(&plan)?)?;
    }
    if let Some(path) = &flags.save_recipe {
        return write(path, plan.recipe.to_json()?).map(|()| ExitCode::SUCCESS);
    }
    let mut audit = Audit::start(&table, plan);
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
    mitigate.map_or(Ok(()), |flags| flags.save(&audit, &table))?;
    let mut report = report_of(&audit);
    // A finding about a group that the published copy hides is a finding still.
    let code = if flags.gate.passes(&report) { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    if flags.output.form().is_document() {
        report.recipe.report.file_name =
            flags.file.file_name().map(|name| name.to_string_lossy().into());
    }
    if let Some(size) = recipe.smallest_group {
        report = publish(&table, &report, size)?.0;
    }
    let form = match flags.output.form() {
        // The costs of the remedies are what was asked for, and the summary has none of them.
        Form::Text if mitigate.is_some() => Form::FullText,
        form => form,
    };
    print_export(&report, &report.notes, &form).map(|()| code)
}

fn print_export(results: &dyn Exportable, notes: &[String], form: &Form) -> Result<(), Problem> {
    let printed = results.export(form)?;
    notes.iter().for_each(|note| files::note(note));
    print(&printed)
}
