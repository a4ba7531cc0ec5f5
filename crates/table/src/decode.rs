//! Bytes → text, or a word on what the file is instead.

use std::borrow::Cow;

use super::delimited::line_breaks;
use crate::base::{Problem, text::trim};

pub fn decode(bytes: Vec<u8>, label: Option<&str>) -> Result<(String, &'static str), Problem> {
    const BYTES_TO_JUDGE_BY: usize = 1 << 18;
    let encoding = match label {
        Some(label) => encoding_rs::Encoding::for_label(label.as_bytes()).ok_or_else(|| {
            Problem::new(format!("“{label}” is not an encoding. Try utf-8 or windows-1252."))
        })?,
        None => {
            let end = encoding_rs::Encoding::ascii_valid_up_to(&bytes) + BYTES_TO_JUDGE_BY;
            let mut detector = chardetng::EncodingDetector::new();
            detector.feed(&bytes[..end.min(bytes.len())], end >= bytes.len());
            detector.guess(None, true)
        }
    };
    let (decoded, used, malformed) = encoding.decode(&bytes);
    check_is_text(&decoded)?;
    if malformed {
        let before = decoded.split('\u{fffd}').next().unwrap_or_default();
        return Err(Problem::new(format!(
            "Row {} has bytes that are not {} text. Save the file again as UTF-8, or choose its encoding.",
            line_breaks(before) + 1,
            used.name(),
        )));
    }
    let text = match decoded {
        // The decoder makes room for three bytes a character.
        Cow::Owned(text) => text.into_boxed_str().into(),
        // Taking over the buffer spares a copy of the whole file.
        Cow::Borrowed(_) => String::from_utf8(bytes).unwrap_or_default(),
    };
    Ok((text, used.name()))
}

fn check_is_text(text: &str) -> Result<(), Problem> {
    let head = trim(&text[..text.floor_char_boundary(8192)]);
    let opens =
        |marks: &[&str]| marks.iter().any(|mark| head.to_ascii_lowercase().starts_with(mark));
    let squeezed: String = head.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    let controls = head.chars().filter(|&c| c < ' ' && !"\t\r\n\u{1b}\u{1a}".contains(c)).count();
    let kind = if opens(&["%pdf"]) {
        "a PDF document"
    } else if controls > 4 && controls * 50 > head.len() {
        "binary data, such as a picture or an archive"
    } else if opens(&["<!doctype", "<html", "<?xml", "<table"]) {
        "a web page or XML"
    } else if squeezed.starts_with("{\"") || squeezed == "[{\"" {
        "JSON"
    } else {
        return Ok(());
    };
    Err(Problem::new(format!(
        "The file is not a table: it looks like {kind}. Save the data as CSV (UTF-8), .xlsx or Parquet."
    )))
}
