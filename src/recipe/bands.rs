//! Cutting a numeric or date column into bands.

use super::edge::{Edge, End};
use crate::{
    base::{FEWEST_ROWS_TO_QUOTE, Kind, Problem, limits, vocabulary::AGE},
    table::Column,
};

/// Each edge's value, and whether that value belongs to the band under it.
pub struct Bands(Vec<(f64, bool)>);

/// Up to this many distinct numbers are taken for codes, such as 1 and 2 for sex.
pub const FEW_VALUES: usize = 10;

pub fn is_age(column: &Column) -> bool {
    let oldest = column.numbers.last().copied().unwrap_or_default();
    column.kind == Kind::Number && AGE.is_in(&column.name) && oldest > FEW_VALUES as f64
}

impl Bands {
    pub fn chosen(edges: &[Edge], column: &Column) -> Result<Self, Problem> {
        let cut = |edge: &Edge| match edge {
            Edge::Below(limit) => Ok((column.amount(limit)?, false)),
            Edge::UpTo(limit) => Ok((column.amount(limit)?, true)),
        };
        let cuts: Vec<_> = edges.iter().map(cut).collect::<Result<_, Problem>>()?;
        if !cuts.is_sorted_by(|a, b| a < b) || cuts.len() >= limits::CLASSES {
            let (name, most) = (&column.name, limits::CLASSES);
            return Err(Problem::new(format!(
                "The bands of “{name}” must rise from one edge to the next, and number at most {most}."
            )));
        }
        Ok(Self(cuts))
    }

    /// The age bands, or quartiles; none for a column with few values. `people` is by code.
    pub fn usual(column: &Column, people: &[f64]) -> Option<Self> {
        if is_age(column) {
            return Some(Self(vec![(25.0, false), (45.0, true)]));
        }
        (column.numbers.len() > FEW_VALUES).then(|| Self::quantiles(column, people, 4))
    }

    pub fn quantiles(column: &Column, people: &[f64], parts: u32) -> Self {
        let share = people.iter().take(column.numbers.len()).sum::<f64>() / f64::from(parts);
        let (mut cuts, mut below, mut passed) = (Vec::new(), 0.0, 0);
        for (&value, count) in column.numbers.iter().zip(people) {
            below += count;
            let reached = (below / share + 1e-9) as u32;
            if reached > passed {
                // A last value that is common would swallow the rest, so it gets a band to itself.
                cuts.extend(
                    (reached < parts || cuts.is_empty()).then_some((value, reached < parts)),
                );
                passed = reached;
            }
        }
        Self(cuts)
    }

    /// True if enough of these rows hold each edge for a note to quote it.
    pub fn have_common_edges(&self, column: &Column, rows: &[u32]) -> bool {
        let holding = |edge| rows.iter().filter(|&&row| column.number(row) == Some(edge)).count();
        self.0.iter().all(|&(edge, _)| holding(edge) >= FEWEST_ROWS_TO_QUOTE)
    }

    pub fn band_of(&self, value: f64) -> usize {
        self.0.partition_point(|&(edge, inclusive)| value > edge || (value == edge && !inclusive))
    }

    pub fn end(&self, band: usize, column: &Column) -> Option<End> {
        self.0.get(band).map(|&(edge, is_included)| End { value: column.format(edge), is_included })
    }

    pub fn labels(&self, column: &Column) -> Vec<String> {
        let label = |band: usize| {
            let end = |at: Option<usize>| {
                at.and_then(|at| self.0.get(at))
                    .map(|&(edge, inclusive)| (column.format(edge), inclusive))
            };
            match (end(band.checked_sub(1)), end(Some(band))) {
                (None, None) => "all".to_owned(),
                (None, Some((high, inclusive))) => {
                    format!("{} {high}", if inclusive { "up to" } else { "under" })
                }
                (Some((low, true)), None) => format!("over {low}"),
                (Some((low, false)), None) => format!("{low} and over"),
                (Some((low, excluded)), Some((high, inclusive))) => {
                    format!(
                        "{}{low} to {}{high}",
                        if excluded { "over " } else { "" },
                        if inclusive { "" } else { "under " }
                    )
                }
            }
        };
        (0..=self.0.len()).map(label).collect()
    }
}
