//! Recipes as files, and the recipes that come with the product.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::Recipe;
use crate::{
    base::{Problem, limits},
    table::Table,
};

pub const FORMAT: u32 = 1;

/// Reads a recipe or a report. The format is checked first, since a later one may differ anywhere.
pub fn open<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T, Problem> {
    #[derive(Deserialize)]
    struct Stamp {
        format: u64,
    }
    let damaged = |cause| {
        Problem::new(format!("The {what} is damaged, or is not an Evenhand {what}: {cause}."))
    };
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    match serde_json::from_str::<Stamp>(&text).map_err(damaged)?.format {
        1 => serde_json::from_str(&text).map_err(damaged),
        other => Err(Problem::new(format!(
            "The {what} is in format {other}, and this version of Evenhand reads format {FORMAT}. Open it with a later version."
        ))),
    }
}

impl Recipe {
    pub fn from_json(bytes: &[u8]) -> Result<Self, Problem> {
        limits::check_size("recipe", bytes.len() as u64, limits::RECIPE_BYTES)?;
        let recipe: Self = open(bytes, "recipe")?;
        recipe.check()?;
        Ok(recipe)
    }

    /// On one line, without the settings that are at their defaults, for a link.
    pub fn to_brief_json(&self) -> String {
        fn prune(value: &mut Value, default: &Value) {
            match value {
                Value::Array(items) => items.iter_mut().for_each(|item| prune(item, &Value::Null)),
                Value::Object(fields) => fields.retain(|name, field| {
                    let default = &default[name];
                    let is_default = field == default
                        || (default.is_null() && field.as_array().is_some_and(Vec::is_empty));
                    // These hold the user's own keys, or have no defaults for their parts.
                    if !["risk", "merge", "population", "columns", "weights"]
                        .contains(&name.as_str())
                    {
                        prune(field, default);
                    }
                    !is_default || name == "format"
                }),
                _ => {}
            }
        }
        let [mut brief, default] =
            [self, &Self::default()].map(|recipe| serde_json::to_value(recipe).unwrap_or_default());
        prune(&mut brief, &default);
        brief.to_string()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}

macro_rules! bundled {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../samples/recipes/", $name, ".json")))),+]
    };
}

const BUNDLED: &[(&str, &str)] = &bundled!(
    "compas",
    "statlog",
    "adult",
    "credit-default",
    "students",
    "titanic",
    "communities",
    "bank",
    "maths-students",
    "juvenile",
    "fico"
);

pub fn bundled(name: &str) -> Option<Recipe> {
    let (_, json) = BUNDLED.iter().find(|(known, _)| *known == name)?;
    Recipe::from_json(json.as_bytes()).ok()
}

/// The bundled recipe whose every column is in this table.
pub fn matching(table: &Table) -> Option<Recipe> {
    let fits = |recipe: &Recipe| recipe.columns().iter().all(|name| table.find(name).is_ok());
    BUNDLED.iter().filter_map(|(name, _)| bundled(name)).find(fits)
}
