//! Which character separates the columns.

use super::{
    number,
    sample::{Line, is_value, sample, usual_width},
};

/// In order of preference: semicolon files are full of commas, and all files of spaces.
const SEPARATORS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];

/// Excel's `sep=;` line, and where the text after it starts.
pub fn declared(text: &str) -> (Option<char>, usize) {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let line = text[start..].split(['\r', '\n']).next().unwrap_or_default();
    let mark = line.trim_matches('"').split_at_checked(4).and_then(|(key, value)| {
        let mark = value.chars().next().filter(|_| key.eq_ignore_ascii_case("sep="))?;
        value.chars().all(|c| c == mark).then_some(mark)
    });
    (mark, if mark.is_some() { start + line.len() } else { start })
}

pub fn guess(text: &str, origin: usize) -> u8 {
    let rated = SEPARATORS.map(|separator| rate(&sample(text, origin, separator), separator));
    let best = rated.iter().flatten().map(|fit| fit.merit).fold(f64::MIN, f64::max);
    let close = rated.iter().flatten().filter(|fit| fit.merit >= best - 0.1);
    // A character that every row holds by chance is missing from the header, so it starts later.
    if let Some(fit) = close.min_by_key(|fit| fit.even_from) {
        return fit.separator;
    }
    let is_comma_text =
        |line: &Line| line.cells.len() > 1 && !number::is_numeric(&line.cells.join(","));
    if sample(text, origin, b',').iter().any(is_comma_text) { b',' } else { b'\t' }
}

struct Fit {
    separator: u8,
    merit: f64,
    /// The byte from which lines keep to the usual width.
    even_from: usize,
}

fn rate(lines: &[Line], separator: u8) -> Option<Fit> {
    let (width, sharing) = usual_width(lines);
    let is_even = |line: &Line| line.cells.len() == width;
    let first = lines.iter().position(is_even)?;
    // Decimal commas, or spaces in values, split every row evenly, but not the header.
    let splits_header = first == 0
        || lines[first].cells.iter().all(|cell| !number::is_numeric(cell))
        || lines[0].cells.len() > 1
        || width > 3;
    let share = sharing as f64 / lines.len() as f64;
    let has_value = |line: &Line| line.cells.iter().any(|cell| is_value(cell));
    let names_values = !has_value(&lines[first]) && lines[first..].iter().any(has_value);
    let plausible = separator != b' ' || (share > 0.6 && (first == 0 || width > 2 || names_values));
    let others = || SEPARATORS[..4].iter().filter(move |&&other| other != separator);
    let splits_quotes = |line: &Line| {
        let opens =
            |pair: &[u8]| pair[1] == b'"' && pair[0] != separator && SEPARATORS.contains(&pair[0]);
        line.cells
            .iter()
            .any(|cell| cell.matches('"').count() % 2 == 1 && cell.as_bytes().windows(2).any(opens))
    };
    let only_pads = lines.iter().all(|line| line.filled() == 1);
    let follows_another = lines
        .iter()
        .filter(|line| is_even(line))
        .all(|line| others().any(|&other| line.cells[0].ends_with(char::from(other))));
    let splits_numbers = separator == b',' && {
        let is_digit = |c: char| c.is_ascii_digit();
        let pairs =
            || lines.iter().filter(|line| is_even(line)).flat_map(|line| line.cells.windows(2));
        pairs().all(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
    };
    let doubts = [
        lines.iter().any(splits_quotes),
        splits_quotes(&lines[first]),
        splits_numbers,
        only_pads,
        follows_another,
        separator == b' ',
    ];
    let merit = share - 0.3 * doubts.iter().filter(|&&doubt| doubt).count() as f64;
    let run = (first..lines.len()).find(|&at| lines[at..].iter().take(3).all(is_even));
    let even_from = lines[run.unwrap_or(first)].start;
    (width > 1 && splits_header && plausible).then_some(Fit { separator, merit, even_from })
}
