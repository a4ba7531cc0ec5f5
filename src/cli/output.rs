//! The flags that choose a report's form.

use clap::{Args, ValueEnum};

use crate::{
    base::Problem,
    present::{
        export::{Form, require_table},
        form::Filing,
    },
};

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Html,
    Xlsx,
    /// The public summary for New York City's Local Law 144, as HTML
    Ll144,
    /// The UK's gender pay gap report, as HTML
    Uk,
    /// The EU's pay transparency report, as HTML
    Eu,
    /// A dataset's record, as HTML
    Record,
}

#[derive(Args)]
pub struct Output {
    /// The report's form, on standard output
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// Print one of the report's tables as CSV instead, such as gaps
    #[arg(long, value_name = "NAME")]
    pub table: Option<String>,
    /// As text, print every table and not only the summary
    #[arg(long)]
    pub all: bool,
}

impl Output {
    /// Refuses a table that does not exist, before any work is done.
    pub fn check(&self, tables: &[&str]) -> Result<(), Problem> {
        self.table.as_ref().map_or(Ok(()), |name| require_table(name, tables))
    }

    pub fn form(&self) -> Form {
        match (&self.table, self.format) {
            (Some(name), _) => Form::Table(name.clone()),
            (None, Format::Text) if self.all => Form::FullText,
            (None, Format::Text) => Form::Text,
            (None, Format::Xlsx) => Form::Workbook,
            (None, Format::Ll144) => Form::Filing(Filing::LocalLaw144),
            (None, Format::Uk) => Form::Filing(Filing::British),
            (None, Format::Eu) => Form::Filing(Filing::European),
            (None, Format::Record) => Form::Filing(Filing::DataRecord),
            (None, Format::Json) => Form::Json,
            (None, Format::Html) => Form::Html,
        }
    }
}
