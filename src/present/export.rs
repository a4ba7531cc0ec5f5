//! A report, a study or an experiment in each of the forms that it can be saved in.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;

use super::{csv, document::Document, html, study::tables::StudyTable, views, workbook};
use crate::{
    analysis::{experiment::report::ExperimentReport, study::Study},
    base::{
        Problem,
        wire::{json_line, json_value, misunderstood},
    },
    report::Report,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Json,
    Html,
    /// About a screen of text.
    Text,
    FullText,
    Workbook,
    /// For Local Law 144.
    PublicSummary,
    /// One flat table, as CSV.
    Table(String),
}

impl Form {
    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Json | Self::Html | Self::Workbook)
    }

    /// True for the forms that have a cover.
    pub fn is_document(&self) -> bool {
        matches!(self, Self::Html | Self::FullText | Self::PublicSummary)
    }

    /// For a report, a study or an experiment.
    pub fn file_name(&self, what: &str) -> String {
        match self {
            Self::Json => format!("evenhand-{what}.json"),
            Self::Html => format!("evenhand-{what}.html"),
            Self::Text | Self::FullText => format!("evenhand-{what}.txt"),
            Self::Workbook => format!("evenhand-{what}.xlsx"),
            Self::PublicSummary => "evenhand-public-summary.html".into(),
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

    fn brief(&self) -> Result<Document, Problem> {
        self.document()
    }

    fn unabridged(&self) -> Result<Document, Problem> {
        self.document()
    }

    fn public_summary(&self) -> Result<Document, Problem> {
        Err(Problem::new("Only an audit has a public summary."))
    }

    /// Each table that has rows.
    fn tables(&self) -> Result<Vec<(&'static str, Value)>, Problem> {
        let mut all: Value = serde_json::from_str(&self.json()?).map_err(|_| misunderstood())?;
        Ok(self.table_names().into_iter().map(|name| (name, all[name].take())).collect())
    }

    fn export(&self, form: &Form) -> Result<Vec<u8>, Problem> {
        let text = match form {
            Form::Workbook => return workbook::write(&self.tables()?),
            Form::Json => self.json()?,
            Form::Html => html::render(&self.document()?),
            Form::PublicSummary => html::render(&self.public_summary()?),
            Form::Text => super::text::render(&self.brief()?),
            Form::FullText => super::text::render(&self.unabridged()?),
            Form::Table(name) => csv::table(&self.with_table(name)?[name]).ok_or_else(|| {
                Problem::new(format!(
                    "There is no table “{name}” with rows here. There are {}.",
                    self.table_names().join(", ")
                ))
            })?,
        };
        Ok(text.into_bytes())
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
        views::whole::document(self)
    }

    fn brief(&self) -> Result<Document, Problem> {
        Ok(views::whole::brief(self))
    }

    fn unabridged(&self) -> Result<Document, Problem> {
        let mut report = self.clone();
        report.recipe.report.every_table = true;
        report.document()
    }

    fn public_summary(&self) -> Result<Document, Problem> {
        views::public_summary::document(self)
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
