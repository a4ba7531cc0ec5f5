//! The words for yes and no.

use crate::base::vocabulary::{NO, YES};

pub fn truth(value: &str) -> Option<bool> {
    (YES.is(value) || NO.is(value)).then(|| YES.is(value))
}
