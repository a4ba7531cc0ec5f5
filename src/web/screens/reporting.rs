//! What goes into a saved report: its cover, its sections, and the public summary.

use leptos::prelude::*;

use crate::{
    present::{
        form::{Filing, Form},
        tabs::View,
    },
    recipe::{
        Question,
        presentation::{Entry, Presentation},
    },
    web::{
        state::App,
        widgets::{
            blocks::folded,
            fields::{button, group, keyed, note, nothing, row, toggle, when, written},
        },
    },
};

fn entered(text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| text.trim().into())
}

fn entry(app: App, entry @ (label, slot): Entry) -> AnyView {
    app.form.answers().text_field(
        label,
        "",
        move |r| written(r.report.value_of(entry)),
        move |r, text| {
            *slot(&mut r.report) = entered(text);
            Ok(())
        },
    )
}

pub fn panel(app: App) -> AnyView {
    let is_for_hiring = move || {
        app.audit.ran_with(|ran| {
            ran.terms().has_local_law_tables && ran.question() == Question::Decisions
        })
    };
    view! {
        {folded("Cover and plain names", move || cover(app))}
        {folded("Sections and models", move || contents(app))}
        {when(is_for_hiring, move || folded("Local Law 144 public summary", move || public_summary(app)))}
    }
    .into_any()
}

fn cover(app: App) -> AnyView {
    let form = app.form.answers();
    let title = form.text_field(
        "Title of the report",
        "",
        |r| written(r.title.as_ref()),
        |r, text| {
            r.title = entered(text);
            Ok(())
        },
    );
    let name = move |column: String| {
        let own = column.clone();
        form.text_field(
            format!("Plain name for {column}"),
            "",
            move |r| written(r.report.names.get(&own)),
            move |r, text| {
                r.report.names.remove(&column);
                r.report.names.extend(entered(text).map(|name| (column.clone(), name)));
                Ok(())
            },
        )
    };
    let columns = move || {
        form.with(|r| {
            r.protected
                .iter()
                .map(|it| &it.column)
                .chain(r.within.iter())
                .cloned()
                .collect::<Vec<_>>()
        })
    };
    view! {
        {row([title].into_iter().chain(Presentation::COVER.map(|it| entry(app, it))).collect())}
        {keyed(columns, move |columns| row(columns.into_iter().map(name).collect()))}
    }
    .into_any()
}

fn contents(app: App) -> AnyView {
    let form = app.form.answers();
    let section = move |view: View| {
        let name = move || view.label().to_lowercase();
        form.check_field(
            view.label(),
            move |r| !r.report.omit.contains(&name()),
            move |r, is_on| toggle(&mut r.report.omit, name(), !is_on),
        )
    };
    let model = move |(key, label): (String, String)| {
        let own = key.clone();
        form.check_field(
            label,
            move |r| r.report.models.contains(&own),
            move |r, is_on| toggle(&mut r.report.models, key.clone(), is_on),
        )
    };
    let sections = keyed(
        move || app.audit.shown(|it| it.views.clone()),
        move |views| row(views.into_iter().map(section).collect()),
    );
    let models = keyed(
        move || app.audit.shown(|it| it.other_models.clone()),
        move |models| match models.is_empty() {
            true => nothing(),
            false => group(
                "Beside the headline model",
                vec![row(models.into_iter().map(model).collect())],
            ),
        },
    );
    let every = form.check_field(
        "Every table and explanation, also those that are one click down here",
        |r| r.report.every_table,
        |r, is_on| r.report.every_table = is_on,
    );
    view! { {group("Sections", vec![sections, every])} {models} }.into_any()
}

fn public_summary(app: App) -> AnyView {
    let reason: Entry = ("Reason to give no ratio under 2%, if any", |it| &mut it.exclusion_reason);
    view! {
        {note("The figures that New York City's rule has an employer publish, for each job. It takes the auditor, the date and the source from the cover.")}
        {row(vec![entry(app, Presentation::DISTRIBUTION_DATE), entry(app, reason), button("Save the public summary", "", move || app.save_report(Form::Filing(Filing::LocalLaw144)))])}
    }
    .into_any()
}
