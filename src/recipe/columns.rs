//! One column or several. A saved recipe writes none as `null`, and one as its name.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::collect::distinct;

/// What reports call the attribute that crosses these columns.
pub fn crossed_name(columns: &[String]) -> String {
    distinct(columns.iter().map(String::as_str)).join("*")
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Columns(pub Vec<String>);

impl std::ops::Deref for Columns {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl Columns {
    /// None if there are none.
    pub fn label(&self) -> Option<String> {
        (!self.is_empty()).then(|| self.join(" × "))
    }
}

impl Serialize for Columns {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() && self.len() < 2 {
            self.first().serialize(out)
        } else {
            self.0.serialize(out)
        }
    }
}

impl<'de> Deserialize<'de> for Columns {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a column's name, or a list of them")]
        enum Written {
            One(Option<String>),
            Several(Vec<String>),
        }
        if !input.is_human_readable() {
            return Vec::deserialize(input).map(Self);
        }
        Ok(Self(match Written::deserialize(input)? {
            Written::One(name) => name.into_iter().collect(),
            Written::Several(names) => names,
        }))
    }
}
