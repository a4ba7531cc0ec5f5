//! The views of a report. Each is one function from the report to blocks.

mod adjusted;
mod alternatives;
mod amounts;
mod balance;
mod cards;
mod continuous;

mod cover;
mod cutoffs;
mod doubts;
mod drivers;
mod exhibits;
pub mod experiment;
mod explore;
mod findings;

mod gaps;
mod groups;
mod impact;
pub mod local_law;
mod method;
mod mitigate;
mod models;
mod pay;
mod periods;
pub mod public_summary;
mod rivals;
mod shapes;
mod stages;
mod standings;

mod checks;
pub mod early_warning;
pub mod expected;
pub mod filings;
mod predictions;
pub mod record;
pub mod remedy;
pub mod study;
mod takeaways;
pub mod whole;

pub use method::settings_line;
pub use mitigate::similar_pairs;

use exhibits::Exhibit;

use super::blocks::{Block, Selection, Sheet, UNDEFINED, decimals, shown};
use crate::{
    base::{ids::AttributeId, numbers::p_value, order::Arrange},
    measure::{gaps::Measure, ranks::Spread},
    recipe::class::rank_by_size,
    report::{
        Report,
        claims::judge::is_significant_alone,
        source::{Decider, Model, decider_key, source_label},
    },
};

pub use super::tabs::View;

impl View {
    pub fn applies_to(self, report: &Report) -> bool {
        match self {
            Self::Findings | Self::Balance | Self::Method => true,
            Self::Gaps | Self::Impact => !report.models.is_empty(),
            Self::Models => report.models.iter().any(|row| row.f1_macro.or(row.auc).is_some()),
            Self::Checks => !report.checks.is_empty(),
            Self::Amounts => report.recipe.amount.is_some(),
            Self::Adjusted => {
                report.claims.iter().any(|it| Exhibit::of(it).view() == Self::Adjusted)
            }
            Self::Record => record::applies(report),
            Self::Predictions => predictions::applies(report),
            Self::Remedy => !report.remedy.is_empty(),
            Self::Expected => expected::applies(report),
            Self::Stages => !report.stages.is_empty(),
            Self::Periods => !report.periods.is_empty(),
            Self::Rivals => !report.rivals.is_empty(),
            Self::Cutoffs => !report.cutoffs.is_empty(),
            Self::Alternatives => !report.alternatives.is_empty(),
            Self::Mitigate => !report.mitigations.is_empty(),
            Self::Proxies => !report.proxies.is_empty(),
        }
    }

    /// Without a selection, the view is laid out as part of a document.
    pub fn blocks(self, report: &Report, selection: Option<&Selection>) -> Vec<Block> {
        self.fill(report, Sheet::new(selection))
    }

    fn fill(self, report: &Report, mut sheet: Sheet) -> Vec<Block> {
        let fill = match self {
            Self::Findings => findings::fill,
            Self::Checks => checks::fill,
            Self::Balance => balance::fill,
            Self::Gaps => gaps::fill,
            Self::Impact => impact::fill,
            Self::Models => models::fill,
            Self::Amounts => amounts::fill,
            Self::Adjusted => adjusted::fill,
            Self::Remedy => remedy::fill,
            Self::Record => record::fill,
            Self::Predictions => predictions::fill,
            Self::Expected => expected::fill,
            Self::Stages => stages::fill,
            Self::Periods => periods::fill,
            Self::Rivals => rivals::fill,
            Self::Cutoffs => cutoffs::fill,
            Self::Alternatives => alternatives::fill,
            Self::Mitigate => mitigate::fill,
            Self::Proxies => explore::fill,
            Self::Method => method::fill,
        };
        fill(report, &mut sheet);
        sheet.blocks
    }
}

/// The chosen attribute or, in a document, all of them.
pub fn all_attributes<'a>(report: &'a Report, sheet: &mut Sheet) -> Vec<&'a str> {
    sheet.each("attribute", "Attribute", &report.attributes(), 0, |&name| {
        (name.into(), report.name_of(name))
    })
}

/// A brief document shows its intersections only among the impact ratios.
pub fn attributes<'a>(report: &'a Report, sheet: &mut Sheet) -> Vec<&'a str> {
    let mut chosen = all_attributes(report, sheet);
    if sheet.is_brief() && chosen.iter().any(|it| !report.is_crossed(it)) {
        chosen.retain(|it| !report.is_crossed(it));
    }
    chosen
}

/// The attributes' names, each with its id.
pub fn with_ids<'a>(report: &Report, chosen: Vec<&'a str>) -> Vec<(AttributeId, &'a str)> {
    let all = report.attributes();
    chosen
        .into_iter()
        .filter_map(|name| Some((AttributeId(all.iter().position(|&it| it == name)?), name)))
        .collect()
}

/// The known groups that get a line, the largest first, and a note if there are more.
pub fn largest_groups<'a>(report: &'a Report, attribute: &str) -> (Vec<&'a str>, Option<String>) {
    /// A chart can tell this many lines apart.
    const MOST_LINES: usize = 8;
    let mut classes: Vec<_> =
        report.classes_of(attribute).filter(|row| !row.unknown && row.count > 0.0).collect();
    classes.largest_first(|row| row.count);
    let note = (classes.len() > MOST_LINES).then(|| {
        format!(
            "The lines are those of the {MOST_LINES} largest of {} groups. The table has them all.",
            classes.len()
        )
    });
    (classes.into_iter().take(MOST_LINES).map(|row| row.class.as_str()).collect(), note)
}

pub fn both(low: Option<f64>, high: Option<f64>) -> Option<[f64; 2]> {
    Some([low?, high?])
}

/// “Selection rate” would be the flagged share here and the accepted share among impact ratios.
pub fn measure_name(report: &Report, measure: Measure) -> String {
    if measure == Measure::Independence {
        format!("Share who {}", report.wording.decision[0])
    } else {
        measure.label().into()
    }
}

/// The chosen model and variant. It starts as the headline one, which a document keeps to.
pub fn decider(report: &Report, sheet: &mut Sheet) -> Option<Decider> {
    let (all, headline) = (report.deciders(), report.headline()?);
    let option =
        |&(model, variant): &Decider| (decider_key((model, variant)), source_label(model, variant));
    let chosen = all[sheet.choose(
        "model",
        "Model",
        all.iter().map(option).collect(),
        all.iter().position(|&each| each == headline)?,
    )];
    if sheet.is_document() && chosen == headline && chosen.0 != Model::Given {
        sheet.note(format!("Shown for the headline model: {}.", source_label(chosen.0, chosen.1)));
    }
    sheet.model = (chosen.0 != Model::Given).then(|| source_label(chosen.0, chosen.1));
    Some(chosen)
}

/// "0.123", or over several runs "0.123 ± 0.010".
pub fn mean_and_spread(values: impl IntoIterator<Item = f64>) -> String {
    match Spread::of(values) {
        None => UNDEFINED.into(),
        Some(Spread { mean, sd: None, .. }) => decimals(mean),
        Some(Spread { mean, sd: Some(sd), .. }) => format!("{} ± {}", decimals(mean), decimals(sd)),
    }
}

/// The least and the most over the runs, where there are several.
pub fn range(spread: &Spread) -> Option<[f64; 2]> {
    (spread.count > 1).then_some([spread.least, spread.most])
}

/// A chart has room for this many rows. Its table has them all.
pub const CHART_ROWS: usize = 30;

/// "12% to 20%", or nothing.
pub fn between(ends: Option<[f64; 2]>, format: impl Fn(f64) -> String) -> String {
    ends.map(|ends| ends.map(format).join(" to ")).unwrap_or_default()
}

/// One run's p, or how many of several runs are significant.
pub fn significance(runs: impl Iterator<Item = Option<f64>>) -> String {
    let all: Vec<_> = runs.collect();
    match all[..] {
        _ if all.iter().all(Option::is_none) => UNDEFINED.into(),
        [only] => shown(only, p_value),
        _ => format!(
            "<0.05 in {} of {}",
            all.iter().flatten().filter(|&&p| is_significant_alone(p)).count(),
            all.len()
        ),
    }
}

/// A group's own, in every view.
pub fn colour_of(report: &Report, attribute: &str, group: &str) -> Option<usize> {
    let classes: Vec<_> = report.classes_of(attribute).collect();
    let own = classes.iter().position(|row| row.class == group)?;
    Some(rank_by_size(classes.iter().map(|row| (row.unknown, row.count)), own))
}
