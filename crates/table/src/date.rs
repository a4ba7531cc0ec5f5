//! Dates in their usual spellings, as days since 1970. The time of day is ignored.

use chrono::{
    Month, NaiveDate, NaiveTime, Weekday,
    format::{Parsed, StrftimeItems, parse_and_remainder},
};
use evenhand_base::vocabulary::{BIRTH, DATE, IDENTIFIER, MEASURED, PAY};

use super::number::narrow;
use crate::base::DateOrder;

/// The latest years that two digits mean unless the user says otherwise. They are fixed, so that a
/// file is read the same whenever it is audited.
const LATEST_YEAR: u16 = 2039;
const LATEST_BIRTH_YEAR: u16 = 2025;

pub fn latest_year_for(column: &str) -> u16 {
    if BIRTH.is_in(column) { LATEST_BIRTH_YEAR } else { LATEST_YEAR }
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
    NaiveDate::from_epoch_days(days.floor() as i32)
        .map_or_else(|| days.to_string(), |date| date.to_string())
}

/// In days from the start of the date. A time with an offset is brought to UTC, so it may leave the day.
pub fn time_of_day(text: &str) -> f64 {
    let start = without_time(text).map_or(text.len(), |date| date.len() + 1);
    let time = text.get(start..).unwrap_or_default();
    let read = |format| NaiveTime::parse_and_remainder(time, format).ok();
    let found = ["%I:%M:%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"].into_iter().find_map(read);
    let seconds = |(time, zone): (NaiveTime, &str)| {
        (time - NaiveTime::MIN).as_seconds_f64() - f64::from(offset(zone).unwrap_or(0))
    };
    found.map_or(0.0, seconds) / 86_400.0
}

/// The seconds ahead of UTC in “+02:00”, “-0700” or “GMT+02”.
fn offset(zone: &str) -> Option<i32> {
    let mut parsed = Parsed::new();
    parse_and_remainder(&mut parsed, &zone[zone.find(['+', '-'])?..], StrftimeItems::new("%#z"))
        .ok()?;
    parsed.offset()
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

/// A spreadsheet's day 25,569 is 1970-01-01.
pub fn of_serial(serial: f64) -> Option<f64> {
    (61.0..100_000.0).contains(&serial).then(|| serial.floor() - 25_569.0)
}

/// True if numbers are dates: each is written like 20250131, or is a spreadsheet's count of days under a date's name.
pub fn are_numbered(name: &str, numbers: &[f64]) -> bool {
    let is_named =
        (DATE.is_in(name) || BIRTH.is_in(name)) && !MEASURED.is_in(name) && !PAY.is_in(name);
    let is_written = |&number: &f64| {
        (19_000_101.0..21_000_000.0).contains(&number) && is_date(&number.to_string())
    };
    let is_serial = |number: &f64| (3_000.0..60_000.0).contains(number);
    // A few round amounts may be valid dates by chance, but never day 00.
    !numbers.is_empty()
        && !IDENTIFIER.is_in(name)
        && (numbers.iter().all(is_written) || (is_named && numbers.iter().all(is_serial)))
}
