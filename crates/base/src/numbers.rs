//! Numbers as findings, charts and tables write them.

use super::text::grouped;

/// Whole per cent, with decimals where rounding would hide a small rate or claim 0 or 100.
pub fn percent(rate: f64) -> String {
    let digits = format!("{:.decimals$}", rate * 100.0, decimals = decimals_for(rate));
    format!("{}%", digits.strip_suffix(".0").unwrap_or(&digits))
}

fn decimals_for(rate: f64) -> usize {
    let from_end = rate.min(1.0 - rate).abs();
    if from_end == 0.0 || from_end >= 0.1 - 1e-12 {
        0
    } else if from_end >= 0.001 {
        1
    } else {
        3
    }
}

/// Two rates to one precision, which is enough to show how far apart they are.
pub fn percents(rates: [f64; 2]) -> [String; 2] {
    let are_close = rates[0] != rates[1] && (rates[0] - rates[1]).abs() < 0.03;
    let decimals = decimals_for(rates[0]).max(decimals_for(rates[1])).max(are_close.into());
    let are_whole = rates.iter().all(|rate| ((rate * 100.0).round() - rate * 100.0).abs() < 1e-9);
    rates.map(|rate| {
        format!("{:.decimals$}%", rate * 100.0, decimals = if are_whole { 0 } else { decimals })
    })
}

/// For a column of rates.
pub fn percent_in_tenths(rate: f64) -> String {
    format!("{:.decimals$}%", rate * 100.0, decimals = decimals_for(rate).max(1))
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
