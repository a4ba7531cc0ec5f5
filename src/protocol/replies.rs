//! What a session sends back, and what it can save.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::{
    base::Problem,
    exchange::study::Settings,
    present::{
        blocks::{Block, Grid},
        chart::Chart,
        form::Form,
        tabs::View,
    },
    recipe::{Recipe, mitigation::Mitigation, presentation::Finishing, preview::Preview},
};

#[derive(Serialize, Deserialize)]
pub enum Export {
    /// With what was chosen since the run, or else as it was made.
    Report(Form, Option<Finishing>),
    Experiment(Form),
    Study(Settings, Form),
    Rows,
    /// The people furthest under what the controls predict.
    Review,
    MatchedPairs,
    /// At this budget.
    Remedy(Option<f64>),
    /// Each with the changes to the list.
    List(Vec<u32>),
    Ages(Vec<u32>),
    Mitigated {
        representatives: bool,
    },
    Pairs(Mitigation),
    Recipe(Box<Recipe>),
    Grid(Grid),
    Svg(Chart),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub preview: Preview,
    pub draft: Draft,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub progress: f64,
    /// Rises whenever there is something new to show.
    pub results: u32,
    /// About the most memory that each worker of the pool will need.
    pub worker_bytes: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub view: View,
    pub blocks: Vec<Block>,
    /// By their findings' keys. They travel apart, so that a new one redraws no card.
    pub comments: BTreeMap<String, String>,
    pub views: Vec<View>,
    pub title: Option<String>,
    pub settings_line: String,
    pub tables: Vec<String>,
    /// The keys and labels of all but the headline model.
    pub other_models: Vec<(String, String)>,
    /// Each attribute's classes, with the Balance view.
    pub classes: Vec<(String, Vec<String>)>,
    /// Of closing the adjusted gaps in pay.
    pub remedy_cost: Option<f64>,
    /// For a copy without small groups, what it hides and rounds.
    pub hidden: Option<Vec<String>>,
    pub is_complete: bool,
    /// False for a saved report.
    pub has_rows: bool,
}

impl Shown {
    /// The explorer, the experiment and the similar pairs read every row, so no published copy has them.
    pub fn offers_tools(&self) -> bool {
        self.has_rows && self.hidden.is_none()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StudyShown {
    pub blocks: Result<Vec<Block>, Problem>,
    pub attributes: Vec<String>,
    /// The thesis's datasets that no report covers.
    pub absent: Vec<String>,
}
