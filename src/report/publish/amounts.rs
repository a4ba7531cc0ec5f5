//! Amounts and adjusted gaps in a published copy.

use super::kept;
use crate::report::{
    Part, Report,
    amounts::{AmountRow, PayFigure, PayRow},
    hidden::{Hidden, Withheld},
};

pub fn published(full: &Report, remade: &Report, hidden: &Hidden) -> Part {
    let is_shown = |attribute: &str, classes: [&str; 2]| {
        classes
            .iter()
            .all(|class| hidden.why(attribute, class).is_none_or(|why| why == Withheld::Outcomes))
    };
    let is_open = |attribute: &String, classes: [&String; 2], stratum: &Option<String>| {
        let is_listed = |stratum: &String| {
            classes.iter().all(|class| {
                hidden.open_strata.contains(&[attribute, *class, stratum].map(String::clone))
            })
        };
        is_shown(attribute, classes.map(String::as_str)) && stratum.as_ref().is_none_or(is_listed)
    };
    let amount = |row: &mut AmountRow| {
        // In a group of the smallest size, these are nearly its least and its most.
        [row.lowest_tenth, row.highest_tenth, row.median_low, row.median_high] = [None; 4];
        is_open(&row.attribute, [&row.group, &row.reference], &row.stratum)
    };
    let is_large = |row: &PayRow| row.women_counted.min(row.men_counted) >= hidden.size.into();
    let is_band = |row: &&PayRow| PayFigure::QUARTILES.contains(&row.figure);
    // Three quartiles would give the fourth away.
    let bands_are_large = remade.pay.iter().filter(is_band).all(is_large);
    // Those of scores come from a search that the copy does not repeat.
    let drivers = if remade.drivers.is_empty() { &full.drivers } else { &remade.drivers };
    Part {
        amounts: kept(&remade.amounts, amount),
        amount_strata: kept(&remade.amount_strata, amount),
        regressions: kept(&remade.regressions, |row| {
            is_shown(&row.attribute, [&row.group, &row.reference])
        }),
        drivers: kept(drivers, |row| {
            [&mut row.contribution, &mut row.raw, &mut row.unexplained]
                .into_iter()
                .for_each(|it| *it = to_two_digits(*it));
            is_shown(&row.attribute, [&row.group, &row.reference])
        }),
        pay: kept(&remade.pay, |row| {
            is_large(row)
                && (bands_are_large || !is_band(&&*row))
                && is_open(&row.attribute, [&row.group, &row.reference], &row.category)
        }),
        continuous: kept(&full.continuous, |row| {
            (row.x, row.rate, row.low, row.high) = Default::default();
            true
        }),
        ..Part::default()
    }
}

fn to_two_digits(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or_default()
}
