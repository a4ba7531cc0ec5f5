//! The set-up screen: the file as it was read, then plain questions.

mod absent;
mod advanced;
mod amounts;
mod attributes;
mod comparing;
mod filters;
mod labels;
mod people;
mod reading;
mod score;
mod shapes;
mod training;
mod wording;

use leptos::prelude::*;
use strum::VariantArray;

use crate::{
    base::{
        Topic,
        text::{grouped, quoted},
    },
    present::blocks::{Block, Selection},
    recipe::{Attribute, Question, Recipe},
    table::ReadOptions,
    web::{
        state::App,
        transport::host::{Scroll, host},
        widgets::{
            blocks::{blocks, folded, list, unfolding},
            fields::{about, button, check, group, keyed, note, nothing, row},
            notices::{duration, problem},
        },
    },
};

pub fn setup(app: App) -> AnyView {
    let questions = move |is_read| if is_read { questions(app) } else { nothing() };
    view! {
        {keyed(move || app.source.unreadable().filter(|_| app.alerts.current().is_none()), move |fault| fault.map_or_else(nothing, |fault| problem(app, fault, true)))}
        <h2 id="screen" class="unseen" tabindex="-1">"Set up"</h2>
        {absent::table(app)}
        {section("Your file", vec![reading::preview(app), folded("How it was read", move || reading::choices(app)), shapes::shapes(app)])}
        {keyed(move || app.source.setup(|_| true), questions)}
    }
    .into_any()
}

fn section(title: &'static str, contents: Vec<AnyView>) -> AnyView {
    view! { <section class="panel"><h2 class="minor">{title}</h2>{contents}</section> }.into_any()
}

fn questions(app: App) -> AnyView {
    // The warnings stand beside the ticks, and their charts under the other questions.
    let is_warning = |block: &Block| matches!(block, Block::Text(_) | Block::Warning(_));
    let part = move |warnings: bool| {
        Memo::new(move |_| {
            app.source
                .setup(|setup| setup.balance.clone())
                .into_iter()
                .filter(|block| is_warning(block) == warnings)
                .collect::<Vec<_>>()
        })
    };
    let (warnings, balance) = (part(true), part(false));
    let kind = move |&question: &Question| {
        let is_chosen = Signal::derive(move || app.form.question() == question);
        check(
            format!("{} {}", question.asks(), question.label()),
            Some("question"),
            is_chosen,
            Box::new(move |_| app.form.ask(question)),
        )
    };
    let kinds = Question::VARIANTS.iter().map(kind).collect();
    let details = move |question| {
        match question {
        Question::Balance => people::rows(app, true),
        Question::Decisions => given(app),
        Question::Amounts => amounts::amounts(app),
        Question::Models => view! { {labels::predicted(app)} {training::settings(app)} {about(Topic::Comparing, comparing::alternatives(app))} {people::details(app, false)} }.into_any(),
    }
    };
    let early_warning = move |is_shown| match is_shown {
        true => section(
            "Early warning: how balanced the groups are",
            vec![blocks(app, balance.into(), RwSignal::new(Selection::new()))],
        ),
        false => nothing(),
    };
    view! {
        {suggestions(app)}
        {section("Which columns are protected?", vec![about(Topic::Protected, attributes::choose(app, blocks(app, warnings.into(), RwSignal::new(Selection::new()))))])}
        {section("What do you want to know?", vec![group("Kind of audit", kinds), keyed(move || app.form.question(), details)])}
        {section("Ready?", vec![folded("Filter rows", move || about(Topic::Filters, filters::filters(app))), folded("Advanced", move || advanced::settings(app)), readiness(app)])}
        {keyed(move || balance.with(|blocks| !blocks.is_empty()), early_warning)}
    }
    .into_any()
}

/// The further questions are one click down, until one of them is answered.
fn given(app: App) -> AnyView {
    let further = |title, is_answered: fn(&Recipe) -> bool, contents: fn(App) -> AnyView| {
        unfolding(title, move || app.form.answers().with(is_answered), move || contents(app))
    };
    view! {
        {labels::given(app)}
        {further("Does a gap remain among people who are alike?", |r| !r.adjust.is_empty(), amounts::controls)}
        {further("At which stage does a gap arise?", |r| r.stages.is_some(), comparing::stages)}
        {further("Is it growing, and would another model be fairer?", |r| r.period.is_some() || !r.rivals.is_empty() || r.alternatives.is_some(), comparing::of_given)}
        {people::details(app, true)}
    }.into_any()
}

/// Offers that fill in the questions, shown until one is answered.
fn suggestions(app: App) -> AnyView {
    let offers = move || {
        let guessed = app.source.preview(|preview| Recipe {
            protected: preview.likely_protected.iter().map(|name| Attribute::of(name)).collect(),
            decision: preview.likely_decision.clone(),
            outcome: preview.likely_outcome.clone(),
            person: preview.repeats.likely_person.clone(),
            ..Recipe::default()
        });
        let is_blank = app.form.answers().with(|recipe| recipe.columns().is_empty());
        is_blank.then(|| {
            (
                guessed,
                app.source.preview(|preview| preview.known_recipe.clone()),
                app.form.put_aside(),
            )
        })
    };
    keyed(offers, move |offers| {
        let Some((guessed, known, put_aside)) = offers else { return nothing() };
        let offer = |text: String, label: &str, recipe: Recipe| {
            let take = move || {
                let read = app.form.answers().get().read;
                let columns =
                    read.columns.clone().into_iter().chain(recipe.read.columns.clone()).collect();
                app.form.set(Recipe { read: ReadOptions { columns, ..read }, ..recipe.clone() });
                // The offer is about to go, with its button.
                host().focus("setting-protected", Scroll::Stay);
            };
            view! { <div class="offer"><p>{text}</p>{button(label, "", take)}</div> }.into_any()
        };
        let names: Vec<_> =
            guessed.protected.iter().map(|attribute| attribute.column.as_str()).collect();
        let parts = [
            (!names.is_empty()).then(|| format!("{} as protected", quoted(&names))),
            guessed.decision.as_ref().map(|label| format!("“{}” as the decision", label.column)),
            guessed.outcome.as_ref().map(|label| format!("“{}” as the outcome", label.column)),
            guessed.person.as_ref().map(|column| format!("“{column}” as who each row is")),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        let offers = [
            put_aside.map(|recipe| offer("Your earlier settings name columns that this file lacks, so they were put aside.".into(), "Restore them", recipe)),
            match known {
                Some(recipe) => Some(offer(format!("This looks like the {} data, for which there is a recipe.", recipe.title.clone().unwrap_or_default()), "Use that recipe", recipe)),
                None => (!parts.is_empty()).then(|| offer(format!("Suggested from the column names: {}.", parts.join("; ")), "Use the suggestions", guessed.clone())),
            },
        ];
        offers.into_iter().flatten().collect_view().into_any()
    })
}

fn readiness(app: App) -> AnyView {
    const LONG_RUN_SECONDS: f64 = 10.0;
    let state = move || {
        (
            app.form.check().err().or_else(|| app.source.draft(|draft| draft.problem.clone())),
            app.source.draft(|draft| (draft.rows_used, draft.notes.clone(), draft.seconds)),
        )
    };
    let summary = keyed(state, move |(obstacle, (rows, notes, seconds))| {
        if let Some(obstacle) = obstacle {
            return problem(app, obstacle, false);
        }
        let [full, quick] = seconds.map(|seconds| seconds / app.pool_size() as f64);
        let time = if full > 2.0 {
            format!(" It will take roughly {}.", duration(full))
        } else {
            String::new()
        };
        let quick_look = (full > LONG_RUN_SECONDS && quick < full).then(|| {
            let look = move || {
                app.form.edit(|recipe| *recipe = recipe.clone().quick_look());
                app.audit.start();
            };
            row(vec![
                button("Take a quick look", "", look),
                note(format!("One run and no tuning: roughly {}.", duration(quick))),
            ])
        });
        let rows = grouped(rows.unwrap_or_default().into());
        view! { <p>{format!("The audit will use {rows} rows.{time}")}</p><div class="note">{list(notes)}</div>{quick_look} }.into_any()
    });
    let save = move || app.save_recipe(app.form.settings());
    view! { <div id="ready" tabindex="-1">{summary}</div> {row(vec![button("Save the recipe", "", save)])} }.into_any()
}
