//! The overview's grid and cards.

use leptos::prelude::*;

use super::fields::{button, written};
use crate::{
    present::{
        blocks::{Bar, Finding},
        scoreboard::{Cell, Scoreboard, Standings},
        standing::Standing,
    },
    web::state::App,
};

fn mark(standing: Standing, words: String) -> AnyView {
    view! { <span class=format!("standing {}", standing.class())><span aria-hidden="true">{standing.shape()}</span>" "{words}</span> }.into_any()
}

pub fn scoreboard(app: App, Scoreboard { questions, attributes, key }: Scoreboard) -> AnyView {
    let width = (questions.len() + 1).to_string();
    let cell = move |Cell { standing, against, hint, link }: Cell| {
        let show = move |_| app.navigation.show_evidence(link.clone());
        view! { <td><button title=hint on:click=show>{mark(standing, standing.brief().into())}" "<span class="against">{against}</span></button></td> }
    };
    let line = move |(group, cells): (String, Vec<Cell>)| view! { <tr><th scope="row">{group}</th>{cells.into_iter().map(cell).collect_view()}</tr> };
    let attribute = move |Standings { title, groups }: Standings| {
        view! { <tbody><tr><th scope="rowgroup" colspan=width.clone()>{title}</th></tr>{groups.into_iter().map(line).collect_view()}</tbody> }
    };
    view! {
        <div class="scoreboard">
            <div class="scroll" tabindex="0">
                <table aria-label=Scoreboard::TITLE>
                    <thead><tr><th scope="col">"Group"</th>{questions.into_iter().map(|it| view! { <th scope="col">{it}</th> }).collect_view()}</tr></thead>
                    {attributes.into_iter().map(attribute).collect_view()}
                </table>
            </div>
            <p class="key">{key.into_iter().map(|(standing, words)| mark(standing, words)).collect_view()}</p>
        </div>
    }
    .into_any()
}

pub fn cards(app: App, findings: Vec<Finding>) -> AnyView {
    view! { <div class="findings">{findings.into_iter().map(|it| card(app, it)).collect_view()}</div> }.into_any()
}

fn card(
    app: App,
    Finding { title, topic, bars, certainty, survival, text, link, key, comment: _ }: Finding,
) -> AnyView {
    let show = move |_| app.navigation.show_evidence(link.clone());
    let survival = survival.map(|(words, checks)| {
        let show =
            button("See the checks", "link", move || app.navigation.show_evidence(checks.clone()));
        view! { <p class="survival">{words}" "{show}</p> }
    });
    let bar = |bar: Bar| view! { <span>{bar.label.clone()}</span><span class="track"><span class=bar.class() style=bar.style()></span></span><span>{bar.text}</span> };
    // With no chart, the counts are all that there is to see.
    let commented = key.clone();
    let comment = move || {
        app.audit.shown(|shown| shown.comments.get(&commented).cloned().filter(|it| !it.is_empty()))
    };
    let (own, is_open) = (key.clone(), bars.is_empty());
    let field = (!app.navigation.is_compact()).then(|| {
        app.form.answers().text_field(
            "Your comment, for the report",
            "",
            move |r| written(r.report.comments.get(&own)),
            move |r, text| {
                r.report.comments.remove(&key);
                r.report
                    .comments
                    .extend((!text.trim().is_empty()).then(|| (key.clone(), text.trim().into())));
                Ok(())
            },
        )
    });
    view! {
        <article class="finding">
            <p class="topic">{topic}</p>
            <h3>{title}</h3>
            <div class="bars">{bars.into_iter().map(bar).collect_view()}</div>
            <p class="note">{certainty}" "<button class="link" on:click=show>"See the chart"</button></p>
            {survival}
            {move || comment().map(|comment| view! { <p class="comment">"Comment: "{comment}</p> })}
            <details open=is_open><summary>"The counts"</summary><p class="note">{text}</p>{field}</details>
        </article>
    }
    .into_any()
}
