//! A lesson: a few sentences, something to move, and a question. It has a worker of its own.

use leptos::prelude::*;

use super::{mitigate::explorer::explorer, share};
use crate::{
    base::Problem,
    present::{
        blocks::Selection,
        lessons::{Dial, Lesson},
    },
    recipe::mitigation::Mitigation,
    session::requests::{BundledRecipe, Open, ShowLesson, Start},
    web::{
        state::{App, alerts::Editable, navigation::Screen, samples::credit},
        transport::{host::host, link::Link, task::Task},
        widgets::{
            asking::answered,
            blocks::folded,
            fields::{Slider, button, keyed, note},
        },
    },
};

async fn prepare(
    lesson: Lesson,
    link: Link,
    settings: Editable<Mitigation>,
) -> Result<(), Problem> {
    let Some(name) = lesson.text().sample else { return Ok(()) };
    link.tell(Open {}, &host().sample(name).await?);
    if lesson == Lesson::Fico {
        let recipe = link.ask(BundledRecipe { name: name.into() }).await?;
        settings.set(recipe.mitigation.clone());
        link.ask(Start { recipe }).await?;
    }
    Ok(())
}

fn dial(dial: &'static Dial, place: RwSignal<usize>) -> AnyView {
    let text =
        Signal::derive(move || dial.stops.get(place.get()).copied().unwrap_or_default().to_owned());
    Slider {
        label: dial.label.into(),
        range: [0, dial.stops.len() - 1],
        place: place.into(),
        text,
        set: Box::new(move |to| place.set(to)),
    }
    .field()
}

pub fn lesson(app: App, lesson: Lesson) -> AnyView {
    let (text, link) = (lesson.text(), StoredValue::new_local(Link::start()));
    let (is_ready, settings, selection) = (
        RwSignal::new(false),
        Editable::new(app.alerts, Mitigation::default()),
        RwSignal::new(Selection::new()),
    );
    let preparing = prepare(lesson, link.get_value(), settings);
    Task::new()
        .start(app.alerts.watching(async move { preparing.await.map(|()| is_ready.set(true)) }));
    let ready_link = move || is_ready.get().then(|| link.get_value());
    let places: Vec<_> = text.dials.iter().map(|dial| RwSignal::new(dial.start)).collect();
    let dials: Vec<_> =
        text.dials.iter().zip(&places).map(|(each, &place)| dial(each, place)).collect();
    let figures = match lesson {
        Lesson::Fico => {
            explorer(app, Box::new(ready_link), settings, selection, RwSignal::new(None))
        }
        Lesson::Balance | Lesson::Compas | Lesson::Proxies | Lesson::Chance => {
            answered(app, selection, move || {
                Some((
                    ready_link()?,
                    ShowLesson { lesson, places: places.iter().map(RwSignal::get).collect() },
                ))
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
    let others = Lesson::ALL.iter().copied().filter(|&other| other != lesson);
    let others = others.map(|other| {
        button(other.text().title, "link", move || app.navigation.show(Screen::Lesson(other)))
    });
    view! {
        <section class="panel keep">
            <h2 class="minor">"More lessons"</h2>
            <div class="others">{others.collect::<Vec<_>>()}</div>
            {folded("Share", move || share::snippets(share::address(&format!("lesson={}", lesson.text().key)), true))}
        </section>
    }
    .into_any()
}
