//! Parquet's pages, unpacked by a decoder that compiles for the browser too.

use std::io::Read;

use parquet::{
    column::page::{Page, PageMetadata, PageReader},
    errors::{ParquetError, Result},
};
use ruzstd::decoding::StreamingDecoder;

pub struct ZstdPages {
    /// It takes the pages for uncompressed, and so hands them over as they are.
    pub packed: Box<dyn PageReader>,
    /// What the file declares that they unpack to, of which this much is left.
    pub bytes_left: u64,
}

impl PageReader for ZstdPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.packed.get_next_page()? else { return Ok(None) };
        let (buffer, levels) = match &mut page {
            Page::DataPageV2 { is_compressed: false, .. } => return Ok(Some(page)),
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                (buf, *def_levels_byte_len as usize + *rep_levels_byte_len as usize)
            }
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
        };
        let damaged = |cause: &str| ParquetError::General(cause.into());
        let (levels, packed) =
            buffer.split_at_checked(levels).ok_or_else(|| damaged("a page is cut short"))?;
        let mut unpacked = levels.to_vec();
        if !packed.is_empty() {
            let decoder =
                StreamingDecoder::new(packed).map_err(|cause| damaged(&cause.to_string()))?;
            let size = decoder.take(self.bytes_left + 1).read_to_end(&mut unpacked)? as u64;
            self.bytes_left = self
                .bytes_left
                .checked_sub(size)
                .ok_or_else(|| damaged("a column is larger than it declares"))?;
        }
        *buffer = unpacked.into();
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.packed.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.packed.skip_next_page()
    }
}

impl Iterator for ZstdPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
