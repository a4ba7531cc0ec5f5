//! A view as plain data: sentences, tables, charts and the selectors that steer them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    chart::Chart,
    scoreboard::{Scoreboard, Standings},
    target::Target,
};

/// The user's choices, by the selectors' keys.
pub type Selection = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Heading(String),
    Text(String),
    /// Smaller print.
    Note(String),
    Warning(String),
    List(Vec<String>),
    /// The one sentence to read first.
    Lead(String),
    /// Labels with their values.
    Facts(Vec<(String, String)>),
    /// The grid, with the leading findings beside it.
    Overview(Scoreboard, Vec<Finding>),
    Findings(Vec<Finding>),
    Choices(Vec<Choice>),
    Table(Grid),
    /// Side by side where there is room.
    Figures(Vec<Figure>),
    /// One click down on the page, and in a document only if every table is asked for.
    Folded(String, Vec<Block>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub title: String,
    /// Its attribute and criterion.
    pub topic: String,
    pub bars: Vec<Bar>,
    /// How sure its size is.
    pub certainty: String,
    /// Whether it survives other readings, and where those are drawn.
    pub survival: Option<(String, Target)>,
    pub text: String,
    pub link: Target,
    /// The user's comment, and what it is kept under.
    pub comment: String,
    pub key: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub label: String,
    pub share: f64,
    pub text: String,
    pub is_worse_off: bool,
}

impl Bar {
    pub fn class(&self) -> &'static str {
        if self.is_worse_off { "worse" } else { "other" }
    }

    pub fn style(&self) -> String {
        format!("width:{:.1}%", 100.0 * self.share.clamp(0.0, 1.0))
    }
}

impl Block {
    /// Each with its finding's key.
    pub fn take_comments(&mut self) -> Vec<(String, String)> {
        if let Self::Folded(_, inner) = self {
            return inner.iter_mut().flat_map(Self::take_comments).collect();
        }
        let (Self::Overview(_, cards) | Self::Findings(cards)) = self else { return Vec::new() };
        cards.iter_mut().map(|card| (card.key.clone(), std::mem::take(&mut card.comment))).collect()
    }

    /// For a second copy of a view, to which no link should lead.
    pub fn drop_anchors(&mut self) {
        if let Self::Figures(figures) = self {
            figures.iter_mut().for_each(|figure| figure.anchor = None);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub key: String,
    pub label: String,
    /// Values and their labels.
    pub options: Vec<(String, String)>,
    pub chosen: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub title: String,
    /// The model that it is of, for its name once it is downloaded.
    pub model: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub chart: Chart,
    /// The same figures as text. Its title is the chart's too.
    pub table: Grid,
    /// The table says more than the chart, so it is shown without a click.
    pub table_is_open: bool,
    pub anchor: Option<String>,
}

pub const UNDEFINED: &str = "–";

pub fn shown(value: Option<f64>, format: impl Fn(f64) -> String) -> String {
    value.map_or(UNDEFINED.into(), format)
}

pub fn decimals(value: f64) -> String {
    format!("{:.3}", (value * 1e3).round() / 1e3 + 0.0).replace('-', "−")
}

impl Grid {
    pub fn new(title: impl Into<String>, header: &[&str]) -> Self {
        Self {
            title: title.into(),
            header: header.iter().map(|&name| name.to_owned()).collect(),
            ..Self::default()
        }
    }

    pub fn of_scoreboard(board: &Scoreboard) -> Self {
        let header = ["Group".to_owned()].into_iter().chain(board.questions.clone()).collect();
        let mut grid = Self { title: Scoreboard::TITLE.into(), header, ..Self::default() };
        for Standings { title, groups } in &board.attributes {
            grid.rows.push(
                [title.clone()]
                    .into_iter()
                    .chain(board.questions.iter().map(|_| String::new()))
                    .collect(),
            );
            for (group, cells) in groups {
                let cells = cells.iter().map(|it| {
                    format!("{} {} {}", it.standing.shape(), it.standing.brief(), it.against)
                        .trim_end()
                        .into()
                });
                grid.rows.push([format!("  {group}")].into_iter().chain(cells).collect());
            }
        }
        grid
    }

    /// Moves these columns to just after the first, where a narrow screen shows them.
    pub fn leading_with(mut self, names: &[&str]) -> Self {
        for name in names.iter().rev() {
            let Some(place) =
                self.header.iter().position(|it| it == name).filter(|&place| place > 0)
            else {
                continue;
            };
            self.rows
                .iter_mut()
                .chain([&mut self.header])
                .for_each(|row| row[1..=place].rotate_right(1));
        }
        self
    }

    /// With its model, for when it has no selector beside it.
    pub fn full_title(&self) -> String {
        self.model
            .as_ref()
            .map_or_else(|| self.title.clone(), |model| format!("{} ({model})", self.title))
    }

    /// Drops the columns that have nothing to say.
    pub fn trimmed(mut self) -> Self {
        for column in (1..self.header.len()).rev() {
            if self.rows.iter().all(|row| ["", UNDEFINED].contains(&row[column].as_str())) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// Which columns hold figures, and so align to the right.
    pub fn numeric_columns(&self) -> Vec<bool> {
        let is_figure = |cell: &String| {
            cell.is_empty() || cell.starts_with(|c: char| c.is_ascii_digit() || "<+−–".contains(c))
        };
        (0..self.header.len())
            .map(|column| column > 0 && self.rows.iter().all(|row| is_figure(&row[column])))
            .collect()
    }
}

impl Figure {
    pub fn new(chart: Chart, table: Grid) -> Self {
        Self { chart, table: table.trimmed(), table_is_open: false, anchor: None }
    }

    pub fn with_open_table(self) -> Self {
        Self { table_is_open: true, ..self }
    }
}

/// Collects a view's blocks.
pub struct Sheet<'a> {
    /// None for a document, which has no selectors and so shows every attribute.
    selection: Option<&'a Selection>,
    /// A document that leaves out what the page keeps one click down.
    is_brief: bool,
    /// A document's choice in place of a selector's default.
    preset: Option<(&'static str, String)>,
    /// What is added from now on is of this model, unless it names its own.
    pub model: Option<String>,
    pub blocks: Vec<Block>,
}

impl<'a> Sheet<'a> {
    pub fn new(selection: Option<&'a Selection>) -> Self {
        Self { selection, is_brief: false, preset: None, model: None, blocks: Vec::new() }
    }

    pub fn for_document(has_every_table: bool) -> Self {
        Self { is_brief: !has_every_table, ..Self::new(None) }
    }

    pub fn with_choice(self, key: &'static str, value: String) -> Self {
        Self { preset: Some((key, value)), ..self }
    }

    pub fn is_brief(&self) -> bool {
        self.is_brief
    }

    pub fn is_document(&self) -> bool {
        self.selection.is_none()
    }

    /// Adds a selector and returns the index of the chosen option. A document gets `default`.
    pub fn choose(
        &mut self,
        key: &str,
        label: &str,
        options: Vec<(String, String)>,
        default: usize,
    ) -> usize {
        let Some(selection) = self.selection else {
            let preset = self.preset.as_ref().filter(|(own, _)| *own == key);
            return preset
                .and_then(|(_, value)| options.iter().position(|it| it.0 == *value))
                .unwrap_or(default);
        };
        let chosen = options
            .iter()
            .position(|(value, _)| Some(value) == selection.get(key))
            .unwrap_or(default);
        if options.len() > 1 {
            let choice = Choice { key: key.into(), label: label.into(), options, chosen };
            match self.blocks.last_mut() {
                Some(Block::Choices(row)) => row.push(choice),
                _ => self.blocks.push(Block::Choices(vec![choice])),
            }
        }
        chosen
    }

    /// The chosen item or, in a document, all of them.
    pub fn each<T: Clone>(
        &mut self,
        key: &str,
        label: &str,
        items: &[T],
        default: usize,
        describe: impl Fn(&T) -> (String, String),
    ) -> Vec<T> {
        let chosen = self.choose(key, label, items.iter().map(describe).collect(), default);
        if self.is_document() {
            items.to_vec()
        } else {
            items.get(chosen).into_iter().cloned().collect()
        }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Warning(text.into()));
    }

    pub fn list(&mut self, items: Vec<String>) {
        self.blocks.extend((!items.is_empty()).then_some(Block::List(items)));
    }

    pub fn table(&mut self, grid: Grid) {
        self.blocks.extend(
            (!grid.rows.is_empty())
                .then(|| Block::Table(Grid { model: self.model.clone(), ..grid }.trimmed())),
        );
    }

    pub fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) {
        let mut figures: Vec<_> =
            figures.into_iter().filter(|figure| !figure.table.rows.is_empty()).collect();
        for figure in &mut figures {
            figure.table.model = figure.table.model.take().or(self.model.clone());
        }
        if self.is_document() && !self.is_brief {
            figures.iter_mut().for_each(|figure| figure.table_is_open = true);
        }
        self.blocks.extend((!figures.is_empty()).then_some(Block::Figures(figures)));
    }

    pub fn fold(&mut self, title: impl Into<String>, fill: impl FnOnce(&mut Self)) {
        if self.is_brief {
            return;
        }
        let mut inner = Self { model: self.model.clone(), ..Self::new(self.selection) };
        fill(&mut inner);
        self.blocks
            .extend((!inner.blocks.is_empty()).then(|| Block::Folded(title.into(), inner.blocks)));
    }
}
