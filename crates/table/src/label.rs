//! Names and values as they are shown, and as they are matched.

use sha2::{Digest, Sha256};

use crate::base::{
    limits,
    text::{fold, shorten, tidy},
};

/// An over-long text is cut, and ends in a digest of the whole. So it stays distinct from others
/// that start alike, and has the same label in the next file.
pub fn shown(text: &str) -> String {
    const KEPT: usize = 80;
    let text = tidy(text);
    if text.chars().nth(limits::LABEL_CHARACTERS).is_none() {
        return text;
    }
    let digest = format!("{:x}", Sha256::digest(fold(&text)));
    format!("{} [{}]", shorten(&text, KEPT), &digest[..12])
}

/// The same for a text and for its label.
pub fn key(text: &str) -> String {
    fold(&shown(text))
}
