//! Amounts and adjusted gaps in their own units, and which way is worse.

use crate::{
    base::{
        numbers::points,
        text::{grouped, has_word},
    },
    recipe::{Desirability, Direction},
    report::{Report, amounts::Scale},
};

/// With the digits that an amount of its size needs.
pub fn amount(value: f64) -> String {
    let size = match value.abs() {
        1e15.. => format!("{:.2e}", value.abs()),
        1_000.0.. => grouped(value.abs().round() as u64),
        10.0.. => format!("{:.2}", value.abs()),
        1.0.. => format!("{:.3}", value.abs()),
        _ => format!("{:.4}", value.abs()),
    };
    if value < 0.0 && size != "0.0000" { format!("−{size}") } else { size }
}

pub fn signed(value: f64) -> String {
    let text = amount(value);
    if value > 0.0 && text != "0.0000" { format!("+{text}") } else { text }
}

/// A relative difference, which may be over 100%.
pub fn signed_percent(share: f64) -> String {
    format!("{}%", points(share))
}

/// A gap, with its sign and its unit.
pub fn gap(scale: Scale, value: f64) -> String {
    match scale {
        Scale::Amount | Scale::Score => signed(value),
        Scale::LogPoints => signed_percent(libm::expm1(value)),
        Scale::Decision => format!("{} points", points(value)),
    }
}

pub fn unsigned(text: &str) -> &str {
    text.trim_start_matches(['+', '−'])
}

pub fn higher_is_worse(report: &Report, scale: Scale) -> bool {
    let is_bad = report.recipe.positive_is == Some(Desirability::Bad);
    match scale {
        Scale::Amount | Scale::LogPoints | Scale::Decision => is_bad,
        // A trained model's score rises with the positive outcome.
        Scale::Score => {
            is_bad == report.recipe.score.as_ref().is_none_or(|it| it.direction == Direction::High)
        }
    }
}

/// What a gap is in: “hourly_pay”, or the share who were hired.
pub fn subject(report: &Report, scale: Scale, target: &str) -> String {
    match scale {
        Scale::Decision => format!("the share who {}", report.wording.decision[0]),
        Scale::Score if report.recipe.score.is_none() => "the headline model's score".into(),
        Scale::Amount | Scale::LogPoints | Scale::Score => format!("“{}”", report.name_of(target)),
    }
}

pub fn audited_amount(report: &Report) -> String {
    report.recipe.amount.as_ref().map(|it| report.name_of(&it.column)).unwrap_or_default()
}

pub fn is_pay(report: &Report) -> bool {
    has_word(&audited_amount(report), &["pay", "salary", "wage", "wages", "earnings"])
}
