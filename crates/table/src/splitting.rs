//! Splits one record of delimited text into cells. A line with no quote is split where it stands,
//! 64 bytes at a time. Any other is left to `csv_core`.

use csv_core::ReadRecordResult;
use wide::{CmpEq, i8x16};

const SPAN: usize = u64::BITS as usize;

/// One bit for each byte of the span, set where it is among those wanted.
fn places(span: [u8; SPAN], wanted: &[u8]) -> u64 {
    let parts: [i8x16; SPAN / 16] = bytemuck::cast(span);
    parts.into_iter().rev().fold(0, |later, lanes| {
        let or_equal = |found, &byte: &u8| found | lanes.cmp_eq(i8x16::splat(byte as i8));
        later << 16 | u64::from(wanted.iter().fold(i8x16::ZERO, or_equal).move_mask() as u16)
    })
}

pub struct Splitter<'a> {
    separator: u8,
    /// Made at the first quote, since it is slow to build.
    reader: Option<Box<csv_core::Reader>>,
    /// The record, if it has no quote.
    plain: Option<&'a str>,
    /// Otherwise its cells, with their quotes undone and nothing between them.
    unquoted: String,
    /// Where each cell ends, in one of those two.
    ends: Vec<usize>,
}

impl<'a> Splitter<'a> {
    pub fn new(separator: u8) -> Self {
        Self { separator, reader: None, plain: None, unquoted: String::new(), ends: Vec::new() }
    }

    /// Splits the record that opens the text. Gives its length, with the first byte of its line break.
    pub fn split(&mut self, text: &'a str) -> usize {
        self.plain = self.split_plain(text.as_bytes()).map(|length| &text[..length]);
        match self.plain {
            Some(line) => (line.len() + 1).min(text.len()),
            None => self.split_quoted(text.as_bytes()),
        }
    }

    /// The length of the line, unless it has a quote.
    fn split_plain(&mut self, bytes: &[u8]) -> Option<usize> {
        self.ends.clear();
        let mut offset = 0;
        loop {
            let rest = &bytes[offset..];
            let padded = || std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(b'\n'));
            let span = rest.first_chunk().copied().unwrap_or_else(padded);
            let stops = places(span, b"\n\r\"");
            let before_stop = stops.wrapping_sub(1) & !stops;
            let mut separators = places(span, &[self.separator]) & before_stop;
            self.ends.extend((0..separators.count_ones()).map(|_| {
                let end = offset + separators.trailing_zeros() as usize;
                separators &= separators - 1;
                end
            }));
            if stops != 0 {
                let stop = stops.trailing_zeros() as usize;
                self.ends.push(offset + stop);
                return (rest.get(stop) != Some(&b'"')).then_some(offset + stop);
            }
            offset += SPAN;
        }
    }

    fn split_quoted(&mut self, bytes: &[u8]) -> usize {
        let mut cells = std::mem::take(&mut self.unquoted).into_bytes();
        let (mut read, mut written, mut ended) = (0, 0, 0);
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(self.separator).build());
        let reader = self.reader.get_or_insert_with(build);
        reader.reset();
        loop {
            cells.resize(2 * written + 256, 0);
            self.ends.resize(2 * ended + 32, 0);
            let (result, taken, given, counted) =
                reader.read_record(&bytes[read..], &mut cells[written..], &mut self.ends[ended..]);
            (read, written, ended) = (read + taken, written + given, ended + counted);
            if matches!(result, ReadRecordResult::Record | ReadRecordResult::End) {
                break;
            }
        }
        cells.truncate(written);
        self.ends.truncate(ended);
        // Only ASCII was taken out of valid text.
        self.unquoted = String::from_utf8(cells).unwrap_or_default();
        read
    }

    pub fn has_quotes(&self) -> bool {
        self.plain.is_none()
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn cell(&self, index: usize) -> &str {
        let (text, between) = self.plain.map_or((self.unquoted.as_str(), 0), |line| (line, 1));
        let Some(&end) = self.ends.get(index) else { return "" };
        &text[index.checked_sub(1).map_or(0, |before| self.ends[before] + between)..end]
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::Splitter;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2_000) })]

        #[test]
        fn it_agrees_with_the_csv_crate(text in "[aé,\"]([aé ,]{0,150}[\"\r\n]?){0,12}") {
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
            let expected = reader.records().next().unwrap().unwrap();
            let mut splitter = Splitter::new(b',');
            prop_assert_eq!(splitter.split(&text) as u64, reader.position().byte());
            let cells: Vec<_> = (0..splitter.len()).map(|index| splitter.cell(index)).collect();
            prop_assert_eq!(cells, expected.iter().collect::<Vec<_>>());
        }
    }
}
