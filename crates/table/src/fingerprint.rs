//! What ties a report to its files.

use sha2::{Digest, Sha256};

/// The SHA-256 of the files, which whoever reads them can work out beside the parsing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fingerprints {
    pub data: String,
    /// Another sheet of the same workbook has none of its own.
    pub second: Option<String>,
}

/// Of a file in pieces.
pub fn sha256<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    // A browser swaps in optimised code only between calls.
    let small = pieces.into_iter().flat_map(|piece| piece.chunks(1 << 16));
    format!("{:x}", small.fold(Sha256::new(), Sha256::chain_update).finalize())
}

#[cfg(test)]
mod tests {
    /// The example of FIPS 180-2, appendix B.1.
    #[test]
    fn pieces_hash_as_the_whole_does() {
        let hash = super::sha256([&b"a"[..], b"", b"bc"]);
        assert_eq!(hash, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }
}
