//! Recipes as files, and the recipes that come with the product.

use std::fmt;

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::Recipe;
pub use super::format::{FORMAT, Saved};
use crate::{
    base::{
        Problem, limits,
        wire::{indented_json, json_value},
    },
    table::Table,
};

impl Saved {
    fn damaged(self, cause: impl fmt::Display) -> Problem {
        let what = self.name();
        Problem::new(format!("The {what} is damaged, or is not an Evenhand {what}: {cause}."))
    }

    /// What a file is, by its fields in any order. Where they leave it open, it is taken for `self`.
    pub fn identify(self, bytes: &[u8]) -> Result<Self, Problem> {
        use serde::de::IgnoredAny;
        #[derive(Deserialize)]
        struct Stamp {
            format: Option<Value>,
            recipe: Option<IgnoredAny>,
            protected: Option<IgnoredAny>,
            intersections: Option<IgnoredAny>,
            trials: Option<IgnoredAny>,
            absent: Option<IgnoredAny>,
            runs: Option<IgnoredAny>,
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let is = |what: &str| {
            Err(Problem::new(format!("The file is {what}, not a recipe or an audit's report.")))
        };
        if !text.trim_start().starts_with('{') && serde_json::from_str::<IgnoredAny>(&text).is_ok()
        {
            return is("JSON of some other program");
        }
        let stamp: Stamp = serde_json::from_str(&text).map_err(|cause| self.damaged(cause))?;
        let has_settings = stamp.protected.or(stamp.intersections).is_some();
        // The format comes first, since a later one may differ anywhere.
        match stamp.format.as_ref().and_then(Value::as_u64) {
            None if has_settings => Err(Self::Recipe.damaged("it needs \"format\": 1")),
            None => is("JSON with no format number of Evenhand's"),
            Some(1) if stamp.trials.is_some() => is("the result of an imbalance experiment"),
            Some(1) if stamp.absent.is_some() => is("the result of a study"),
            Some(1) if stamp.runs.is_some() && !has_settings => is("a list of splits"),
            Some(1) if stamp.recipe.is_some() => Ok(Self::Report),
            Some(1) if has_settings => Ok(Self::Recipe),
            Some(1) => Ok(self),
            Some(other) => Err(Problem::new(format!(
                "The {} is in format {other}, and this version of Evenhand reads format {FORMAT}. Open it with a later version.",
                self.name()
            ))),
        }
    }
}

pub fn open<T: DeserializeOwned>(bytes: &[u8], wanted: Saved) -> Result<T, Problem> {
    let found = wanted.identify(bytes)?;
    if found != wanted {
        let (found, wanted) = (found.name(), wanted.name());
        return Err(Problem::new(format!("The file is an Evenhand {found}, not a {wanted}.")));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    serde_json::from_str(&text).map_err(|cause| wanted.damaged(cause))
}

impl Recipe {
    pub fn from_json(bytes: &[u8]) -> Result<Self, Problem> {
        limits::check_size("recipe", bytes.len() as u64, limits::RECIPE_BYTES)?;
        let recipe: Self = open(bytes, Saved::Recipe)?;
        recipe.check()?;
        Ok(recipe)
    }

    /// On one line, without the settings that are at their defaults, for a link.
    pub fn to_brief_json(&self) -> Result<String, Problem> {
        fn prune(value: &mut Value, default: &Value) {
            match value {
                Value::Array(items) => items.iter_mut().for_each(|item| prune(item, &Value::Null)),
                Value::Object(fields) => fields.retain(|name, field| {
                    let default = &default[name];
                    let is_default = field == default
                        || (default.is_null() && field.as_array().is_some_and(Vec::is_empty))
                        || (name == "inclusive" && *field == false);
                    // These hold the user's own keys, or have no defaults for their parts.
                    if ![
                        "risk",
                        "merge",
                        "population",
                        "columns",
                        "weights",
                        "names",
                        "comments",
                        "tick_boxes",
                        "thresholds",
                        "categories",
                    ]
                    .contains(&name.as_str())
                    {
                        prune(field, default);
                    }
                    !is_default || name == "format"
                }),
                _ => {}
            }
        }
        let mut brief = json_value(self)?;
        prune(&mut brief, &json_value(&Self::default())?);
        Ok(brief.to_string())
    }

    pub fn to_json(&self) -> Result<String, Problem> {
        Ok(indented_json(self)? + "\n")
    }
}

macro_rules! bundled {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../samples/recipes/", $name, ".json")))),+]
    };
}

const BUNDLED: &[(&str, &str)] = &bundled!(
    "hiring",
    "pay",
    "layoffs",
    "loans",
    "readmissions",
    "training-set",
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
