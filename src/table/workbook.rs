//! One sheet of an .xlsx workbook as tab-separated text, so that one reader serves all files.

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use crate::base::{
    Problem, Remedy, limits,
    order::Arrange,
    text::{fold, quoted},
};

const SHEETS_TRIED: usize = 10;

pub struct Sheet {
    pub name: String,
    pub text: String,
    pub all_names: Vec<String>,
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!(
        "The file is not a table: it is an archive, but not a readable .xlsx workbook ({cause}). \
         Save the data as CSV or .xlsx."
    ))
}

/// Reads the named sheet, or else the first visible one that has a table's worth of cells.
pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Sheet, Problem> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.arrange_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    let all_names: Vec<_> = sheets.into_iter().map(|sheet| sheet.name).collect();
    if all_names.is_empty() {
        return Err(damaged("it has no sheet of cells"));
    }
    let fits = |name: &&String| wanted.is_none_or(|wanted| fold(wanted) == fold(name));
    let mut fallback = None;
    for name in all_names.iter().filter(fits).take(SHEETS_TRIED) {
        let text = sheet_text(&mut workbook, name)?;
        let is_table = text.lines().filter(|line| line.trim().contains('\t')).nth(1).is_some();
        let sheet = Sheet { name: name.clone(), text, all_names: all_names.clone() };
        if is_table {
            return Ok(sheet);
        }
        fallback = fallback.filter(|first: &Sheet| !first.text.trim().is_empty()).or(Some(sheet));
    }
    fallback.ok_or_else(|| {
        let wanted = wanted.unwrap_or_default();
        let message =
            format!("The workbook has no sheet “{wanted}”. It has {}.", quoted(&all_names));
        all_names
            .iter()
            .take(8)
            .cloned()
            .map(Remedy::Sheet)
            .fold(Problem::new(message), Problem::offer)
    })
}

fn check_unpacked_size(bytes: &[u8]) -> Result<(), Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let declared = archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX);
    let check =
        |size| limits::check_size("unpacked workbook", size, limits::WORKBOOK_UNPACKED_BYTES);
    check(declared)?;
    let mut total = 0u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let declared = part.size();
        total = total.saturating_add(declared);
        check(total)?;
        // A style takes a hundred times more room in memory than in the file.
        if part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml") {
            limits::check_size(
                "workbook's list of styles",
                declared,
                limits::WORKBOOK_STYLE_BYTES,
            )?;
        }
        // The declared size is only a claim.
        if std::io::copy(&mut part.take(declared + 1), &mut std::io::sink()).map_err(damaged)?
            > declared
        {
            return Err(damaged("a part is larger than it declares"));
        }
    }
    Ok(())
}

fn sheet_text(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<String, Problem> {
    const LAST_ROW: u32 = 1 << 20;
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    // Each row's text and the column that it has reached. Cells are streamed, since a dense
    // range would be as large as the farthest stray cell.
    let mut rows: Vec<(String, u32)> = Vec::new();
    let (mut last_column, mut bytes) = (0, 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let ((row, column), value) = (cell.get_position(), cell_text(cell.get_value()));
        if value.is_empty() {
            continue;
        }
        if column as usize >= limits::COLUMNS {
            return Err(limits::too_many_columns());
        }
        if row >= LAST_ROW || (row as usize + 1) < rows.len() {
            return Err(damaged("its rows are out of order"));
        }
        rows.resize(row as usize + 1, (String::new(), 0));
        let (line, reached) = &mut rows[row as usize];
        if column <= *reached && !line.is_empty() {
            return Err(damaged("its cells are out of order"));
        }
        line.extend((*reached..column).map(|_| '\t'));
        line.push_str(&value);
        *reached = column;
        last_column = last_column.max(column);
        bytes += value.len() as u64;
        let padded = bytes + rows.len() as u64 * u64::from(last_column);
        limits::check_size("unpacked workbook", padded, limits::WORKBOOK_UNPACKED_BYTES)?;
    }
    let mut text = String::new();
    for (line, reached) in rows {
        text.push_str(&line);
        text.extend((reached..last_column).map(|_| '\t').chain(['\n']));
    }
    Ok(text)
}

fn cell_text(value: &DataRef) -> String {
    // Values match whatever their spaces, and without line breaks a line is a row of the sheet.
    let quote = |text: &str| match text.replace(['\t', '\r', '\n'], " ") {
        text if text.contains('"') => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    };
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => unmistakable(*number),
        DataRef::Bool(value) => value.to_string().to_uppercase(),
        DataRef::SharedString(text) => quote(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quote(text)
        }
        DataRef::DateTime(moment)
            if moment.is_datetime() && (1.0..3e6).contains(&moment.as_f64()) =>
        {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        DataRef::DateTime(duration) => unmistakable(duration.as_f64()),
        DataRef::Error(error) => error.to_string(),
    }
}

/// 1.234 could be taken for 1234, and 1.2340 cannot.
fn unmistakable(number: f64) -> String {
    let text = number.to_string();
    let is_disputed = text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    if is_disputed { text + "0" } else { text }
}
