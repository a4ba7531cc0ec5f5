//! What is chosen when a report is saved. None of it changes a figure, so it needs no new run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Recipe;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Presentation {
    pub client: Option<String>,
    pub auditor: Option<String>,
    pub date: Option<String>,
    /// The time that the data cover.
    pub period: Option<String>,
    /// Where the data come from.
    pub source: Option<String>,
    pub notes: Option<String>,
    /// The data file's name, which is filled in when a document is saved.
    pub file_name: Option<String>,
    /// When the audited tool was first used, for Local Law 144.
    pub distribution_date: Option<String>,
    /// With a reason, that law's summary gives no ratio for categories under 2%.
    pub exclusion_reason: Option<String>,
    /// For the remedy. Without one, it closes every gap.
    pub budget: Option<f64>,
    /// Plain names for columns.
    pub names: BTreeMap<String, String>,
    /// By a finding's claim and data, or else by its attribute, criterion and any stratum.
    pub comments: BTreeMap<String, String>,
    /// The views to leave out, by their names in lower case.
    pub omit: Vec<String>,
    /// Models to show beside the headline one, such as `rf-smote`.
    pub models: Vec<String>,
    /// Also print what the page keeps one click down.
    pub every_table: bool,
}

/// One thing that the user may enter: its label, and its place.
pub type Entry = (&'static str, fn(&mut Presentation) -> &mut Option<String>);

impl Presentation {
    pub const COVER: [Entry; 6] = [
        ("Client", |it| &mut it.client),
        ("Auditor", |it| &mut it.auditor),
        ("Date of the audit", |it| &mut it.date),
        ("Period of the data", |it| &mut it.period),
        ("Source of the data", |it| &mut it.source),
        ("Notes", |it| &mut it.notes),
    ];
    pub const DISTRIBUTION_DATE: Entry =
        ("Distribution date of the tool", |it| &mut it.distribution_date);

    pub fn value_of(&self, (_, slot): Entry) -> Option<String> {
        slot(&mut self.clone()).take().filter(|text| !text.trim().is_empty())
    }
}

/// The parts of a recipe that may change after its run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finishing {
    pub title: Option<String>,
    pub report: Presentation,
    pub smallest_group: Option<u32>,
}

impl Recipe {
    pub fn finishing(&self) -> Finishing {
        Finishing {
            title: self.title.clone(),
            report: self.report.clone(),
            smallest_group: self.smallest_group,
        }
    }

    pub fn finished_as(self, Finishing { title, report, smallest_group }: Finishing) -> Self {
        Self { title, report, smallest_group, ..self }
    }
}
