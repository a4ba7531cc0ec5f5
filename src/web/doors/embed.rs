//! Messages to and from the page that embeds this one. `docs/embedding.md` is their contract.

use js_sys::{JSON, Object, Reflect};
use leptos::{ev, prelude::*};
use wasm_bindgen::prelude::*;
use web_sys::{ResizeObserver, Window};

use crate::{
    base::Problem,
    present::tabs::View,
    web::{browser, state::App},
};

const VERSION: f64 = 1.0;

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn send(host: &Window, origin: &str, kind: &str, fields: &[(&str, JsValue)]) {
    let message = Object::new();
    for (name, value) in [("evenhand", VERSION.into()), ("type", kind.into())].iter().chain(fields)
    {
        Reflect::set(&message, &(*name).into(), value).ok();
    }
    // A page opened from a file has no origin to name.
    host.post_message(
        &message,
        if origin == "null" || origin.starts_with("file:") { "*" } else { origin },
    )
    .ok();
}

pub fn serve_host(app: App) -> Option<()> {
    let host = window().parent().ok()?.filter(|parent| !Object::is(parent, &window()))?;
    let parent = host.clone();
    window_event_listener(ev::message, move |event| {
        if !event.source().is_some_and(|source| Object::is(&source, &parent)) {
            return;
        }
        let (host, origin, message) = (parent.clone(), event.origin(), event.data());
        leptos::task::spawn_local(async move {
            let id = ("id", field(&message, "id"));
            match audit(app, &message).await {
                Ok(report) => send(&host, &origin, "result", &[id, ("report", report)]),
                Err(problem) => {
                    send(&host, &origin, "error", &[id, ("message", problem.message.into())])
                }
            }
        });
    });
    send(&host, "*", "ready", &[]);
    report_height(app, host)
}

/// Even the page's height says something about a file, so it is sent only for samples and the host's own data.
fn report_height(app: App, host: Window) -> Option<()> {
    let body = document().body()?;
    let measured = body.clone();
    let on_resize = Closure::<dyn Fn()>::new(move || {
        if !app.source.has_seen_visitors_data() {
            send(
                &host,
                "*",
                "height",
                &[("height", measured.get_bounding_client_rect().height().ceil().into())],
            );
        }
    });
    ResizeObserver::new(on_resize.into_js_value().unchecked_ref())
        .ok()
        .map(|observer| observer.observe(&body))
}

async fn audit(app: App, message: &JsValue) -> Result<JsValue, Problem> {
    let malformed = |cause: &str| Problem::new(format!("Malformed message: {cause}."));
    if field(message, "evenhand") != VERSION {
        return Err(malformed("it must be an object with evenhand: 1"));
    }
    if field(message, "type") != "audit" {
        return Err(malformed("the only type is \"audit\""));
    }
    let csv = field(message, "csv").as_string().ok_or_else(|| malformed("csv must be a string"))?;
    let recipe = Some(field(message, "recipe"))
        .filter(JsValue::is_object)
        .and_then(|recipe| JSON::stringify(&recipe).ok()?.as_string());
    let recipe = recipe.ok_or_else(|| malformed("recipe must be an object"))?;
    let view = field(message, "view")
        .as_string()
        .map(|name| View::named(&name).ok_or_else(|| malformed("there is no such view")))
        .transpose()?;
    let report =
        app.audit_for_host(browser::file_of(&csv), browser::file_of(&recipe), view).await?;
    let report = browser::text_of(&report).await.and_then(|json| JSON::parse(&json).ok());
    report.ok_or_else(|| Problem::new("The report could not be read back."))
}
