//! Checks the list of texts that the cells of an .xls workbook share. The workbook library panics
//! on a text that is cut short, and copies a text into every cell that shows it.

use std::io::{Cursor, Read};

use crate::{
    base::{Problem, limits},
    sheet::damaged,
};

// The kinds of record, from Microsoft's specification MS-XLS.
const SHARED_TEXTS: u16 = 0x00fc;
const CONTINUATION: u16 = 0x003c;
const CELL_OF_SHARED_TEXT: u16 = 0x00fd;

pub fn check(file: &[u8]) -> Result<(), Problem> {
    let mut container = cfb::CompoundFile::open(Cursor::new(file)).map_err(damaged)?;
    let found = container.open_stream("Workbook").or_else(|_| container.open_stream("Book"));
    let mut stream = Vec::new();
    found.and_then(|mut found| found.read_to_end(&mut stream)).map_err(damaged)?;
    let mut records = records(&stream).peekable();
    let (mut lengths, mut copied) = (Vec::new(), 0);
    while let Some((kind, body)) = records.next() {
        if kind == SHARED_TEXTS {
            let further = std::iter::from_fn(|| records.next_if(|(kind, _)| *kind == CONTINUATION));
            let list = List { current: body, further: further.map(|(_, body)| body) };
            lengths = list.lengths().ok_or_else(|| damaged("its list of texts is cut short"))?;
        } else if let (CELL_OF_SHARED_TEXT, Some(&[a, b, c, d])) = (kind, body.get(6..10)) {
            let index = u32::from_le_bytes([a, b, c, d]) as usize;
            copied += lengths.get(index).copied().map_or(0, u64::from);
        }
    }
    limits::check_unpacked_size(copied)
}

/// The kind and body of each record, as far as they are whole.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let (body, rest) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        stream = rest;
        Some((u16::from_le_bytes([a, b]), body))
    })
}

/// What is left of the list, which runs on through further records.
struct List<'a, Further> {
    current: &'a [u8],
    further: Further,
}

impl<'a, Further: Iterator<Item = &'a [u8]>> List<'a, Further> {
    /// The characters in each text, or `None` if one is cut short.
    fn lengths(mut self) -> Option<Vec<u16>> {
        let _counts: [u8; 8] = self.take()?;
        let mut lengths = Vec::new();
        loop {
            if self.current.is_empty() {
                let Some(next) = self.further.next() else { return Some(lengths) };
                self.current = next;
            }
            lengths.push(if self.current.is_empty() { 0 } else { self.pass_text()? });
        }
    }

    fn pass_text(&mut self) -> Option<u16> {
        const IS_WIDE: u8 = 1;
        const HAS_PHONETICS: u8 = 4;
        const HAS_FORMATS: u8 = 8;
        let length = u16::from_le_bytes(self.take()?);
        let [mut flags] = self.take()?;
        let formats = if flags & HAS_FORMATS == 0 { 0 } else { u16::from_le_bytes(self.take()?) };
        let phonetics =
            if flags & HAS_PHONETICS == 0 { 0 } else { u32::from_le_bytes(self.take()?) };
        let mut characters = usize::from(length);
        loop {
            let width = if flags & IS_WIDE == 0 { 1 } else { 2 };
            let here = characters.min(self.current.len() / width);
            self.current = &self.current[here * width..];
            characters -= here;
            if characters == 0 {
                break;
            }
            // A text that runs on says again how wide its characters are.
            self.current = self.further.next()?;
            [flags] = self.take()?;
        }
        self.skip(4 * usize::from(formats))?;
        self.skip(phonetics as usize)?;
        Some(length)
    }

    fn take<const BYTES: usize>(&mut self) -> Option<[u8; BYTES]> {
        let (&taken, rest) = self.current.split_first_chunk()?;
        self.current = rest;
        Some(taken)
    }

    fn skip(&mut self, mut bytes: usize) -> Option<()> {
        while bytes > self.current.len() {
            bytes -= self.current.len();
            self.current = self.further.next()?;
        }
        self.current = &self.current[bytes..];
        Some(())
    }
}
