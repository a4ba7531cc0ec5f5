//! Problems with their remedies, and the progress of long work.

use leptos::prelude::*;

use super::fields::{button, keyed, nothing};
use crate::{
    base::{Problem, text::counted},
    web::state::{
        App,
        activity::{Activity, Phase},
    },
};

/// "40 seconds", "3 minutes"
pub fn duration(seconds: f64) -> String {
    let (count, unit) =
        if seconds < 90.0 { (seconds.max(1.0), "second") } else { (seconds / 60.0, "minute") };
    counted(count.round() as usize, unit)
}

/// A bar with Cancel while the work runs, and a way to go on once it has stopped short.
pub fn progress(
    activity: Activity,
    cancelled: &'static str,
    cancel: Callback<()>,
    resume: Callback<()>,
) -> AnyView {
    let left = move || {
        activity
            .seconds_left()
            .map_or("Working…".into(), |seconds| format!("About {} left", duration(seconds)))
    };
    let stopped = move |role: &'static str, message: String, label: &str| {
        let go_on = button(label, "", move || resume.run(()));
        view! { <div class="problem" role=role><p>{message}</p>{go_on}</div> }.into_any()
    };
    keyed(
        move || activity.phase(),
        move |phase| {
            match phase {
            Phase::Running => view! {
                <div class="progress">
                    <progress aria-label="Progress" max="1" value=move || activity.share()></progress>
                    <span class="note">{left}</span>
                    {button("Cancel", "", move || cancel.run(()))}
                </div>
            }
            .into_any(),
            Phase::Cancelled => stopped("status", cancelled.into(), "Continue"),
            Phase::Failed(message) => stopped("alert", message, "Retry"),
            Phase::Complete | Phase::Idle => nothing(),
        }
        },
    )
}

/// A message with a button for each choice that would settle it.
pub fn problem(app: App, Problem { message, remedies, .. }: Problem, is_alert: bool) -> AnyView {
    let remedies = remedies
        .into_iter()
        .map(|remedy| button(remedy.label(), "", move || app.apply(remedy.clone())));
    view! {
        <div class="problem" role=if is_alert { "alert" } else { "status" }>
            <p>{message}</p>
            <div class="row">{remedies.collect_view()}</div>
        </div>
    }
    .into_any()
}
