//! The threshold explorer. A worker solves the rules; a dragged threshold is a look-up.

use leptos::prelude::*;

use crate::{
    base::Problem,
    exchange::exploration::{Exploration, MOVABLE_GROUPS},
    present::{
        blocks::{Grid, Selection},
        chart::Chart,
        explorer::Moved,
    },
    protocol::requests::Explore,
    recipe::{
        Recipe,
        mitigation::{Method, Mitigation},
    },
    web::{
        state::{App, alerts::Editable},
        transport::link::Link,
        widgets::{
            asking::follow,
            blocks::{folded, highlighted_table, live_figure, save_table, table},
            fields::{Slider, check, group, keyed, nothing, row, select},
        },
    },
};

#[derive(Clone, Copy)]
struct Desk {
    app: App,
    found: RwSignal<Option<Exploration>>,
    settings: Editable<Recipe>,
    moved: Memo<Moved>,
}

impl Desk {
    /// Changes the handles that are off the rule. They live in the recipe, as thresholds.
    fn shift(self, change: impl FnOnce(&mut Moved)) {
        let mut moved = self.moved.get_untracked();
        change(&mut moved);
        let (attribute, thresholds) = untrack(|| {
            self.read(|found, _| (found.scene.attribute.clone(), found.thresholds(&moved)))
        });
        self.settings.edit(|recipe| {
            recipe.mitigation.thresholds.insert(attribute, thresholds);
            recipe.mitigation.thresholds.retain(|_, groups| !groups.is_empty());
        });
    }

    fn read<T: Default>(self, read: impl FnOnce(&Exploration, &Moved) -> T) -> T {
        self.found.with(|found| {
            self.moved
                .with(|moved| found.as_ref().map(|found| read(found, moved)).unwrap_or_default())
        })
    }
}

/// `attribute` is set to the one on view, or to None while nothing can be explored.
pub fn explorer(
    app: App,
    link: Box<dyn Fn() -> Option<Link>>,
    settings: Editable<Recipe>,
    selection: RwSignal<Selection>,
    attribute: RwSignal<Option<String>>,
) -> AnyView {
    let found = RwSignal::new(None::<Exploration>);
    let moved = Memo::new(move |_| {
        found.with(|found| {
            found
                .as_ref()
                .map(|found| settings.with(|it| found.restored(&it.mitigation)))
                .unwrap_or_default()
        })
    });
    let desk = Desk { app, found, settings, moved };
    let refusal = RwSignal::new(None::<Problem>);
    let chosen = move |key: &str| {
        selection.with(|selection| selection.get(key).cloned().unwrap_or_default())
    };
    let method = Memo::new(move |_| {
        Method::THRESHOLDS
            .into_iter()
            .find(|method| method.name() == chosen("rule"))
            .unwrap_or(Method::None)
    });
    let asked = Memo::new(move |_| (chosen("attribute"), method.get()));
    let terms = Memo::new(move |_| {
        settings.with(|it| Mitigation {
            break_even: it.mitigation.break_even,
            tolerance: it.mitigation.tolerance,
            ..Mitigation::default()
        })
    });
    let question = move || {
        let ((attribute, method), terms) = (asked.get(), terms.get());
        Some((link()?, Explore { attribute, rule: method.rule(), settings: terms }))
    };
    follow(question, move |found| {
        let name = found.as_ref().ok().map(|found| found.scene.attribute.clone());
        if name != attribute.get_untracked() {
            attribute.set(name);
        }
        refusal.set(found.as_ref().err().cloned());
        desk.found.set(found.ok());
    });
    let body = keyed(
        move || desk.found.with(Option::is_some),
        move |is_ready| match is_ready {
            true => {
                view! { {controls(desk, method, settings, selection)} {results(desk)} }.into_any()
            }
            false => nothing(),
        },
    );
    view! {
        <div class="blocks explorer">
            <h3>"Threshold explorer"</h3>
            {move || refusal.get().map(|problem| view! { <p class="warning" role="status">{problem.message}</p> })}
            {body}
        </div>
    }
    .into_any()
}

fn controls(
    desk: Desk,
    method: Memo<Method>,
    settings: Editable<Recipe>,
    selection: RwSignal<Selection>,
) -> AnyView {
    let choose = move |key: &str, value: &str| {
        selection.update(|selection| drop(selection.insert(key.into(), value.into())))
    };
    let has_own = untrack(|| desk.read(|found, _| found.scene.own_bar.is_some()));
    let method = Memo::new(move |_| {
        if method.get() == Method::None && !has_own { Method::Blind } else { method.get() }
    });
    let rule = move |each: Method| {
        let is_chosen =
            Signal::derive(move || method.get() == each && desk.moved.with(Moved::is_empty));
        let field = check(
            if each == Method::None { "The audited cut-off" } else { each.label() }.into(),
            Some("rule"),
            is_chosen,
            Box::new(move |_| {
                desk.shift(Moved::clear);
                choose("rule", each.name());
            }),
        );
        view! { <span class="chip">{field}</span> }
    };
    let chips = |title: &str, methods: Vec<Method>| {
        group(
            title,
            vec![
                view! { <div class="chips">{methods.into_iter().map(rule).collect_view()}</div> }
                    .into_any(),
            ],
        )
    };
    let names = untrack(|| desk.read(|found, _| found.scene.attributes.clone()));
    let attribute = (names.len() > 1).then(|| {
        let current = Signal::derive(move || desk.read(|found, _| found.scene.attribute.clone()));
        let options = Signal::stored(names.into_iter().map(|name| (name.clone(), name)).collect());
        select(
            "Groups by".into(),
            options,
            current,
            Box::new(move |name| choose("attribute", name)),
        )
    });
    let hundredths =
        move |label: &str, range: [usize; 2], field: fn(&mut Mitigation) -> &mut f64| {
            let value = Memo::new(move |_| *field(&mut settings.get().mitigation));
            let place = Signal::derive(move || (value.get() * 100.0).round() as usize);
            let set = Box::new(move |place: usize| {
                settings.edit(|recipe| *field(&mut recipe.mitigation) = place as f64 / 100.0)
            });
            Slider {
                label: label.into(),
                range,
                place,
                text: Signal::derive(move || value.get().to_string()),
                set,
            }
            .field()
        };
    let break_even = hundredths("Break-even", [1, 99], |settings| &mut settings.break_even);
    let tolerance = hundredths("Tolerance", [0, 30], |settings| &mut settings.tolerance);
    let explanation = move || match desk.moved.with(Moved::is_empty) {
        true => method.get().explanation(),
        false => "Your own thresholds. Choose a rule to go back to it.",
    };
    view! {
        <div class="row">
            {chips("The same for everyone", has_own.then_some(Method::None).into_iter().chain([Method::Blind]).collect())}
            {chips("Rules that need each person's group", Method::THRESHOLDS.into_iter().filter(|it| *it != Method::Blind).collect())}
        </div>
        {row(attribute.into_iter().chain([break_even, tolerance]).collect())}
        <p class="note">{explanation}" Accepting someone pays when their good outcome is likelier than the break-even. The tolerance is how far apart a rule may leave two rates."</p>
    }
    .into_any()
}

fn results(desk: Desk) -> AnyView {
    let names = move || {
        desk.read(|found, _| {
            let names = found.groups.iter().take(MOVABLE_GROUPS).map(|group| group.name.clone());
            (names.collect::<Vec<_>>(), found.scene.bars.len())
        })
    };
    let distributions = keyed(names, move |(names, bins)| {
        let each =
            names.into_iter().enumerate().map(|(at, name)| distribution(desk, at, name, bins));
        view! { <div class="distributions">{each.collect_view()}</div> }.into_any()
    });
    let roc = Signal::derive(move || {
        desk.read(|found, moved| Some(found.roc(moved))).unwrap_or(Chart::Plot(Default::default()))
    });
    let outcomes = move || desk.read(|found, moved| found.outcomes(moved));
    let counts = move || {
        desk.found.with(|found| found.as_ref().map_or_else(Grid::default, |found| found.counts()))
    };
    view! {
        <p class="headline" role="status">
            <strong>{move || desk.read(|found, moved| found.profit_share(moved))}" of the maximum profit. "</strong>
            {move || desk.read(|found, moved| found.summary(moved))}
        </p>
        <figure>
            <figcaption>"Who is accepted, who gains and who loses"{save_table(desk.app, "Outcomes of the thresholds", Box::new(outcomes))}</figcaption>
            {move || highlighted_table(&outcomes(), &desk.read(|found, moved| found.equalised(moved)))}
        </figure>
        <div class="figures">{distributions}{live_figure(desk.app, "ROC curves, and where each group stands".into(), roc, None)}</div>
        <p class="note">{move || desk.read(|found, _| found.legend())}</p>
        {folded("The counts behind the charts", move || view! { {save_table(desk.app, "People by group and score", Box::new(counts))} {move || table(&counts())} }.into_any())}
    }
    .into_any()
}

fn distribution(desk: Desk, at: usize, name: String, bins: usize) -> AnyView {
    // Only the group that is being dragged is drawn again.
    let state = Memo::new(move |_| {
        desk.read(|found, moved| {
            let standing = (at < found.groups.len()).then(|| found.standing(at, moved))?;
            Some((
                found.distribution(at, standing),
                found.handle(standing),
                found.policy(&standing.lottery),
            ))
        })
    });
    let text = Signal::derive(move || {
        state.with(|state| state.as_ref().map(|(.., policy)| policy.clone()).unwrap_or_default())
    });
    let handle = Slider {
        label: format!("Threshold for {name}"),
        range: [0, bins],
        place: Signal::derive(move || {
            state.with(|state| state.as_ref().map_or(0, |(_, place, _)| *place))
        }),
        text,
        set: Box::new(move |place| {
            let accepted_bins = untrack(|| desk.read(|found, _| found.across(place)));
            desk.shift(|moved| _ = moved.insert(at, accepted_bins));
        }),
    };
    let chart = Signal::derive(move || {
        state.get().map_or(Chart::Plot(Default::default()), |(chart, ..)| chart)
    });
    live_figure(desk.app, name, chart, Some(handle.bare()))
}
