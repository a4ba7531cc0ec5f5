//! `evenhand study`: compares balance with gaps across saved reports.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{output::Output, words::word};
use crate::{
    analysis::study::{Scope, Settings, Study, shelf::Shelf},
    base::{Problem, limits},
    learn::{Variant, family::Family},
    report::Report,
};

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    All,
    Base,
    Extensive,
}

#[derive(Args)]
pub struct StudyFlags {
    /// Reports from `evenhand audit --format json`
    #[arg(required = true, value_name = "REPORT.json")]
    reports: Vec<PathBuf>,
    /// Every attribute, or those of one of the thesis's two scopes
    #[arg(long, value_enum, default_value = "all")]
    scope: Preset,
    /// Only these; each is DATASET:ATTRIBUTE, or either name alone
    #[arg(long, value_delimiter = ',', value_name = "A,B", conflicts_with = "scope")]
    attributes: Vec<String>,
    #[arg(long, value_delimiter = ',', default_value = "lr,svm,knn,rf", value_parser = word::<Family>)]
    models: Vec<Family>,
    #[arg(long, value_delimiter = ',', default_value = "baseline,smote", value_parser = word::<Variant>)]
    variants: Vec<Variant>,
    /// Leave out datasets with given decisions
    #[arg(long)]
    without_given: bool,
    /// An index under this means higher risk
    #[arg(long, value_name = "T", default_value_t = Settings::default().threshold)]
    threshold: f64,
    /// For resampling the datasets
    #[arg(long, default_value_t = Settings::default().seed)]
    seed: u64,
    #[command(flatten)]
    output: Output,
}

pub fn run(flags: StudyFlags) -> Result<(), Problem> {
    let mut shelf = Shelf::default();
    for path in &flags.reports {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Report::from_json(&super::read(path, "report", limits::REPORT_BYTES)?)
            .and_then(|report| shelf.add(&report, &name))
            .map_err(|problem| Problem::new(format!("{}: {}", path.display(), problem.message)))?;
    }
    let scope = match flags.scope {
        _ if !flags.attributes.is_empty() => Scope::Chosen(flags.attributes),
        Preset::All => Scope::All,
        Preset::Base => Scope::Base,
        Preset::Extensive => Scope::Extensive,
    };
    let StudyFlags { models, variants, threshold, seed, .. } = flags;
    let settings =
        Settings { scope, models, variants, given: !flags.without_given, threshold, seed };
    let study = Study::new(&shelf, &settings)?;
    super::print_export(&study, &study.notes(), &flags.output.form())
}
