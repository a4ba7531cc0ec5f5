//! Everything that a session can be asked, each with the type of its reply.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    keys::Keys,
    replies::{Export, Setup, Shown, Status, StudyShown},
};
use crate::{
    exchange::{JobId, experiment::Pick, exploration::Exploration, list::People, study::Settings},
    mitigate::policy::Rule,
    present::{
        blocks::{Block, Selection},
        lessons::Lesson,
        tabs::{StudyView, View},
    },
    recipe::{
        Recipe, format::Saved, mitigation::Mitigation, presentation::Finishing, preview::Values,
    },
    table::{Formula, ReadOptions},
};

pub trait Request: Serialize {
    type Reply: DeserializeOwned;
    /// The number that leads its bytes.
    const KIND: u8;
}

macro_rules! requests {
    ($(
        $(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),* } -> $reply:ty;
    )+) => {
        #[derive(strum::FromRepr)]
        #[repr(u8)]
        pub enum RequestKind { $($name),+ }

        $(
            $(#[$doc])*
            #[derive(Serialize, Deserialize)]
            pub struct $name { $(pub $field: $kind),* }

            impl Request for $name {
                type Reply = $reply;
                const KIND: u8 = RequestKind::$name as u8;
            }
        )+
    };
}

requests! {
    /// With the data file, which is read when a recipe says how.
    Open {} -> ();
    /// With a second file, for a recipe that joins one.
    Attach {} -> ();
    ListKeys { read: ReadOptions } -> Keys;
    ListValues { read: ReadOptions, column: String, search: String } -> Values;
    /// The first rows of a column that is not made yet, and notes on all of them.
    TryFormula { read: ReadOptions, formula: Formula } -> Vec<Block>;
    Inspect { recipe: Recipe } -> Setup;
    /// With a file of JSON.
    ReadSaved { expected: Saved } -> (Saved, Recipe);
    BundledRecipe { name: String } -> Recipe;
    /// On one line, with only what differs from the defaults.
    BriefRecipe { recipe: Recipe } -> String;
    /// With a saved report.
    OpenReport {} -> ();

    /// With another saved report, which is set before this one.
    SetBeside { smallest_group: Option<u32>, files: [String; 2] } -> Vec<Block>;
    Start { recipe: Recipe } -> ();
    /// On the open audit, which keeps its trained models.
    Mitigate { settings: Mitigation } -> ();
    StartExperiment { recipe: Recipe, pick: Pick } -> ();

    /// Takes back the jobs that are out, and encloses the dataset for new workers.
    Resume {} -> Status;
    /// Encloses the job.
    TakeJob {} -> Option<JobId>;
    /// With the job's output.
    GiveOutput { id: JobId } -> Status;
    /// For a worker that is then thrown away.
    Rehearse {} -> ();
    /// With another session's dataset.
    Learn {} -> ();
    /// With one of that session's jobs. Encloses its output.
    Compute {} -> ();

    Show { view: View, selection: Selection, finishing: Finishing } -> Shown;
    Explore { attribute: String, rule: Option<Rule>, settings: Mitigation } -> Exploration;
    /// The features that "similar" can be defined by.
    ListFeatures {} -> Vec<String>;
    ShowPairs { settings: Mitigation } -> Vec<Block>;
    /// The list once these places have changed sides, and its figures.
    ReviewList { changes: Vec<u32>, search: String, selection: Selection } -> (People, Vec<Block>);
    ShowExperiment { selection: Selection } -> Vec<Block>;
    /// With the stop that each dial is at.
    ShowLesson { lesson: Lesson, places: Vec<usize> } -> Vec<Block>;

    /// With a report for the study, which takes this name if it has no title.
    Shelve { name: String } -> ();
    ShowStudy { settings: Settings, view: StudyView, selection: Selection } -> StudyShown;

    /// Encloses the file.
    Save { export: Export } -> ();
}
