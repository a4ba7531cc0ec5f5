//! The views of a study: a few charts, steered by selectors.

mod correlations;
mod descriptive;
mod risk;
mod summary;

use strum::VariantArray;

use crate::{
    analysis::study::{Gauge, Query, Study},
    base::{Problem, wire::indented_json},
    measure::{balance::Index, gaps::Measure},
    present::{
        blocks::{Block, Figure, Grid, Selection, Sheet},
        chart::{Axis, Chart, Mark, Row, Rows},
        document::Document,
        tabs::StudyView,
    },
    report::source::{Decider, source_label},
};

impl StudyView {
    pub fn blocks(self, study: &Study, selection: Option<&Selection>) -> Vec<Block> {
        // Every view starts on the pairing that the summary leads with.
        let start = study.strongest().unwrap_or_else(|| {
            let measure = study.measures().first().copied().unwrap_or(Measure::Independence);
            Query::new(Gauge::Classes(Index::Iir), measure, study.deciders[0])
        });
        let fill = match self {
            Self::Summary => summary::fill,
            Self::Correlations => correlations::fill,
            Self::Risk => risk::fill,
            Self::Gaps => descriptive::gaps,
            Self::Balance => descriptive::balance,
            Self::Models => descriptive::quality,
        };
        let mut sheet = Sheet::new(selection);
        fill(study, start, &mut sheet);
        sheet.blocks
    }
}

pub fn document(study: &Study) -> Result<Document, Problem> {
    let section = |view: &StudyView| (view.label().to_owned(), view.blocks(study, None));
    Ok(Document {
        title: "Study: does imbalance predict unfairness?".into(),
        sections: StudyView::VARIANTS.iter().map(section).collect(),
        settings: indented_json(study.settings)?,
        ..Document::default()
    })
}

/// A selector among `items`, which starts on `start`.
fn pick<T: Copy + PartialEq>(
    sheet: &mut Sheet,
    label: &str,
    items: &[T],
    start: T,
    describe: impl Fn(T) -> String,
) -> T {
    let options = items.iter().map(|&item| (describe(item), describe(item))).collect();
    let default = items.iter().position(|&item| item == start).unwrap_or(0);
    items.get(sheet.choose(label, label, options, default)).copied().unwrap_or(start)
}

fn pick_measure(study: &Study, start: Query, sheet: &mut Sheet) -> Measure {
    pick(sheet, "Gap in", &study.measures(), start.measure, |measure| measure.label().into())
}

fn pick_query(study: &Study, start: Query, gauges: &[Gauge], sheet: &mut Sheet) -> Query {
    let gauge = pick(sheet, "Index", gauges, start.gauge, Gauge::label);
    let measure = pick_measure(study, start, sheet);
    Query::new(gauge, measure, pick(sheet, "Model", &study.deciders, start.decider, model))
}

fn model(decider: Decider) -> String {
    source_label(decider.0, decider.1)
}

fn gap_name(measure: Measure) -> String {
    format!("gap in {}", measure.label().to_lowercase())
}

fn classes(count: usize) -> String {
    format!("{count} {}", if count == 1 { "class" } else { "classes" })
}

/// A chart of rows and its table, filled together: a cell's text is also its mark's hint.
struct Panel {
    chart: Rows,
    table: Grid,
}

impl Panel {
    fn new(title: String, heading: &str, series: Vec<String>, axis: Axis) -> Self {
        let mut table = Grid::new(title, &[heading]);
        table.header.extend_from_slice(&series);
        let series = if series.len() > 1 { series } else { Vec::new() };
        Self { chart: Rows { axis, series, ..Rows::default() }, table }
    }

    fn row(&mut self, label: String, cells: Vec<(String, Option<Mark>)>) {
        let (mut texts, mut marks) = (vec![label.clone()], Vec::new());
        for (series, (text, mark)) in cells.into_iter().enumerate() {
            let hint = format!("{} {text}", self.table.header[series + 1]);
            marks.extend(mark.map(|mark| Mark { series, hint, ..mark }));
            texts.push(text);
        }
        self.table.rows.push(texts);
        self.chart.rows.extend((!marks.is_empty()).then_some(Row { label, marks }));
    }

    /// With nothing to draw, the table alone says why.
    fn show(panels: Vec<Self>, sheet: &mut Sheet) {
        let (empty, drawn): (Vec<_>, Vec<_>) =
            panels.into_iter().partition(|panel| panel.chart.rows.is_empty());
        sheet.figures(drawn.into_iter().map(|it| Figure::new(Chart::Rows(it.chart), it.table)));
        empty.into_iter().for_each(|panel| sheet.table(panel.table));
    }
}
