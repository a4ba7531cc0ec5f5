//! Gathers a column's values, one by one, in the narrowest type that holds them all.

use std::{collections::BTreeSet, error::Error};

use evenhand_base::{
    Problem, limits,
    vocabulary::{AGE, MEASURED, PAY, WORKING_TIME, declines},
};
use hashbrown::HashMap;

use crate::frame::{Frame, Values};

/// A limit's refusal, or a library's complaint about the file.
pub enum Failure {
    Refused(Problem),
    Damaged(String),
}

impl<Cause: Error> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::Damaged(cause.to_string())
    }
}

pub fn check_size(rows: u64, columns: usize) -> Result<(), Failure> {
    if columns > limits::COLUMNS {
        return Err(Failure::Refused(limits::too_many_columns()));
    }
    limits::check_size(
        "unpacked table",
        rows.saturating_mul(columns as u64).saturating_mul(8),
        limits::FRAME_BYTES,
    )
    .map_err(Failure::Refused)
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Missing,
    Number(f64),
    /// Days since 1970.
    Date(f64),
    Text(&'a str),
}

impl Value<'_> {
    pub fn truth(is_true: bool) -> Self {
        Self::Text(if is_true { "True" } else { "False" })
    }

    /// By its own digits, so that 0.1 stays 0.1.
    pub fn single(number: f32) -> Self {
        Self::Number(if number.fract() == 0.0 {
            number.into()
        } else {
            number.to_string().parse().unwrap_or(number.into())
        })
    }

    pub fn moment(ticks: f64, ticks_a_second: f64) -> Self {
        Self::Date(ticks / ticks_a_second / 86_400.0)
    }

    fn spelled(self) -> String {
        match self {
            Self::Number(number) | Self::Date(number) if number.is_nan() => String::new(),
            Self::Missing => String::new(),
            Self::Number(number) => number.to_string(),
            Self::Date(days) => chrono::NaiveDate::from_epoch_days(days.floor() as i32)
                .map_or(days.to_string(), |date| date.to_string()),
            Self::Text(text) => text.into(),
        }
    }
}

#[derive(Default)]
pub struct Collector {
    amounts: Vec<f64>,
    are_dates: Option<bool>,
    /// Once one value is text, all are.
    codes: Vec<u32>,
    labels: HashMap<String, u32>,
    stored: Vec<(f64, String)>,
}

impl Collector {
    pub fn len(&self) -> usize {
        self.amounts.len() + self.codes.len()
    }

    #[inline]
    pub fn push(&mut self, value: Value) {
        match value {
            _ if !self.codes.is_empty() => self.push_label(value),
            Value::Missing => self.amounts.push(f64::NAN),
            Value::Number(number)
                if !number.is_infinite() && !*self.are_dates.get_or_insert(false) =>
            {
                self.amounts.push(number)
            }
            Value::Date(days) if *self.are_dates.get_or_insert(true) => self.amounts.push(days),
            Value::Number(_) | Value::Date(_) | Value::Text(_) => {
                let earlier =
                    if self.are_dates == Some(true) { Value::Date } else { Value::Number };
                std::mem::take(&mut self.amounts)
                    .into_iter()
                    .for_each(|amount| self.push_label(earlier(amount)));
                self.push_label(value);
            }
        }
    }

    /// An identifier may have more digits than a number keeps.
    pub fn push_whole(&mut self, number: i128) {
        match number.unsigned_abs() < 10_u128.pow(15) {
            true => self.push(Value::Number(number as i64 as f64)),
            false => self.push(Value::Text(&number.to_string())),
        }
    }

    pub fn push_decimal(&mut self, digits: i128, scale: i32) {
        self.push(format!("{digits}e{}", -scale).parse().map_or(Value::Missing, Value::Number));
    }

    fn push_label(&mut self, value: Value) {
        let next = self.labels.len() as u32;
        let code = match value {
            Value::Text(text) => *self.labels.entry_ref(text).or_insert(next),
            other => *self.labels.entry(other.spelled()).or_insert(next),
        };
        self.codes.push(code);
    }

    pub fn finish(self) -> Values {
        match self.are_dates {
            _ if !self.codes.is_empty() => {
                let mut labels = vec![String::new(); self.labels.len()];
                self.labels.into_iter().for_each(|(label, code)| labels[code as usize] = label);
                Values::Classes { labels, codes: self.codes, stored: self.stored }
            }
            Some(true) => Values::Dates(self.amounts),
            Some(false) | None => Values::Numbers(self.amounts),
        }
    }
}

impl Values {
    /// With labels in place of values, unless the column holds amounts: those stay, but for any whose
    /// label says that there was no answer.
    pub(crate) fn labelled<'a>(
        &'a self,
        name: &str,
        label: impl Fn(Value<'a>) -> Option<&'a str>,
    ) -> Collector {
        let numbers = if let Self::Numbers(all) = self { &all[..] } else { &[] };
        let distinct: BTreeSet<_> =
            numbers.iter().filter(|it| !it.is_nan()).map(|it| it.to_bits()).collect();
        let coded: Vec<_> = distinct
            .into_iter()
            .map(f64::from_bits)
            .map(|it| (it, label(Value::Number(it))))
            .collect();
        let answers = || coded.iter().filter(|(_, label)| !label.is_some_and(declines));
        let unlabelled = answers().filter(|(_, label)| label.is_none()).count();
        let is_measured = [WORKING_TIME, PAY, AGE, MEASURED].iter().any(|words| words.is_in(name));
        let holds_amounts = 2 * unlabelled > answers().count()
            || (unlabelled > 0 && is_measured)
            || answers().any(|(number, _)| number.fract() != 0.0);
        let collector = self.recoded(|value| match label(value) {
            Some(text) if !holds_amounts => Value::Text(text),
            Some(text) if declines(text) => Value::Missing,
            _ => value,
        });
        Collector {
            stored: coded
                .iter()
                .filter_map(|&(number, label)| Some((number, label?.into())))
                .collect(),
            ..collector
        }
    }

    /// The same rows, with each value as `meaning` has it.
    pub(crate) fn recoded<'a>(&'a self, meaning: impl Fn(Value<'a>) -> Value<'a>) -> Collector {
        let mut collector = Collector::default();
        let mut push = |value| collector.push(meaning(value));
        match self {
            Self::Numbers(all) => all
                .iter()
                .for_each(|&it| push(if it.is_nan() { Value::Missing } else { Value::Number(it) })),
            Self::Dates(all) => all.iter().for_each(|&it| push(Value::Date(it))),
            Self::Classes { labels, codes, .. } => {
                codes.iter().for_each(|&code| push(Value::Text(&labels[code as usize])))
            }
        }
        collector
    }
}

/// A column with no collector is skipped.
pub fn frame(
    columns: impl IntoIterator<Item = (String, Option<Collector>)>,
) -> Result<Frame, Failure> {
    let mut frame = Frame::default();
    for (name, collector) in columns {
        let Some(collector) = collector else {
            frame.skipped.push(name);
            continue;
        };
        if !frame.columns.is_empty() && frame.rows != collector.len() {
            return Err(Failure::Damaged("its columns differ in length".into()));
        }
        frame.rows = collector.len();
        frame.columns.push((name, collector.finish()));
    }
    Ok(frame)
}
