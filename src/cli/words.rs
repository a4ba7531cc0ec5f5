//! The values of flags.

use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::base::text::fold;

/// Flags take the same words as recipes.
pub fn word<T: DeserializeOwned>(text: &str) -> Result<T, value::Error> {
    T::deserialize(fold(text).into_deserializer())
}
