//! Splits one record of delimited text into cells. A line with no quote is split where it stands,
//! sixteen bytes at a time. Any other is left to `csv_core`.

use csv_core::ReadRecordResult;
use wide::{CmpEq, i8x16};

const LANES: usize = 16;

pub struct Splitter<'a> {
    separator: u8,
    reader: Box<csv_core::Reader>,
    /// The record, if it has no quote.
    plain: Option<&'a str>,
    /// Otherwise its cells, with their quotes undone and nothing between them.
    unquoted: String,
    /// Where each cell ends, in one of those two.
    ends: Vec<usize>,
}

impl<'a> Splitter<'a> {
    pub fn new(separator: u8) -> Self {
        let reader = Box::new(csv_core::ReaderBuilder::new().delimiter(separator).build());
        Self { separator, reader, plain: None, unquoted: String::new(), ends: Vec::new() }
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
            let lanes: i8x16 =
                bytemuck::cast(rest.first_chunk::<LANES>().copied().unwrap_or_else(padded));
            let equal = |byte: u8| lanes.cmp_eq(i8x16::splat(byte as i8));
            let stop =
                (equal(b'\n') | equal(b'\r') | equal(b'"')).move_mask().trailing_zeros() as usize;
            let mut separators = equal(self.separator).move_mask() & ((1 << stop.min(LANES)) - 1);
            while separators != 0 {
                self.ends.push(offset + separators.trailing_zeros() as usize);
                separators &= separators - 1;
            }
            if stop < LANES {
                self.ends.push(offset + stop);
                return (rest.get(stop) != Some(&b'"')).then_some(offset + stop);
            }
            offset += LANES;
        }
    }

    fn split_quoted(&mut self, bytes: &[u8]) -> usize {
        let mut cells = std::mem::take(&mut self.unquoted).into_bytes();
        let (mut read, mut written, mut ended) = (0, 0, 0);
        self.reader.reset();
        loop {
            cells.resize(2 * written + 256, 0);
            self.ends.resize(2 * ended + 32, 0);
            let (result, taken, given, counted) = self.reader.read_record(
                &bytes[read..],
                &mut cells[written..],
                &mut self.ends[ended..],
            );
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
        fn it_agrees_with_the_csv_crate(text in "[aé,\"]([aé ,]{0,40}[\"\r\n]?){0,12}") {
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
            let expected = reader.records().next().unwrap().unwrap();
            let mut splitter = Splitter::new(b',');
            prop_assert_eq!(splitter.split(&text) as u64, reader.position().byte());
            let cells: Vec<_> = (0..splitter.len()).map(|index| splitter.cell(index)).collect();
            prop_assert_eq!(cells, expected.iter().collect::<Vec<_>>());
        }
    }
}
