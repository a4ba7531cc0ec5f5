//! The flags that say how the file is read, and the flag for each remedy.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{files, words::word};
use crate::{
    base::{DateOrder, DecimalMark, Kind, Problem, Remedy, RollUp, Totals, limits},
    recipe::Recipe,
    table::{Files, ReadOptions, Table},
};

const JOINING: &str = "Joining a second table";
const RESHAPING: &str = "Summary tables and select-all answers";

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
pub struct Reading {
    /// The workbook's sheet
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Such as utf-8 or windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The character between cells
    #[arg(long, value_name = "CHAR")]
    separator: Option<char>,
    /// How many rows the header takes, with any questions or units
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..100))]
    header_rows: Option<u32>,
    /// The decimal mark, where a column leaves it open
    #[arg(long, value_name = "point|comma", value_parser = word::<DecimalMark>)]
    decimal: Option<DecimalMark>,
    /// The order in dates, where a column leaves it open
    #[arg(long, value_name = "day-first|month-first", value_parser = word::<DateOrder>)]
    dates: Option<DateOrder>,
    /// The latest year that two digits can mean [default: 2039, and 2025 for births]
    #[arg(long, value_name = "YEAR", value_parser = clap::value_parser!(u16).range(1000..10_000))]
    latest_year: Option<u16>,
    /// A further mark for a missing value; repeatable
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    missing: Vec<String>,
    /// A mark for a missing value in one column; repeatable
    #[arg(long, value_name = "COL=MARK", value_parser = setting)]
    missing_in: Vec<(String, String)>,
    /// What to do with rows that look like totals
    #[arg(long, value_name = "drop|keep", value_parser = word::<Totals>)]
    totals: Option<Totals>,
    /// Leave out rows of another length
    #[arg(long)]
    drop_uneven_rows: bool,
    /// Add this file's columns to the rows that share its key
    #[arg(long, value_name = "FILE", help_heading = JOINING)]
    pub join: Option<PathBuf>,
    /// The key; repeat the flag for a key of several columns
    #[arg(long, value_name = "COL", help_heading = JOINING)]
    on: Vec<String>,
    /// What the second table calls the key [default: --on]
    #[arg(long, value_name = "COL", help_heading = JOINING)]
    join_key: Vec<String>,
    /// The sheet to join: of the --join file, or else of the same workbook
    #[arg(long, value_name = "NAME", help_heading = JOINING)]
    join_sheet: Option<String>,
    /// The second file's encoding
    #[arg(long, value_name = "NAME", help_heading = JOINING)]
    join_encoding: Option<String>,
    /// With --count: how many of the row's people were selected
    #[arg(long, value_name = "COL", conflicts_with_all = ["decision", "group_counts"], help_heading = RESHAPING)]
    selected_count: Option<String>,
    /// Each of these columns counts one group of a new attribute
    #[arg(long, value_name = "ATTRIBUTE=A,B", value_parser = columns, conflicts_with = "count", help_heading = RESHAPING)]
    group_counts: Option<(String, Vec<String>)>,
    /// Make classes of answers such as White;Asian: combinations, two-or-more or eeo-1; repeatable
    #[arg(long, value_name = "COL=HOW", value_parser = roll_up, help_heading = RESHAPING)]
    select_all: Vec<(String, RollUp)>,
    /// Make a new column of answers that each have a 0/1 column; repeatable
    #[arg(long, value_name = "COL=A,B", value_parser = columns, help_heading = RESHAPING)]
    tick_boxes: Vec<(String, Vec<String>)>,
}

fn setting(text: &str) -> Result<(String, String), String> {
    let (name, value) =
        text.rsplit_once('=').ok_or("write a column's name, then =, then the value")?;
    Ok((name.into(), value.into()))
}

fn roll_up(text: &str) -> Result<(String, RollUp), String> {
    let (name, how) = setting(text)?;
    Ok((name, word(&how).map_err(|error| error.to_string())?))
}

/// A list is one line of CSV, so a name that holds a comma goes in double quotes.
fn columns(text: &str) -> Result<(String, Vec<String>), String> {
    let (name, list) =
        text.split_once('=').ok_or("write the new name, then =, then the columns")?;
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(list.as_bytes());
    let names = reader.deserialize().next().ok_or("list the columns after =")?;
    Ok((name.into(), names.map_err(|error| error.to_string())?))
}

impl Reading {
    /// Overrides the recipe, which must already have its count from the other flags.
    pub fn apply(&self, recipe: &mut Recipe) -> Result<(), Problem> {
        let read = &mut recipe.read;
        read.sheet = self.sheet.clone().or(read.sheet.take());
        read.encoding = self.encoding.clone().or(read.encoding.take());
        read.separator = self.separator.or(read.separator);
        read.header_rows = self.header_rows.or(read.header_rows);
        read.decimal = self.decimal.or(read.decimal);
        read.dates = self.dates.or(read.dates);
        read.latest_year = self.latest_year.or(read.latest_year);
        read.totals = self.totals.or(read.totals);
        read.missing.extend_from_slice(&self.missing);
        read.drop_uneven_rows |= self.drop_uneven_rows;
        read.tick_boxes.extend(self.tick_boxes.iter().cloned());
        for (column, mark) in &self.missing_in {
            read.column_mut(column).missing.push(mark.clone());
        }
        for (column, roll_up) in &self.select_all {
            read.column_mut(column).select_all = Some(*roll_up);
        }
        self.set_join(read)?;
        self.set_summary(recipe)
    }

    /// Reads the data file, and any file to join. `listed` are columns that other flags name.
    pub fn open(
        &self,
        file: &Path,
        recipe: &Recipe,
        listed: Vec<String>,
    ) -> Result<Table, Problem> {
        let read = |path: &Path| files::read(path, "file", limits::FILE_BYTES);
        let files =
            Files { data: read(file)?, second: self.join.as_deref().map(read).transpose()? };
        Table::open(files, &recipe.read, &[recipe.columns(), listed].concat())
    }

    fn set_join(&self, read: &mut ReadOptions) -> Result<(), Problem> {
        let names_table = self.join.is_some() || self.join_sheet.is_some();
        let describes_table =
            self.on.len() + self.join_key.len() > 0 || self.join_encoding.is_some();
        if read.join.is_none() && !names_table {
            return match describes_table {
                true => Err(Problem::new(
                    "--on, --join-key and --join-encoding need --join or --join-sheet.",
                )),
                false => Ok(()),
            };
        }
        let join = read.join.get_or_insert_default();
        if names_table {
            join.same_file = self.join.is_none();
        }
        if !self.on.is_empty() {
            join.on.clone_from(&self.on);
        }
        if !self.on.is_empty() || !self.join_key.is_empty() {
            join.second_on.clone_from(&self.join_key);
        }
        join.sheet = self.join_sheet.clone().or(join.sheet.take());
        join.encoding = self.join_encoding.clone().or(join.encoding.take());
        if join.on.is_empty() {
            return Err(Problem::new("A join needs --on, the column that both tables have."));
        }
        if !join.same_file && self.join.is_none() {
            return Err(Problem::new(
                "The recipe joins a second file, but only one was given. Add --join FILE.",
            ));
        }
        Ok(())
    }

    fn set_summary(&self, recipe: &mut Recipe) -> Result<(), Problem> {
        if let Some(selected) = &self.selected_count {
            let count = recipe
                .count
                .clone()
                .ok_or_else(|| Problem::new("--selected-count needs --count."))?;
            recipe.count_selected(count, selected.clone());
        }
        if let Some((attribute, columns)) = &self.group_counts {
            recipe.count_groups(attribute.clone(), columns.clone());
        }
        Ok(())
    }
}

/// The flag that applies a remedy, where there is one.
pub fn for_remedy(remedy: &Remedy) -> Option<String> {
    let each = |flag: &str, values: Vec<String>| {
        values.iter().map(|value| format!("--{flag} {value:?}")).collect::<Vec<_>>().join(" ")
    };
    Some(match remedy {
        Remedy::Decimal { mark: DecimalMark::Point, .. } => "--decimal point".into(),
        Remedy::Decimal { mark: DecimalMark::Comma, .. } => "--decimal comma".into(),
        Remedy::Dates { order: DateOrder::DayFirst, .. } => "--dates day-first".into(),
        Remedy::Dates { order: DateOrder::MonthFirst, .. } => "--dates month-first".into(),
        Remedy::ReadAs { column, kind: Kind::Text } => format!("--categorical {column:?}"),
        Remedy::CountAsMissing(words) => each("missing", words.clone()),
        Remedy::MissingIn { column, marks } => {
            each("missing-in", marks.iter().map(|mark| format!("{column}={mark}")).collect())
        }
        Remedy::RollUp { column, how } => {
            each("select-all", vec![format!("{column}={}", how.name())])
        }
        Remedy::DropUnevenRows => "--drop-uneven-rows".into(),
        Remedy::Totals(Totals::Drop) => "--totals drop".into(),
        Remedy::Totals(Totals::Keep) => "--totals keep".into(),
        Remedy::Sheet(name) => format!("--sheet {name:?}"),
        Remedy::JoinSheet(name) => format!("--join-sheet {name:?}"),
        Remedy::Encoding(name) => format!("--encoding {name}"),
        Remedy::JoinEncoding(name) => format!("--join-encoding {name}"),
        Remedy::ReadAs { kind: Kind::Number | Kind::Date, .. }
        | Remedy::UseColumn { .. }
        | Remedy::Merge { .. } => return None,
    })
}
