//! Messages to and from the page that embeds this one. `docs/embedding.md` is their contract.

use js_sys::{JSON, Object, Reflect};
use leptos::{ev, prelude::*};
use wasm_bindgen::prelude::*;
use web_sys::{ResizeObserver, Window};

use super::{
    browser, files,
    link::Outcome,
    progress::Phase,
    run, share,
    state::{App, OpenFile, Origin, describe},
    workers,
};
use crate::{
    base::Problem,
    web::protocol::{Export, Form, Request},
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
            match audit(app, &message).await.map_err(describe) {
                Ok(report) => send(&host, &origin, "result", &[id, ("report", report)]),
                Err(problem) => {
                    let text = problem
                        .map_or("The audit was interrupted.".into(), |problem| problem.message);
                    send(&host, &origin, "error", &[id, ("message", text.into())]);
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
        if !app.holds_visitors_data.get_value() {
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

/// The only results that go to the host are those of a run that this function began, on the host's data.
async fn audit(app: App, message: &JsValue) -> Outcome<JsValue> {
    let malformed = |cause: &str| Problem::new(format!("Malformed message: {cause}."));
    if field(message, "evenhand") != VERSION {
        return Err(malformed("it must be an object with evenhand: 1").into());
    }
    if field(message, "type") != "audit" {
        return Err(malformed("the only type is \"audit\"").into());
    }
    let csv = field(message, "csv").as_string().ok_or_else(|| malformed("csv must be a string"))?;
    let recipe = Some(field(message, "recipe"))
        .filter(JsValue::is_object)
        .and_then(|recipe| JSON::stringify(&recipe).ok()?.as_string());
    let recipe = recipe.ok_or_else(|| malformed("recipe must be an object"))?;
    let view = field(message, "view")
        .as_string()
        .map(|name| share::view_named(&name).ok_or_else(|| malformed("there is no such view")))
        .transpose()?;
    let recipe = files::read_recipe(&browser::file_of(&recipe)).await?;
    // A file or recipe that the visitor is opening must land first, or it would be mixed with the host's.
    while app.loading.get_untracked() > 0 {
        browser::pause(10).await;
    }
    app.replace_file(
        browser::file_of(&csv),
        Some(OpenFile { name: "Data from this site".into(), origin: Origin::Host }),
    );
    app.set_recipe(recipe);
    view.into_iter().for_each(|view| app.view.set(view));
    let audit = run::audit(app);
    let epoch = app.epoch.get_untracked();
    audit.await?;
    app.still(epoch)?;
    if let Phase::Failed(message) = app.phase.get_untracked() {
        return Err(Problem::new(message).into());
    }
    let (_, report) = workers::ask(Request::Export(Export::Report(Form::Json))).await?;
    app.still(epoch)?;
    Ok(JSON::parse(&browser::text_of(&report).await).unwrap_or_default())
}
