//! The zip archive around an .xlsx or .ods workbook, checked before anything unpacks it.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::{
    base::{Problem, limits},
    sheet::damaged,
};

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// In lower case and with forward slashes, since the workbook library finds parts as loosely.
    paths: Vec<Vec<u8>>,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let declared = zip.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX);
        limits::check_unpacked_size(declared)?;
        let (mut total, mut paths) = (0u64, Vec::new());
        for index in 0..zip.len() {
            let part = zip.by_index(index).map_err(damaged)?;
            let declared = part.size();
            total = total.saturating_add(declared);
            limits::check_unpacked_size(total)?;
            let plain = |&byte: &u8| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() };
            let path: Vec<_> = part.name_raw().iter().map(plain).collect();
            // A style takes a hundred times more room in memory than in the file.
            if path.ends_with(b"styles.xml") {
                let what = "workbook's list of styles";
                limits::check_size(what, declared, limits::WORKBOOK_STYLE_BYTES)?;
            }
            // The declared size is only a claim.
            let unpacked = std::io::copy(&mut part.take(declared + 1), &mut std::io::sink());
            if unpacked.map_err(damaged)? > declared {
                return Err(damaged("a part is larger than it declares"));
            }
            paths.push(path);
        }
        Ok(Self { zip, paths })
    }

    pub fn is_open_document(&self) -> bool {
        self.paths.iter().any(|path| path == b"content.xml")
    }

    pub fn contents_of_open_document(&mut self) -> impl Iterator<Item = Result<String, Problem>> {
        self.parts(|path| path == b"content.xml")
    }

    pub fn asks_to_recalculate(&mut self) -> bool {
        let asks = |xml: String| {
            let value = xml.split_once("fullCalcOnLoad=").and_then(|(_, rest)| rest.get(1..));
            value.is_some_and(|value| value.starts_with('1') || value.starts_with("true"))
        };
        self.parts(|path| path.ends_with(b"workbook.xml")).flatten().any(asks)
    }

    /// The part whose path ends so.
    pub fn part(&mut self, ending: &str) -> Option<impl std::io::BufRead + use<'_, 'a>> {
        let index = self.paths.iter().position(|path| path.ends_with(ending.as_bytes()))?;
        Some(std::io::BufReader::new(self.zip.by_index(index).ok()?))
    }

    fn parts(&mut self, fits: fn(&[u8]) -> bool) -> impl Iterator<Item = Result<String, Problem>> {
        let Self { zip, paths } = self;
        let fitting = paths.iter().enumerate().filter(move |(_, path)| fits(path));
        fitting.map(|(index, _)| {
            std::io::read_to_string(zip.by_index(index).map_err(damaged)?).map_err(damaged)
        })
    }
}
