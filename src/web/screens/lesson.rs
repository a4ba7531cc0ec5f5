//! A lesson: a few sentences, something to move, and a question. It has a worker of its own.

use leptos::prelude::*;

use super::{mitigate::explorer::explorer, share};
use crate::{
    base::Problem,
    present::{
        blocks::Selection,
        lessons::{Dial, Lesson},
    },
    protocol::requests::{BundledRecipe, Open, ShowLesson, Start},
    recipe::{Recipe, mitigation::Mitigation},
    web::{
        state::{App, alerts::Editable, samples::credit},
        transport::{host::host, link::Link, task::Task},
        widgets::{
            asking::answered,
            blocks::folded,
            fields::{Slider, button, keyed, note, written},
        },
    },
};

async fn prepare(
    lesson: Lesson,
    link: Link,
    settings: Editable<Recipe>,
    choices: Selection,
) -> Result<(), Problem> {
    let Some(name) = lesson.text().sample else { return Ok(()) };
    link.tell(Open {}, &host().sample(name).await?);
    if lesson == Lesson::Fico {
        let recipe = link.ask(BundledRecipe { name: name.into() }).await?;
        settings.set(Recipe {
            mitigation: with_dials(recipe.mitigation.clone(), &choices),
            ..recipe.clone()
        });
        link.ask(Start { recipe }).await?;
    }
    Ok(())
}

/// A lesson's link has no recipe, so the explorer's dials go into it as choices.
fn write_dials(settings: &Mitigation, choices: &mut Selection) {
    choices.retain(|key, _| !key.starts_with(THRESHOLD));
    choices.extend(
        [("break_even", settings.break_even), ("tolerance", settings.tolerance)]
            .map(|(key, value)| (key.into(), value.to_string())),
    );
    for (attribute, groups) in &settings.thresholds {
        choices.extend(groups.iter().map(|(group, threshold)| {
            (format!("{THRESHOLD}{attribute}:{group}"), written(*threshold))
        }));
    }
}

fn with_dials(mut settings: Mitigation, choices: &Selection) -> Mitigation {
    let number = |key: &str| choices.get(key)?.parse().ok();
    settings.break_even = number("break_even").unwrap_or(settings.break_even);
    settings.tolerance = number("tolerance").unwrap_or(settings.tolerance);
    for key in choices.keys() {
        if let Some((attribute, group)) =
            key.strip_prefix(THRESHOLD).and_then(|names| names.split_once(':'))
        {
            settings
                .thresholds
                .entry(attribute.into())
                .or_default()
                .insert(group.into(), number(key));
        }
    }
    settings
}

const THRESHOLD: &str = "threshold:";

fn place_of(dial: &Dial, number: usize, choices: &Selection) -> usize {
    let chosen = choices
        .get(&format!("dial{number}"))
        .and_then(|stop| dial.stops.iter().position(|it| it == stop));
    chosen.unwrap_or(dial.start)
}

fn dial(dial: &'static Dial, number: usize, choices: RwSignal<Selection>) -> AnyView {
    let place = Signal::derive(move || choices.with(|choices| place_of(dial, number, choices)));
    let stop = |place: usize| dial.stops.get(place).copied().unwrap_or_default().to_owned();
    Slider {
        label: dial.label.into(),
        range: [0, dial.stops.len() - 1],
        place,
        text: Signal::derive(move || stop(place.get())),
        set: Box::new(move |to| {
            choices.update(|all| drop(all.insert(format!("dial{number}"), stop(to))))
        }),
    }
    .field()
}

pub fn lesson(app: App, lesson: Lesson) -> AnyView {
    let (text, link) = (lesson.text(), StoredValue::new_local(Link::start()));
    let (is_ready, selection) = (RwSignal::new(false), app.navigation.lesson_choices());
    let settings = Editable::new(app.alerts, Recipe::default());
    let preparing = prepare(lesson, link.get_value(), settings, selection.get_untracked());
    Task::new()
        .start(app.alerts.watching(async move { preparing.await.map(|()| is_ready.set(true)) }));
    let ready_link = move || is_ready.get().then(|| link.get_value());
    let dials: Vec<_> =
        (1..).zip(text.dials).map(|(number, each)| dial(each, number, selection)).collect();
    let places = move || {
        selection.with(|choices| {
            (1..).zip(text.dials).map(|(number, each)| place_of(each, number, choices)).collect()
        })
    };
    let figures = match lesson {
        Lesson::Fico => {
            let record = move || {
                if is_ready.get() {
                    settings
                        .with(|it| selection.update(|choices| write_dials(&it.mitigation, choices)))
                }
            };
            Effect::new(record);
            explorer(app, Box::new(ready_link), settings, selection, RwSignal::new(None))
        }
        Lesson::Balance | Lesson::Compas | Lesson::Proxies | Lesson::Chance => {
            answered(app, selection, move || {
                Some((ready_link()?, ShowLesson { lesson, places: places() }))
            })
        }
    };
    view! {
        <section class="panel lesson">
            <h2 id="screen" tabindex="-1">{text.title}</h2>
            <p>{text.opening}</p>
            <div class="dials">{dials}</div>
            {figures}
            <div class="question">
                <p><strong>{text.question}</strong></p>
                <details><summary>"Answer"</summary><p>{text.answer}</p></details>
            </div>
            {text.sample.and_then(credit).map(note)}
        </section>
        {keyed(move || app.navigation.is_compact(), move |is_compact| (!is_compact).then(|| around(app, lesson)).into_any())}
    }
    .into_any()
}

fn around(app: App, lesson: Lesson) -> AnyView {
    let link = move || {
        share::address(
            &[("lesson".into(), lesson.text().key.into())]
                .into_iter()
                .chain(app.navigation.lesson_choices().get())
                .collect::<Vec<_>>(),
        )
    };
    let others = Lesson::ALL.iter().copied().filter(|&other| other != lesson);
    let others = others.map(|other| {
        button(other.text().title, "link", move || {
            app.navigation.begin_lesson(other, Selection::new())
        })
    });
    view! {
        <section class="panel keep">
            <h2 class="minor">"More lessons"</h2>
            <div class="others">{others.collect::<Vec<_>>()}</div>
            {folded("Share", move || keyed(link, |link| share::snippets(link, true)))}
        </section>
    }
    .into_any()
}
