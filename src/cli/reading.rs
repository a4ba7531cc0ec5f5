//! The flags that say how the file is read, and the flag for each remedy.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{files, names, words::word};
use crate::{
    base::{Confirmed, DateOrder, DecimalMark, Kind, Problem, Remedy, RollUp, Totals, limits},
    recipe::Recipe,
    table::{Files, Fingerprints, GroupRate, Many, ReadOptions, Table},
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
    /// Leave out the rows that the workbook hides
    #[arg(long)]
    drop_hidden_rows: bool,
    /// A blank in this column repeats the label above it; repeatable
    #[arg(long, value_name = "COL")]
    fill_down: Vec<String>,
    /// This column holds dates, such as a spreadsheet's serial numbers; repeatable
    #[arg(long, value_name = "COL")]
    as_dates: Vec<String>,
    /// A new column, such as 'full_time=[salary]/[fte]'; repeatable
    #[arg(long, value_name = "NAME=FORMULA", value_parser = formula)]
    derive: Vec<(String, String)>,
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
    /// How a key's several rows in the second table become one
    #[arg(long, value_name = "any|sum|latest=COL", value_parser = many, help_heading = JOINING)]
    join_many: Option<Many>,
    /// Each group of a new attribute, with its columns of people selected and of all people
    #[arg(long, value_name = "ATTRIBUTE=A:SELECTED/ALL,B:SELECTED/ALL", value_parser = rates, conflicts_with_all = ["count", "decision", "group_counts"], help_heading = RESHAPING)]
    group_rates: Option<(String, Vec<GroupRate>)>,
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

fn formula(text: &str) -> Result<(String, String), String> {
    let (name, formula) =
        text.split_once('=').ok_or("write the new name, then =, then the formula")?;
    Ok((name.into(), formula.into()))
}

fn many(text: &str) -> Result<Many, String> {
    match (text, text.strip_prefix("latest=")) {
        ("any", _) => Ok(Many::Any),
        ("sum", _) => Ok(Many::Sum),
        (_, Some(column)) => Ok(Many::Latest(column.into())),
        _ => Err("write any, sum, or latest= and a column of dates".into()),
    }
}

fn rates(text: &str) -> Result<(String, Vec<GroupRate>), String> {
    let (attribute, groups) = columns(text)?;
    let rate = |text: &String| {
        let (group, columns) = text.split_once(':')?;
        let (selected, count) = columns.split_once('/')?;
        Some(GroupRate { group: group.into(), selected: selected.into(), count: count.into() })
    };
    Ok((
        attribute,
        groups
            .iter()
            .map(rate)
            .collect::<Option<_>>()
            .ok_or("write each group as NAME:SELECTED/ALL")?,
    ))
}

fn roll_up(text: &str) -> Result<(String, RollUp), String> {
    let (name, how) = setting(text)?;
    Ok((name, word(&how).map_err(|error| error.to_string())?))
}

/// A list is one line of CSV, so a name that holds a comma goes in double quotes.
fn columns(text: &str) -> Result<(String, Vec<String>), String> {
    let (name, list) =
        text.split_once('=').ok_or("write the new name, then =, then the columns")?;
    Ok((
        name.into(),
        Some(names::values(list)).filter(|it| !it.is_empty()).ok_or("list the columns after =")?,
    ))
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
        read.drop_hidden_rows |= self.drop_hidden_rows;
        read.tick_boxes.extend(self.tick_boxes.iter().cloned());
        for (column, mark) in &self.missing_in {
            read.column_mut(column).missing.push(mark.clone());
        }
        for (column, roll_up) in &self.select_all {
            read.column_mut(column).select_all = Some(*roll_up);
        }
        self.fill_down.iter().for_each(|column| read.column_mut(column).fill_down = true);
        self.as_dates.iter().for_each(|column| read.column_mut(column).kind = Some(Kind::Date));
        self.set_join(read)?;
        self.derive.iter().for_each(|(name, formula)| recipe.derive(name, formula));
        self.set_summary(recipe)
    }

    /// Reads the data file, and any file to join. `listed` are columns that other flags name.
    pub fn open(
        &self,
        file: &Path,
        recipe: &Recipe,
        listed: Vec<String>,
    ) -> Result<Table, Problem> {
        let read = |path: &Path| files::read_hashed(path, "file", limits::FILE_BYTES);
        let ((data, hash), (second, second_hash)) =
            (read(file)?, self.join.as_deref().map(read).transpose()?.unzip());
        let mut table = Table::open(
            Files { data, second },
            &recipe.read,
            &[recipe.columns(), listed].concat(),
        )?;
        table.fingerprints = Fingerprints { data: hash, second: second_hash };
        Ok(table)
    }

    fn set_join(&self, read: &mut ReadOptions) -> Result<(), Problem> {
        let names_table = self.join.is_some() || self.join_sheet.is_some();
        let describes_table = self.on.len() + self.join_key.len() > 0
            || self.join_encoding.is_some()
            || self.join_many.is_some();
        if read.join.is_none() && !names_table {
            return match describes_table {
                true => Err(Problem::new(
                    "--on, --join-key, --join-many and --join-encoding need --join or --join-sheet.",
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
        join.many = self.join_many.clone().or(join.many.take());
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
        if let Some((attribute, groups)) = &self.group_rates {
            recipe.count_rates(attribute.clone(), groups.clone());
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
        Remedy::Amount { name, formula } => {
            format!("--derive {:?} --amount {name:?}", format!("{name}={formula}"))
        }
        Remedy::Place { values, are_negative: true, .. } if values.iter().all(String::is_empty) => {
            each("not-selected", values.clone())
        }
        Remedy::Control { instead_of, name, formula } => format!(
            "--derive {:?}, with {name:?} for {instead_of:?} in --adjust",
            format!("{name}={formula}")
        ),
        Remedy::All(edits) => edits.iter().map(for_remedy).collect::<Option<Vec<_>>>()?.join(" "),
        Remedy::Merge { column, value, into } => {
            each("merge", vec![format!("{column}={into}:{value}")])
        }
        Remedy::IsGood(true) => "--positive-is good".into(),
        Remedy::IsGood(false) => "--positive-is bad".into(),
        Remedy::DropHiddenRows => "--drop-hidden-rows".into(),
        Remedy::JoinAny => "--join-many any".into(),
        Remedy::JoinSum => "--join-many sum".into(),
        Remedy::FillDown(column) => format!("--fill-down {column:?}"),
        Remedy::ReadAs { column, kind: Kind::Date } => format!("--as-dates {column:?}"),
        Remedy::LeaveOut { column, values } => {
            each("drop", values.iter().map(|value| format!("{column}={value}")).collect())
        }
        Remedy::RivalDirection { column, high_is_positive } => each(
            "rival-direction",
            vec![format!("{column}={}", if *high_is_positive { "high" } else { "low" })],
        ),
        Remedy::JoinOn(column) => format!("--on {column:?}"),
        Remedy::NotAFeature(column) => format!("--not-features {column:?}"),
        Remedy::Person(column) => format!("--person {column:?}"),
        Remedy::CountIsWeight => "--weight in place of --count".into(),
        Remedy::Confirm(Confirmed { kind, column }) if column.is_empty() => {
            format!("--confirm {}", <&str>::from(kind))
        }
        Remedy::Confirm(Confirmed { kind, column }) => {
            each("confirm", vec![format!("{}={column}", <&str>::from(kind))])
        }
        Remedy::Within(column) => format!("--within {column:?}"),
        Remedy::ScoreDirection { high_is_positive: true } => "--score-direction high".into(),
        Remedy::ScoreDirection { high_is_positive: false } => "--score-direction low".into(),
        Remedy::PositiveOutcome(value) => format!("--positive {value:?}"),
        Remedy::OutcomeSeen { selected: true } => "--outcome-seen selected".into(),
        Remedy::OutcomeSeen { selected: false } => "--outcome-seen not-selected".into(),
        Remedy::PeriodOrder(labels) => format!("--period-order {:?}", labels.join(",")),
        Remedy::EndStages { kept, beyond: None } => format!("--stages {:?}", kept.join(",")),
        Remedy::EndStages { kept, beyond: Some(values) } => {
            let passed: String = values.iter().map(|it| format!(" --selected {it:?}")).collect();
            format!("--stage-order {:?}{passed}", kept.join(","))
        }
        Remedy::ReadAs { kind: Kind::Number, .. }
        | Remedy::UseColumn { .. }
        | Remedy::Place { .. } => return None,
    })
}
