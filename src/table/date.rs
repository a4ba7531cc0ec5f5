//! Dates in their usual spellings, as days since 1970. The time of day is ignored.

use chrono::{Month, NaiveDate, Weekday};

use super::number::narrow;
use crate::base::{DateOrder, text::has_word};

/// The latest years that two digits mean unless the user says otherwise. They are fixed, so that a
/// file is read the same whenever it is audited.
const LATEST_YEAR: u16 = 2039;
const LATEST_BIRTH_YEAR: u16 = 2025;

pub fn latest_year_for(column: &str) -> u16 {
    const BIRTH: [&str; 12] = [
        "birth",
        "birthdate",
        "birthday",
        "dateofbirth",
        "dob",
        "born",
        "geburtsdatum",
        "geboortedatum",
        "naissance",
        "nacimiento",
        "nascimento",
        "nascita",
    ];
    if has_word(column, &BIRTH) { LATEST_BIRTH_YEAR } else { LATEST_YEAR }
}

pub fn is_date(text: &str) -> bool {
    parse(text, DateOrder::DayFirst).or_else(|| parse(text, DateOrder::MonthFirst)).is_some()
}

pub fn parse(text: &str, order: DateOrder) -> Option<f64> {
    parse_up_to(text, order, LATEST_YEAR)
}

/// A year of two digits is in the hundred years that end with `latest_year`.
pub fn parse_up_to(text: &str, order: DateOrder, latest_year: u16) -> Option<f64> {
    if text.len() > 48 {
        return None;
    }
    let text = narrow(text);
    let text = without_time(&text)?;
    if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return parse(&format!("{}-{}-{}", &text[..4], &text[4..6], &text[6..]), order);
    }
    // SAS and Stata write 05jan2024.
    if text.len() == 9 && text.is_ascii() && month_name(&text[2..5]).is_some() {
        return parse_up_to(
            &format!("{}-{}-{}", &text[..2], &text[2..5], &text[5..]),
            order,
            latest_year,
        );
    }
    let mut parts = text
        .split(['-', '/', '.', ',', ' ', '\u{a0}'])
        .filter(|part| !part.is_empty() && part.parse::<Weekday>().is_err());
    let (first, second, third) = (parts.next()?, parts.next()?, parts.next()?);
    if parts.next().is_some() {
        return None;
    }
    let (year, month, day) = if first.len() == 4 && first.parse::<u16>().is_ok() {
        (first, second, third)
    } else if month_name(second).is_some()
        || (month_name(first).is_none() && order == DateOrder::DayFirst)
    {
        (third, second, first)
    } else {
        (third, first, second)
    };
    let year = match (year.len(), i32::from(year.parse::<u16>().ok()?)) {
        (4, year) => year,
        (2, year) => i32::from(latest_year) - (i32::from(latest_year) - year).rem_euclid(100),
        _ => return None,
    };
    let month = month_name(month).or_else(|| month.parse().ok())?;
    let day = ["st", "nd", "rd", "th"].iter().find_map(|end| day.strip_suffix(end)).unwrap_or(day);
    let date = NaiveDate::from_ymd_opt(year, month, day.parse().ok()?)?;
    Some(f64::from(date.to_epoch_days()))
}

pub fn format(days: f64) -> String {
    NaiveDate::from_epoch_days(days as i32)
        .map_or_else(|| days.to_string(), |date| date.to_string())
}

fn without_time(text: &str) -> Option<&str> {
    match text.split_once(':') {
        Some((before, _)) => {
            before.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix([' ', 'T'])
        }
        None => Some(text),
    }
}

pub fn month_name(text: &str) -> Option<u32> {
    let name = if text.eq_ignore_ascii_case("sept") { "sep" } else { text };
    name.parse::<Month>().ok().map(|month| month.number_from_month())
}
