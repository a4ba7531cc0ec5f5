//! What finishes an employer's job: the remedy's budget, the review of a list, and the pay reports.

use leptos::prelude::*;

use super::publishing::ABOUT_SINGLE_PEOPLE;
use crate::{
    base::text::{counted, grouped},
    exchange::list::{ListedPerson, People},
    present::{
        blocks::Block,
        form::{Filing, Form},
    },
    protocol::{replies::Export, requests::ReviewList},
    web::{
        state::App,
        widgets::{
            asking::follow,
            blocks::blocks,
            fields::{
                Slider, button, check, keyed, live_field, note, nothing, optional, row, toggle,
                when, written,
            },
        },
    },
};

const BUDGET_STEPS: usize = 100;
const NO_PROPOSALS: &str = "Evenhand never proposes whom to add or take off, and shows no one's group here: to choose people by age, sex or race, even to level the figures, is itself discrimination. Change the list only where your stated criteria call for it. Your changes stay in this tab, and enter no report.";

pub fn budget(app: App) -> AnyView {
    let form = app.form.answers();
    let cost = move || app.audit.shown(|shown| shown.remedy_cost).unwrap_or_default();
    let budget = move || form.with(|it| it.report.budget).unwrap_or(cost());
    let set = move |step: usize| {
        form.edit(|it| {
            it.report.budget =
                (step < BUDGET_STEPS).then(|| (cost() * step as f64 / BUDGET_STEPS as f64).round())
        })
    };
    let slider = Slider {
        label: "Budget".into(),
        range: [0, BUDGET_STEPS],
        place: Signal::derive(move || {
            ((budget() / cost()).min(1.0) * BUDGET_STEPS as f64).round() as usize
        }),
        text: Signal::derive(move || grouped(budget().round() as u64)),
        set: Box::new(set),
    };
    let typed = form.text_field(
        "Or type the budget",
        "All that it takes",
        |it| written(it.report.budget),
        |it, text| {
            optional::<f64>(text).map(|budget| it.report.budget = budget.map(|it| it.max(0.0)))
        },
    );
    let save = move || {
        let save = move || {
            app.save(Export::Remedy(form.with(|it| it.report.budget)), "evenhand-remedy.csv".into())
        };
        vec![row(vec![button("Save who gets how much", "", save)]), note(ABOUT_SINGLE_PEOPLE)]
            .into_any()
    };
    vec![
        row(vec![slider.field(), typed]),
        when(move || app.audit.shown(|shown| shown.has_rows), save),
    ]
    .into_any()
}

pub fn list_review(app: App) -> AnyView {
    let (changes, search, selection) =
        (app.audit.list_changes(), RwSignal::new(String::new()), app.navigation.selection());
    let (people, figures) = (RwSignal::new(People::default()), RwSignal::new(Vec::new()));
    follow(
        move || {
            Some((
                app.source.link(),
                ReviewList {
                    changes: changes.get(),
                    search: search.get(),
                    selection: selection.get(),
                },
            ))
        },
        move |answer| {
            let (found, shown) = answer.unwrap_or_else(|problem| {
                (People::default(), vec![Block::Warning(problem.message)])
            });
            people.set(found);
            figures.set(shown);
        },
    );
    let person = move |ListedPerson { place, name, unit, is_on, has_changed }: ListedPerson| {
        let was_on = is_on != has_changed;
        let is_on = Signal::derive(move || was_on != changes.with(|all| all.contains(&place)));
        let label = if unit.is_empty() { name } else { format!("{name}, {unit}") };
        let tick = check(
            label,
            None,
            is_on,
            Box::new(move |is_on| changes.update(|all| toggle(all, place, is_on != was_on))),
        );
        view! { <span class="chip">{tick}</span> }
    };
    let status = move || {
        people.with(|it| {
            let more = if it.others > 0 {
                format!(" A search finds the other {}.", grouped(it.others as u64))
            } else {
                String::new()
            };
            format!(
                "{} on the list, after {}.{more}",
                grouped(it.on_list as u64),
                counted(changes.with(Vec::len), "change")
            )
        })
    };
    let save = move |label: &str, export: fn(Vec<u32>) -> Export, name: &'static str| {
        button(label, "", move || app.save(export(changes.get()), name.into()))
    };
    view! {
        <div class="inset">
            <h3>"Review the list before it is final"</h3>
            {note(NO_PROPOSALS)}
            {row(vec![live_field("Find by id or unit", search)])}
            <div class="chips" role="group" aria-label="On the list">
                <For each=move || people.get().shown key=|it| it.place children=person />
            </div>
            <p role="status">{status}</p>
            {row(vec![
                save("Save the list", Export::List, "evenhand-list.csv"),
                save("Save the table of job titles and ages", Export::Ages, "evenhand-ages.csv"),
                when(move || changes.with(|all| !all.is_empty()), move || button("Undo all changes", "link", move || changes.set(Vec::new()))),
            ])}
            {note(ABOUT_SINGLE_PEOPLE)}
            {blocks(app, figures.into(), selection)}
        </div>
    }.into_any()
}

pub fn pay_reports(app: App) -> AnyView {
    keyed(
        move || app.audit.ran_with(|ran| ran.amount.iter().any(|it| it.has_pay_tables())),
        move |has_tables| {
            let save = |label: &str, filing| {
                button(label, "", move || app.save_report(Form::Filing(filing)))
            };
            if has_tables {
                row(vec![
                    save("Save the UK's pay-gap report", Filing::British),
                    save("Save the EU's pay-gap report", Filing::European),
                ])
            } else {
                nothing()
            }
        },
    )
}
