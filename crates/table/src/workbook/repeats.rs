//! How large an .ods workbook grows once its repeated rows, cells and spaces are written out.
//! The workbook library does that at once for all sheets, so a few bytes could fill the memory.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use crate::{
    base::{Problem, limits},
    sheet::damaged,
};

/// Floats, because sums and products of the counts in a file can pass any integer.
#[derive(Default)]
struct Growth {
    cells_of_earlier_sheets: f64,
    bytes: f64,
    /// The rows and columns of this sheet, up to the last that are filled.
    extent: (f64, f64),
    /// How far the sheet has come, with the current row and cell.
    reached: (f64, f64),
    /// How often the current row and the current cell occur.
    repeats: (f64, f64),
}

pub fn check(xml: &str) -> Result<(), Problem> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().check_end_names = false;
    let mut growth = Growth::default();
    loop {
        let before = reader.buffer_position();
        let event = reader.read_event().map_err(damaged)?;
        let length = (reader.buffer_position() - before) as f64;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            growth.enter(tag, length)?;
        } else if matches!(event, Event::Text(_) | Event::GeneralRef(_)) {
            growth.add_bytes(length);
        } else if matches!(event, Event::Eof) {
            return Ok(());
        }
        let cells = growth.cells_of_earlier_sheets + growth.extent.0 * growth.extent.1;
        limits::check_cells(cells as u64, limits::GRID_CELLS)?;
        limits::check_unpacked_size(growth.bytes as u64)?;
    }
}

impl Growth {
    fn enter(&mut self, tag: &BytesStart, length: f64) -> Result<(), Problem> {
        let (mut repeats, mut is_filled) = (1.0, false);
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            let key = attribute.key.0;
            if key.ends_with("-repeated") || key == "text:c" {
                let count: u64 = attribute.value.parse().map_err(damaged)?;
                repeats = f64::max(repeats, count as f64);
            }
            is_filled |= key.contains("value") || key == "table:formula";
        }
        let name = tag.name().0;
        if name == "table:table" {
            self.cells_of_earlier_sheets += self.extent.0 * self.extent.1;
            (self.extent, self.reached) = Default::default();
        } else if name == "table:table-row" {
            self.reached = (self.reached.0 + repeats, 0.0);
            self.repeats.0 = repeats;
        } else if name.ends_with("table-cell") {
            self.reached.1 += repeats;
            // An empty cell is never written out, and nor are the line breaks that follow it.
            self.repeats.1 = if is_filled { repeats } else { 0.0 };
            if is_filled {
                self.extent = (self.reached.0, self.extent.1.max(self.reached.1));
                self.add_bytes(length);
            }
        } else if name == "text:s" {
            self.add_bytes(repeats);
        } else if name == "text:p" {
            self.add_bytes(1.0);
        }
        Ok(())
    }

    fn add_bytes(&mut self, bytes: f64) {
        self.bytes += bytes * self.repeats.0 * self.repeats.1;
    }
}
