//! Links and snippets to copy.

use leptos::prelude::*;

use crate::{
    base::Problem,
    protocol::requests::BriefRecipe,
    recipe::Recipe,
    web::{
        browser,
        state::App,
        transport::task::Task,
        widgets::{
            blocks::list,
            fields::{button, keyed, note, nothing},
        },
    },
};

/// Gives each frame the height that it reports.
const RESIZER: &str = "<script>addEventListener(\"message\", ({source, data}) => { \
    for (const frame of document.querySelectorAll(\"iframe\")) \
    if (frame.contentWindow === source && data?.evenhand === 1 && data.type === \"height\") \
    frame.style.height = data.height + \"px\" })</script>";

pub fn address(parts: &[(String, String)]) -> String {
    let page = window().location().href().unwrap_or_default();
    format!("{}#{}", page.split('#').next().unwrap_or_default(), browser::fragment_of(parts))
}

/// A link and a snippet for it, ready to copy.
pub fn snippets(link: String, can_be_compact: bool) -> AnyView {
    let source = html_escape::encode_double_quoted_attribute(&link).into_owned()
        + if can_be_compact { "&amp;compact=1" } else { "" };
    let frame = format!(
        "<iframe src=\"{source}\" title=\"Evenhand\" width=\"100%\" height=\"720\" style=\"border:0\"></iframe>{RESIZER}"
    );
    let field = |label: &'static str, id: &'static str, text: String| {
        let select =
            |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
        view! { <div class="field wide"><label for=id>{label}</label><input id=id type="text" readonly value=text on:focus=select /></div> }
    };
    view! { {field("Link", "share-link", link)} {field("Embed code", "share-frame", frame)} }
        .into_any()
}

async fn link(app: App, recipe: Recipe, sample: Option<&str>) -> Result<String, Problem> {
    let json = app.source.link().ask(BriefRecipe { recipe }).await?;
    let mut parts: Vec<(String, String)> =
        sample.map(|name| ("sample".into(), name.into())).into_iter().collect();
    parts.push(("view".into(), app.navigation.view().label().to_lowercase()));
    // A selector's value can be a class from the user's file.
    parts.extend(
        app.navigation.selection().get_untracked().into_iter().filter(|_| sample.is_some()),
    );
    parts.push(("recipe".into(), json));
    Ok(address(&parts))
}

pub fn panel(app: App) -> AnyView {
    let (sample, making) = (move || app.source.sample(), Task::new());
    keyed(
        move || {
            (
                app.audit.recipe_to_share(),
                sample(),
                app.navigation.view(),
                app.navigation.selection().get(),
            )
        },
        move |(recipe, sample, ..)| {
            let Some(recipe) = recipe else { return nothing() };
            let (made, words) = (RwSignal::new(None), recipe.users_words());
            let make = move || {
                let recipe = recipe.clone();
                making.start(app.alerts.watching(async move {
                    link(app, recipe, sample).await.map(|link| drop(made.try_set(Some(link))))
                }));
            };
            let consent = match sample {
            Some(_) => {
                make();
                note("The link opens this sample with these settings, at this view.")
            }
            None => view! {
                <p>"A link carries the settings only, and no rows. These names and values from your file are part of the settings:"</p>
                {list(words)}
                {button("Make the link", "", make)}
            }
            .into_any(),
        };
            view! { {consent} {move || made.get().map(|link| snippets(link, sample.is_some()))} }
                .into_any()
        },
    )
}
