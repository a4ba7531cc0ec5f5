//! A regression's terms. A row holds one cell for each predictor, however many classes that has.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::basis::{Basis, DEGREES};
use crate::base::{collect::pick, order::Arrange};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Predictor {
    Numbers(Vec<Option<f64>>),
    Curve(Vec<Option<f64>>, Bend),
    Classes(Vec<u16>),
}

/// How a number departs from a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bend {
    /// Of a natural cubic spline, which with 1 is straight.
    pub degrees: usize,
    /// The value above which the curve jumps.
    pub step: Option<f64>,
}

impl Bend {
    pub const USUAL: Self = Self { degrees: DEGREES, step: None };
}

impl Predictor {
    pub fn select(&self, rows: &[u32]) -> Self {
        match self {
            Self::Numbers(all) => Self::Numbers(pick(all, rows)),
            Self::Curve(all, bend) => Self::Curve(pick(all, rows), *bend),
            Self::Classes(all) => Self::Classes(pick(all, rows)),
        }
    }

    /// How many rows each class has. Empty for numbers.
    pub fn class_sizes(&self) -> Vec<usize> {
        match self {
            Self::Numbers(_) | Self::Curve(..) => Vec::new(),
            Self::Classes(codes) => class_sizes(codes),
        }
    }
}

fn class_sizes(codes: &[u16]) -> Vec<usize> {
    let mut sizes = vec![0; codes.iter().max().map_or(0, |&most| usize::from(most) + 1)];
    codes.iter().for_each(|&code| sizes[usize::from(code)] += 1);
    sizes
}

/// Term 0 is the intercept.
#[derive(Clone)]
pub struct Design {
    pub rows: usize,
    pub terms: usize,
    /// The terms of each predictor that it was made of.
    pub spans: Vec<Range<usize>>,
    /// Those of the predictor with the most classes.
    pub(super) widest: Range<usize>,
    /// For each row, the term that it has in this slot and the value.
    slots: Vec<Vec<(u32, f64)>>,
}

impl Design {
    /// The predictor with the most classes takes the first terms, so that a coarser one which it
    /// fixes, as a job fixes its department, is the one that adds nothing.
    pub fn of(rows: usize, predictors: &[Predictor]) -> Self {
        let spans = vec![0..0; predictors.len()];
        let mut design =
            Self { rows, terms: 1, spans, widest: 0..0, slots: vec![vec![(0, 1.0); rows]] };
        let sizes: Vec<_> = predictors.iter().map(Predictor::class_sizes).collect();
        let mut order: Vec<_> = (0..predictors.len()).collect();
        order.largest_first(|&place| sizes[place].len() as f64);
        for place in order {
            let first = design.terms;
            match &predictors[place] {
                Predictor::Numbers(values) => design.add_imputed(values),
                Predictor::Curve(values, bend) => {
                    design.add_imputed(values);
                    design.add_bends(values, *bend);
                }
                Predictor::Classes(codes) => {
                    let largest = (0..sizes[place].len()).max_by_key(|&class| sizes[place][class]);
                    design.add_classes(codes, largest.unwrap_or(0));
                    if first == 1 {
                        design.widest = first..design.terms;
                    }
                }
            }
            design.spans[place] = first..design.terms;
        }
        design
    }

    /// Returns the new term.
    pub fn add_numbers(&mut self, values: impl Iterator<Item = f64>) -> usize {
        self.slots.push(values.map(|value| (self.terms as u32, value)).collect());
        self.terms += 1;
        self.terms - 1
    }

    /// A missing number is the median, with an indicator of its own.
    fn add_imputed(&mut self, values: &[Option<f64>]) {
        let mut known: Vec<_> = values.iter().flatten().copied().collect();
        let (middle, has_gaps) = (known.len() / 2, known.len() < values.len());
        let median = if known.is_empty() {
            0.0
        } else {
            *known.select_nth_unstable_by(middle, f64::total_cmp).1
        };
        // Centred and scaled, no sum of squares overflows or loses its digits.
        let reach =
            known.iter().fold(f64::MIN_POSITIVE, |most, value| most.max((value - median).abs()));
        self.add_numbers(values.iter().map(|value| (value.unwrap_or(median) - median) / reach));
        if has_gaps {
            self.add_numbers(values.iter().map(|value| value.is_none().into()));
        }
    }

    /// A curve's terms beyond its line. The indicator of a missing number stands for them too.
    fn add_bends(&mut self, values: &[Option<f64>], Bend { degrees, step }: Bend) {
        let mut known: Vec<_> = values.iter().flatten().map(|&value| (value, 1.0)).collect();
        known.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let basis = Basis::through(&known, degrees);
        for term in 1..basis.terms() {
            self.add_numbers(
                values.iter().map(|value| value.map_or(0.0, |it| basis.term(term, it))),
            );
        }
        if step.is_some() {
            self.add_numbers(values.iter().map(|&value| (value > step).into()));
        }
    }

    /// Returns each class's term. The baseline has none, nor has a class without rows.
    pub fn add_classes(&mut self, codes: &[u16], baseline: usize) -> Vec<Option<usize>> {
        let mut terms = Vec::new();
        for (class, size) in class_sizes(codes).into_iter().enumerate() {
            let has_term = size > 0 && class != baseline;
            terms.push(has_term.then_some(self.terms));
            self.terms += usize::from(has_term);
        }
        let cell =
            |&code: &u16| terms[usize::from(code)].map_or((0, 0.0), |term| (term as u32, 1.0));
        self.slots.push(codes.iter().map(cell).collect());
        terms
    }

    /// A row's terms that are not 0, in ascending order.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        self.slots
            .iter()
            .map(move |slot| (slot[row].0 as usize, slot[row].1))
            .filter(|cell| cell.1 != 0.0)
    }

    /// For each row, its terms times these coefficients.
    pub fn times(&self, coefficients: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.rows];
        for slot in &self.slots {
            for (sum, &(term, value)) in sums.iter_mut().zip(slot) {
                *sum += coefficients[term as usize] * value;
            }
        }
        sums
    }

    /// For each term, the sum of its values times these weights of the rows.
    pub fn sums(&self, weights: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.terms];
        for slot in &self.slots {
            for (weight, &(term, value)) in weights.iter().zip(slot) {
                sums[term as usize] += weight * value;
            }
        }
        sums
    }
}
