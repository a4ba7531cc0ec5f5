//! The first screen: what Evenhand does, a place to drop a file, and the samples.

use leptos::prelude::*;

use super::{
    browser,
    fields::button,
    files, lesson,
    state::{App, Screen},
};
use crate::present::{lessons::Lesson, views::View};

pub struct Sample {
    pub name: &'static str,
    title: &'static str,
    about: &'static str,
    credit: &'static str,
}

impl Sample {
    /// FICO comes from the work on thresholds, and has no decisions to audit.
    pub fn is_in_thesis(&self) -> bool {
        self.name != "fico"
    }
}

pub fn credit(sample: &str) -> Option<String> {
    SAMPLES.iter().find(|it| it.name == sample).map(|it| format!("Data: {}.", it.credit))
}

const fn sample(
    name: &'static str,
    title: &'static str,
    about: &'static str,
    credit: &'static str,
) -> Sample {
    Sample { name, title, about, credit }
}

pub const SAMPLES: &[Sample] = &[
    sample(
        "compas",
        "COMPAS",
        "Risk scores for 6,172 defendants in Florida, and who was re-arrested.",
        "ProPublica (Angwin, Larson, Mattu, Kirchner), 2016",
    ),
    sample(
        "statlog",
        "Statlog",
        "1,000 German loans, as good or bad risks.",
        "H. Hofmann; UCI; CC BY 4.0",
    ),
    sample(
        "adult",
        "Adult",
        "Who earned over $50,000 among 32,561 people in the 1994 US census.",
        "B. Becker, R. Kohavi; UCI; CC BY 4.0",
    ),
    sample(
        "credit-default",
        "Credit default",
        "30,000 card holders in Taiwan, and who defaulted.",
        "I-C. Yeh, C. Lien; UCI; CC BY 4.0",
    ),
    sample(
        "students",
        "Portuguese students",
        "649 pupils, and who passed the course.",
        "P. Cortez, A. Silva; UCI; CC BY 4.0",
    ),
    sample("titanic", "Titanic", "889 passengers, and who survived.", "Kaggle"),
    sample(
        "communities",
        "Communities",
        "Violent crime in 1,993 US towns and cities.",
        "M. Redmond; US Census, FBI; UCI; CC BY 4.0",
    ),
    sample(
        "fico",
        "FICO",
        "Credit scores by race, and what each lending rule would cost.",
        "US Federal Reserve, 2007; S. Barocas, M. Hardt, A. Narayanan",
    ),
];

pub fn choose_file(input: &str) {
    browser::element(input).into_iter().for_each(|input| input.click());
}

pub fn start(app: App) -> AnyView {
    let card = move |sample: &'static Sample| {
        let open = move |_| {
            app.view.set(if sample.is_in_thesis() { View::Findings } else { View::Mitigate });
            app.selection.update(|selection| selection.clear());
            files::open_sample(app, sample.name, None);
        };
        view! {
            <button class="card" on:click=open>
                <strong>{sample.title}</strong>
                <span>{sample.about}</span>
                <small>{sample.credit}</small>
            </button>
        }
    };
    let lesson_card = move |each: Lesson| {
        view! { <button class="card" on:click=move |_| lesson::open(app, each)><small>{format!("Lesson {}", each as usize + 1)}</small><strong>{each.text().title}</strong></button> }
    };
    let waiting = move || {
        let has_settings = app.file.with(Option::is_none)
            && app.recipe.with(|recipe| !recipe.columns().is_empty());
        has_settings.then(|| view! { <p class="note" role="status">"Settings are loaded. Choose the file to apply them to."</p> })
    };
    view! {
        <section class="hero">
            <h2 id="screen" tabindex="-1">"Does a decision treat groups of people alike?"</h2>
            <p>"Evenhand measures the gaps between groups in your data, says which are real, and shows what closing them would cost."</p>
            <div class="drop">
                <p><strong>"Drop a CSV or Excel file here"</strong>", or paste cells from a spreadsheet."</p>
                {button("Choose a file", "primary", || choose_file("data-file"))}
                <p class="note">"Your file never leaves this device."</p>
                {waiting}
            </div>
        </section>
        <section>
            <h2 class="minor">"Or try a sample"</h2>
            <div class="cards">{SAMPLES.iter().map(card).collect_view()}</div>
        </section>
        <section>
            <h2 class="minor">"Learn"</h2>
            <div class="cards learn">
                {Lesson::ALL.map(lesson_card)}
                <button class="card" on:click=move |_| app.show(Screen::Study)>
                    <small>"The study"</small><strong>"Does imbalance predict unfairness?"</strong>
                </button>
            </div>
        </section>
    }
    .into_any()
}
