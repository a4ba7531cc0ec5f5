//! A chart on a canvas that follows its width, the colour scheme and the pointer.

use leptos::{html::Canvas, prelude::*};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, MediaQueryList, PointerEvent, ResizeObserver};

use crate::present::{
    blocks::Selection,
    chart::{Chart, Spot, Theme},
};

const HOVER_REACH: f64 = 28.0;

#[derive(Clone, Copy)]
struct IsDark(RwSignal<bool>);

/// Lets every chart follow the colour scheme. Print is always light.
pub fn watch_colour_scheme() {
    let query = window().match_media("screen and (prefers-color-scheme: dark)").ok().flatten();
    let is_dark = RwSignal::new(query.as_ref().is_some_and(MediaQueryList::matches));
    if let Some(query) = query {
        let watched = query.clone();
        let on_change = Closure::<dyn Fn()>::new(move || is_dark.set(watched.matches()));
        query.set_onchange(Some(on_change.into_js_value().unchecked_ref()));
    }
    provide_context(IsDark(is_dark));
}

fn paint(chart: &Chart, canvas: HtmlCanvasElement, width: f64, is_dark: bool) -> Option<Vec<Spot>> {
    let (scale, height) = (window().device_pixel_ratio().clamp(2.0, 3.0), chart.height(width));
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    Some(chart.draw(
        CanvasBackend::with_canvas_object(canvas)?,
        width,
        scale,
        if is_dark { &Theme::DARK } else { &Theme::LIGHT },
    ))
}

/// A canvas outside the page, light and of one width whatever the screen.
pub fn picture_of(chart: &Chart) -> Option<HtmlCanvasElement> {
    const WIDTH: f64 = 720.0;
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    paint(chart, canvas.clone(), WIDTH, false).map(|_| canvas)
}

/// A click on a point that stands for a choice writes it to `selection`.
pub fn chart_canvas(
    chart: Signal<Chart>,
    title: String,

    selection: Option<RwSignal<Selection>>,
    overlay: Option<AnyView>,
) -> AnyView {
    let (is_dark, canvas) = (use_context::<IsDark>(), NodeRef::<Canvas>::new());
    let (width, hovered, spots) =
        (RwSignal::new(0.0), RwSignal::new(None::<Spot>), StoredValue::new(Vec::<Spot>::new()));
    let observer = StoredValue::new_local(None::<ResizeObserver>);
    canvas.on_load(move |element| {
        let measured = element.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || {
            let now = f64::from(measured.client_width());
            width.try_maybe_update(|width| (std::mem::replace(width, now) != now, ()));
        });
        let watcher = ResizeObserver::new(on_resize.into_js_value().unchecked_ref()).ok();
        watcher.iter().for_each(|watcher| watcher.observe(&element));
        observer.set_value(watcher);
    });
    on_cleanup(move || {
        _ = observer.try_with_value(|watcher| watcher.iter().for_each(ResizeObserver::disconnect))
    });
    Effect::new(move || {
        let (width, is_dark) = (width.get(), is_dark.is_some_and(|IsDark(signal)| signal.get()));
        let drawn = canvas
            .get()
            .filter(|_| width > 100.0)
            .and_then(|element| chart.with(|chart| paint(chart, element, width, is_dark)));
        spots.set_value(drawn.unwrap_or_default());
    });
    let hover = move |event: PointerEvent| {
        let (x, y) = (f64::from(event.offset_x()), f64::from(event.offset_y()));
        let distance = |spot: &&Spot| libm::hypot(spot.at.0 - x, spot.at.1 - y);
        let nearest = |spots: &Vec<Spot>| {
            spots
                .iter()
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .filter(|spot| distance(spot) < HOVER_REACH)
                .cloned()
        };
        hovered.set(spots.with_value(nearest));
    };
    let choice = move || hovered.get().and_then(|spot| spot.choice);
    let choose = move |_| {
        selection
            .zip(choice())
            .into_iter()
            .for_each(|(selection, choice)| selection.update(|all| all.extend([choice])))
    };
    let tip = move || {
        let Spot { at: (x, y), text, .. } = hovered.get()?;
        // Sliding by its own share of the way across keeps the tip inside the chart.
        let style = format!(
            "left:{x}px;top:{y}px;transform:translate(-{:.0}%,calc(-100% - 10px))",
            100.0 * x / width.get()
        );
        Some(view! { <div class="tip" style=style>{text}</div> })
    };
    // Holding the height before the first drawing keeps the page from jumping.
    let style = move || {
        let width = Some(width.get()).filter(|&width| width > 0.0).unwrap_or(600.0);
        format!("aspect-ratio:{width}/{}", chart.with(|chart| chart.height(width)))
    };
    view! {
        <div class="chart" class:choosing=move || choice().is_some()>
            <canvas node_ref=canvas role="img" aria-label=title style=style on:pointermove=hover on:pointerdown=hover on:click=choose on:pointerleave=move |_| hovered.set(None)></canvas>
            {overlay}
            {tip}
        </div>
    }
    .into_any()
}
