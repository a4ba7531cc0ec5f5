//! Decides, for a column as a whole, whether it holds numbers, dates or text.

use super::{
    Column, ColumnOptions, MISSING, ReadOptions, date,
    evidence::{Evidence, MARKS, customary_mark},
    number,
    spellings::Spellings,
};
use crate::base::{
    DateOrder, DecimalMark, Kind, Problem, Remedy,
    text::{counted, fold, quoted, shorten, tidy},
};

pub struct Context<'a> {
    pub name: &'a str,
    pub options: ColumnOptions,
    pub file: &'a ReadOptions,
    pub decimal_hint: Option<DecimalMark>,
    pub comma_separated: bool,
    pub line_of: &'a dyn Fn(usize) -> usize,
}

struct Typing<'a> {
    cells: Spellings,
    present: Vec<u32>,
    context: &'a Context<'a>,
    notes: Vec<String>,
}

type Reader = Box<dyn Fn(&str) -> Option<f64>>;

pub fn type_column(cells: Spellings, context: &Context) -> Column {
    let marks: Vec<_> = context.file.missing.iter().map(|mark| fold(mark)).collect();
    let is_missing = |text: &str| match text.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => text.is_empty() || marks.iter().any(|mark| mark.eq_ignore_ascii_case(text)),
        false => marks.contains(&fold(text)),
    };
    let present =
        (0..cells.counts.len() as u32).filter(|&at| !is_missing(cells.get(at as usize))).collect();
    let mut typing = Typing { cells, present, context, notes: Vec::new() };
    let (kind, reader) = match (typing.as_numbers(), context.options.kind) {
        (Some(reader), _) => (Kind::Number, reader),
        (None, None | Some(Kind::Date)) if let Some(reader) = typing.as_dates() => {
            (Kind::Date, reader)
        }
        _ => (Kind::Text, Ok(Box::new(|_: &str| None) as Reader)),
    };
    typing.into_column(kind, reader)
}

impl Typing<'_> {
    fn spellings(&self) -> impl Iterator<Item = (usize, &str, u64)> {
        let entry = |&at: &u32| {
            (at as usize, self.cells.get(at as usize), self.cells.counts[at as usize].into())
        };
        self.present.iter().map(entry)
    }

    fn place(&self, spelling: usize) -> String {
        format!(
            "Row {}, column “{}”: “{}”",
            (self.context.line_of)(self.cells.first_row(spelling)),
            self.context.name,
            shorten(self.cells.get(spelling), 60),
        )
    }

    fn as_numbers(&mut self) -> Option<Result<Reader, Problem>> {
        let Context { name, options, file, .. } = *self.context;
        if options.kind == Some(Kind::Date) || self.present.is_empty() {
            return None;
        }
        let evidence = Evidence::weigh(self.spellings(), number::readings);
        let forced = options.kind == Some(Kind::Number);
        if !forced && (!evidence.fits() || self.holds_codes()) {
            return None;
        }
        let shown = evidence.winner().map(|winner| MARKS[winner]);
        let disputed = evidence.disputed.map_or("", |at| self.cells.get(at));
        let chosen = options.decimal.or(shown).or(file.decimal);
        let assumed = || {
            let texts = self.spellings().map(|(_, text, _)| text);
            let custom = customary_mark(disputed, texts, self.context.comma_separated);
            match (custom, self.context.decimal_hint) {
                (Some(custom), Some(hint)) if custom != hint => None,
                (custom, hint) => custom.or(hint),
            }
        };
        let Some(mark) = chosen.or_else(assumed) else {
            let readings = MARKS.map(|mark| number::parse(disputed, mark).unwrap_or_default());
            let message = format!(
                "{} can be read two ways, as {} or as {}. Say which mark is the decimal one.",
                self.place(evidence.disputed?),
                readings[0],
                readings[1],
            );
            let offer = |problem: Problem, mark| {
                problem.offer(Remedy::Decimal { column: name.into(), mark })
            };
            return Some(Err(MARKS.into_iter().fold(Problem::new(message), offer)));
        };
        let is_told = options.decimal.or(file.decimal).is_some();
        let is_surprising =
            mark == DecimalMark::Comma || (shown.is_none() && disputed.contains(','));
        if let Some(value) = number::parse(disputed, mark).filter(|_| is_surprising && !is_told) {
            self.notes.push(format!("In “{name}”, “{disputed}” was read as {value}."));
        }
        let mut currencies = self.spellings().filter_map(|(_, text, _)| number::currency(text));
        let mixed = currencies.next().and_then(|one| Some((one, currencies.find(|&c| c != one)?)));
        drop(currencies);
        if let Some((one, other)) = mixed {
            self.notes.push(format!("“{name}” mixes {one} and {other}. Nothing was converted."));
        }
        if self.spellings().any(|(_, text, _)| text.contains('%') && number::is_numeric(text)) {
            let is_bare = |text: &str| {
                !text.contains('%') && number::parse(text, mark).is_some_and(|n| n.abs() > 1.0)
            };
            if let Some((at, ..)) = self.spellings().find(|(_, text, _)| is_bare(text)) {
                return Some(Err(Problem::new(format!(
                    "{} has no % sign, though other cells do, so it can be read two ways. Write them all alike.",
                    self.place(at)
                ))));
            }
            self.notes
                .push(format!("Percentages in “{name}” were read as fractions: 45% is 0.45."));
        }
        Some(Ok(Box::new(move |text| number::parse(text, mark))))
    }

    /// Postcodes and account numbers: their leading zeros, or their last digits, must not be lost.
    fn holds_codes(&self) -> bool {
        let is_code = |text: &str| {
            text.bytes().all(|byte| byte.is_ascii_digit())
                && (text.len() > 15 || (text.len() > 1 && text.starts_with('0')))
        };
        let coded: u64 =
            self.spellings().filter(|(_, text, _)| is_code(text)).map(|(.., count)| count).sum();
        let all: u64 = self.spellings().map(|(.., count)| count).sum();
        let length = self.cells.get(self.present[0] as usize).len();
        let as_classes = self.context.options.kind == Some(Kind::Text);
        coded > 0
            && (as_classes
                || coded * 20 >= all
                || self.spellings().all(|(_, text, _)| text.len() == length))
    }

    fn as_dates(&mut self) -> Option<Result<Reader, Problem>> {
        const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];
        let Context { name, options, file, .. } = *self.context;
        let evidence =
            Evidence::weigh(self.spellings(), |text| ORDERS.map(|order| date::parse(text, order)));
        if options.kind.is_none() && !evidence.fits() {
            return None;
        }
        let shown = evidence.winner().map(|winner| ORDERS[winner]);
        let Some(order) = options.dates.or(shown).or(file.dates) else {
            let message = format!(
                "{} can be read two ways, and no date in the column settles it. Say whether the day or the month comes first.",
                self.place(evidence.disputed?)
            );
            let offer = |problem: Problem, order| {
                problem.offer(Remedy::Dates { column: name.into(), order })
            };
            return Some(Err(ORDERS.into_iter().fold(Problem::new(message), offer)));
        };
        let has_full_year =
            |text: &str| text.split(|c: char| !c.is_ascii_digit()).any(|part| part.len() >= 4);
        let short = self.spellings().filter(|(_, text, _)| !has_full_year(text));
        let example =
            short.filter_map(|(_, text, _)| Some((text, date::parse(text, order)?))).next();
        let note = example.map(|(text, days)| {
            let date = date::format(days);
            format!("Two-digit years in “{name}” were read as 1940 to 2039: “{text}” is {date}.")
        });
        self.notes.extend(note);
        Some(Ok(Box::new(move |text| date::parse(text, order))))
    }

    fn into_column(mut self, kind: Kind, reader: Result<Reader, Problem>) -> Column {
        let read = |text: &str| reader.as_ref().ok().and_then(|read| read(text));
        let (mut amounts, mut keys) = (Vec::new(), Vec::new());
        for (at, text, _) in self.spellings() {
            match read(text) {
                Some(amount) => amounts.push((amount, at)),
                None => keys.push((fold(text), at)),
            }
        }
        let first_stray = keys.first().map(|&(_, at)| at);
        amounts.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        keys.sort_unstable();
        let mut code_of = vec![MISSING; self.cells.counts.len()];
        let (mut numbers, mut words, mut merged) = (Vec::new(), Vec::new(), Vec::new());
        for (amount, at) in amounts {
            if numbers.last() != Some(&amount) {
                numbers.push(amount);
            }
            code_of[at] = numbers.len() as u32 - 1;
        }
        numbers.shrink_to_fit();
        for alike in keys.chunk_by(|one, other| one.0 == other.0) {
            let spellings = || alike.iter().map(|&(_, at)| at);
            let usage =
                |&at: &usize| (self.cells.counts[at], std::cmp::Reverse(self.cells.get(at)));
            let commonest = self.cells.get(spellings().max_by_key(usage).unwrap_or(0));
            if spellings().any(|at| self.cells.get(at) != commonest) {
                merged.push(tidy(commonest));
            }
            for at in spellings() {
                code_of[at] = (numbers.len() + words.len()) as u32;
            }
            words.push(tidy(commonest));
        }
        let name = self.context.name;
        if !merged.is_empty() {
            self.notes.push(format!(
                "In “{name}”, spellings that differ only in case, spaces or accents' encoding were merged into {}.",
                quoted(&merged)
            ));
        } else if self.cells.padded && kind == Kind::Text {
            self.notes.push(format!(
                "In “{name}”, values that differ only in the spaces around them were merged."
            ));
        }
        let as_classes = self.context.options.kind == Some(Kind::Text);
        let flaw = match (reader, first_stray) {
            _ if as_classes || kind == Kind::Text => None,
            (Err(problem), _) => Some(problem),
            (Ok(_), stray) => stray.map(|at| self.stray_words(at, kind, &words, numbers.len())),
        };
        let mut codes = self.cells.rows;
        for code in &mut codes {
            *code = code_of[*code as usize];
        }
        let kind = if as_classes { Kind::Text } else { kind };
        Column { name: name.into(), kind, codes, numbers, words, flaw, notes: self.notes }
    }

    fn stray_words(&self, first: usize, kind: Kind, words: &[String], amounts: usize) -> Problem {
        let noun = if kind == Kind::Date { "date" } else { "number" };
        let others = match words.len() {
            1 => String::new(),
            count => {
                format!(" The column has {} like it: {}.", counted(count, "value"), quoted(words))
            }
        };
        let mut problem = Problem::new(format!(
            "{} is not a {noun} as the rest of the column writes them.{others} Correct the file, or say how to read it.",
            self.place(first)
        ));
        if words.len() <= 50 {
            problem = problem.offer(Remedy::CountAsMissing(words.to_vec()));
        }
        if amounts <= 20 {
            problem = problem
                .offer(Remedy::ReadAs { column: self.context.name.into(), kind: Kind::Text });
        }
        problem
    }
}
