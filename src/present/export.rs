//! A report, a study or an experiment in each of the forms that it can be saved in.

use evenhand_extras::Sheets;
use serde_json::Value;
use strum::VariantArray;

use super::{csv, document::Document, html, study::tables::StudyTable, views};
use crate::{
    analysis::{experiment::report::ExperimentReport, study::Study},
    base::{
        Problem,
        wire::{json_line, json_value},
    },
    report::Report,
};

pub use super::form::{Filing, Form};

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

    fn filing(&self, _: Filing) -> Result<Document, Problem> {
        Err(Problem::new("Only an audit has a statutory report."))
    }

    fn export(&self, form: &Form) -> Result<Vec<u8>, Problem> {
        let text = match form {
            Form::Workbook => {
                return evenhand_extras::workbook(self.json()?, sheets(self.table_names()));
            }
            Form::Json => self.json()?,
            Form::Html => html::render(&self.document()?),
            Form::Filing(filing) => html::render(&self.filing(*filing)?),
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

/// The raw claims of single strata would double a workbook's size, and the sheets of strata hold them.
fn sheets(tables: Vec<&str>) -> Sheets {
    let marks = vec![("stratum".into(), None), ("allowing_for".into(), Some("nothing".into()))];
    Sheets {
        tables: tables.into_iter().map(String::from).collect(),
        repeated: ("claims".into(), marks),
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

    fn filing(&self, filing: Filing) -> Result<Document, Problem> {
        match filing {
            Filing::LocalLaw144 => views::public_summary::document(self),
            Filing::DataRecord => views::record::document(self),
            Filing::British => views::filings::british(self),
            Filing::European => views::filings::european(self),
        }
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
