//! A column of dates or labels as periods in order.

use std::rc::Rc;

use crate::{
    base::{
        Kind, Note, Problem,
        collect::distinct,
        ids::PeriodId,
        text::{counted, fold},
        vocabulary::SEASONS,
    },
    recipe::comparing::{Period, PeriodLength},
    table::{Column, MISSING, Table, date},
};

const MOST_PERIODS: usize = 120;

pub struct Periods {
    pub labels: Vec<String>,
    /// Neither the labels nor the user say which came first.
    pub is_order_guessed: bool,

    column: Rc<Column>,
    by_code: Vec<Option<usize>>,
}

impl Periods {
    pub fn new(
        table: &Table,
        period: &Period,
        rows: &[u32],
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let (column, name) = (table.column(&period.column)?, &period.column);
        column.flaw.clone().map_or(Ok(()), Err)?;
        // In order of first appearance, which labels keep if nothing in them says otherwise.
        let mut codes = distinct(
            rows.iter().map(|&row| column.codes[row as usize]).filter(|&code| code != MISSING),
        );
        let label: Box<dyn Fn(u32) -> String> = match column.kind {
            Kind::Date => {
                let by = period.by.unwrap_or_else(|| usual_length(&column.numbers));
                let days = &column.numbers;
                Box::new(move |code| of_date(days[code as usize], by))
            }
            Kind::Number | Kind::Text if period.by.is_some() => {
                return Err(Problem::new(format!(
                    "Column “{name}” holds labels and not dates, so it cannot be cut by month, quarter or year. Take its values as the periods."
                )));
            }
            Kind::Number | Kind::Text => Box::new(|code| column.label(code)),
        };
        let place_given =
            |code: u32| period.order.iter().position(|it| fold(it) == fold(&label(code)));
        if let Some(&code) =
            codes.iter().find(|&&code| !period.order.is_empty() && place_given(code).is_none())
        {
            return Err(Problem::new(format!(
                "“{}” in column “{name}” is not in the order of the periods. Add it, or filter it out.",
                label(code)
            )));
        }
        match column.kind {
            _ if !period.order.is_empty() => codes.sort_by_cached_key(|&code| place_given(code)),
            Kind::Text => codes.sort_by_cached_key(|&code| place_in_time(&label(code))),
            Kind::Date | Kind::Number => codes.sort_unstable(),
        }
        let labels = distinct(codes.iter().map(|&code| label(code)));
        if !(2..=MOST_PERIODS).contains(&labels.len()) {
            return Err(Problem::new(format!(
                "Column “{name}” gives {}, and from 2 to {MOST_PERIODS} are needed. Choose another column, or another length of period.",
                counted(labels.len(), "period")
            )));
        }
        let mut by_code = vec![None; column.distinct()];
        codes.iter().for_each(|&code| {
            by_code[code as usize] = labels.iter().position(|it| *it == label(code))
        });
        if column.kind == Kind::Text {
            notes.push(Note::PeriodOrder { column: name.clone(), labels: labels.clone() });
        }
        let undated = rows.iter().filter(|&&row| column.codes[row as usize] == MISSING).count();
        if undated > 0 {
            notes.push(Note::PeriodMissing { column: name.clone(), rows: undated });
        }
        let is_order_guessed = column.kind == Kind::Text
            && period.order.is_empty()
            && !labels
                .iter()
                .map(|it| place_in_time(it))
                .is_sorted_by(|a, b| !a.is_empty() && a < b);
        Ok(Self { labels, is_order_guessed, column: column.clone(), by_code })
    }

    /// The labels, and after them one for each period from the second on, with all that follow it.
    pub fn with_tails(&self) -> Vec<String> {
        self.labels
            .iter()
            .cloned()
            .chain(self.labels[1..].iter().map(|label| format!("{label} onwards")))
            .collect()
    }

    /// The place among those of the tail that begins with this period.
    pub fn tail_from(count: usize, first: usize) -> PeriodId {
        PeriodId(count + first - 1)
    }

    /// True if a row of the table is in this period, or in this tail.
    pub fn holds(&self, PeriodId(place): PeriodId, row: u32) -> bool {
        self.of(row).is_some_and(|own| {
            own == place || (place >= self.labels.len() && own + self.labels.len() > place)
        })
    }

    /// For a row of the table.
    pub fn of(&self, row: u32) -> Option<usize> {
        *self.by_code.get(self.column.codes[row as usize] as usize)?
    }
}

fn usual_length(days: &[f64]) -> PeriodLength {
    match days.last().zip(days.first()).map_or(0.0, |(last, first)| last - first) {
        ..270.0 => PeriodLength::Month,
        ..1_500.0 => PeriodLength::Quarter,
        _ => PeriodLength::Year,
    }
}

fn of_date(days: f64, by: PeriodLength) -> String {
    use chrono::Datelike;
    let date = chrono::NaiveDate::from_epoch_days(days as i32).unwrap_or_default();
    match by {
        PeriodLength::Month => format!("{}-{:02}", date.year(), date.month()),
        PeriodLength::Quarter => format!("{} Q{}", date.year(), date.quarter()),
        PeriodLength::Year => date.year().to_string(),
    }
}

/// The year, and then the month or other numbers, so that “Q4 2024” comes before “Q1 2025”.
fn place_in_time(label: &str) -> Vec<u32> {
    let numbers = label
        .split(|it: char| !it.is_ascii_digit())
        .filter_map(|digits| digits.parse::<u32>().ok());
    let (years, mut others): (Vec<_>, Vec<_>) = numbers.partition(|&number| number >= 1_000);
    let month = label.split(|it: char| !it.is_alphabetic()).find_map(date::month_name);
    let month =
        month.or_else(|| SEASONS.iter().find(|(words, _)| words.is_in(label)).map(|it| it.1));
    // In “Q1 25” and “Jan-25” the year has two digits, and comes last.
    if years.is_empty() && (month.is_some() || label.starts_with(['Q', 'q', 'H', 'h'])) {
        others.reverse();
        return others.into_iter().chain(month).collect();
    }
    years.into_iter().chain(month).chain(others).collect()
}

#[cfg(test)]
mod tests {
    use super::place_in_time;

    #[test]
    fn labels_are_put_in_the_order_of_time() {
        for labels in [
            ["2024Q4", "2025Q1", "2025Q2"],
            ["Q4 2024", "Q1 2025", "Q2 2025"],
            ["Q4 24", "Q1 25", "Q2 25"],
            ["Dec-24", "Jan-25", "Apr-25"],
            ["December 2024", "January 2025", "April 2025"],
            ["Fall 2023", "Spring 2024", "Fall 2024"],
            ["Wave 2", "Wave 9", "Wave 10"],
        ] {
            assert!(labels.map(place_in_time).is_sorted_by(|a, b| a < b), "{labels:?}");
        }
    }
}
