//! Everything that a session can be asked, each with the type of its reply.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Envelope, Session,
    keys::Keys,
    replies::{Export, Setup, Shown, Status, StudyShown},
};
use crate::{
    analysis::{experiment::Pick, mitigation::explorer::Exploration, study::Settings},
    base::{
        Problem,
        wire::{misunderstood, pack, unpack},
    },
    mitigate::thresholds::Rule,
    present::{
        beside,
        blocks::{Block, Selection},
        lessons::Lesson,
        views::{View, study::StudyView},
    },
    recipe::{
        Recipe,
        mitigation::Mitigation,
        presentation::Finishing,
        preview::Values,
        saved::{Saved, bundled},
    },
    table::ReadOptions,
    work::JobId,
};

pub trait Request: Serialize {
    type Reply: DeserializeOwned;
    /// The number that leads its bytes.
    const KIND: u8;
}

macro_rules! requests {
    (|$session:ident, $envelope:ident| $(
        $(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),* } -> $reply:ty = $answer:expr;
    )+) => {
        #[derive(strum::FromRepr)]
        #[repr(u8)]
        enum RequestKind { $($name),+ }

        $(
            $(#[$doc])*
            #[derive(Serialize, Deserialize)]
            pub struct $name { $(pub $field: $kind),* }

            impl Request for $name {
                type Reply = $reply;
                const KIND: u8 = RequestKind::$name as u8;
            }
        )+

        pub(super) fn dispatch(
            $session: &mut Session,
            request: &[u8],
            $envelope: &mut Envelope,
        ) -> Result<Vec<u8>, Problem> {
            let (&kind, fields) = request.split_first().ok_or_else(misunderstood)?;
            match RequestKind::from_repr(kind).ok_or_else(misunderstood)? {
                $(RequestKind::$name => {
                    let $name { $($field),* } = unpack(fields)?;
                    let reply: $reply = $answer;
                    pack(&reply)
                })+
            }
        }
    };
}

requests! { |session, envelope|
    /// With the data file, which is read when a recipe says how.
    Open {} -> () = session.open(envelope);
    /// With a second file, for a recipe that joins one.
    Attach {} -> () = session.source.attach(envelope.received.take());
    ListKeys { read: ReadOptions } -> Keys = session.source.keys(&read)?;
    ListValues { read: ReadOptions, column: String, search: String } -> Values =
        Values::of(&*session.source.table(&Recipe { read, ..Recipe::default() })?.column(&column)?, &search);
    Inspect { recipe: Recipe } -> Setup = session.inspect(&recipe)?;
    /// With a file of JSON.
    ReadSaved { expected: Saved } -> (Saved, Recipe) = super::read_saved(expected, envelope)?;
    BundledRecipe { name: String } -> Recipe = bundled(&name).ok_or_else(|| super::missing("such sample"))?;
    /// On one line, with only what differs from the defaults.
    BriefRecipe { recipe: Recipe } -> String = recipe.to_brief_json()?;
    /// With a saved report.
    OpenReport {} -> () = session.open_report(envelope)?;

    /// With another saved report, which is set before this one.
    SetBeside {} -> Vec<Block> = beside::blocks([&envelope.report()?, &*session.report()?])?;
    Start { recipe: Recipe } -> () = session.start(&recipe)?;
    /// On the open audit, which keeps its trained models.
    Mitigate { settings: Mitigation } -> () = session.mitigate(settings)?;
    StartExperiment { recipe: Recipe, pick: Pick } -> () = session.start_experiment(&recipe, &pick)?;

    /// Takes back the jobs that are out, and encloses the dataset for new workers.
    Resume {} -> Status = session.resume(envelope)?;
    /// Encloses the job.
    TakeJob {} -> Option<JobId> = session.take_job(envelope)?;
    /// With the job's output.
    GiveOutput { id: JobId } -> Status = session.give_output(id, envelope)?;
    /// For a worker that is then thrown away.
    Rehearse {} -> () = super::rehearsal::rehearse()?;
    /// With another session's dataset.
    Learn {} -> () = session.learn(envelope)?;
    /// With one of that session's jobs. Encloses its output.
    Compute {} -> () = session.compute(envelope)?;

    Show { view: View, selection: Selection, finishing: Finishing } -> Shown =
        session.show(view, &selection, &finishing)?;
    Explore { attribute: String, rule: Option<Rule>, settings: Mitigation } -> Exploration =
        session.explorer(attribute)?.explore(rule, &settings)?;
    /// The features that "similar" can be defined by.
    ListFeatures {} -> Vec<String> = session.list_features()?;
    ShowPairs { settings: Mitigation } -> Vec<Block> = session.show_pairs(&settings)?;
    ShowExperiment { selection: Selection } -> Vec<Block> = session.show_experiment(&selection)?;
    /// With the stop that each dial is at.
    ShowLesson { lesson: Lesson, places: Vec<usize> } -> Vec<Block> =
        session.show_lesson(lesson, &places)?;

    /// With a report for the study, which takes this name if it has no title.
    Shelve { name: String } -> () = session.shelf.add(&envelope.report()?, &name)?;
    ShowStudy { settings: Settings, view: StudyView, selection: Selection } -> StudyShown =
        session.show_study(settings, view, &selection);

    /// Encloses the file.
    Save { export: Export } -> () = session.save(export, envelope)?;
}
