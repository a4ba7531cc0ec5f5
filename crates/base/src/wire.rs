//! Values as bytes for a worker, and as JSON for a file. A failure is a problem, never empty output.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::problem::Problem;

pub fn pack(value: &impl Serialize) -> Result<Vec<u8>, Problem> {
    postcard::to_allocvec(value)
        .map_err(|cause| Problem::new(format!("A message could not be written: {cause}.")))
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    postcard::from_bytes(bytes).map_err(|_| misunderstood())
}

pub fn misunderstood() -> Problem {
    Problem::new("The page and its worker did not understand each other. Reload the page.")
}

fn unwritable(cause: serde_json::Error) -> Problem {
    Problem::new(format!("The JSON could not be written: {cause}."))
}

/// One line, with its line break.
pub fn json_line(value: &impl Serialize) -> Result<String, Problem> {
    Ok(serde_json::to_string(value).map_err(unwritable)? + "\n")
}

pub fn indented_json(value: &impl Serialize) -> Result<String, Problem> {
    Ok(format!("{:#}", json_value(value)?))
}

/// By way of text, so that each type has one JSON writer compiled into the download.
pub fn json_value(value: &impl Serialize) -> Result<Value, Problem> {
    json_line(value)?.parse().map_err(unwritable)
}

/// A field of a flat table, as one cell.
pub fn cell_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell_text).collect::<Vec<_>>().join("; "),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| format!("{name}={}", cell_text(value)))
            .collect::<Vec<_>>()
            .join("; "),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde::{Serialize, Serializer, ser::Error};

    struct Unwritable;

    impl Serialize for Unwritable {
        fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(Error::custom("no"))
        }
    }

    #[test]
    fn a_failed_serialisation_is_a_problem() {
        assert!(super::pack(&Unwritable).is_err());
        assert!(super::json_line(&Unwritable).is_err());
        assert!(super::indented_json(&Unwritable).is_err());
        assert!(super::json_value(&Unwritable).is_err());
    }
}
