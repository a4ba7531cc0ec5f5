//! What findings call a positive and a negative.

use leptos::prelude::*;

use crate::{recipe::Recipe, web::state::App};

/// Plain words for a positive and a negative, as findings will use them.
pub fn wording(
    app: App,
    slot: impl Fn(&mut Recipe) -> Option<&mut Option<[String; 2]>> + Copy + Send + Sync + 'static,
) -> AnyView {
    let read = move |r: &Recipe| {
        slot(&mut r.clone()).and_then(Option::take).map(|both| both.join(" / ")).unwrap_or_default()
    };
    app.form.answers().text_field(
        "In words: people who…",
        "were hired / were not hired",
        read,
        move |r, text| {
            let both = text
                .split_once('/')
                .map(|(yes, no)| [yes, no].map(|it| it.trim().to_owned()))
                .filter(|both| both.iter().all(|it| !it.is_empty()));
            if both.is_none() && !text.trim().is_empty() {
                return Err("Not applied. Write both, with a slash between.");
            }
            slot(r).into_iter().for_each(|wording| wording.clone_from(&both));
            Ok(())
        },
    )
}
