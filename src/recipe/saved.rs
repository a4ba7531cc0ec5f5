//! Recipes as files, and the recipes that come with the product.

use serde::{Deserialize, de::DeserializeOwned};

use super::Recipe;
use crate::table::{Problem, Table, limits};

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
