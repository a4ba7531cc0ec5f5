//! A report, a study or an experiment in each of the forms that it can be saved in.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;

use super::{
    csv, html,
    study::tables::StudyTable,
    views::{self, Document},
};
use crate::{
    analysis::{experiment::report::ExperimentReport, study::Study},
    base::{
        Problem,
        wire::{json_line, json_value},
    },
    report::Report,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Json,
    Html,
    Text,
    /// One flat table, as CSV.
    Table(String),
}

impl Form {
    pub fn is_whole(&self) -> bool {
        !matches!(self, Self::Table(_))
    }

    /// For a report, a study or an experiment.
    pub fn file_name(&self, what: &str) -> String {
        match self {
            Self::Json => format!("evenhand-{what}.json"),
            Self::Html => format!("evenhand-{what}.html"),
            Self::Text => format!("evenhand-{what}.txt"),
            Self::Table(name) => format!("evenhand-{what}-{name}.csv"),
        }
    }
}

pub trait Exportable {
    fn table_names(&self) -> Vec<&'static str>;
    fn json(&self) -> Result<String, Problem>;
    /// JSON that has at least this table.
    fn with_table(&self, name: &str) -> Result<Value, Problem>;
    fn document(&self) -> Result<Document, Problem>;

    fn export(&self, form: &Form) -> Result<String, Problem> {
        match form {
            Form::Json => self.json(),
            Form::Html => Ok(html::render(&self.document()?)),
            Form::Text => Ok(super::text::render(&self.document()?)),
            Form::Table(name) => {
                require_table(name, &self.table_names())?;
                csv::table(&self.with_table(name)?[name])
                    .ok_or_else(|| Problem::new(format!("The table “{name}” has no rows here.")))
            }
        }
    }
}

pub fn require_table(name: &str, names: &[&str]) -> Result<(), Problem> {
    if names.contains(&name) {
        return Ok(());
    }
    Err(Problem::new(format!("There is no table “{name}”. There are {}.", names.join(", "))))
}

impl Exportable for Report {
    fn table_names(&self) -> Vec<&'static str> {
        self.table_names()
    }

    fn json(&self) -> Result<String, Problem> {
        self.to_json()
    }

    fn with_table(&self, _: &str) -> Result<Value, Problem> {
        json_value(self)
    }

    fn document(&self) -> Result<Document, Problem> {
        Document::of(self)
    }
}

impl Exportable for ExperimentReport {
    fn table_names(&self) -> Vec<&'static str> {
        Self::TABLES.to_vec()
    }

    fn json(&self) -> Result<String, Problem> {
        json_line(self)
    }

    fn with_table(&self, _: &str) -> Result<Value, Problem> {
        json_value(self)
    }

    fn document(&self) -> Result<Document, Problem> {
        views::experiment::document(self)
    }
}

impl Exportable for Study<'_> {
    fn table_names(&self) -> Vec<&'static str> {
        StudyTable::VARIANTS.iter().map(Into::into).collect()
    }

    fn json(&self) -> Result<String, Problem> {
        json_line(&self.report(StudyTable::VARIANTS)?)
    }

    /// Resampling takes seconds, so a CSV asks for its own table alone.
    fn with_table(&self, name: &str) -> Result<Value, Problem> {
        self.report(name.parse().ok().as_slice())
    }

    fn document(&self) -> Result<Document, Problem> {
        views::study::document(self)
    }
}
