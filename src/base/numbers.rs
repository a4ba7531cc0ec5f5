//! Numbers as findings, charts and tables write them.

use super::text::grouped;

/// Whole per cent, with decimals where rounding would hide a small rate or claim 0 or 100.
pub fn percent(rate: f64) -> String {
    let from_end = rate.min(1.0 - rate).abs();
    let decimals = if from_end == 0.0 || from_end >= 0.095 {
        0
    } else if from_end >= 0.001 {
        1
    } else {
        3
    };
    let digits = format!("{:.decimals$}", rate * 100.0);
    format!("{}%", digits.strip_suffix(".0").unwrap_or(&digits))
}

/// A difference of rates in percentage points, with its sign.
pub fn points(difference: f64) -> String {
    let size = format!("{:.1}", difference.abs() * 100.0);
    format!(
        "{}{size}",
        if size == "0.0" {
            ""
        } else if difference < 0.0 {
            "−"
        } else {
            "+"
        }
    )
}

pub fn people(count: f64) -> String {
    let is_whole = (count - count.round()).abs() < 1e-6 || count >= 100.0;
    if is_whole { grouped(count.round() as u64) } else { format!("{count:.1}") }
}

pub fn p_value(p: f64) -> String {
    if p < 0.001 { "<0.001".into() } else { format!("{p:.3}") }
}
