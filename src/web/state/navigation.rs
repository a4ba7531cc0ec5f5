//! Which screen and view are on show.

use reactive_graph::{owner::StoredValue, prelude::*, signal::RwSignal};

use super::alerts::Alerts;
use crate::{
    present::{blocks::Selection, lessons::Lesson, tabs::View, target::Target},
    web::transport::host::{Scroll, host},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Start,
    Setup,
    Results,
    Study,
    Lesson(Lesson),
}

#[derive(Clone, Copy)]
pub struct Navigation {
    screen: RwSignal<Screen>,
    /// One view with nothing around it, for course pages.
    compact: RwSignal<bool>,
    view: RwSignal<View>,
    selection: RwSignal<Selection>,
    /// What gets the focus once the view has been drawn.
    wanted_anchor: StoredValue<Option<(String, Scroll)>>,
    /// The view whose link led to this one.
    came_from: RwSignal<Option<View>>,
    /// Where the open lesson's dials stand.
    lesson_choices: RwSignal<Selection>,
    alerts: Alerts,
}

impl Navigation {
    pub fn new(alerts: Alerts) -> Self {
        Self {
            screen: RwSignal::new(Screen::Start),
            compact: RwSignal::new(false),
            view: RwSignal::new(View::Findings),
            selection: RwSignal::new(Selection::new()),
            wanted_anchor: StoredValue::new(None),
            came_from: RwSignal::new(None),
            lesson_choices: RwSignal::new(Selection::new()),
            alerts,
        }
    }

    pub fn screen(self) -> Screen {
        self.screen.get()
    }

    /// Leaves the focus and any alert where they are.
    pub fn switch_to(self, screen: Screen) {
        self.screen.set(screen);
    }

    /// Goes to a screen that begins with a heading, and takes the focus along.
    pub fn show(self, screen: Screen) {
        self.alerts.clear();
        self.switch_to(screen);
        // Taking the focus would scroll a course page to this frame.
        if !self.compact.get_untracked() {
            host().focus("screen", Scroll::ToTop);
        }
    }

    pub fn is_compact(self) -> bool {
        self.compact.get()
    }

    pub fn set_compact(self, is_compact: bool) {
        self.compact.set(is_compact);
    }

    pub fn view(self) -> View {
        self.view.get()
    }

    pub fn choose_view(self, view: View) {
        self.came_from.set(None);
        self.view.set(view);
    }

    pub fn came_from(self) -> Option<View> {
        self.came_from.get()
    }

    /// The views' selectors write to it.
    pub fn selection(self) -> RwSignal<Selection> {
        self.selection
    }

    pub fn show_evidence(self, Target { view, selection: choices, anchor }: Target) {
        self.came_from.set(Some(self.view.get_untracked()));
        self.resume_at(anchor, Scroll::IntoView);
        self.selection.update(|selection| selection.extend(choices));
        View::named(&view).into_iter().for_each(|view| self.view.set(view));
    }

    pub fn place(self) -> Place {
        Place { view: self.view(), selection: self.selection.get() }
    }

    pub fn return_to(self, Place { view, selection }: Place) {
        self.choose_view(view);
        self.selection.set(selection);
    }

    pub fn resume_at(self, id: String, scroll: Scroll) {
        self.wanted_anchor.set_value(Some((id, scroll)));
    }

    /// To be called when a view has been drawn. A place far down the page may exist only once it `is_whole`.
    pub fn arrive(self, is_whole: bool) {
        let is_due = |(_, scroll): &mut (String, Scroll)| is_whole || *scroll == Scroll::IntoView;
        if let Some((id, scroll)) =
            self.wanted_anchor.try_update_value(|wanted| wanted.take_if(is_due)).flatten()
        {
            host().focus(&id, scroll);
        }
    }

    pub fn lesson_choices(self) -> RwSignal<Selection> {
        self.lesson_choices
    }

    pub fn begin_lesson(self, lesson: Lesson, choices: Selection) {
        self.lesson_choices.set(choices);
        self.show(Screen::Lesson(lesson));
    }
}

/// Where the user is among the results.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub view: View,
    pub selection: Selection,
}

impl Default for Place {
    fn default() -> Self {
        Self { view: View::Findings, selection: Selection::new() }
    }
}
