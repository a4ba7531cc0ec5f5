//! The tables that New York City's Local Law 144 describes.

use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::{p_value, people},
        text::{listed, quoted},
    },
    present::blocks::{Grid, Sheet, UNDEFINED, shown},
    report::{
        Report,
        claims::Quantity,
        employers::{By, LocalLawRow},
    },
    words::phrases::{self, favoured, ratio_text},
};

/// In a report. The public summary has them all.
const JOBS_SHOWN: usize = 20;

pub fn tables(report: &Report, sheet: &mut Sheet) {
    if report.local_law.iter().all(|row| row.by != By::Both) {
        sheet.note("For the full set, audit both sex and race or ethnicity.");
    }
    let jobs = distinct(report.local_law.iter().map(|row| &row.job)).len();
    let most = if sheet.is_brief() { usize::from(jobs == 1) } else { JOBS_SHOWN };
    fill(report, most, sheet);
    if jobs > most {
        sheet.note(format!("The public summary has the tables of {jobs} jobs."));
    }
}

pub fn fill(report: &Report, most_jobs: usize, sheet: &mut Sheet) {
    if most_jobs == 0 || report.local_law.is_empty() {
        return;
    }
    placing(report, sheet);
    for (job, rows) in gathered(report.local_law.iter(), |row| &row.job).into_iter().take(most_jobs)
    {
        job.iter().for_each(|job| sheet.heading(format!("{}: {job}", phrases::strata(report))));
        for (_, rows) in gathered(rows.iter().copied(), |row| row.table()) {
            sheet.table(table(report, &rows));
            let is_standard = |row: &&&LocalLawRow| {
                row.to_highest.is_some_and(|it| it.ratio == 1.0 && it.range.is_none())
            };
            let small = rows
                .iter()
                .filter(is_standard)
                .all(|row| row.small)
                .then(|| rows.iter().find(is_standard))
                .flatten();
            if let Some(category) = small
                .and_then(|row| row.category.as_ref())
                .filter(|_| report.recipe.report.exclusion_reason.is_none())
            {
                sheet.warn(format!("The standard here is “{category}”, with under 2% of the people. So few set it largely by chance: every other ratio moves with it, and a test against it can miss a real gap."));
            }
        }
        if let Some(median) = rows.iter().find_map(|row| row.median) {
            let (whose, about) = (
                if job.is_some() { " for this job" } else { "" },
                if report.data.rounded_to.is_some() { "about " } else { "" },
            );
            sheet.note(format!("The median score of everyone who was scored{whose} is {about}{}. The scoring rate is the share who {}.", (median * 1e9).round() / 1e9, favoured(report, Quantity::Scoring)));
        }
    }
    sheet.note("An impact ratio is a category's rate over the highest rate (6 RCNY 5-300). People of unknown category are counted in each table's title, and are in no ratio. The standard deviations and Fisher's p set a category against the highest, with no correction for the number of comparisons. The shortfall is in people: to the highest rate, and to the overall rate, as US agencies count it.");
    if report.local_law.iter().any(|row| row.small) {
        sheet.note(match &report.recipe.report.exclusion_reason {
            Some(reason) => format!("* Under 2% of the data, and left out of the ratios, as 6 RCNY 5-301 allows. The reason: {reason}"),
            None => "* Under 2% of the data. It counts like any other, and may set the standard, unless the auditor gives a reason to exclude it.".into(),
        });
    }
}

/// How the file's classes became the rule's categories, where any has another name.
fn placing(report: &Report, sheet: &mut Sheet) {
    let singles = || report.local_law.iter().filter(|row| row.by != By::Both);
    let mut table =
        Grid::new("The file's classes in each category", &["Category", "Classes in the file"]);
    for ((by, category), rows) in
        gathered(singles().filter(|row| !row.unplaced), |row| (row.by, &row.category))
    {
        let classes = distinct(rows.iter().flat_map(|row| &row.classes));
        let label = category.clone().unwrap_or(format!("Unknown {}", words(by)));
        if classes.iter().any(|&class| *class != label) {
            table.rows.push(vec![
                label,
                listed(&classes.iter().map(|class| quoted(&[class])).collect::<Vec<_>>()),
            ]);
        }
    }
    sheet.table(table);
    let of_race = distinct(
        singles()
            .filter(|row| row.by == By::Race && row.category.is_some())
            .flat_map(|row| &row.classes),
    );
    let holds_all = |attribute: &str| {
        of_race.iter().all(|&class| report.classes_of(attribute).any(|row| row.class == *class))
    };
    if !report.attributes().into_iter().any(holds_all) {
        sheet.note("Race and ethnicity are two columns. A Hispanic person of any race is of that category, and anyone else goes by their race.");
    }
    if let Some(message) = unplaced(report) {
        sheet.warn(message);
    }
}

pub fn unplaced(report: &Report) -> Option<String> {
    let classes = distinct(
        report
            .local_law
            .iter()
            .filter(|row| row.by != By::Both && row.unplaced)
            .flat_map(|row| &row.category),
    );
    (!classes.is_empty()).then(|| format!("None of the rule's categories fits {}, so each is listed as a category of its own. Before filing, give it one of the rule's, or count it as unknown.", quoted(&classes)))
}

/// The rule asks for every count, however small.
pub fn lone_people(report: &Report) -> Option<String> {
    let has_few = report
        .local_law
        .iter()
        .any(|row| row.selected.is_some() && row.n.is_some_and(|n| (1.0..3.0).contains(&n)));
    (has_few && !report.is_published()).then(|| "Some categories have one or two people, whose results can be read from this summary. Before it is made public, set a smallest group to publish.".into())
}

fn words(by: By) -> &'static str {
    match by {
        By::Sex => "sex",
        By::Race => "race or ethnicity",
        By::Both => "sex and race or ethnicity",
    }
}

fn table(report: &Report, rows: &[&LocalLawRow]) -> Grid {
    let first = rows[0];
    let (rate, event) = match (first.median, &first.stage) {
        (Some(_), _) => ("Scoring rate", favoured(report, Quantity::Scoring).into()),
        (None, Some(stage)) if report.claims.positive_is_bad() => {
            ("Selection rate", format!("did not pass “{}”", report.name_of(stage)))
        }
        (None, Some(stage)) => ("Selection rate", format!("passed “{}”", report.name_of(stage))),
        (None, None) => ("Selection rate", favoured(report, Quantity::SELECTION).into()),
    };
    let title = format!("{rate} by {}; {}", words(first.by), unknown(report, rows));
    let header = [
        "Category",
        "People",
        &format!("People who {event}"),
        rate,
        "Impact ratio",
        "Standard deviations",
        "p",
        "Shortfall",
        "To the overall rate",
    ];
    let mut table = Grid::new(title, &header);
    let excludes_small = report.recipe.report.exclusion_reason.is_some();
    let optional =
        |figure: Option<f64>, write: &dyn Fn(f64) -> String| figure.map(write).unwrap_or_default();
    for row in rows {
        let Some(category) = &row.category else { continue };
        let count = |count: f64| match (row.rate_range, count) {
            (None, _) => people(count),
            (Some(_), 0.0) => "few or none".into(),
            (Some(_), _) => format!("about {}", people(count)),
        };
        let against = if excludes_small { row.to_highest_large } else { row.to_highest };
        table.rows.push(vec![
            format!("{category}{}", if row.small { " *" } else { "" }),
            shown(row.n, count),
            shown(row.selected, count),
            shown(row.rate, |rate| {
                hedged(rate, row.rate_range, |it| format!("{:.1}%", 100.0 * it))
            }),
            if row.small && excludes_small {
                "left out".into()
            } else {
                against.map_or(UNDEFINED.into(), |it| hedged(it.ratio, it.range, ratio_text))
            },
            optional(against.and_then(|it| it.z), &|z| format!("{z:.2}")),
            optional(against.and_then(|it| it.p), &p_value),
            optional(against.and_then(|it| it.shortfall).map(f64::round), &people),
            optional(row.shortfall_to_overall.map(f64::round), &people),
        ]);
    }
    table
}

/// A figure that is rounded coarsely would seem to rank the categories, so its range stands for it.
fn hedged(figure: f64, range: Option<[f64; 2]>, write: fn(f64) -> String) -> String {
    const FINE: f64 = 0.021;
    match range {
        None => write(figure),
        Some([low, high]) if high - low < FINE => format!("about {}", write(figure)),
        Some([low, high]) => format!("{} to {}", write(low), write(high)),
    }
}

fn unknown(report: &Report, rows: &[&LocalLawRow]) -> String {
    match rows
        .iter()
        .find(|row| row.category.is_none())
        .and_then(|row| Some((row.n?, row.same_as.is_some())))
    {
        None => "any people of unknown category are among those that this copy hides".into(),
        Some((count, is_exact)) => format!(
            "{}{} people of unknown category",
            if report.is_published() && !is_exact { "about " } else { "" },
            people(count)
        ),
    }
}
