//! A random table, written in a random dialect, reads back the same or is refused with a reason.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::shown;

const NAMES: [&str; 6] = ["sex", "Job title", "año", "pay, gross", "score", "start_date"];
const WORDS: [&str; 12] = [
    "Female",
    "Male",
    "None",
    "São Paulo",
    "Lee, Ann",
    "a;b",
    "x|y",
    "say \"hi\"",
    "two\nlines",
    "<b>",
    "=A1",
    "25 - 45",
];

struct Dialect {
    separator: char,
    ending: &'static str,
    quotes_all: bool,
    decimal_comma: bool,
    groups: bool,
    date_style: usize,
}

impl Dialect {
    fn number(&self, thousandths: i64) -> String {
        let (decimal, group) = if self.decimal_comma { (",", ".") } else { (".", ",") };
        let whole = crate::base::text::grouped(thousandths.unsigned_abs() / 1000);
        let whole = whole.replace(',', if self.groups { group } else { "" });
        let fraction = format!("{decimal}{:03}", thousandths.abs() % 1000);
        let fraction = fraction.trim_end_matches('0').trim_end_matches(decimal);
        format!("{}{whole}{fraction}", if thousandths < 0 { "-" } else { "" })
    }

    /// A cell as written and as it must be read.
    fn cell(&self, kind: &str, step: i64, random: &mut Random) -> (String, String) {
        match kind {
            "#" => {
                let thousandths = random.random_range(-500..5000) * step;
                (self.number(thousandths), (thousandths as f64 / 1000.0).to_string())
            }
            "@" => {
                let [year, month, day] = [1950..2030, 1..13, 1..29].map(|r| random.random_range(r));
                let iso = format!("{year}-{month:02}-{day:02}");
                let styles =
                    [iso.clone(), format!("{day}.{month}.{year}"), format!("{month}/{day}/{year}")];
                (styles[self.date_style].clone(), iso)
            }
            _ => {
                let word = *WORDS.choose(random).unwrap();
                (word.into(), word.replace('\n', " "))
            }
        }
    }

    fn line(&self, cells: &[String]) -> String {
        let write = |cell: &String| {
            let needs_quotes = cell.contains([self.separator, '"', '\n'])
                || (cell.is_empty() && self.separator == ' ');
            match self.quotes_all || needs_quotes {
                true => format!("\"{}\"", cell.replace('"', "\"\"")),
                false => cell.clone(),
            }
        };
        cells.iter().map(write).collect::<Vec<_>>().join(&self.separator.to_string()) + self.ending
    }
}

/// The file's text, and how it must be read.
fn random_file(random: &mut Random) -> (String, String) {
    let mut dialect = Dialect {
        separator: *[',', ';', '\t', '|', ' '].choose(random).unwrap(),
        ending: ["\n", "\r\n", "\r"].choose(random).unwrap(),
        quotes_all: random.random_bool(0.3),
        decimal_comma: random.random(),
        groups: random.random(),
        date_style: random.random_range(0..3),
    };
    // Between commas, 1.234 is taken as a decimal: no program writes thousands so.
    dialect.groups &= !(dialect.separator == ',' && dialect.decimal_comma);
    let mut rows = vec![Vec::new(); random.random_range(6..40)];
    let names = NAMES.choose_multiple(random, 6).take(random.random_range(2..=6));
    let names: Vec<_> = names.map(|name| name.to_string()).collect();
    let mut expected = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let kind = *["", "#", "@"].choose(random).unwrap();
        let step = *[1, 10, 1000, 100_000].choose(random).unwrap();
        let mut read = Vec::new();
        for row in &mut rows {
            let (written, meant) = match index > 0 && random.random_bool(0.1) {
                true => (["", "NA", "?"].choose(random).unwrap().to_string(), "_".into()),
                false => dialect.cell(kind, step, random),
            };
            row.push(written);
            read.push(meant);
        }
        expected.push(format!("{name}{kind}: {}", read.join("|")));
    }
    let above = ["", "", "Applicants\n\n", "# exported\n", &format!("sep={}\n", dialect.separator)];
    let mut text = above.choose(random).unwrap().replace('\n', dialect.ending);
    for row in [&names].into_iter().chain(&rows) {
        text += &dialect.line(row);
        if random.random_bool(0.05) {
            text += dialect.ending;
        }
    }
    (text, expected.join("; "))
}

#[test]
fn a_random_table_reads_back_the_same_or_is_refused() {
    const FILES: u64 = 1000;
    let (mut refusals, mut misread) = (0, Vec::new());
    for seed in 0..FILES {
        let random = &mut Random::seed_from_u64(seed);
        let (text, expected) = random_file(random);
        let marked = format!("\u{feff}{text}");
        let bytes = match random.random_range(0..3) {
            0 => text.clone().into_bytes(),
            1 => marked.into_bytes(),
            _ => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        match shown(bytes, "{}") {
            Ok(found) if found == expected => {}
            Err(problem) if problem.message.contains("Row ") => refusals += 1,
            found => misread.push(format!("seed {seed}: {text:?}\n{found:?}\n{expected}\n")),
        }
    }
    misread.sort_by_key(String::len);
    assert!(
        misread.is_empty(),
        "{} misread:\n{}",
        misread.len(),
        misread[..misread.len().min(8)].join("\n")
    );
    assert!(refusals < FILES / 10, "{refusals} refusals");
}
