//! The command line: a thin door to the same engine. It alone, with `web`, knows of files and threads.

mod experiment;
mod files;
mod flags;
mod gate;
mod mitigate;
mod names;
mod reading;
mod splits;
mod study;
mod threads;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{
    analysis::audit::Audit,
    base::{Problem, limits},
    present::{
        csv,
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
        Command::Audit(flags) => flags.recipe().and_then(|recipe| audit(&flags, recipe, None)),
        Command::Mitigate(flags) => {
            flags.recipe().and_then(|recipe| audit(&flags.audit, recipe, Some(&flags)))
        }
        Command::Study(flags) => study::run(flags).map(|()| ExitCode::SUCCESS),
        Command::Experiment(flags) => experiment::run(*flags).map(|()| ExitCode::SUCCESS),
        Command::Show { report, output } => read(&report, "report", limits::REPORT_BYTES)
            .and_then(|bytes| Report::from_json(&bytes))
            .and_then(|report| print_export(&report, &report.notes, &output.form()))
            .map(|()| ExitCode::SUCCESS),
    };
    let problem = match result {
        Ok(code) => return code,
        Err(problem) => problem,
    };
    let hints: Vec<_> = problem.remedies.iter().filter_map(reading::for_remedy).collect();
    let hints =
        if hints.is_empty() { String::new() } else { format!(" Try {}.", hints.join(" or ")) };
    files::error(&(problem.message + &hints));
    ExitCode::from(2)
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
