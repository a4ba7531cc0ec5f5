//! A number or a word, written in JSON as itself.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Clone, Debug, PartialEq)]
pub enum Scalar {
    Number(f64),
    Text(String),
}

impl Scalar {
    pub fn typed(text: &str) -> Self {
        match text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Self::Number(number),
            _ => Self::Text(text.trim().to_owned()),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

// Messages to workers are not self-describing, so there the variant travels as a `Result` tag.
impl Serialize for Scalar {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self, out.is_human_readable()) {
            (Self::Number(number), true) if number.fract() == 0.0 && number.abs() < 1e15 => {
                (*number as i64).serialize(out)
            }
            (Self::Number(number), true) => number.serialize(out),
            (Self::Text(text), true) => text.serialize(out),
            (Self::Number(number), false) => Ok::<f64, &str>(*number).serialize(out),
            (Self::Text(text), false) => Err::<f64, &str>(text).serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if !input.is_human_readable() {
            return Ok(
                Result::<f64, String>::deserialize(input)?.map_or_else(Self::Text, Self::Number)
            );
        }
        match serde_json::Value::deserialize(input)? {
            serde_json::Value::String(text) => Ok(Self::Text(text)),
            other => {
                other.as_f64().map(Self::Number).ok_or(Error::custom("expected a number or text"))
            }
        }
    }
}
