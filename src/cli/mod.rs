//! The command line: a thin door to the same engine. It alone, with `web`, knows of files and threads.

mod experiment;
mod files;
mod flags;
mod mitigate;
mod reading;
mod splits;
mod study;
pub(crate) mod threads;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{
    analysis::Audit,
    base::{Problem, limits},
    present::{csv, html, text, views::Document},
    recipe::{Recipe, plan::Plan},
    report::Report,
};
use files::{print, read, write};
use flags::{AuditFlags, Format};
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
    /// Compare balance with gaps across saved reports
    Study(study::StudyFlags),
    /// Retrain one model (the first of --models) with less and less of one group
    Experiment(Box<experiment::ExperimentFlags>),
    /// Print a saved JSON report as text or HTML, or one of its tables as CSV
    Show {
        report: std::path::PathBuf,
        #[command(flatten)]
        output: flags::Output,
    },
}

/// Runs the `evenhand` command with the process's arguments.
pub fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Audit(flags) => flags.recipe().and_then(|recipe| audit(&flags, &recipe, None)),
        Command::Mitigate(flags) => {
            flags.recipe().and_then(|recipe| audit(&flags.audit, &recipe, Some(&flags)))
        }
        Command::Study(flags) => study::run(flags),
        Command::Experiment(flags) => experiment::run(*flags),
        Command::Show { report, output } => read(&report, "report", limits::REPORT_BYTES)
            .and_then(|bytes| Report::from_json(&bytes))
            .and_then(|report| print_report(&report, &output)),
    };
    let Err(problem) = result else { return ExitCode::SUCCESS };
    let hints: Vec<_> = problem.remedies.iter().filter_map(reading::for_remedy).collect();
    let hints =
        if hints.is_empty() { String::new() } else { format!(" Try {}.", hints.join(" or ")) };
    files::error(&(problem.message + &hints));
    ExitCode::from(2)
}

fn audit(
    flags: &AuditFlags,
    recipe: &Recipe,
    mitigate: Option<&MitigateFlags>,
) -> Result<(), Problem> {
    flags.check_paths(&mitigate.map_or_else(Vec::new, MitigateFlags::outputs))?;
    let table = flags.reading.open(&flags.file, recipe)?;
    let plan = Plan::new(&table, recipe)?;
    if let Some(path) = &flags.save_splits {
        write(path, &splits::to_json(&plan)?)?;
    }
    if let Some(path) = &flags.save_recipe {
        return write(path, plan.recipe.to_json());
    }
    let mut audit = Audit::start(&table, plan);
    mitigate.and(audit.unmitigable.clone()).map_or(Ok(()), Err)?;
    threads::run(&mut audit, flags.threads);
    audit.finish();
    if let Some(path) = &flags.save_rows {
        write(path, csv::rows(&audit, &table))?;
    }
    mitigate.map_or(Ok(()), |flags| flags.save(&audit, &table))?;
    print_report(&audit.report(), &flags.output)
}

fn print_report(report: &Report, output: &flags::Output) -> Result<(), Problem> {
    report.notes.iter().for_each(|note| files::note(note));
    let unknown = |name| {
        Problem::new(format!(
            "The report has no table “{name}”. It has {}.",
            report.table_names().join(", ")
        ))
    };
    print(&match (&output.table, output.format) {
        (Some(name), _) => csv::table(report, name).ok_or_else(|| unknown(name))?,
        (_, Format::Json) => report.to_json(),
        (_, Format::Text) => text::render(&Document::of(report)),
        (_, Format::Html) => html::render(&Document::of(report)),
    })
}
