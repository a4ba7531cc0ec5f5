//! The forms in which results can be saved.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Json,
    Html,
    /// About a screen of text.
    Text,
    FullText,
    Workbook,
    Filing(Filing),
    /// One flat table, as CSV.
    Table(String),
}

impl Form {
    pub fn is_whole(&self) -> bool {
        matches!(self, Self::Json | Self::Html | Self::Workbook)
    }

    /// True for the forms that have a cover.
    pub fn is_document(&self) -> bool {
        matches!(self, Self::Html | Self::FullText | Self::Filing(_))
    }

    /// For a report, a study or an experiment.
    pub fn file_name(&self, what: &str) -> String {
        match self {
            Self::Json => format!("evenhand-{what}.json"),
            Self::Html => format!("evenhand-{what}.html"),
            Self::Text | Self::FullText => format!("evenhand-{what}.txt"),
            Self::Workbook => format!("evenhand-{what}.xlsx"),
            Self::Filing(Filing::LocalLaw144) => "evenhand-public-summary.html".into(),
            Self::Filing(Filing::DataRecord) => "evenhand-data-record.html".into(),
            Self::Filing(Filing::British) => "evenhand-uk-pay-gap.html".into(),
            Self::Filing(Filing::European) => "evenhand-eu-pay-gap.html".into(),
            Self::Table(name) => format!("evenhand-{what}-{name}.csv"),
        }
    }
}

/// A document that a law asks for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Filing {
    LocalLaw144,
    British,
    European,
    DataRecord,
}
