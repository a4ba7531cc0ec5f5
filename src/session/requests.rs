//! How a session answers each request.

use super::{Envelope, Session};
use crate::{
    base::{
        Problem,
        wire::{misunderstood, pack, unpack},
    },
    protocol::requests::{self, Request, RequestKind},
    recipe::{Recipe, preview::Values, saved::bundled},
};

macro_rules! answers {
    (|$session:ident, $envelope:ident| $($name:ident { $($field:ident),* } => $answer:expr;)+) => {
        pub fn dispatch(
            $session: &mut Session,
            request: &[u8],
            $envelope: &mut Envelope,
        ) -> Result<Vec<u8>, Problem> {
            let (&kind, fields) = request.split_first().ok_or_else(misunderstood)?;
            match RequestKind::from_repr(kind).ok_or_else(misunderstood)? {
                $(RequestKind::$name => {
                    let requests::$name { $($field),* } = unpack(fields)?;
                    let reply: <requests::$name as Request>::Reply = $answer;
                    pack(&reply)
                })+
            }
        }
    };
}

answers! { |session, envelope|
    Open {} => session.open(envelope);
    Attach {} => session.source.attach(envelope.received.take());
    ListKeys { read } => session.source.keys(&read)?;
    ListValues { read, column, search } =>
        Values::of(&*session.source.table(&Recipe { read, ..Recipe::default() })?.column(&column)?, &search);
    TryFormula { read, formula } => super::trial::of(session.source.table(&Recipe { read, ..Recipe::default() })?, &formula)?;
    Inspect { recipe } => session.inspect(&recipe)?;
    ReadSaved { expected } => super::read_saved(expected, envelope)?;
    BundledRecipe { name } => bundled(&name).ok_or_else(|| super::missing("such sample"))?;
    BriefRecipe { recipe } => recipe.to_brief_json()?;
    OpenReport {} => session.open_report(envelope)?;
    SetBeside { smallest_group, files } => session.set_beside(&envelope.report()?, smallest_group, &files)?;
    Start { recipe } => session.start(&recipe)?;
    Mitigate { settings } => session.mitigate(settings)?;
    StartExperiment { recipe, pick } => session.start_experiment(&recipe, &pick)?;
    Resume {} => session.resume(envelope)?;
    TakeJob {} => session.take_job(envelope)?;
    GiveOutput { id } => session.give_output(id, envelope)?;
    Rehearse {} => super::rehearsal::rehearse()?;
    Learn {} => session.learn(envelope)?;
    Compute {} => session.compute(envelope)?;
    Show { view, selection, finishing } => session.show(view, &selection, &finishing)?;
    Explore { attribute, rule, settings } => session.explorer(attribute, settings.break_even)?.explore(rule, &settings)?;
    ListFeatures {} => session.list_features()?;
    ShowPairs { settings } => session.show_pairs(&settings)?;
    ReviewList { changes, search, selection } => session.review_list(&changes, &search, &selection)?;
    ShowExperiment { selection } => session.show_experiment(&selection)?;
    ShowLesson { lesson, places } => session.show_lesson(lesson, &places)?;
    Shelve { name } => session.shelf.add(&envelope.report()?, &name)?;
    ShowStudy { settings, view, selection } => session.show_study(settings, view, &selection);
    Save { export } => session.save(export, envelope)?;
}
