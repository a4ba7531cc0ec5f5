//! Labelled controls, each tied to a part of some settings.

use std::{
    str::FromStr,
    sync::atomic::{AtomicU32, Ordering},
};

use leptos::prelude::*;

use crate::{
    base::Topic,
    web::{
        browser,
        state::{
            App,
            alerts::{Alerts, Editable},
        },
        transport::host::{Parcel, SETTING},
    },
};

pub type Options = Vec<(String, String)>;
/// Says what the text should have been, if it cannot be applied.
pub type Applied = Result<(), &'static str>;

pub const NOT_A_NUMBER: &str = "Not applied. Write a plain number, such as 5 or 0.5.";

fn fresh_id() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("field-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

pub fn options(pairs: &[(&str, &str)]) -> Signal<Options> {
    Signal::stored(
        pairs.iter().map(|&(value, label)| (value.to_owned(), label.to_owned())).collect(),
    )
}

pub fn number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    let text = text.trim().replace('−', "-");
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b".-+e".contains(&byte));
    text.parse().ok().filter(|_| is_plain).ok_or(NOT_A_NUMBER)
}

pub fn optional<T: FromStr>(text: &str) -> Result<Option<T>, &'static str> {
    (!text.trim().is_empty()).then(|| number(text)).transpose()
}

/// The entries of a typed list. Semicolons separate them if there are any, so that commas can be part of one.
pub fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(if text.contains(';') { ';' } else { ',' })
        .map(str::trim)
        .filter(|entry| !entry.is_empty())
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.iter().any(|item| item.contains(',')) {
        items.join("; ") + ";"
    } else {
        items.join(", ")
    }
}

/// What a selector has chosen, unless it is the entry for nothing.
pub fn named(value: &str) -> Option<String> {
    (!value.is_empty()).then(|| value.to_owned())
}

pub fn written(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T, is_in: bool) {
    list.retain(|other| *other != item);
    list.extend(is_in.then_some(item));
}

impl<T: Clone + Send + Sync + 'static> Editable<T> {
    fn reading<V: Send + Sync + 'static>(
        self,
        read: Box<dyn Fn(&T) -> V + Send + Sync>,
    ) -> Signal<V> {
        Signal::derive(move || self.with(&read))
    }

    pub fn text_field(
        self,
        label: impl Into<String>,
        hint: &'static str,
        read: impl Fn(&T) -> String + Send + Sync + 'static,
        write: impl Fn(&mut T, &str) -> Applied + 'static,
    ) -> AnyView {
        let apply = move |text: &str| {
            let mut applied = Ok(());
            self.edit(|settings| applied = write(settings, text));
            applied
        };
        text_field(self.alerts(), label.into(), hint, self.reading(Box::new(read)), Box::new(apply))
    }

    pub fn select_field(
        self,
        label: impl Into<String>,
        options: Signal<Options>,
        read: impl Fn(&T) -> String + Send + Sync + 'static,
        write: impl Fn(&mut T, &str) + 'static,
    ) -> AnyView {
        select(
            label.into(),
            options,
            self.reading(Box::new(read)),
            Box::new(move |value| self.edit(|settings| write(settings, value))),
        )
    }

    pub fn check_field(
        self,
        label: impl Into<String>,
        read: impl Fn(&T) -> bool + Send + Sync + 'static,
        write: impl Fn(&mut T, bool) + 'static,
    ) -> AnyView {
        check(
            label.into(),
            None,
            self.reading(Box::new(read)),
            Box::new(move |is_on| self.edit(|settings| write(settings, is_on))),
        )
    }
}

impl App {
    /// The file's columns after an entry for none of them.
    pub fn column_options(self, none: &'static str) -> Signal<Options> {
        let columns = move |_: Option<&Options>| {
            let names = self.source.column_names().into_iter().map(|name| (name.clone(), name));
            [(String::new(), none.to_owned())].into_iter().chain(names).collect()
        };
        Memo::new(columns).into()
    }
}

fn text_field(
    alerts: Alerts,
    label: String,
    hint: &'static str,
    value: Signal<String>,
    write: Box<dyn Fn(&str) -> Applied>,
) -> AnyView {
    let (id, error, value) = (fresh_id(), RwSignal::new(None), Memo::new(move |_| value.get()));
    let (own_id, own_label, gone) = (id.clone(), label.clone(), id.clone());
    let apply = move |event| {
        let applied = write(&event_target_value(&event));
        // The edit may have taken the field away.
        if error.try_set(applied.err()).is_none() {
            alerts.mark_entry(&own_id, applied.is_err().then(|| own_label.clone()));
        }
    };
    on_cleanup(move || alerts.mark_entry(&gone, None));
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <input id=id type="text" autocomplete="off" spellcheck="false" placeholder=hint prop:value=value aria-invalid=move || error.get().is_some().to_string() on:change=apply />
            {move || error.get().map(|error| view! { <span class="invalid" role="alert">{error}</span> })}
        </div>
    }
    .into_any()
}

pub fn select(
    label: String,
    options: Signal<Options>,
    chosen: Signal<String>,
    choose: Box<dyn Fn(&str)>,
) -> AnyView {
    let (id, chosen) = (fresh_id(), Memo::new(move |_| chosen.get()));
    // A recipe may name something that this file lacks. It stays on view until it is changed.
    let all = Memo::new(move |_| {
        let (mut all, chosen) = (options.get(), chosen.get());
        all.extend(all.iter().all(|(value, _)| *value != chosen).then(|| (chosen.clone(), chosen)));
        all
    });
    let option = move |(value, text): (String, String)| view! { <option value=value.clone() prop:selected=move || chosen.get() == value>{text}</option> };
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <select id=id on:change=move |event| choose(&event_target_value(&event))>
                {move || all.get().into_iter().map(option).collect_view()}
            </select>
        </div>
    }
    .into_any()
}

/// A checkbox or, with a group's name, a radio button.
pub fn check(
    label: String,
    group: Option<&'static str>,
    is_checked: Signal<bool>,
    set: Box<dyn Fn(bool)>,
) -> AnyView {
    let kind = if group.is_some() { "radio" } else { "checkbox" };
    view! {
        <label class="check">
            <input type=kind name=group prop:checked=is_checked on:change=move |event| set(event_target_checked(&event)) />
            <span>{label}</span>
        </label>
    }
    .into_any()
}

/// A range input over whole places, with words for the one that it is at.
pub struct Slider {
    pub label: String,
    pub range: [usize; 2],
    pub place: Signal<usize>,
    pub text: Signal<String>,
    pub set: Box<dyn Fn(usize)>,
}

impl Slider {
    pub fn bare(self) -> AnyView {
        let Self { label, range: [min, max], place, text, set } = self;
        let slide = move |event| event_target_value(&event).parse().into_iter().for_each(&set);
        view! { <input type="range" aria-label=label aria-valuetext=text min=min max=max prop:value=move || place.get().to_string() on:input=slide /> }.into_any()
    }

    pub fn field(self) -> AnyView {
        let (label, text) = (self.label.clone(), self.text);
        view! { <div class="field slider"><span aria-hidden="true">{label}": "<strong>{text}</strong></span>{self.bare()}</div> }.into_any()
    }
}

pub fn button(
    label: impl Into<String>,
    class: &'static str,
    press: impl Fn() + 'static,
) -> AnyView {
    fn build(label: String, class: &'static str, press: Box<dyn Fn()>) -> AnyView {
        view! { <button class=class on:click=move |_| press()>{label}</button> }.into_any()
    }
    build(label.into(), class, Box::new(press))
}

pub fn row(controls: Vec<AnyView>) -> AnyView {
    view! { <div class="row">{controls}</div> }.into_any()
}

pub fn group(legend: impl Into<String>, controls: Vec<AnyView>) -> AnyView {
    view! { <fieldset><legend>{legend.into()}</legend>{controls}</fieldset> }.into_any()
}

pub fn note(text: impl Into<String>) -> AnyView {
    view! { <p class="note">{text.into()}</p> }.into_any()
}

/// Builds a view again only when `key` changes, so that typing in it never costs the focus.
pub fn keyed<K: Clone + PartialEq + Send + Sync + 'static>(
    key: impl Fn() -> K + Send + Sync + 'static,
    build: impl Fn(K) -> AnyView + Send + 'static,
) -> AnyView {
    fn erase(render: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        render.into_any()
    }
    let key = Memo::new(move |_| key());
    erase(Box::new(move || {
        let key = key.get();
        untrack(|| build(key))
    }))
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn file_input(
    id: &'static str,
    label: &'static str,
    accept: Option<&'static str>,
    open: Box<dyn Fn(Parcel, String)>,
) -> AnyView {
    files_input(
        id,
        label,
        accept,
        false,
        Box::new(move |files| files.into_iter().for_each(|(file, name)| open(file, name))),
    )
}

/// Each file with its name.
pub type Chosen = Vec<(Parcel, String)>;

pub fn files_input(
    id: &'static str,
    label: &'static str,
    accept: Option<&'static str>,
    takes_many: bool,
    open: Box<dyn Fn(Chosen)>,
) -> AnyView {
    let chosen = move |event: web_sys::Event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        open(input.files().iter().flat_map(browser::files_in).collect());
        // Choosing the same file again, after correcting it, must count as a change.
        input.set_value("");
    };
    view! { <label class="button"><input id=id class="unseen" type="file" accept=accept multiple=takes_many on:change=chosen />{label}</label> }.into_any()
}

/// A view that is there only while a condition holds.
pub fn when(
    holds: impl Fn() -> bool + Send + Sync + 'static,
    build: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    keyed(holds, move |holds| if holds { build() } else { nothing() })
}

/// A share as a number of per cent, without the noise of multiplying.
pub fn as_percent(share: f64) -> f64 {
    (share * 1e10).round() / 1e8
}

/// The controls to which a refusal on this topic takes the focus.
pub fn about(topic: Topic, controls: AnyView) -> AnyView {
    view! { <div id=format!("{SETTING}{}", <&str>::from(topic)) tabindex="-1">{controls}</div> }
        .into_any()
}

/// It takes effect with each key.
pub fn live_field(label: &'static str, text: RwSignal<String>) -> AnyView {
    let id = fresh_id();
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <input id=id type="text" autocomplete="off" spellcheck="false" prop:value=text on:input=move |event| text.set(event_target_value(&event)) />
        </div>
    }
    .into_any()
}
