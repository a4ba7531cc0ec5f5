//! Numbers as spreadsheets write them: `1.234,5`, `$1,200`, `(30)`, `45 %`.

use std::borrow::Cow;

use crate::base::DecimalMark;

const CURRENCIES: [&str; 9] = ["USD", "EUR", "GBP", "CHF", "US$", "R$", "A$", "C$", "kr"];
const SIGNS: [char; 10] = ['$', '€', '£', '¥', '￥', '₹', '₩', '₽', '₺', '₪'];
/// Squares of larger numbers would overflow.
const LARGEST: f64 = 1e100;

/// East Asian keyboards type digits and signs at full width.
pub fn narrow(text: &str) -> Cow<'_, str> {
    let is_wide = |c: char| ('！'..='～').contains(&c);
    if text.is_ascii() || !text.contains(is_wide) {
        return text.into();
    }
    let narrow =
        |c: char| if is_wide(c) { char::from((c as u32 - '！' as u32) as u8 + b'!') } else { c };
    text.chars().map(narrow).collect()
}

pub fn is_numeric(text: &str) -> bool {
    parse(text, DecimalMark::Point).or_else(|| parse(text, DecimalMark::Comma)).is_some()
}

/// The text with a decimal point and with a decimal comma.
pub fn readings(text: &str) -> [Option<f64>; 2] {
    let text = &*narrow(text);
    let point = parse(text, DecimalMark::Point);
    [point, if text.contains(['.', ',']) { parse(text, DecimalMark::Comma) } else { point }]
}

pub fn currency(text: &str) -> Option<char> {
    text.chars().find(|c| SIGNS.contains(c))
}

pub fn parse(text: &str, mark: DecimalMark) -> Option<f64> {
    let is_plain = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'-' | b'.' | b',');
    let (decimal, grouping) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    // Most cells are plain, and skip the slow search for signs and groups.
    let value = match text.bytes().all(is_plain) && !text.ends_with('-') {
        true => match text.rsplit_once(grouping) {
            None if decimal == '.' => text.parse().ok(),
            None => text.replace(',', ".").parse().ok(),
            Some((_, last)) if last.len() != 3 && !last.contains(decimal) => None,
            Some(_) => parse_decorated(text, decimal, grouping),
        },
        false => parse_decorated(&narrow(text), decimal, grouping),
    }?;
    // Adding zero turns −0 into 0.
    (value.abs() <= LARGEST).then_some(value + 0.0)
}

fn parse_decorated(text: &str, decimal: char, grouping: char) -> Option<f64> {
    if text.len() > 64 || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // An apostrophe in front keeps a spreadsheet from reformatting a number.
    let text = without_currency(text.strip_prefix('\'').unwrap_or(text));
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negated = bracketed.or(text.strip_prefix(['-', '−', '–'])).or(text.strip_suffix('-'));
    let text = without_currency(negated.or(text.strip_prefix('+')).unwrap_or(text));
    let percent = text.strip_suffix('%').map(str::trim_end);
    let text = percent.unwrap_or(text);
    let (digits, exponent) = match text.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, i32::from(exponent.parse::<i16>().ok()?)),
        None => (text, 0),
    };
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let groups: Vec<_> = whole.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let well_grouped = match groups[..] {
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                // India groups by two above the thousands.
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
        }
        _ => true,
    };
    let whole = groups.concat();
    let all_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    if !well_grouped || !all_digits || whole.len() + fraction.len() == 0 {
        return None;
    }
    // Shifting the exponent gives 45% the same bits as 0.45.
    let exponent = exponent - if percent.is_some() { 2 } else { 0 };
    let sign = if negated.is_some() { "-" } else { "" };
    format!("{sign}0{whole}.{fraction}0e{exponent}").parse().ok()
}

fn without_currency(text: &str) -> &str {
    let bare =
        CURRENCIES.iter().find_map(|code| text.strip_prefix(code).or(text.strip_suffix(code)));
    let bare = bare.or(text.strip_prefix(SIGNS)).or(text.strip_suffix(SIGNS));
    bare.unwrap_or(text).trim()
}
