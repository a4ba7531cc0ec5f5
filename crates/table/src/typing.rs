//! Decides, for a column as a whole, whether it holds numbers, dates or text.

use super::{
    answers, cautions,
    cell::{Cell, Storage},
    column::{Column, MISSING},
    date,
    evidence::{Clues, MARKS, customary_mark},
    label,
    marks::{self, Marks},
    number,
    options::{ColumnOptions, ReadOptions},
    spellings::Spellings,
};
use crate::base::{
    DateOrder, DecimalMark, FEWEST_ROWS_TO_QUOTE, Kind, Note, Problem, Remedy,
    note::Example,
    text::{counted, fold, quoted, shorten},
};

pub struct Context<'a> {
    pub name: &'a str,
    pub options: &'a ColumnOptions,
    pub file: &'a ReadOptions,
    pub marks: &'a Marks,
    pub decimal_hint: Option<DecimalMark>,
    pub comma_separated: bool,
    /// “Row 7”, for the cell at this position.
    pub place: &'a dyn Fn(usize) -> String,
}

struct Typing<'a> {
    cells: Spellings,
    present: Vec<u32>,
    context: &'a Context<'a>,
    notes: Vec<Note>,
}

type Reader = Box<dyn Fn(Cell) -> Option<f64>>;

pub fn type_column(cells: Spellings, context: &Context) -> Column {
    let all = 0..cells.counts.len();
    if let Some(at) = all.clone().find(|&at| cells.spelling(at).form == Storage::Uncalculated) {
        let problem = Problem::new(format!(
            "{}, column “{}”: the workbook asks to be recalculated, so its formulas hold no values. \
             Open it in a spreadsheet, recalculate it and save it.",
            (context.place)(cells.first_row(at)),
            context.name,
        ));
        return Column::unusable(context.name, cells.rows.len(), problem);
    }
    let is_present = |&at: &usize| !context.marks.is_missing(cells.get(at));
    let present = all.filter(is_present).map(|at| at as u32).collect();
    let notes = note_errors(&cells, context.name).into_iter().collect();
    let mut typing = Typing { cells, present, context, notes };
    let amounts = match context.options.kind {
        Some(Kind::Text) => typing.as_plain_numbers().map(|reader| (Kind::Text, Ok(reader))),
        Some(Kind::Number) => typing.as_numbers(),
        Some(Kind::Date) => typing.as_dates(),
        None if typing.holds_numbered_dates() => typing.as_dates(),
        None => typing.as_numbers().or_else(|| typing.as_dates()),
    };
    let (kind, reader) = amounts.unwrap_or_else(|| (Kind::Text, Ok(Box::new(|_| None))));
    typing.into_column(kind, reader)
}

fn note_errors(cells: &Spellings, name: &str) -> Option<Note> {
    let errors = (0..cells.counts.len()).filter(|&at| marks::is_error(cells.get(at)));
    let example = errors.clone().map(|at| cells.get(at)).min()?;
    let count = errors.map(|at| cells.counts[at] as usize).sum();
    Some(Note::ErrorsAsMissing { column: name.into(), example: Some(example.into()), cells: count })
}

/// A stored number has a decimal point, whatever the mark of the written ones beside it.
fn read_number(cell: Cell, mark: DecimalMark) -> Option<f64> {
    number::parse(cell.text, if cell.form == Storage::Number { DecimalMark::Point } else { mark })
}

impl Typing<'_> {
    fn spellings(&self) -> impl Iterator<Item = (usize, &str, u64)> {
        let entry = |&at: &u32| {
            (at as usize, self.cells.get(at as usize), self.cells.counts[at as usize].into())
        };
        self.present.iter().map(entry)
    }

    fn may_quote(&self, spelling: usize) -> bool {
        self.cells.counts[spelling] as usize >= FEWEST_ROWS_TO_QUOTE
    }

    fn place(&self, spelling: usize) -> String {
        format!(
            "{}, column “{}”: “{}”",
            (self.context.place)(self.cells.first_row(spelling)),
            self.context.name,
            shorten(self.cells.get(spelling), 60),
        )
    }

    /// Classes stay as they are typed. They count as numbers only where that changes no spelling.
    fn as_plain_numbers(&self) -> Option<Reader> {
        let plain = |text: &str| {
            number::parse(text, DecimalMark::Point).filter(|number| number.to_string() == text)
        };
        let is_kept = |text: &str| plain(text).is_some() || !number::is_numeric(text);
        let all_are_kept = self.spellings().all(|(_, text, _)| is_kept(text));
        all_are_kept.then(|| Box::new(move |cell: Cell| plain(cell.text)) as Reader)
    }

    fn holds_numbered_dates(&self) -> bool {
        let numbers = || self.spellings().map(|(_, text, _)| text.parse::<f64>().ok());
        // Most columns are ruled out by their first value.
        let are_dates = |count: usize| {
            numbers()
                .take(count)
                .collect::<Option<Vec<_>>>()
                .is_some_and(|all| date::are_numbered(self.context.name, &all))
        };
        are_dates(1) && are_dates(usize::MAX)
    }

    fn as_numbers(&mut self) -> Option<(Kind, Result<Reader, Problem>)> {
        Some((Kind::Number, self.number_reader()?))
    }

    fn as_dates(&mut self) -> Option<(Kind, Result<Reader, Problem>)> {
        Some((Kind::Date, self.date_reader()?))
    }

    fn number_reader(&mut self) -> Option<Result<Reader, Problem>> {
        let Context { name, options, file, .. } = *self.context;
        if self.present.is_empty() {
            return None;
        }
        let evidence =
            Clues::weigh(self.spellings(), |at, text| match self.cells.spelling(at).form {
                Storage::Number => [number::parse(text, DecimalMark::Point); 2],
                Storage::Written | Storage::Uncalculated => number::readings(text),
            });
        let forced = options.kind == Some(Kind::Number);
        if !forced && (!evidence.fits() || self.holds_codes() || self.lists_codes()) {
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
            let quotable = evidence.disputed.filter(|&at| self.may_quote(at));
            let example =
                quotable.map(|_| Example { written: disputed.into(), read: value.to_string() });
            let is_comma = mark == DecimalMark::Comma;
            self.notes.push(Note::DecimalMarkTaken { column: name.into(), is_comma, example });
        }
        let mut currencies = self.spellings().filter_map(|(_, text, _)| number::currency(text));
        let mixed = currencies.next().and_then(|one| Some((one, currencies.find(|&c| c != one)?)));
        drop(currencies);
        if let Some((one, other)) = mixed {
            self.notes
                .push(Note::MixedCurrencies { column: name.into(), signs: Some([one, other]) });
        }
        let has_percent = |text: &str| number::narrow(text).contains('%');
        if self.spellings().any(|(_, text, _)| has_percent(text) && number::is_numeric(text)) {
            let is_bare = |cell: Cell| {
                !has_percent(cell.text) && read_number(cell, mark).is_some_and(|n| n.abs() > 1.0)
            };
            if let Some((at, ..)) =
                self.spellings().find(|&(at, ..)| is_bare(self.cells.spelling(at)))
            {
                return Some(Err(Problem::new(format!(
                    "{} has no % sign, though other cells do, so it can be read two ways. Write them all alike.",
                    self.place(at)
                ))));
            }
            self.notes.push(Note::PercentagesAsFractions { column: name.into() });
        }
        Some(Ok(Box::new(move |cell| read_number(cell, mark))))
    }

    fn lists_codes(&self) -> bool {
        let Context { options, file, comma_separated, .. } = *self.context;
        options.decimal.or(file.decimal) != Some(DecimalMark::Comma)
            && answers::are_listed_codes(self.spellings().map(|(_, text, _)| text), comma_separated)
    }

    /// Postcodes and account numbers: their leading zeros, or their last digits, must not be lost.
    fn holds_codes(&self) -> bool {
        let is_code = |text: &str| {
            let text = number::narrow(text);
            text.bytes().all(|byte| byte.is_ascii_digit())
                && (text.len() > 15 || (text.len() > 1 && text.starts_with('0')))
        };
        let coded: u64 =
            self.spellings().filter(|(_, text, _)| is_code(text)).map(|(.., count)| count).sum();
        let all: u64 = self.spellings().map(|(.., count)| count).sum();
        let length = self.cells.get(self.present[0] as usize).len();
        coded > 0
            && (coded * 20 >= all || self.spellings().all(|(_, text, _)| text.len() == length))
    }

    fn date_reader(&mut self) -> Option<Result<Reader, Problem>> {
        const ORDERS: [DateOrder; 2] = [DateOrder::DayFirst, DateOrder::MonthFirst];
        let Context { name, options, file, .. } = *self.context;
        let latest =
            options.latest_year.or(file.latest_year).unwrap_or_else(|| date::latest_year_for(name));
        let takes_serials = options.kind == Some(Kind::Date) || self.holds_numbered_dates();
        let parse = move |text: &str, order| {
            date::parse_up_to(text, order, latest)
                .or_else(|| date::of_serial(text.parse().ok().filter(|_| takes_serials)?))
        };
        let evidence =
            Clues::weigh(self.spellings(), |_, text| ORDERS.map(|order| parse(text, order)));
        if !takes_serials && !evidence.fits() {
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
        let has_full_year = |text: &str| {
            number::narrow(text).split(|c: char| !c.is_ascii_digit()).any(|part| part.len() >= 4)
        };
        let short = self.spellings().filter(|(_, text, _)| !has_full_year(text));
        let mut short =
            short.filter_map(|(at, text, _)| Some((at, text, parse(text, order)?))).peekable();
        let has_short_years = short.peek().is_some();
        let example = short
            .find(|&(at, ..)| self.may_quote(at))
            .map(|(_, text, days)| Example { written: text.into(), read: date::format(days) });
        drop(short);
        if has_short_years {
            self.notes.push(Note::TwoDigitYears {
                column: name.into(),
                earliest: latest.saturating_sub(99).into(),
                latest: latest.into(),
                example,
            });
        }
        Some(Ok(Box::new(move |cell| parse(cell.text, order))))
    }

    fn into_column(mut self, kind: Kind, reader: Result<Reader, Problem>) -> Column {
        let read = |at| reader.as_ref().ok().and_then(|read| read(self.cells.spelling(at)));
        let (mut amounts, mut keys) = (Vec::new(), Vec::new());
        for (at, text, _) in self.spellings() {
            match read(at) {
                Some(amount) => amounts.push((amount, at)),
                None => keys.push((fold(text), at)),
            }
        }
        let first_stray = keys.first().map(|&(_, at)| at);
        amounts.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        keys.sort_unstable();
        if self.context.options.kind == Some(Kind::Text) {
            // Classes such as 2.0 and 10.0 are listed by their size.
            let size = |key: &str| key.parse().unwrap_or(f64::INFINITY);
            keys.sort_unstable_by(|one, other| {
                size(&one.0).total_cmp(&size(&other.0)).then(one.cmp(other))
            });
        }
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
                merged.push(label::shown(commonest));
            }
            for at in spellings() {
                code_of[at] = (numbers.len() + words.len()) as u32;
            }
            words.push(label::shown(commonest));
        }
        let name = self.context.name;
        if !merged.is_empty() {
            self.notes.push(Note::SpellingsMerged { column: name.into(), into: merged });
        } else if self.cells.padded && kind == Kind::Text {
            self.notes.push(Note::PaddingMerged { column: name.into() });
        }
        let flaw = match (reader, first_stray) {
            _ if kind == Kind::Text => None,
            (Err(problem), _) => Some(problem),
            (Ok(_), stray) => stray.map(|at| self.stray_words(at, kind, &words, numbers.len())),
        };
        let mut codes = std::mem::take(&mut self.cells.rows);
        for code in &mut codes {
            *code = code_of[*code as usize];
        }
        let mut column =
            Column { kind, codes, numbers, words, flaw, notes: self.notes, ..Column::empty(name) };
        cautions::warn_of_sentinels(&mut column, &self.cells, &code_of);
        column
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
