//! The typed formats, known by their first bytes.

use std::fmt::Display;

use evenhand_base::{Problem, text::shorten};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Parquet,
    Arrow,
    Stata,
    Spss,
    SasTransport,
    JsonLines,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            [b'P', b'A', b'R', b'1', next, ..] if !next.is_ascii_graphic() => Self::Parquet,
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] | [0xff, 0xff, 0xff, 0xff, ..] => {
                Self::Arrow
            }
            // Before release 117: the release, the byte order, and 1 for a dataset.
            [104..=115, 1 | 2, 1, ..] => Self::Stata,
            _ if bytes.starts_with(b"<stata_dta>") => Self::Stata,
            _ if bytes.starts_with(b"$FL2@(#)") || bytes.starts_with(b"$FL3@(#)") => Self::Spss,
            _ if bytes.starts_with(b"HEADER RECORD*******LIB") => Self::SasTransport,
            _ if opens_with_an_object_line(bytes) => Self::JsonLines,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Parquet => "Parquet",
            Self::Arrow => "Arrow",
            Self::Stata => "Stata",
            Self::Spss => "SPSS",
            Self::SasTransport => "SAS transport",
            Self::JsonLines => "JSON Lines",
        }
    }

    pub fn damaged(self, cause: impl Display) -> Problem {
        Problem::new(format!(
            "The file looks like {}, but it cannot be read ({}). It may be damaged or cut short: save it again.",
            self.name(),
            shorten(&cause.to_string(), 200)
        ))
    }
}

/// Two lines that each hold one object. A single one is a document, such as a recipe.
fn opens_with_an_object_line(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut lines =
        bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    bytes.trim_ascii_start().starts_with(b"{")
        && lines.next().is_some_and(|line| line.ends_with(b"}"))
        && lines.next().is_some_and(|line| line.starts_with(b"{"))
}
