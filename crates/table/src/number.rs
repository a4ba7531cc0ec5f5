//! Numbers as spreadsheets write them: `1.234,5`, `$1,200`, `(30)`, `45 %`.

use std::borrow::Cow;

use crate::base::DecimalMark;

const CURRENCIES: [&str; 9] = ["USD", "EUR", "GBP", "CHF", "US$", "R$", "A$", "C$", "kr"];
const SIGNS: [char; 10] = ['$', '€', '£', '¥', '￥', '₹', '₩', '₽', '₺', '₪'];
/// Squares of larger numbers would overflow.
pub const LARGEST: f64 = 1e100;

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
    // Outside ASCII, a mark may be a full-width one.
    let may_have_mark = text.bytes().any(|byte| matches!(byte, b'.' | b',') || !byte.is_ascii());
    let point = parse(text, DecimalMark::Point);
    [point, if may_have_mark { parse(text, DecimalMark::Comma) } else { point }]
}

pub fn currency(text: &str) -> Option<char> {
    text.chars().filter(|c| !c.is_ascii_digit()).find(|c| SIGNS.contains(c))
}

pub fn parse(text: &str, mark: DecimalMark) -> Option<f64> {
    let (decimal, grouping) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let value = match Plain::of(text) {
        Some(plain) => plain.value(decimal),
        None => parse_decorated(&narrow(text), decimal, grouping),
    }?;
    // Adding zero turns −0 into 0.
    (value.abs() <= LARGEST).then_some(value + 0.0)
}

/// Digits with at most a minus and one mark. Most cells are so, and skip the slow search for
/// currencies and groups.
struct Plain<'a> {
    text: &'a str,
    whole: &'a [u8],
    mark: Option<char>,
    after_mark: &'a [u8],
}

impl<'a> Plain<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
        let digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
        match unsigned.split_at(digits) {
            (whole, []) => Some(Self { text, whole, mark: None, after_mark: &[] }),
            (whole, [mark @ (b'.' | b','), after_mark @ ..]) => (after_mark.iter())
                .all(u8::is_ascii_digit)
                .then_some(Self { text, whole, mark: Some(char::from(*mark)), after_mark }),
            _ => None,
        }
    }

    fn value(&self, decimal: char) -> Option<f64> {
        match self.mark {
            Some(mark) if mark != decimal => self.as_thousands(),
            Some(',') => self.text.replace(',', ".").parse().ok(),
            Some(_) | None => self.text.parse().ok(),
        }
    }

    fn as_thousands(&self) -> Option<f64> {
        (leads_groups(self.whole) && self.after_mark.len() == 3).then(|| {
            let digits = self.whole.iter().chain(self.after_mark);
            let size = digits.fold(0, |size, digit| 10 * size + i32::from(digit - b'0'));
            f64::from(if self.text.starts_with('-') { -size } else { size })
        })
    }
}

fn leads_groups(digits: &[u8]) -> bool {
    (1..=3).contains(&digits.len()) && digits[0] != b'0'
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
            leads_groups(first.as_bytes())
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

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::{Plain, parse_decorated};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(5_000) })]

        #[test]
        fn a_plain_number_is_read_as_by_the_full_rules(text in "-?[0-9]{0,4}[.,]?[0-9]{0,4}") {
            let plain = Plain::of(&text).unwrap();
            prop_assert_eq!(plain.value('.'), parse_decorated(&text, '.', ','));
            prop_assert_eq!(plain.value(','), parse_decorated(&text, ',', '.'));
        }
    }
}
