//! A table inside a .gz or a .zip.

use std::io::{Cursor, Read};

use evenhand_base::{
    Problem, limits,
    text::{fold, quoted, shorten},
};
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use crate::workbook::choice::offer_sheets;

const TABLE_ENDINGS: [&str; 17] = [
    "csv", "tsv", "txt", "tab", "dat", "data", "xlsx", "xls", "ods", "parquet", "arrow", "feather",
    "dta", "sav", "zsav", "xpt", "jsonl",
];

pub struct Unpacked {
    pub bytes: Vec<u8>,
    /// The table that was taken from a zip, and all that it has.
    pub member: Option<String>,
    pub members: Vec<String>,
}

fn damaged(format: &str, cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!(
        "The file looks like {format}, but it cannot be unpacked ({}). It may be damaged or cut short.",
        shorten(&cause.to_string(), 200)
    ))
}

/// `declared` refuses most files at once. Being only a claim, it is checked again.
fn within_limit(reader: impl Read, declared: u64, format: &str) -> Result<Vec<u8>, Problem> {
    limits::check_size("unpacked file", declared, limits::FILE_BYTES)?;
    let mut bytes = Vec::new();
    reader
        .take(limits::FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| damaged(format, cause))?;
    limits::check_size("unpacked file", bytes.len() as u64, limits::FILE_BYTES).map(|()| bytes)
}

/// Any other file comes back as it is. `wanted` chooses among a zip's tables.
pub fn unpack(bytes: Vec<u8>, wanted: Option<&str>) -> Result<Unpacked, Problem> {
    let plain = |bytes| Unpacked { bytes, member: None, members: Vec::new() };
    if bytes.starts_with(&[0x1f, 0x8b]) {
        // The last four bytes of a file that was cut are no size, so they are believed only where deflate could reach it.
        const BEST_RATIO: u64 = 1_032;
        let declared = bytes.last_chunk().map_or(0, |&size| u64::from(u32::from_le_bytes(size)));
        let declared =
            Some(declared).filter(|&size| size <= BEST_RATIO * bytes.len() as u64).unwrap_or(0);
        return within_limit(MultiGzDecoder::new(&bytes[..]), declared, "gzip").map(plain);
    }
    let Some(mut zip) =
        bytes.starts_with(b"PK").then(|| ZipArchive::new(Cursor::new(&bytes[..])).ok()).flatten()
    else {
        return Ok(plain(bytes));
    };
    let names: Vec<_> = (0..zip.len())
        .filter_map(|index| {
            Some((
                index,
                String::from_utf8_lossy(zip.by_index_raw(index).ok()?.name_raw()).into_owned(),
            ))
        })
        .collect();
    let is_of_workbook =
        |name: &str| name.to_lowercase().ends_with("workbook.xml") || name == "content.xml";
    let is_table = |name: &str| {
        !name.starts_with("__MACOSX")
            && name
                .rsplit_once('.')
                .is_some_and(|(_, ending)| TABLE_ENDINGS.contains(&fold(ending).as_str()))
    };
    let mut tables: Vec<_> = names.iter().filter(|(_, name)| is_table(name)).collect();
    if tables.is_empty() || names.iter().any(|(_, name)| is_of_workbook(name)) {
        return Ok(plain(bytes));
    }
    let members: Vec<_> = tables.iter().map(|(_, name)| name.clone()).collect();
    if tables.len() > 1 {
        tables.retain(|(_, name)| wanted.is_some_and(|wanted| fold(wanted) == fold(name)));
    }
    let Some((index, name)) = tables.first() else {
        return Err(offer_sheets(
            Problem::new(format!(
                "The zip holds several tables: {}. Choose one.",
                quoted(&members)
            )),
            &members,
        ));
    };
    let member = zip.by_index(*index).map_err(|cause| damaged("a zip", cause))?;
    let declared = member.size();
    Ok(Unpacked {
        bytes: within_limit(member, declared, "a zip")?,
        member: Some(name.clone()),
        members,
    })
}
