//! The flags of `evenhand audit`, and how they override a recipe.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    employers::EmployerFlags,
    files,
    gate::Gate,
    labelling::LabelFlags,
    modelling::ModellingFlags,
    names::{self, IsColumn},
    output::{Format, Output},
    overriding::{set, set_list},
    preparing::Preparing,
    questions::QuestionFlags,
    reading::Reading,
    words::word,
};
use crate::{
    base::{Kind, Problem, Remedy, limits, text::fold},
    learn::{Variant, family::Family},
    measure::gaps::Undefined,
    recipe::{Kept, MainQuestion, Question, Recipe, Tuning, columns::Columns, jobs::Job},
    table::Table,
};

#[derive(Args)]
pub struct AuditFlags {
    /// Delimited text, a workbook, Parquet, Arrow, Stata, SPSS, SAS transport or JSON Lines; - is standard input
    pub file: PathBuf,
    /// That job's defaults, wording and sections
    #[arg(long, value_name = "hiring|pay|layoffs|lending|model|dataset", value_parser = word::<Job>)]
    job: Option<Job>,
    /// Attributes; A*B intersects. Alone, it gives balance only
    #[arg(long, value_name = "A,B,A*B")]
    protected: Vec<String>,
    #[command(flatten)]
    labels: LabelFlags,
    /// People per row, for aggregated tables
    #[arg(long, value_name = "COL")]
    count: Option<String>,
    /// A survey weight
    #[arg(long, value_name = "COL")]
    weight: Option<String>,
    /// Who each row is, where a person may have several
    #[arg(long, value_name = "COL")]
    person: Option<String>,
    /// With --person: keep one row of each, in place of allowing for the others
    #[arg(long, value_name = "first|last", value_parser = word::<Kept>)]
    one_row_each: Option<Kept>,
    /// Also compare groups inside each class of this column; A*B crosses columns
    #[arg(long, value_name = "A*B")]
    within: Option<String>,
    /// The group that an attribute's others are compared with; repeatable [default: the largest]
    #[arg(long, value_name = "ATTRIBUTE=CLASS")]
    reference: Vec<String>,
    /// The comparison that takes half of the 5%, such as sex:independence
    #[arg(long, value_name = "ATTRIBUTE:MEASURE", value_parser = main_question)]
    main: Option<MainQuestion>,
    /// A further answer that counts as unknown, in one attribute or in all; repeatable
    #[arg(long, value_name = "[ATTRIBUTE=]VALUE", allow_hyphen_values = true)]
    unknown: Vec<String>,
    /// An answer that is a group, though it sounds unknown; repeatable
    #[arg(long, value_name = "[ATTRIBUTE=]VALUE", allow_hyphen_values = true)]
    known: Vec<String>,
    /// Train on these columns [default: all that have no other part]
    #[arg(long, value_name = "A,B")]
    features: Vec<String>,
    /// Never train on these columns
    #[arg(long, value_name = "A,B")]
    not_features: Vec<String>,
    /// Do not try the findings in other ways
    #[arg(long)]
    no_checks: bool,
    /// Take these numeric columns as classes, without bands
    #[arg(long, value_name = "A,B")]
    categorical: Vec<String>,
    /// [default: lr,svm,knn,rf]
    #[arg(long, value_delimiter = ',', value_name = "lr,svm,knn,rf,gb", value_parser = word::<Family>)]
    models: Vec<Family>,
    /// [default: both]
    #[arg(long, value_delimiter = ',', value_name = "baseline,smote", value_parser = word::<Variant>)]
    variants: Vec<Variant>,
    /// [default: 5]
    #[arg(long)]
    runs: Option<u32>,
    /// [default: 1]
    #[arg(long)]
    seed: Option<u64>,
    /// [default: full]
    #[arg(long, value_name = "full|none", value_parser = word::<Tuning>)]
    tuning: Option<Tuning>,
    /// Never approximate the SVM's RBF kernel
    #[arg(long)]
    exact_kernel: bool,
    /// [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// What becomes of a rate with a zero denominator [default: omit]
    #[arg(long, value_name = "omit|zero", value_parser = word::<Undefined>)]
    undefined: Option<Undefined>,
    /// Audit everyone, then hide the groups with fewer people than this
    #[arg(long, value_name = "N")]
    smallest_group: Option<u32>,
    /// Take all settings from a recipe; flags override it
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Write the recipe and stop
    #[arg(long, value_name = "FILE")]
    pub save_recipe: Option<PathBuf>,
    /// Also write each run's test rows and folds
    #[arg(long, value_name = "FILE")]
    pub save_splits: Option<PathBuf>,
    /// Also write each row's scores and decisions, as CSV
    #[arg(long, value_name = "FILE")]
    pub save_rows: Option<PathBuf>,
    #[command(flatten)]
    pub questions: QuestionFlags,
    #[command(flatten)]
    pub employers: EmployerFlags,
    #[command(flatten)]
    pub modelling: ModellingFlags,
    #[command(flatten)]
    pub gate: Gate,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    preparing: Preparing,
}

fn main_question(text: &str) -> Result<MainQuestion, String> {
    let (attribute, measure) = text.rsplit_once(':').ok_or("write it as ATTRIBUTE:MEASURE")?;
    Ok(MainQuestion {
        attribute: attribute.into(),
        measure: word(measure).map_err(|it| it.to_string())?,
    })
}

impl AuditFlags {
    /// `further` are the outputs that another command adds to those of an audit.
    pub fn check_paths(&self, further: &[&Path]) -> Result<(), Problem> {
        let inputs = [Some(&*self.file), self.reading.join.as_deref(), self.recipe.as_deref()];
        let outputs = [
            &self.save_recipe,
            &self.save_splits,
            &self.save_rows,
            &self.questions.save_review,
            &self.modelling.save_pairs,
        ];
        let outputs = outputs
            .into_iter()
            .filter_map(Option::as_deref)
            .chain(self.employers.outputs())
            .chain(further.iter().copied());
        files::check_paths(
            &inputs.into_iter().flatten().collect::<Vec<_>>(),
            &outputs.collect::<Vec<_>>(),
        )
    }

    /// Refuses a flag that this audit would ignore. Mitigations and alternatives train models of their own.
    pub fn refuse_idle(&self, recipe: &Recipe, is_mitigating: bool) -> Result<(), Problem> {
        let question = recipe.question();
        let chooses_models =
            !self.models.is_empty() || !self.variants.is_empty() || self.tuning.is_some();
        let tunes_training = (self.runs.is_some() && !is_mitigating)
            || (self.exact_kernel && recipe.alternatives.is_none());
        let has_cut_off = recipe.decision.iter().any(|it| it.above.is_some() || it.below.is_some());
        let has_threshold = recipe.score.iter().any(|it| it.threshold.is_some())
            || recipe.rivals.iter().any(|it| it.threshold.is_some());
        let idle = [
            (
                (chooses_models || tunes_training) && question != Question::Models,
                "--models, --variants, --runs, --tuning and --exact-kernel are for training, and this audit trains nothing. Leave them out, or name only an --outcome.",
            ),
            (
                recipe.outcome_seen.is_some()
                    && (recipe.outcome.is_none() || question != Question::Decisions),
                "--outcome-seen needs --outcome, and a --decision or a --score.",
            ),
            (
                self.labels.inclusive && !has_cut_off && !has_threshold,
                "--inclusive needs --score and --threshold.",
            ),
            (
                question == Question::Balance && (self.within.is_some() || self.main.is_some()),
                "--within and --main need something to compare: --decision, --score, --amount or --outcome.",
            ),
        ];
        idle.into_iter()
            .find(|(applies, _)| *applies)
            .map_or(Ok(()), |(_, message)| Err(Problem::new(message)))
    }

    /// All but the lists of columns, which `open` adds.
    pub fn recipe(&self) -> Result<Recipe, Problem> {
        let saved = self
            .recipe
            .as_ref()
            .map(|path| Recipe::from_json(&files::read(path, "recipe", limits::RECIPE_BYTES)?));
        let mut recipe = saved.transpose()?.unwrap_or_default();
        let is_pay_report = matches!(self.output.format, Format::Uk | Format::Eu)
            || self.employers.names_full_pay();
        if is_pay_report && (recipe.amount.is_some() || self.questions.names_amount()) {
            recipe.amount.get_or_insert_default().pay_tables = true;
        }
        self.questions.apply(&mut recipe, self.labels.stage_values(), &|_| false)?;
        self.labels.apply(&mut recipe)?;
        recipe.count = self.count.clone().or(recipe.count);
        self.set_comparisons(&mut recipe);
        recipe.job = self
            .job
            .or(recipe.job)
            .or(matches!(self.output.format, Format::Record).then_some(Job::Dataset));
        recipe.checks &= !self.no_checks;
        recipe.smallest_group = self.smallest_group.or(recipe.smallest_group);
        set(&mut recipe.seed, self.seed.as_ref());
        set(&mut recipe.undefined, self.undefined.as_ref());
        let asks_to_train = !self.models.is_empty()
            || !self.variants.is_empty()
            || self.runs.is_some()
            || self.tuning.is_some();
        let is_new_record = self.recipe.is_none() && recipe.terms().has_record;
        let training = &mut recipe.training;
        training.wanted = asks_to_train || (training.wanted && !is_new_record);
        set_list(&mut training.models, &self.models);
        set_list(&mut training.variants, &self.variants);
        set(&mut training.runs, self.runs.as_ref());
        set(&mut training.tuning, self.tuning.as_ref());
        training.exact_kernel |= self.exact_kernel;
        self.reading.apply(&mut recipe)?;
        self.modelling.apply(&mut recipe, &|_| false)?;
        recipe.check().map(|()| recipe)
    }

    /// Reads the file, and then the flags that list columns, since only the file can tell a name
    /// with a comma from two names.
    pub fn open(&self, mut recipe: Recipe) -> Result<(Table, Recipe), Problem> {
        let listed = names::attributes(&self.protected, &|_| false).concat();
        let mut table = self.reading.open(&self.file, &recipe, listed)?;
        self.set_columns(&mut recipe, &|name| table.find(name).is_ok())?;
        table.adopt(&recipe.read);
        recipe.check().map(|()| (table, recipe))
    }

    fn set_columns(&self, recipe: &mut Recipe, is_column: IsColumn) -> Result<(), Problem> {
        self.questions.apply(recipe, self.labels.stage_values(), is_column)?;
        if !self.protected.is_empty() {
            let (single, crossed): (Vec<_>, Vec<_>) = names::attributes(&self.protected, is_column)
                .into_iter()
                .partition(|it| it.len() == 1);
            recipe.protected = single.concat().iter().map(|name| recipe.attribute(name)).collect();
            recipe.intersections = crossed;
        }
        if let Some(within) = &self.within {
            recipe.within = Columns(names::split(within, '*', is_column));
        }
        set_list(&mut recipe.features, &names::list(&self.features, is_column));
        for column in &names::list(&self.categorical, is_column) {
            recipe.apply(Remedy::ReadAs { column: column.clone(), kind: Kind::Text });
            recipe
                .protected
                .iter_mut()
                .filter(|attribute| fold(&attribute.column) == fold(column))
                .for_each(|attribute| attribute.bands.clear());
        }
        set_list(&mut recipe.not_features, &names::list(&self.not_features, is_column));
        for (answers, is_unknown) in [(&self.unknown, true), (&self.known, false)] {
            for given in answers {
                let own = given.split_once('=').filter(|(name, _)| {
                    recipe.protected.iter().any(|it| fold(&it.column) == fold(name))
                });
                recipe.count_as_unknown(
                    own.map(|(name, _)| name),
                    own.map_or(given, |(_, answer)| answer),
                    is_unknown,
                );
            }
        }
        self.modelling.apply(recipe, is_column)?;
        self.preparing.apply(recipe, is_column)?;
        self.employers.apply(recipe, is_column)?;
        for given in &self.reference {
            let probable = given.split_once('=').and_then(|(name, class)| {
                Some((
                    recipe.probabilities.iter_mut().find(|it| fold(&it.attribute) == fold(name))?,
                    class,
                ))
            });
            if let Some((probable, class)) = probable {
                probable.reference = Some(class.into());
                continue;
            }
            // Either side may hold an equals sign of its own.
            let mut cuts = given.match_indices('=').map(|(at, _)| (&given[..at], &given[at + 1..]));
            let found = cuts.find_map(|(name, class)| {
                Some((
                    recipe.protected.iter().position(|it| fold(&it.column) == fold(name))?,
                    class,
                ))
            });
            let (place, class) = found.ok_or_else(|| Problem::new(format!("“{given}” names no protected attribute. Write --reference ATTRIBUTE=CLASS; an intersection takes the references of its attributes.")))?;
            recipe.protected[place].reference = Some(class.into());
        }
        Ok(())
    }

    fn set_comparisons(&self, recipe: &mut Recipe) {
        recipe.weight = self.weight.clone().or(recipe.weight.take());
        recipe.person = self.person.clone().or(recipe.person.take());
        recipe.one_row_each = self.one_row_each.or(recipe.one_row_each);
        recipe.main = self.main.clone().or(recipe.main.take());
    }
}
