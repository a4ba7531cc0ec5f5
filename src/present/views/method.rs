//! The settings that made a report, what became of every row, and the limits of it all.

use crate::{
    base::{
        numbers::percent,
        text::{counted, grouped, listed, quoted},
    },
    measure::gaps::Undefined,
    present::blocks::{Grid, Sheet},
    recipe::{Desirability, Direction, Question, Score, Tuning, threshold::Threshold},
    report::{Report, source::Model},
    table::Many,
    words::{glossary, phrases::audited_amount},
};

/// The rule behind a decision that has words of its own.
fn meaning(score: &Score) -> String {
    let rule = score.threshold.filter(|_| score.wording.is_some()).map(|limit| {
        let side =
            Threshold::new(limit, score.direction == Direction::High, score.inclusive).words()[0];
        format!(" (that is, had {} {side} {limit})", score.column)
    });
    rule.unwrap_or_default()
}

/// What was audited, in a line.
pub fn settings_line(report: &Report) -> String {
    let Report { recipe, data, wording, .. } = report;
    let tuned = if recipe.training.tuning == Tuning::Full { "tuned" } else { "not tuned" };
    let subject = match (recipe.question(), &recipe.decision, &recipe.score) {
        _ if recipe.stages.is_some() => format!("People who {}", wording.decision[0]),
        (_, Some(decision), _) if wording.decision[0].contains(&decision.column) => {
            format!("People who {}", wording.decision[0])
        }
        (_, Some(decision), _) => {
            format!("People who {}, according to “{}”", wording.decision[0], decision.column)
        }
        (_, _, Some(score)) if score.decides() => {
            format!("People who {}{}", wording.decision[0], meaning(score))
        }
        (_, _, Some(score)) => format!("Scores in “{}”", score.column),
        (Question::Predictions, ..) => recipe
            .prediction
            .iter()
            .map(|it| format!("“{}” as a prediction of “{}”", it.column, it.actual))
            .collect(),
        (Question::Amounts, ..) => format!("Amounts in “{}”", audited_amount(report)),
        (Question::Models, ..) => format!(
            "Models of who {} ({}, {tuned})",
            wording.outcome[0],
            counted(recipe.training.runs as usize, "run")
        ),
        _ => "Balance".into(),
    };
    let attributes: Vec<_> = report.attributes().into_iter().map(|it| report.name_of(it)).collect();
    let unit = if recipe.count.is_some() { "counts" } else { "rows" };
    let about = if data.rounded_to.is_some() { "About " } else { "" };
    format!(
        "{subject}, by {}. {about}{} of {} {unit} used.",
        listed(&attributes),
        grouped(data.rows_used),
        grouped(data.rows)
    )
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let Report { recipe, data, wording, .. } = report;
    let mut rows = match recipe.read.summary {
        None => Grid::new("Every row of the file", &["What became of it", "Rows"]),
        Some(_) => Grid::new(
            "Every count: each row of the file gives several",
            &["What became of it", "Counts"],
        ),
    };
    rows.rows.push(vec!["Used".into(), grouped(data.rows_used)]);
    for left_out in &data.left_out {
        rows.rows.push(vec![
            format!(
                "{}: {}",
                if left_out.filtered { "Filtered out" } else { "Dropped" },
                left_out.reason
            ),
            grouped(left_out.rows),
        ]);
    }
    rows.rows.push(vec!["In the file".into(), grouped(data.rows)]);
    sheet.table(rows);

    let (training, mode) = (&recipe.training, recipe.question());
    let models: Vec<_> =
        training.models.iter().map(|&family| Model::from(family).label().to_owned()).collect();
    let variants: Vec<_> =
        training.variants.iter().map(|variant| variant.name().to_owned()).collect();
    let tuning = if training.tuning == Tuning::Full {
        format!("tuned by {}-fold cross-validation on macro F1", training.folds)
    } else {
        "not tuned".into()
    };
    let zero = if recipe.undefined == Undefined::Zero { "counted as 0" } else { "left out" };
    let has_rates = matches!(mode, Question::Decisions | Question::Models);
    let coded = recipe.read.columns.iter().filter(|(_, it)| !it.missing.is_empty());
    let codes: Vec<_> =
        coded.map(|(name, it)| format!("{} in “{name}”", quoted(&it.missing))).collect();
    let settings = [
        ("Positive outcome", recipe.outcome.as_ref().map(|label| format!("People who {} (“{}”)", wording.outcome[0], label.column))),
        ("Selected", has_rates.then(|| format!("People who {}", wording.decision[0]))),
        ("Counted as not selected", recipe.decision.as_ref().filter(|it| it.negative.len() > 1).map(|it| quoted(&it.negative))),
        ("Left out", recipe.decision.as_ref().filter(|it| !it.left_out.is_empty()).map(|it| quoted(&it.left_out))),
        ("Also counted as missing", (!codes.is_empty()).then(|| codes.join("; "))),
        ("For the person, positive is", recipe.positive_is.map(|side| if side == Desirability::Good { "Good" } else { "Bad" }.into())),
        ("People in each row", recipe.count.clone()),
        ("Survey weight", recipe.weight.clone()),
        ("Person column", recipe.person.clone()), ("Pairs", recipe.design.pair.clone()), ("Survey's strata", recipe.design.survey_strata.clone()), ("Survey's clusters", recipe.design.survey_clusters.clone()),
        ("Strata", recipe.within.label()),
        ("Controls", report.regressions.first().map(|row| row.controls.join(", ")).filter(|it| !it.is_empty())),
        ("Stages", recipe.stages.as_ref().map(|it| if it.order.is_empty() { &it.columns } else { &it.order }.join(", "))),
        ("Periods", recipe.period.as_ref().map(|it| it.column.clone())),
        ("Main question", recipe.main.as_ref().map(|main| format!("{} by {}", main.measure.label(), main.attribute))),
        ("Smallest group published", recipe.smallest_group.map(|size| size.to_string())),
        ("Features", (!data.features.is_empty()).then(|| data.features.join(", "))),
        ("Training", (mode == Question::Models).then(|| format!("{}, as {}; {} of a stratified 70/30 split; {tuning}", listed(&models), listed(&variants), counted(training.runs as usize, "run")))),
        ("Tests", (mode == Question::Amounts).then(|| format!("at least {} shuffles and resamples; Holm's correction over the whole report, with half the weight on the main comparisons; tolerance ±{} of the reference's value or 0.2 standard deviations, whichever is less, unless given in units", grouped(recipe.draws.into()), percent(recipe.tolerance)))),
        ("Tests", has_rates.then(|| format!("{} shuffles; Wilson and Newcombe 95% intervals; Fisher's test; Holm's correction over the whole report, with half the weight on the main comparisons; tolerance ±{}; undefined rates {zero}", grouped(recipe.draws.into()), recipe.tolerance))),
        ("Seed", Some(recipe.seed.to_string())),
        ("File's SHA-256", Some(data.sha256.clone())),
        ("Of a key's several rows in the joined file", recipe.read.join.as_ref().and_then(|it| it.many.as_ref()).map(folding)),
        ("Joined file's SHA-256", data.joined_sha256.clone()),
        ("Version", Some(format!("Evenhand {}", report.version))),
    ];
    let mut table = Grid::new("Settings", &["Setting", "Value"]);
    table.rows.extend(
        settings.into_iter().filter_map(|(name, value)| Some(vec![name.to_owned(), value?])),
    );
    sheet.table(table);
    if !recipe.read.formulas.is_empty() {
        let mut formulas = Grid::new("Columns made by formulas", &["Column", "Formula"]);
        formulas.rows.extend(
            recipe.read.formulas.iter().map(|it| vec![it.name.clone(), it.formula.clone()]),
        );
        sheet.table(formulas);
    }
    sheet.heading("Limits");
    sheet.list(glossary::LIMITS.map(String::from).to_vec());
}

fn folding(many: &Many) -> String {
    match many {
        Many::Any => "Yes if any says yes".into(),
        Many::Sum => "The sum".into(),
        Many::Latest(column) => format!("The latest by “{column}”"),
    }
}
