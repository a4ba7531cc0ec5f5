//! The column of hours, or of shares of a post, that an amount rises with.

use std::{ops::RangeInclusive, rc::Rc};

use super::units;
use crate::{
    base::{
        Kind,
        text::words,
        vocabulary::{PAY, WORKING_TIME},
    },
    measure::ranks,
    table::{Column, MISSING, Table},
};

/// So many columns are looked through for one that is not named for working time.
const MOST_COLUMNS: usize = 60;
const MOST_ROWS: usize = 20_000;
/// As a share, in per cent, and in hours a week, a fortnight, a month and a year.
const FULL_POSTS: [RangeInclusive<f64>; 6] =
    [1.0..=1.0, 100.0..=100.0, 35.0..=45.0, 70.0..=90.0, 140.0..=195.0, 1_500.0..=2_350.0];

pub struct WorkingTime {
    pub column: Rc<Column>,
    amounts: Rc<Column>,
    /// That of a full post.
    full: f64,
    /// It is filled in for part-timers alone.
    blank_is_full: bool,
    /// Amounts up to this are in another unit, such as by the hour, and do not rise with it.
    above: Option<f64>,
}

fn is_named(name: &str) -> bool {
    let name = words(name).join(" ").replace("pay period", "period");
    WORKING_TIME.is_in(&name) && !PAY.is_in(&name)
}

impl WorkingTime {
    /// By its name, if the amounts mostly rise with it.
    pub fn named(amounts: &Rc<Column>, table: &Table, rows: &[u32]) -> Option<Self> {
        let named = table.names().iter().filter(|name| is_named(name));
        Self::among(named, amounts, table, rows)
            .find(|it| it.slope(rows).is_some_and(|[slope, _]| slope > 0.5))
    }

    /// Under any name, if most people are at its top and the amounts are surely in proportion to it.
    pub fn behind(amounts: &Rc<Column>, table: &Table, rows: &[u32]) -> Option<Self> {
        let some: Vec<_> =
            rows.iter().copied().step_by(rows.len().div_ceil(MOST_ROWS).max(1)).collect();
        let is_likely = |it: &Self| {
            let at_top = some.iter().filter(|&&row| it.share(row) == Some(1.0)).count();
            let is_usual = FULL_POSTS.iter().any(|usual| usual.contains(&it.full));
            is_usual
                && 2 * at_top > some.len()
                && it
                    .slope(&some)
                    .is_some_and(|[slope, error]| error < 0.2 && (slope - 1.0).abs() < 0.25 + error)
        };
        let others =
            table.names().iter().take(if rows.len() > MOST_ROWS { 0 } else { MOST_COLUMNS });
        Self::named(amounts, table, rows)
            .or_else(|| Self::among(others, amounts, table, rows).find(is_likely))
    }

    /// The one that a formula used on its way to these amounts.
    pub fn divided_out(amounts: &Column, table: &Table, rows: &[u32]) -> Option<Self> {
        let used = table.ingredients(&amounts.name);
        let columns = used.iter().filter_map(|name| table.column(name).ok());
        let mut times = columns.filter_map(|paid| Self::behind(&paid, table, rows));
        times.find(|it| used.contains(&it.column.name))
    }

    fn among<'a>(
        names: impl Iterator<Item = &'a String>,
        amounts: &Rc<Column>,
        table: &Table,
        rows: &[u32],
    ) -> impl Iterator<Item = Self> {
        // An amount that a formula has divided by a working time has no more to do with any.
        let used = table.ingredients(&amounts.name);
        let is_divided = used.iter().any(|name| is_named(name));
        let above = units::two_clusters(amounts, rows).map(|(limit, _)| limit);
        let columns = names
            .filter(move |name| !is_divided && **name != amounts.name && !used.contains(name))
            .filter_map(|name| table.column(name).ok());
        columns.filter(|it| it.kind == Kind::Number).filter_map(move |column| {
            let blank_is_full =
                5 * rows.iter().filter(|&&row| column.codes[row as usize] == MISSING).count()
                    > rows.len();
            let sorted = ranks::sorted(rows.iter().filter_map(|&row| column.number(row)));
            // The longest tenth work a full post.
            let full = match *sorted.get(sorted.len() * 9 / 10).filter(|&&it| it > 0.0)? {
                longest if !blank_is_full => longest,
                ..=1.0 => 1.0,
                ..=45.0 => 40.0,
                _ => 100.0,
            };
            Some(Self { column, amounts: amounts.clone(), full, blank_is_full, above })
        })
    }

    fn applies(&self, row: u32) -> bool {
        self.above.is_none() || self.amounts.number(row) > self.above
    }

    /// Of the amounts' logarithm on the shares', with its standard error.
    fn slope(&self, rows: &[u32]) -> Option<[f64; 2]> {
        let logs = rows
            .iter()
            .filter(|&&row| self.applies(row))
            .filter_map(|&row| Some([self.share(row)?, self.amounts.number(row)?].map(libm::log)));
        let logs: Vec<_> = logs.filter(|pair| pair.iter().all(|it| it.is_finite())).collect();
        let means =
            [ranks::mean(logs.iter().map(|it| it[0]))?, ranks::mean(logs.iter().map(|it| it[1]))?];
        let product = |[a, b]: [usize; 2]| {
            logs.iter().map(|it| (it[a] - means[a]) * (it[b] - means[b])).sum::<f64>()
        };
        let spread = Some(product([0, 0])).filter(|&it| it > 1e-9)?;
        let slope = product([0, 1]) / spread;
        Some([
            slope,
            ((product([1, 1]) / spread - slope * slope).max(0.0) / logs.len() as f64).sqrt(),
        ])
    }

    /// Of a full post, as the amount in a row of the table is paid for.
    pub fn share(&self, row: u32) -> Option<f64> {
        let own = self.column.number(row).or(self.blank_is_full.then_some(self.full));
        if self.applies(row) {
            own.filter(|&it| it > 0.0).map(|it| it / self.full)
        } else {
            Some(1.0)
        }
    }

    /// Of the amount for a full post.
    pub fn formula(&self) -> String {
        let (amount, time, full) =
            (format!("[{}]", self.amounts.name), format!("[{}]", self.column.name), self.full);
        let time =
            if self.blank_is_full { format!("if(isblank({time}), {full}, {time})") } else { time };
        let scaled = format!(
            "{amount} / {time}{}",
            if full == 1.0 { String::new() } else { format!(" * {full}") }
        );
        self.above
            .map_or(scaled.clone(), |limit| format!("if({amount} > {limit}, {scaled}, {amount})"))
    }
}
