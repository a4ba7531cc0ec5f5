//! A typed column: one code for each row, into its sorted distinct values.

use super::{answers, date, label, number, sentinels};
use crate::base::{
    DateOrder, DecimalMark, Kind, Note, Problem, Remedy, Scalar, text,
    vocabulary::{AGE, CODED, IDENTIFIER, MEASURED, RACE, SEX, Words},
};

pub const MISSING: u32 = u32::MAX;

/// Codes count through `numbers` and then `words`. Neither depends on the order of the rows.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub codes: Vec<u32>,
    pub numbers: Vec<f64>,
    pub words: Vec<String>,
    /// Why the values cannot be used as amounts, although the column is meant to hold them.
    pub flaw: Option<Problem>,
    pub notes: Vec<Note>,
    /// What would settle the doubts among the notes.
    pub offers: Vec<Remedy>,
    /// The flaw bars any use, not only that as amounts.
    pub(super) is_unusable: bool,
    pub(super) is_rolled_up: bool,
    /// The numbers that a typed format stores for its labels, to which those answer too.
    pub(super) stored: Vec<(f64, String)>,
}

impl Column {
    pub(super) fn empty(name: &str) -> Self {
        Self {
            name: name.into(),
            kind: Kind::Text,
            codes: Vec::new(),
            numbers: Vec::new(),
            words: Vec::new(),
            flaw: None,
            notes: Vec::new(),
            offers: Vec::new(),
            is_unusable: false,
            is_rolled_up: false,
            stored: Vec::new(),
        }
    }

    pub(super) fn unusable(name: &str, rows: usize, problem: Problem) -> Self {
        Self {
            codes: vec![MISSING; rows],
            flaw: Some(problem),
            is_unusable: true,
            ..Self::empty(name)
        }
    }

    pub fn distinct(&self) -> usize {
        self.numbers.len() + self.words.len()
    }

    pub fn label(&self, code: u32) -> String {
        match self.numbers.get(code as usize) {
            Some(&number) => self.format(number),
            None => self.words[code as usize - self.numbers.len()].clone(),
        }
    }

    pub fn format(&self, amount: f64) -> String {
        if self.kind == Kind::Date { date::format(amount) } else { amount.to_string() }
    }

    pub fn number(&self, row: u32) -> Option<f64> {
        self.numbers.get(self.codes[row as usize] as usize).copied()
    }

    /// How many of these rows have each code.
    pub fn counts(&self, rows: impl Iterator<Item = u32>) -> Vec<usize> {
        let mut counts = vec![0; self.distinct()];
        for row in rows {
            if let Some(count) = counts.get_mut(self.codes[row as usize] as usize) {
                *count += 1;
            }
        }
        counts
    }

    /// The code of a value as the user typed it.
    pub fn code_of(&self, value: &str) -> Option<u32> {
        let amount = self.amount(&Scalar::Text(value.into())).ok();
        let as_number = amount.and_then(|amount| self.numbers.iter().position(|&n| n == amount));
        let labelled = self.stored.iter().find(|(number, _)| value.trim().parse() == Ok(*number));
        let key = label::key(labelled.map_or(value, |(_, label)| label));
        let as_word = || self.words.iter().position(|word| text::fold(word) == key);
        // A class that is typed 1.0 also answers to 1, unless another class does too.
        let as_only_equal = || {
            let is_equal = |&at: &usize| amount.is_some() && self.words[at].parse().ok() == amount;
            let mut equal = (0..self.words.len()).filter(is_equal);
            equal.next().filter(|_| equal.next().is_none())
        };
        let among_words = || Some(self.numbers.len() + as_word().or_else(as_only_equal)?);
        as_number.or_else(among_words).map(|code| code as u32)
    }

    /// Fails unless every value is a number or a date.
    pub fn require_amounts(&self) -> Result<(), Problem> {
        match (&self.flaw, self.kind) {
            (Some(flaw), _) => Err(flaw.clone()),
            (None, Kind::Text) if !self.words.is_empty() => {
                let problem = Problem::new(format!(
                    "Column “{}” must hold numbers here, but it holds text such as {}.",
                    self.name,
                    text::quoted(&self.words[..self.words.len().min(3)]),
                ));
                Err(match self.words.iter().any(|word| number::is_numeric(word)) {
                    true => problem
                        .offer(Remedy::ReadAs { column: self.name.clone(), kind: Kind::Number }),
                    false => problem,
                })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn require_counts(&self) -> Result<(), Problem> {
        if self.kind == Kind::Date {
            return Err(Problem::new(format!(
                "Column “{}” must hold counts of people, but it holds dates.",
                self.name
            )));
        }
        self.require_amounts()
    }

    /// A cut-off or a band's edge, on this column's scale.
    pub fn amount(&self, limit: &Scalar) -> Result<f64, Problem> {
        let typed = limit.to_string();
        let typed = text::trim(&typed);
        let (readings, wanted) = if self.kind == Kind::Date {
            let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
            (orders.map(|order| date::parse(typed, order)), "a date such as 2024-12-31")
        } else {
            let point = number::parse(typed, DecimalMark::Point);
            let comma = typed.contains(',').then(|| number::parse(typed, DecimalMark::Comma));
            ([point, comma.flatten()], "a number such as 0.5")
        };
        match readings {
            [Some(one), Some(other)] if one == other => Ok(one),
            [Some(only), None] | [None, Some(only)] => Ok(only),
            _ => Err(Problem::new(format!(
                "“{typed}” cannot be compared with column “{}”. Write {wanted}.",
                self.name
            ))),
        }
    }

    /// Numbers such as 8888 or −9, whose digits and distance from the rest suggest a code.
    pub fn sentinels(&self) -> Vec<f64> {
        sentinels::among(&self.numbers)
    }

    /// For a use that asks no question, in which 9999 would pass for the highest value.
    pub fn blank_sentinels(&mut self) {
        let sentinels = if self.looks_like_codes() { Vec::new() } else { self.sentinels() };
        let is_sentinel =
            |code: u32| self.numbers.get(code as usize).is_some_and(|it| sentinels.contains(it));
        self.codes.iter_mut().filter(|code| is_sentinel(**code)).for_each(|code| *code = MISSING);
    }

    /// True if the numbers seem to name classes, so that their order and their sizes mean nothing.
    pub fn looks_like_codes(&self) -> bool {
        const MOST_CODES: usize = 100;
        let is_named = |lists: &[Words]| lists.iter().any(|words| words.is_in(&self.name));
        let are_whole = self.numbers.iter().all(|number| number.fract() == 0.0);
        if self.kind != Kind::Number
            || !are_whole
            || self.numbers.len() > MOST_CODES
            || is_named(&[AGE, MEASURED])
        {
            return false;
        }
        // 1 to 7 with 21, 22 and 41: the longer codes divide the shorter ones.
        let (main, longer) =
            self.numbers.split_at(self.numbers.partition_point(|&number| number < 10.0));
        let divides_main =
            |&code: &f64| code % 10.0 != 0.0 && main.contains(&(code / 10.0).floor());
        let has_subcodes = main.first() == Some(&1.0)
            && longer.len() >= 3
            && longer.iter().all(divides_main)
            && longer.windows(2).any(|pair| pair[1] - pair[0] == 1.0);
        has_subcodes || is_named(&[SEX, RACE, CODED])
    }

    /// True if some values list several answers, and the options do not yet say what to make of that.
    pub fn looks_like_select_all(&self) -> bool {
        const MOST_COMBINATIONS: usize = 2_000;
        if self.kind != Kind::Text || self.is_rolled_up || self.distinct() > MOST_COMBINATIONS {
            return false;
        }
        let labels: Vec<_> = (0..self.distinct() as u32).map(|code| self.label(code)).collect();
        answers::are_listed(&labels)
    }

    /// True if the values name rows rather than describe them.
    pub fn is_identifier(&self) -> bool {
        let filled = self.codes.iter().filter(|&&code| code != MISSING).count();
        let distinct = self.distinct();
        let last_word = text::words(&self.name).pop().unwrap_or_default();
        let named_so = IDENTIFIER.is(&last_word) || last_word == "index";
        match (self.kind, &self.numbers[..]) {
            (Kind::Text, _) => {
                (distinct == filled && (named_so || filled >= 12) && filled > 2)
                    || (distinct >= 50 && distinct * 2 > filled)
            }
            (Kind::Number, [first, .., last]) if self.numbers.iter().all(|n| n.fract() == 0.0) => {
                let consecutive = last - first < 1.05 * distinct as f64 && distinct >= 100;
                (named_so && distinct * 2 > filled) || (distinct == filled && consecutive)
            }
            _ => false,
        }
    }
}
