//! Warms the engine up while the user sets up models, so that a short run is not spent on slow code.

use leptos::prelude::*;

use super::{
    state::{App, navigation::Screen},
    transport::{link::Link, task::Task},
};
use crate::{protocol::requests::Rehearse, recipe::Question};

pub fn warm_up_during_setup(app: App) {
    let (task, is_warm) = (Task::new(), RwSignal::new(false));
    let is_due = Memo::new(move |_| {
        !is_warm.get()
            && app.navigation.screen() == Screen::Setup
            && app.form.question() == Question::Models
            && !app.audit.activity().is_running()
    });
    Effect::new(move || match is_due.get() {
        true => task.start(async move {
            // Without it, the audit is only slower.
            Link::start().ask(Rehearse {}).await.ok();
            is_warm.set(true);
        }),
        false => task.cancel(),
    });
}
