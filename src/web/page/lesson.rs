//! A lesson: a few sentences, something to move, and a question. It has a worker of its own.

use leptos::prelude::*;

use super::{
    asking::answered,
    blocks::folded,
    browser,
    fields::{Slider, button, keyed, note},
    files::recipe_from,
    link::{Fault, Link, Outcome},
    mitigate::explorer::explorer,
    share,
    start::credit,
    state::{App, Screen},
    workers,
};
use crate::{
    present::{
        blocks::Selection,
        lessons::{Dial, Lesson},
    },
    recipe::mitigation::Mitigation,
    web::protocol::Request,
};

pub fn open(app: App, lesson: Lesson) {
    app.show(Screen::Lesson(lesson));
}

async fn prepare(lesson: Lesson, link: Link, settings: RwSignal<Mitigation>) -> Outcome<()> {
    let Some(name) = lesson.text().sample else { return Ok(()) };
    link.call(&Request::Open, &browser::sample(name).await?).await?;
    if lesson == Lesson::Fico {
        let recipe =
            recipe_from(link.call(&Request::BundledRecipe(name.into()), workers::NOTHING)).await?;
        settings.try_set(recipe.mitigation.clone());
        link.call(&Request::Start(recipe), workers::NOTHING).await?;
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
    on_cleanup(move || _ = link.try_with_value(|link| link.end(Fault::Stale)));
    let (is_ready, settings, selection) = (
        RwSignal::new(false),
        RwSignal::new(Mitigation::default()),
        RwSignal::new(Selection::new()),
    );
    let preparing = prepare(lesson, link.get_value(), settings);
    app.attempt(async move { preparing.await.map(|()| _ = is_ready.try_set(true)) });
    let ready_link = move || is_ready.get().then(|| link.get_value());
    let places: Vec<_> = text.dials.iter().map(|dial| RwSignal::new(dial.start)).collect();
    let dials: Vec<_> =
        text.dials.iter().zip(&places).map(|(each, &place)| dial(each, place)).collect();
    let figures = match lesson {
        Lesson::Fico => {
            explorer(app, Box::new(ready_link), settings, selection, RwSignal::new(None))
        }
        _ => answered(
            app,
            selection,
            Box::new(move || {
                Some((
                    ready_link()?,
                    Request::ShowLesson(lesson, places.iter().map(RwSignal::get).collect()),
                ))
            }),
        ),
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
        {keyed(move || app.compact.get(), move |is_compact| (!is_compact).then(|| around(app, lesson)).into_any())}
    }
    .into_any()
}

fn around(app: App, lesson: Lesson) -> AnyView {
    let others = Lesson::ALL.into_iter().filter(|&other| other != lesson);
    let others = others.map(|other| button(other.text().title, "link", move || open(app, other)));
    view! {
        <section class="panel keep">
            <h2 class="minor">"More lessons"</h2>
            <div class="others">{others.collect::<Vec<_>>()}</div>
            {folded("Share", move || share::snippets(share::address(&format!("lesson={}", lesson.text().key)), true))}
        </section>
    }
    .into_any()
}
