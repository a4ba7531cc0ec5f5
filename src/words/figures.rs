//! Values and gaps in their own units.

use super::phrases::ratio_text;
use crate::{
    base::{
        numbers::{percent_in_tenths, percents, points},
        text::{grouped, has_word},
    },
    report::{
        Report,
        amounts::Scale,
        claims::{Claim, Quantity, Side},
        publish::rounding::Unit,
    },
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

/// A gap's number, and the unit that follows it.
fn gap_parts(quantity: Quantity, value: f64) -> (String, &'static str) {
    match quantity {
        Quantity::Mean | Quantity::Median | Quantity::Score | Quantity::Trend => {
            (signed(value), "")
        }
        Quantity::Further(_) => gap_parts(quantity.units(), value),
        Quantity::LogMean => (signed_percent(libm::expm1(value)), ""),
        Quantity::Rate(_) | Quantity::Scoring | Quantity::Share => (points(value), " points"),
    }
}

/// With its sign and its unit.
pub fn gap(quantity: Quantity, value: f64) -> String {
    let (number, unit) = gap_parts(quantity, value);
    number + unit
}

/// "−3.1 to +0.4 points"
pub fn gap_range(quantity: Quantity, [low, high]: [f64; 2]) -> String {
    format!("{} to {}", gap_parts(quantity, low).0, gap(quantity, high))
}

fn size_parts(quantity: Quantity, value: f64) -> (String, &'static str) {
    match quantity {
        Quantity::Mean | Quantity::Median | Quantity::Score | Quantity::Trend => {
            (amount(value.abs()), "")
        }
        Quantity::Further(_) => size_parts(quantity.units(), value),
        Quantity::LogMean => (format!("{:.1}%", 100.0 * libm::expm1(value).abs()), ""),
        Quantity::Rate(_) | Quantity::Scoring | Quantity::Share => (fine_points(value), " points"),
    }
}

/// A gap between rare events would otherwise be "0.0".
fn fine_points(difference: f64) -> String {
    let size = 100.0 * difference.abs();
    if size < 0.095 && size > 0.0 { format!("{size:.3}") } else { format!("{size:.1}") }
}

/// With its unit and no sign.
pub fn size(quantity: Quantity, value: f64) -> String {
    let (number, unit) = size_parts(quantity, value);
    number + unit
}

/// "3.3 to 4.6 points". An interval that holds zero keeps its signs.
pub fn size_range(quantity: Quantity, [low, high]: [f64; 2]) -> String {
    let [near, far] = if high <= 0.0 { [high, low] } else { [low, high] };
    if low * high < 0.0 {
        gap_range(quantity, [low, high])
    } else {
        format!("{} to {}", size_parts(quantity, near).0, size(quantity, far))
    }
}

/// Two values of one quantity, to one precision.
pub fn values(quantity: Quantity, values: [f64; 2]) -> [String; 2] {
    match quantity {
        Quantity::Rate(_) | Quantity::Scoring | Quantity::Share => percents(values),
        Quantity::Further(_) => self::values(quantity.units(), values),
        Quantity::LogMean => values.map(|it| amount(libm::exp(it))),
        Quantity::Mean | Quantity::Median | Quantity::Score | Quantity::Trend => values.map(amount),
    }
}

/// Without the zeros that would make a rounded figure look precise.
pub fn trimmed(text: &str) -> String {
    let end = text.rfind(|it: char| it.is_ascii_digit()).map_or(0, |place| place + 1);
    let (number, unit) = text.split_at(end);
    match number.contains('.') && !number.contains('e') {
        true => match (number.trim_end_matches('0').trim_end_matches('.'), unit) {
            (one @ ("1" | "+1" | "−1"), " points") => format!("{one} point"),
            (number, unit) => format!("{number}{unit}"),
        },
        false => text.into(),
    }
}

pub fn about(text: String) -> String {
    format!("about {}", trimmed(&text))
}

/// One of a claim's ratios.
pub fn ratio_of(claim: &Claim, ratio: f64) -> String {
    if claim.extras.rounded_to.is_some() { about(ratio_text(ratio)) } else { ratio_text(ratio) }
}

/// A rate that is rounded to this or more is written as its range: 4 of 14 is not "about 50%".
const COARSE: f64 = 0.1;

/// `rate` is the side's, or its complement.
fn coarse_rate(rate: f64, side: Side) -> Option<String> {
    let unit = Some(Unit::of_rate(side.worth()?)).filter(|unit| unit.0 >= COARSE)?;
    Some(unit.around_rate(rate).map(|end| trimmed(&format!("{:.1}%", 100.0 * end))).join(" to "))
}

/// A claim's difference, as `write` writes it. One that is rounded says so.
fn hedged(claim: &Claim, write: fn(Quantity, f64) -> String) -> Option<String> {
    let (quantity, difference) = (claim.key.quantity, claim.difference?);
    Some(match claim.extras.rounded_to {
        None => write(quantity, difference),
        Some(unit) if difference == 0.0 => {
            format!("under {}", trimmed(&size(quantity, unit / 2.0)))
        }
        Some(unit) if quantity.is_rate() && unit >= COARSE => {
            let [low, high] = claim.interval.unwrap_or([-1.0, 1.0]);
            let ends = [-0.5, 0.5].map(|half| difference + half * unit.copysign(difference));
            let [near, far] = ends.map(|end| trimmed(&write(quantity, end.max(low).min(high))));
            format!("between {near} and {far}")
        }
        // A logarithm that is rounded to 0.06 is a gap of about 6%, and not of 5.8%.
        Some(unit) if quantity.units() == Quantity::LogMean && unit >= Unit::HUNDREDTH.0 => {
            about(write(quantity, libm::log1p(Unit::HUNDREDTH.round(libm::expm1(difference)))))
        }
        Some(_) => about(write(quantity, difference)),
    })
}

pub fn gap_of(claim: &Claim) -> Option<String> {
    hedged(claim, gap)
}

/// What a like-with-like gap is when nothing is allowed for.
pub fn raw_gap_of(claim: &Claim) -> Option<String> {
    gap_of(&Claim { difference: claim.extras.raw, interval: None, ..claim.clone() })
}

pub fn size_of(claim: &Claim) -> Option<String> {
    hedged(claim, size)
}

/// A claim's two values, or their complements.
pub fn values_of(claim: &Claim, both: [f64; 2]) -> [String; 2] {
    let quantity = claim.key.quantity;

    match claim.extras.rounded_to {
        _ if claim.is_bounded() && claim.values() == Some(both) => {
            claim.sides.map(|side| rate_of(side, false).unwrap_or_default())
        }
        None => values(quantity, both),
        Some(_) if quantity.is_rate() => [0, 1].map(|side| {
            coarse_rate(both[side], claim.sides[side])
                .unwrap_or_else(|| about(format!("{:.2}%", 100.0 * both[side])))
        }),
        Some(_) => values(quantity, both).map(about),
    }
}

/// An amount's gap, with its share of the other's where the amount has a true zero: "4.42 (20.3%)".
pub fn size_of_amount(report: &Report, claim: &Claim) -> Option<String> {
    let size = size_of(claim)?;
    let is_logarithm = report
        .recipe
        .amount
        .iter()
        .any(|it| has_word(&it.column, &["log", "ln", "logged", "log10", "logarithm"]));
    let has_share =
        matches!(claim.key.quantity, Quantity::Mean | Quantity::Median) && !is_logarithm;
    Some(match claim.ratio.filter(|_| has_share && claim.extras.rounded_to.is_none()) {
        Some(ratio) => format!("{size} ({:.1}%)", 100.0 * (ratio.value - 1.0).abs()),
        None => size,
    })
}

/// What a gap is in: “hourly_pay”, or the share who were hired.
pub fn subject(report: &Report, scale: Scale, target: &str) -> String {
    match scale {
        Scale::Decision => format!("the share who {}", report.wording.decision[0]),
        Scale::Score if report.recipe.score.is_none() => "the headline model's score".into(),
        Scale::Amount | Scale::LogPoints | Scale::Score => format!("“{}”", report.name_of(target)),
    }
}

/// "12.5%" or, where counts are suppressed or coarsely rounded, "3.0% to 11.5%".
pub fn rate_of(side: Side, is_rounded: bool) -> Option<String> {
    side.bounds
        .map(|ends| ends.map(percent_in_tenths).join(" to "))
        .or_else(|| coarse_rate(side.value.filter(|_| is_rounded)?, side))
        .or(side.value.map(percent_in_tenths))
}
