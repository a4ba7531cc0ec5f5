//! What an .xlsx sheet says beside its values: which rows are hidden, and which cells are merged.

use std::io::BufRead;

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::archive::Archive;
use crate::{
    base::Problem,
    sheet::{Area, damaged},
};

#[derive(Default)]
pub struct Markup {
    /// Counted from 0, in ascending order.
    pub hidden_rows: Vec<u32>,
    pub merged: Vec<Area>,
}

/// Shows each tag to `visit`, by its name without a prefix.
fn each_tag(xml: impl BufRead, mut visit: impl FnMut(&str, &BytesStart)) -> Result<(), Problem> {
    let mut reader = Reader::from_reader(xml);
    reader.config_mut().check_end_names = false;
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => visit(tag.local_name().as_ref(), &tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|it| it.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into())
}

impl Markup {
    pub fn of(archive: &mut Archive, sheet: &str) -> Result<Self, Problem> {
        let mut markup = Self::default();
        let Some(xml) = path_of(archive, sheet)?.and_then(|path| archive.part(&path)) else {
            return Ok(markup);
        };
        let mut row = 0_u32;
        each_tag(xml, |name, tag| match name {
            "row" => {
                row = attribute(tag, "r")
                    .and_then(|number| number.parse().ok())
                    .unwrap_or(row.saturating_add(1));
                let is_hidden =
                    attribute(tag, "hidden").is_some_and(|it| it == "1" || it == "true");
                markup.hidden_rows.extend(row.checked_sub(1).filter(|_| is_hidden));
            }
            "mergeCell" => {
                markup.merged.extend(attribute(tag, "ref").and_then(|range| area(&range)))
            }
            _ => {}
        })?;
        Ok(markup)
    }
}

/// How the sheet's path in the archive ends.
fn path_of(archive: &mut Archive, sheet: &str) -> Result<Option<String>, Problem> {
    let mut look_up = |part: &str, (key, value): (&str, Option<&str>), wanted: &str| {
        let mut found = None;
        if let Some(xml) = archive.part(part) {
            each_tag(xml, |_, tag| {
                if found.is_none() && attribute(tag, key).as_deref() == value {
                    found = attribute(tag, wanted);
                }
            })?;
        }
        Ok::<_, Problem>(found)
    };
    let id = look_up("workbook.xml", ("name", Some(sheet)), "id")?;
    let target = look_up("workbook.xml.rels", ("Id", id.as_deref()), "Target")?;
    Ok(target.map(|path| path.trim_start_matches(['/', '.']).to_ascii_lowercase()))
}

/// From a range such as `A2:B10`.
fn area(range: &str) -> Option<Area> {
    let place = |cell: &str| {
        let (letters, digits) = cell.split_at(cell.find(|it: char| !it.is_ascii_uppercase())?);
        let column = letters.bytes().try_fold(0_u32, |column, letter| {
            column.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1)
        })?;
        Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
    };
    let (first, last) = range.split_once(':')?;
    Some([place(first)?, place(last)?])
}
