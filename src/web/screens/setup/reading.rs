//! The preview, and the choices that the reader made.

use leptos::prelude::*;

use crate::{
    base::{
        DateOrder, DecimalMark, Kind, Totals,
        text::{counted, shorten},
    },
    present::blocks::Grid,
    recipe::preview::{Preview, Profile},
    table::ReadOptions,
    web::{
        state::App,
        widgets::{
            blocks::{list, table},
            fields::{
                Options, entries, group, joined, keyed, note, nothing, optional, options, row,
                select, written,
            },
        },
    },
};

const COLUMNS_SHOWN: usize = 60;
const SEPARATORS: [(&str, &str); 6] = [
    ("", "Automatic"),
    (",", "Comma"),
    (";", "Semicolon"),
    ("\t", "Tab"),
    ("|", "Bar"),
    (" ", "Space"),
];
const KINDS: [(&str, Kind); 3] =
    [("text", Kind::Text), ("number", Kind::Number), ("date", Kind::Date)];
const MARKS: [(&str, DecimalMark); 2] =
    [("point", DecimalMark::Point), ("comma", DecimalMark::Comma)];
const ORDERS: [(&str, DateOrder); 2] =
    [("day first", DateOrder::DayFirst), ("month first", DateOrder::MonthFirst)];
const TOTALS: [(&str, Totals); 2] = [("leave out", Totals::Drop), ("keep", Totals::Keep)];
const HEADERS: [(&str, bool); 2] = [("yes", true), ("no", false)];

fn name_of<T: PartialEq>(known: &[(&str, T)], value: Option<T>) -> String {
    written(known.iter().find(|(_, each)| Some(each) == value.as_ref()).map(|(name, _)| name))
}

/// A choice that is left to the reader until the user makes it.
fn overriding<T: Copy + PartialEq + Send + Sync + 'static>(
    app: App,
    label: &str,
    known: &'static [(&'static str, T)],
    slot: impl Fn(&mut ReadOptions) -> &mut Option<T> + Clone + Send + Sync + 'static,
) -> AnyView {
    let pairs: Vec<_> = [("", "Automatic")]
        .into_iter()
        .chain(known.iter().map(|&(name, _)| (name, name)))
        .collect();
    let read = slot.clone();
    app.form.answers().select_field(
        label,
        options(&pairs),
        move |recipe| name_of(known, *read(&mut recipe.read.clone())),
        move |recipe, name| {
            *slot(&mut recipe.read) =
                known.iter().find(|(each, _)| *each == name).map(|&(_, value)| value);
        },
    )
}

pub fn preview(app: App) -> AnyView {
    let shown = |preview: &Preview| Some((summary(preview), preview.notes.clone(), grid(preview)));
    keyed(
        move || app.source.preview(shown),
        |shown| {
            let Some((summary, notes, grid)) = shown else { return nothing() };
            view! { {note(summary)} <div class="note">{list(notes)}</div> <div class="preview">{table(&grid)}</div> }.into_any()
        },
    )
}

fn grid(preview: &Preview) -> Grid {
    let cut = |cells: &Vec<String>| {
        cells.iter().take(COLUMNS_SHOWN).map(|cell| shorten(cell, 40)).collect()
    };
    let heading = |column: &Profile| {
        format!("{}\n{}", shorten(&column.name, 40), name_of(&KINDS, Some(column.kind)))
    };
    Grid {
        title: "The first rows".into(),
        header: preview.columns.iter().take(COLUMNS_SHOWN).map(heading).collect(),
        rows: preview.first_rows.iter().map(cut).collect(),
        model: None,
    }
}

fn summary(preview: &Preview) -> String {
    let separator = SEPARATORS
        .iter()
        .find(|(mark, _)| mark.starts_with(preview.separator))
        .map_or("another mark", |(_, name)| name);
    let form = if preview.is_typed {
        format!("a {} file", preview.encoding)
    } else if preview.encoding != "workbook" {
        format!("{}, separated by {}", preview.encoding, separator.to_lowercase())
    } else {
        format!("the sheet “{}” of a workbook", preview.sheet.clone().unwrap_or_default())
    };
    format!(
        "{} and {}; {form}; {}{}.",
        counted(preview.rows as usize, "row"),
        counted(preview.columns.len(), "column"),
        if preview.has_header { "with a header" } else { "no header" },
        if preview.skipped_lines > 0 {
            format!("; {} skipped above it", counted(preview.skipped_lines as usize, "line"))
        } else {
            String::new()
        },
    )
}

fn some(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

pub fn choices(app: App) -> AnyView {
    let sheet = keyed(
        move || app.source.preview(|preview| preview.sheets.clone()),
        move |sheets| {
            let all: Options = [(String::new(), "Automatic".into())]
                .into_iter()
                .chain(sheets.iter().map(|name| (name.clone(), name.clone())))
                .collect();
            let field = || {
                app.form.answers().select_field(
                    "Sheet",
                    Signal::stored(all),
                    |r| written(r.read.sheet.as_ref()),
                    |r, name| r.read.sheet = some(name),
                )
            };
            if sheets.is_empty() { nothing() } else { field() }
        },
    );
    let encodings = [
        ("", "Automatic"),
        ("utf-8", "UTF-8"),
        ("utf-16le", "UTF-16"),
        ("windows-1252", "Windows-1252"),
        ("windows-1250", "Windows-1250"),
    ];
    let file = vec![
        sheet,
        app.form.answers().select_field(
            "Encoding",
            options(&encodings),
            |r| written(r.read.encoding.as_ref()),
            |r, name| r.read.encoding = some(name),
        ),
        app.form.answers().select_field(
            "Separator",
            options(&SEPARATORS),
            |r| written(r.read.separator),
            |r, mark| r.read.separator = mark.chars().next(),
        ),
        app.form.answers().text_field(
            "Lines to skip",
            "Automatic",
            |r| written(r.read.skip_lines),
            |r, text| optional(text).map(|lines| r.read.skip_lines = lines),
        ),
        app.form.answers().text_field(
            "Rows in the header",
            "Automatic",
            |r| written(r.read.header_rows),
            |r, text| optional(text).map(|rows| r.read.header_rows = rows),
        ),
        app.form.answers().text_field(
            "Latest two-digit year",
            "Automatic",
            |r| written(r.read.latest_year),
            |r, text| optional(text).map(|year| r.read.latest_year = year),
        ),
        overriding(app, "Header", &HEADERS, |read| &mut read.header),
        overriding(app, "Totals rows", &TOTALS, |read| &mut read.totals),
        app.form.answers().text_field(
            "Marks for a missing value",
            "",
            |r| joined(&r.read.missing),
            |r, text| {
                r.read.missing = entries(text).map(str::to_owned).collect();
                Ok(())
            },
        ),
        app.form.answers().text_field(
            "Column names, if there is no header",
            "",
            |r| joined(&r.read.names),
            |r, text| {
                r.read.names = entries(text).map(str::to_owned).collect();
                Ok(())
            },
        ),
    ];
    let column = RwSignal::new(String::new());
    let of_column = keyed(
        move || column.get(),
        move |name| {
            if name.is_empty() {
                return nothing();
            }
            let [kind, decimal, dates, marked, filled, filling] = [(); 6].map(|()| name.clone());
            vec![
                app.form.answers().text_field(
                    "Its own marks for missing",
                    "such as 8888",
                    move |r| joined(r.read.columns.get(&marked).iter().flat_map(|it| &it.missing)),
                    move |r, text| {
                        r.read.column_mut(&name).missing =
                            entries(text).map(str::to_owned).collect();
                        Ok(())
                    },
                ),
                overriding(app, "Type", &KINDS, move |read| {
                    &mut read.columns.entry(kind.clone()).or_default().kind
                }),
                overriding(app, "Decimal mark", &MARKS, move |read| {
                    &mut read.columns.entry(decimal.clone()).or_default().decimal
                }),
                overriding(app, "Dates", &ORDERS, move |read| {
                    &mut read.columns.entry(dates.clone()).or_default().dates
                }),
                app.form.answers().check_field(
                    "A blank repeats the label above",
                    move |r| r.read.columns.get(&filled).is_some_and(|it| it.fill_down),
                    move |r, is_on| r.read.column_mut(&filling).fill_down = is_on,
                ),
            ]
            .into_any()
        },
    );
    let pick = select(
        "Column".into(),
        app.column_options("Choose…"),
        column.into(),
        Box::new(move |name| column.set(name.into())),
    );
    view! {
        {row(file)}
        {app.form.answers().check_field("Leave out rows of another length", |r| r.read.drop_uneven_rows, |r, is_on| r.read.drop_uneven_rows = is_on)}
        {app.form.answers().check_field("Leave out the rows that a workbook hides", |r| r.read.drop_hidden_rows, |r, is_on| r.read.drop_hidden_rows = is_on)}
        {group("A column's type", vec![row(vec![pick, of_column])])}
    }
    .into_any()
}
