//! A second table, with the row of it that belongs to each row of the first.

use hashbrown::{HashMap, HashSet};

use super::{
    cell::Storage,
    marks::Marks,
    options::{Join, ReadOptions},
    source::Source,
    spellings::Spellings,
};
use crate::base::{
    Note, Problem, Remedy,
    text::{fold, quoted, tidy},
};

pub struct Joined {
    pub source: Source,
    /// The second table's columns other than its key.
    pub columns: Vec<usize>,
    pub notes: Vec<Note>,
    pub dispute: Option<Dispute>,
    /// Rows that repeat an earlier one's key, and so were taken for copies of it.
    pub repeats: usize,
    /// For each row of the first table.
    partners: Vec<Option<u32>>,
}

/// A column that both tables have, with the same values, but on which joined rows mostly disagree.
pub struct Dispute {
    pub column: String,
    /// It tells the second table's rows apart, so it could be the key.
    pub is_unique: bool,
}

/// A problem of the second table, with the remedies that apply to it.
pub fn in_second_table(problem: Problem) -> Problem {
    let remedies = problem.remedies.into_iter().filter_map(|remedy| {
        if let Remedy::Sheet(name) = remedy {
            return Some(Remedy::JoinSheet(name));
        }
        matches!(remedy, Remedy::DropUnevenRows | Remedy::Dates { .. } | Remedy::Decimal { .. })
            .then_some(remedy)
    });
    Problem {
        message: format!("In the second table: {}", problem.message),
        remedies: remedies.collect(),
        about: None,
    }
}

impl Joined {
    pub fn new(
        first: &Source,
        second: Source,
        join: &Join,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let first_columns: Vec<_> =
            join.on.iter().map(|name| first.find(name)).collect::<Result<_, _>>()?;
        let second_columns = join.second_key().iter().map(|name| second.find(name));
        let second_columns: Vec<_> =
            second_columns.collect::<Result<_, _>>().map_err(in_second_table)?;
        let marks: Vec<_> = join.on.iter().map(|name| options.marks_for(name)).collect();
        let first_keys = Keys { columns: first.all_cells(&first_columns), marks: &marks };
        let second_keys = Keys { columns: second.all_cells(&second_columns), marks: &marks };
        let columns: Vec<_> =
            (0..second.width()).filter(|index| !second_columns.contains(index)).collect();

        let matching = second_keys.matching();
        let mut row_of = HashMap::new();
        // For each row of the second table, the first with the same key.
        let firsts: Vec<_> = (0..second.survey.rows)
            .map(|row| Some(*row_of.entry(second_keys.get(row, matching)?).or_insert(row as u32)))
            .collect();
        check_duplicates(&second, &columns, &firsts, &second_keys, options)?;
        let partner = |row| row_of.get(&first_keys.get(row, matching)?).copied();
        let partners: Vec<_> = (0..first.survey.rows).map(partner).collect();
        if partners.iter().all(Option::is_none) {
            return Err(Problem::new(format!(
                "The tables share no value of {}: the first starts with {} and the second with {}. \
                 Choose a key that both write alike.",
                quoted(&join.on),
                first_keys.written(0),
                second_keys.written(0),
            )));
        }
        let repeats = firsts.iter().flatten().count() - row_of.len();
        let mut joined =
            Self { source: second, columns, notes: Vec::new(), dispute: None, repeats, partners };
        joined.dispute = joined.columns.iter().find_map(|&index| joined.dispute_over(first, index));
        joined.notes = joined.describe(first, join, &firsts);
        Ok(joined)
    }

    pub fn partner(&self, row: u32) -> Option<u32> {
        self.partners[row as usize]
    }

    /// The second table's columns, beside these rows of the first.
    pub fn cells(
        &self,
        columns: &[usize],
        rows: impl ExactSizeIterator<Item = Option<u32>> + Clone,
    ) -> Vec<Spellings> {
        let beside = |cells: Spellings| cells.pick(rows.clone().map(|row| self.partner(row?)));
        self.source.all_cells(columns).into_iter().map(beside).collect()
    }

    fn dispute_over(&self, first: &Source, index: usize) -> Option<Dispute> {
        const SAME_VALUES: f64 = 0.9;
        let name = &self.source.names.shown[index];
        let values = |source: &Source, index: usize| {
            let cells = source.all_cells(&[index]).pop()?;
            Some((0..cells.rows.len()).map(|row| fold(cells.in_row(row).text)).collect::<Vec<_>>())
        };
        let (own, theirs) =
            (values(first, first.names.position(name)?)?, values(&self.source, index)?);
        let known: HashSet<_> = theirs.iter().collect();
        let pairs = own
            .iter()
            .zip(&self.partners)
            .filter_map(|(own, partner)| Some((own, &theirs[(*partner)? as usize])));
        let pairs: Vec<_> =
            pairs.filter(|(own, theirs)| !own.is_empty() && !theirs.is_empty()).collect();
        let share = |holds: &dyn Fn(&&(&String, &String)) -> bool| {
            pairs.iter().filter(holds).count() as f64 / pairs.len() as f64
        };
        let is_disputed = share(&|(own, _)| known.contains(own)) >= SAME_VALUES
            && share(&|(own, theirs)| own != theirs) > 1.0 / 3.0;
        let counts_rows =
            (1..).zip(&theirs).all(|(row, value): (u32, _)| *value == row.to_string());
        (is_disputed && !counts_rows)
            .then(|| Dispute { column: name.clone(), is_unique: known.len() == theirs.len() })
    }

    /// Rows are named by their numbers, since a key may identify a person.
    fn describe(&self, first: &Source, join: &Join, firsts: &[Option<u32>]) -> Vec<Note> {
        let used: HashSet<_> = self.partners.iter().flatten().collect();
        let is_used = |first: &Option<u32>| first.is_some_and(|row| used.contains(&row));
        let unmatched = |source: &Source, is_matched: Vec<bool>| {
            let row = is_matched.iter().position(|&is_matched| !is_matched)?;
            let count = is_matched.iter().filter(|&&is_matched| !is_matched).count();
            Some((count, Some(source.survey.line_of(row))))
        };
        let mut notes = vec![Note::Joined {
            keys: join.on.clone(),
            matched: self.partners.iter().flatten().count(),
            rows: self.partners.len(),
        }];
        let in_first = unmatched(first, self.partners.iter().map(Option::is_some).collect());
        notes.extend(in_first.map(|(rows, line)| Note::UnmatchedInFirst { rows, line }));
        let in_second = unmatched(&self.source, firsts.iter().map(is_used).collect());
        notes.extend(in_second.map(|(rows, line)| Note::UnmatchedInSecond { rows, line }));
        let uneven = self.source.survey.uneven_rows;
        let dropped = (uneven > 0).then_some(Note::UnevenRowsDropped { rows: uneven });
        let own = self.source.notes().into_iter().chain(dropped);
        notes.extend(own.map(|note| Note::InSecondTable(Box::new(note))));
        notes
    }
}

/// Turns one cell of a key into what is compared.
type Matching = fn(&str) -> String;

struct Keys<'a> {
    columns: Vec<Spellings>,
    marks: &'a [Marks],
}

impl Keys<'_> {
    /// Letter case is ignored as in other values, unless it is all that tells two keys apart.
    fn matching(&self) -> Matching {
        let depends_on_case = |cells: &Spellings| {
            let distinct = |matching: Matching| {
                (0..cells.counts.len())
                    .map(|at| matching(cells.get(at)))
                    .collect::<HashSet<_>>()
                    .len()
            };
            distinct(fold) < distinct(tidy)
        };
        if self.columns.iter().any(depends_on_case) { tidy } else { fold }
    }

    /// A key with a missing part matches nothing.
    fn get(&self, row: usize, matching: Matching) -> Option<String> {
        let mut key = String::new();
        for (cells, marks) in self.columns.iter().zip(self.marks) {
            let cell = cells.in_row(row);
            if cell.form == Storage::Uncalculated || marks.is_missing(cell.text) {
                return None;
            }
            // pandas writes 17 as 17.0 in a column that has gaps.
            let whole = cell.text.strip_suffix(".0").filter(|digits| digits.parse::<i64>().is_ok());
            key += &matching(whole.unwrap_or(cell.text));
            // No tidied text holds a line break.
            key.push('\n');
        }
        Some(key)
    }

    fn written(&self, row: usize) -> String {
        quoted(&self.columns.iter().map(|cells| cells.in_row(row).text).collect::<Vec<_>>())
    }
}

/// A key may recur in the second table only with the same values each time.
fn check_duplicates(
    second: &Source,
    columns: &[usize],
    firsts: &[Option<u32>],
    keys: &Keys,
    options: &ReadOptions,
) -> Result<(), Problem> {
    let pairs =
        firsts.iter().enumerate().filter_map(|(row, first)| Some(((*first)? as usize, row)));
    let duplicates: Vec<_> = pairs.filter(|(first, row)| first != row).collect();
    if duplicates.is_empty() {
        return Ok(());
    }
    let compared: Vec<_> =
        columns.iter().copied().filter(|&index| !second.is_redundant(index)).collect();
    for (cells, index) in second.all_cells(&compared).iter().zip(compared) {
        let name = &second.names.shown[index];
        let marks = options.marks_for(name);
        let value =
            |row| Some(cells.in_row(row).text).filter(|text| !marks.is_missing(text)).map(fold);
        if let Some(&(first, row)) =
            duplicates.iter().find(|&&(first, row)| value(first) != value(row))
        {
            return Err(Problem::new(format!(
                "In the second table, rows {} and {} both have the key {}, but differ in column “{name}”: {}. \
                 Keep one row for each key, join on more columns, or say how its rows become one.",
                second.survey.line_of(first),
                second.survey.line_of(row),
                keys.written(row),
                quoted(&[cells.in_row(first).text, cells.in_row(row).text]),)).offer(Remedy::JoinAny).offer(Remedy::JoinSum));
        }
    }
    Ok(())
}
