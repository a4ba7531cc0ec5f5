//! The views of a report. Each is one function from the report to blocks.

mod adjusted;
mod alternatives;
mod amounts;
mod balance;
mod cards;
mod continuous;
mod contrasts;
mod cover;
mod cutoffs;
mod doubts;
mod drivers;
pub mod experiment;
mod explore;
mod findings;
mod further;
mod gaps;
mod groups;
mod impact;
mod local_law;
mod method;
mod mitigate;
mod models;
mod pay;
mod periods;
pub mod public_summary;
mod rivals;
mod stages;
mod standings;
mod strata;
pub mod study;
mod takeaways;
pub mod whole;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{
    blocks::{Block, Selection, Sheet, UNDEFINED, decimals, shown},
    target::Target,
};
use crate::{
    base::numbers::p_value,
    measure::{gaps::Measure, inference::ALPHA, ranks::Spread},
    report::{
        Report,
        evidence::{Basis, Evidence},
        source::{Decider, Model, decider_key, source_label},
    },
};
pub use method::settings_line;
pub use mitigate::similar_pairs;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum View {
    Findings,
    Balance,
    Amounts,
    Gaps,
    Impact,
    Adjusted,
    Stages,
    Periods,
    Rivals,
    Cutoffs,
    Models,
    Alternatives,
    Mitigate,
    Proxies,
    Method,
}

impl View {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// In lower case, it is also the view's name in a link.
    pub fn label(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|view| view.label().eq_ignore_ascii_case(name))
    }

    pub fn applies_to(self, report: &Report) -> bool {
        match self {
            Self::Findings | Self::Balance | Self::Method => true,
            Self::Gaps | Self::Impact => !report.gaps.is_empty(),
            Self::Models => report.models.iter().any(|row| row.f1_macro.or(row.auc).is_some()),
            Self::Amounts => !report.amounts.is_empty(),
            Self::Adjusted => !report.regressions.is_empty(),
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
            Self::Balance => balance::fill,
            Self::Gaps => gaps::fill,
            Self::Impact => impact::fill,
            Self::Models => models::fill,
            Self::Amounts => amounts::fill,
            Self::Adjusted => adjusted::fill,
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

/// The way to one rate's evidence.
pub fn target(view: View, evidence: Evidence, measure: Measure, anchor: String) -> Target {
    let choices = [
        ("attribute", evidence.attribute.to_owned()),
        ("measure", measure.name().into()),
        ("model", decider_key(evidence.decider)),
    ];
    Target {
        view: view.label().into(),
        selection: choices.map(|(key, value)| (key.into(), value)).into(),
        anchor,
    }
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
            all.iter().flatten().filter(|&&p| p < ALPHA).count(),
            all.len()
        ),
    }
}

/// A rate by what happened, with the textbook's term second.
pub fn rate_name(evidence: Evidence, measure: Measure) -> String {
    let (among, event) = evidence.wording(measure);
    let among = among.map(|among| format!(", of those who {among}")).unwrap_or_default();
    let term = match (evidence.basis, measure) {
        (Basis::Scores, _) => "scoring rate".into(),
        (Basis::Decisions, Measure::Independence) => "demographic parity".into(),
        (Basis::Decisions, _) => measure.label().to_lowercase(),
    };
    format!("Share who {event}{among} ({term})")
}
