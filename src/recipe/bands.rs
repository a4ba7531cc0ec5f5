//! Cutting a numeric or date column into bands.

use serde::{Deserialize, Serialize};

use crate::{
    base::{Kind, Problem, Scalar, limits, text},
    table::Column,
};

/// Where a band ends: just before a value, or just after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Below(Scalar),
    UpTo(Scalar),
}

/// Each edge's value, and whether that value belongs to the band under it.
pub struct Bands(Vec<(f64, bool)>);

/// A band's upper edge, as the column writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub value: String,
    pub is_included: bool,
}

/// Up to this many distinct numbers are taken for codes, such as 1 and 2 for sex.
pub const FEW_VALUES: usize = 10;

pub fn is_age(column: &Column) -> bool {
    let oldest = column.numbers.last().copied().unwrap_or_default();
    column.kind == Kind::Number
        && text::has_word(&column.name, &["age"])
        && oldest > FEW_VALUES as f64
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

impl Edge {
    /// As people type it. `40`, `<40`, `40+` and `>=40` all start a band at 40.
    pub fn typed(text: &str) -> Self {
        let text = text.trim().replace('≤', "<=").replace('≥', ">=");
        let value =
            Scalar::typed(text.trim_start_matches(['<', '>', '=']).trim_end_matches('+').trim());
        let is_in_lower_band =
            text.starts_with("<=") || (text.starts_with('>') && !text.starts_with(">="));
        if is_in_lower_band { Self::UpTo(value) } else { Self::Below(value) }
    }
}

#[cfg(test)]
mod tests {
    use super::{Edge, Scalar};

    #[test]
    fn an_edge_is_typed_from_either_side() {
        let forty = Scalar::typed("40");
        assert_eq!(
            ["40", "<40", "40+", ">=40", "≥ 40"].map(Edge::typed).to_vec(),
            vec![Edge::Below(forty.clone()); 5]
        );
        assert_eq!(["<=40", ">40", "≤40"].map(Edge::typed).to_vec(), vec![Edge::UpTo(forty); 3]);
    }
}
