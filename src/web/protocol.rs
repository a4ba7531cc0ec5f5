//! Messages between the page and its workers.
//!
//! A message is `[id, bytes, parcel]`. The bytes are a `Request`, an `Order` or an `Answer`; an
//! order that was carried out is answered with none. The parcel is a file, a dataset, a task or an
//! output, which the page passes on without opening it.

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    analysis::{
        experiment::Pick,
        mitigation::explorer::Exploration,
        setup::{Draft, Preview},
        study::Settings,
    },
    base::Problem,
    mitigate::thresholds::Rule,
    present::{
        blocks::{Block, Grid, Selection},
        chart::Chart,
        lessons::Lesson,
        views::View,
    },
    recipe::{Recipe, mitigation::Mitigation},
};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The parcel is the data file. It is read when a recipe says how.
    Open,
    Inspect(Recipe),
    /// The parcel is a recipe file.
    ReadRecipe,
    BundledRecipe(String),
    /// The parcel is a saved report.
    OpenReport,
    /// The reply's parcel is the dataset, if there are jobs.
    Start(Recipe),
    /// As `Start`, for the jobs that were left when their workers ended.
    Resume,
    /// As `Start`, on the audit that is open.
    Mitigate(Mitigation),
    /// As `Start`.
    StartExperiment(Recipe, Pick),
    /// The reply's parcel is the task.
    TakeJob,
    /// The parcel is this job's output.
    GiveOutput(u32),
    Finish,
    /// A threshold rule for the named attribute.
    Explore(String, Rule, Mitigation),
    /// The features that "similar" can be defined by.
    Features,
    /// The parcel is a report for the study, which takes this name if it has no title.
    Shelve(String),
    Show(View, Selection),
    ShowPairs(Mitigation),
    ShowExperiment(Selection),
    ShowStudy(Settings, String, Selection),
    /// With the stop that each dial is at.
    ShowLesson(Lesson, Vec<usize>),
    /// The reply's parcel is the file.
    Export(Export),
}

/// To a compute worker.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// The parcel is the dataset.
    Learn,
    /// The parcel is a task, and the reply's is its output.
    Compute,
}

#[derive(Serialize, Deserialize)]
pub enum Export {
    Report(Form),
    Experiment(Form),
    Study(Settings, Form),
    Rows,
    Mitigated {
        representatives: bool,
    },
    Pairs(Mitigation),
    Recipe(Recipe),
    /// On one line, with only what differs from the defaults.
    BriefRecipe(Recipe),
    Grid(Grid),
    Svg(Chart),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Form {
    Json,
    Html,
    Table(String),
}

impl Form {
    /// How its file's name ends.
    pub fn ending(&self) -> String {
        match self {
            Self::Json => ".json".into(),
            Self::Html => ".html".into(),
            Self::Table(name) => format!("-{name}.csv"),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Done,
    Setup(Box<Setup>),
    Recipe(Box<Recipe>),
    Status(Status),
    Job(Option<u32>),
    Shown(Box<Shown>),
    Blocks(Vec<Block>),
    Names(Vec<String>),
    Exploration(Box<Exploration>),
    Study(StudyShown),
}

pub type Answer = Result<Reply, Problem>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub preview: Preview,
    pub draft: Draft,
    pub balance: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub progress: f64,
    /// Rises whenever there is something new to show.
    pub results: u32,
    pub jobs_are_done: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub view: View,
    pub blocks: Vec<Block>,
    pub views: Vec<View>,
    pub title: Option<String>,
    pub settings_line: String,
    pub tables: Vec<String>,
    /// Each attribute's classes, with the Balance view.
    pub classes: Vec<(String, Vec<String>)>,
    pub is_complete: bool,
    /// False for a saved report.
    pub has_rows: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StudyShown {
    pub blocks: Result<Vec<Block>, Problem>,
    pub attributes: Vec<String>,
    /// The thesis's datasets that no report covers.
    pub absent: Vec<String>,
}

pub fn pack(value: &impl Serialize) -> JsValue {
    Uint8Array::from(&postcard::to_allocvec(value).unwrap_or_default()[..]).into()
}

pub fn unpack<T: DeserializeOwned>(bytes: &JsValue) -> Result<T, Problem> {
    let value =
        bytes.dyn_ref::<Uint8Array>().and_then(|bytes| postcard::from_bytes(&bytes.to_vec()).ok());
    value.ok_or_else(|| {
        Problem::new("The page and its worker did not understand each other. Reload the page.")
    })
}
