//! The first screen: what Evenhand does, a place to drop a file, and the samples.

use leptos::prelude::*;
use strum::VariantArray;

use crate::{
    present::{blocks::Selection, lessons::Lesson},
    recipe::jobs::Job,
    web::{
        browser,
        state::{
            App,
            navigation::{Place, Screen},
            samples::{SAMPLES, Sample},
        },
        widgets::fields::button,
    },
};

pub fn choose_file(input: &str) {
    browser::element(input).into_iter().for_each(|input| input.click());
}

pub fn start(app: App) -> AnyView {
    let job_card = move |job: &Job| {
        let terms = job.terms();
        Sample::named(terms.sample).map(|sample| view! {
        <div class="card job">
            <h3>{terms.title}</h3>
            <span>{terms.asks}</span>
            <small>"Try the sample: "{button(sample.title, "link", move || open(app, sample))}</small>
        </div>
    })
    };
    let others = SAMPLES
        .iter()
        .filter(|sample| Job::VARIANTS.iter().all(|job| job.terms().sample != sample.name));
    let card = move |sample: &'static Sample| {
        view! {
            <button class="card" on:click=move |_| open(app, sample)><strong>{sample.title}</strong><span>{sample.about}</span><small>{sample.credit}</small></button>
        }
    };
    let lesson_card = move |(number, &each): (usize, &Lesson)| {
        view! { <button class="card" on:click=move |_| app.navigation.begin_lesson(each, Selection::new())><small>{format!("Lesson {}", number)}</small><strong>{each.text().title}</strong></button> }
    };
    let waiting = move || {
        let has_settings =
            !app.source.is_open() && app.form.answers().with(|recipe| !recipe.columns().is_empty());
        has_settings.then(|| view! { <p class="note" role="status">"Settings are loaded. Choose the file to apply them to."</p> })
    };
    view! {
        <section class="hero">
            <h2 id="screen" tabindex="-1">"Does a decision treat groups of people alike?"</h2>
            <p>"Evenhand measures the gaps between groups in your data, says which are real, and shows what closing them would cost."</p>
            <div class="drop" hidden=move || app.navigation.is_compact()>
                <p><strong>"Drop a CSV, Excel or Parquet file here"</strong>", or paste cells from a spreadsheet."</p>
                {button("Choose a file", "primary", || choose_file("data-file"))}
                <p class="note">"Your file never leaves this device."</p>
                {waiting}
            </div>
        </section>
        <section>
            <h2 class="minor">"What it audits"</h2>
            <div class="cards jobs">{Job::VARIANTS.iter().map(job_card).collect_view()}</div>
        </section>
        <section>
            <h2 class="minor">"More samples"</h2>
            <div class="cards">{others.map(card).collect_view()}</div>
        </section>
        <section>
            <h2 class="minor">"Learn"</h2>
            <div class="cards learn">
                {(1..).zip(Lesson::ALL).map(lesson_card).collect_view()}
                <button class="card" on:click=move |_| app.navigation.show(Screen::Study)>
                    <small>"The study"</small><strong>"Does imbalance predict unfairness?"</strong>
                </button>
            </div>
        </section>
    }
    .into_any()
}

fn open(app: App, sample: &'static Sample) {
    app.navigation.return_to(Place { view: sample.opens_on, ..Place::default() });
    app.open_sample(sample.name, None);
}
