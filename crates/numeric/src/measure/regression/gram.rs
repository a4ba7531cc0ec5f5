//! The inverse of a design's weighted cross-products, and the terms that only repeat others.
//!
//! No row is in two classes of one predictor, so the block of its terms is diagonal. The widest such
//! block is eliminated first, and a thousand classes then cost little more than ten.

use std::{collections::BTreeMap, ops::Range};

use nalgebra::{Cholesky, DMatrix, DVector};

use super::design::Design;
use crate::{base::Reason, measure::square};

/// A term repeats the earlier ones if they leave less than this share of its sum of squares.
const LEAST_NEW: f64 = 1e-7;
/// Keeps the pivot of a repeated term above zero, so that one factorisation finds them all.
const RIDGE: f64 = 1e-14;

/// Where a term stands: among the eliminated classes, or among the rest.
#[derive(Clone, Copy)]
enum Place {
    Class(usize),
    Rest(usize),
}

struct Products {
    classes: Range<usize>,
    /// Each class's own.
    sizes: DVector<f64>,
    /// Of the rest, down, with the classes, across.
    crossed: DMatrix<f64>,
    rest: DMatrix<f64>,
}

impl Products {
    fn new(design: &Design, weights: &[f64], classes: Range<usize>) -> Self {
        let others = design.terms - classes.len();
        let mut products = Self {
            sizes: DVector::zeros(classes.len()),
            crossed: DMatrix::zeros(others, classes.len()),
            rest: DMatrix::zeros(others, others),
            classes,
        };
        let mut cells = Vec::new();
        for (row, &weight) in weights.iter().enumerate() {
            cells.clear();
            let mut class = None;
            for (term, value) in design.row(row) {
                match products.place(term) {
                    Place::Class(own) => class = Some(own),
                    Place::Rest(place) => cells.push((place, value)),
                }
            }
            add_products(&mut products.rest, &cells, weight);
            if let Some(class) = class {
                products.sizes[class] += weight;
                cells
                    .iter()
                    .for_each(|&(place, value)| products.crossed[(place, class)] += weight * value);
            }
        }
        products.rest.fill_lower_triangle_with_upper_triangle();
        products
    }

    fn place(&self, term: usize) -> Place {
        match term {
            _ if term < self.classes.start => Place::Rest(term),
            _ if term < self.classes.end => Place::Class(term - self.classes.start),
            _ => Place::Rest(term - self.classes.len()),
        }
    }

    fn at(&self, one: usize, other: usize) -> f64 {
        match (self.place(one), self.place(other)) {
            (Place::Rest(a), Place::Rest(b)) => self.rest[(a, b)],
            (Place::Rest(rest), Place::Class(class)) | (Place::Class(class), Place::Rest(rest)) => {
                self.crossed[(rest, class)]
            }
            (Place::Class(a), Place::Class(b)) => {
                if a == b {
                    self.sizes[a]
                } else {
                    0.0
                }
            }
        }
    }
}

/// To the upper triangle.
fn add_products(products: &mut DMatrix<f64>, cells: &[(usize, f64)], weight: f64) {
    let size = products.nrows();
    for (place, &(term, value)) in cells.iter().enumerate() {
        let line = &mut products.as_mut_slice()[term * size..][..size];
        cells[..=place].iter().for_each(|&(other, by)| line[other] += weight * value * by);
    }
}

fn factorise(matrix: DMatrix<f64>) -> Result<Cholesky<f64, nalgebra::Dyn>, Reason> {
    Cholesky::new_with_substitute(matrix, LEAST_NEW / 100.0).ok_or(Reason::TooLarge)
}

fn reciprocal(size: f64) -> f64 {
    if size > 0.0 { 1.0 / size } else { 0.0 }
}

pub struct Gram {
    products: Products,
    /// The rest's block of the inverse. A repeated term has zeros, so its coefficient is 0.
    inverse: DMatrix<f64>,
    /// The block of the rest with the classes.
    crossed_inverse: DMatrix<f64>,
    /// The diagonal of the classes' block.
    class_inverse: Vec<f64>,
    pub is_repeated: Vec<bool>,
    /// Of the terms that are not repeated.
    pub log_determinant: f64,
}

impl Gram {
    pub fn new(design: &Design, weights: &[f64]) -> Result<Self, Reason> {
        let products = Products::new(design, weights, design.widest.clone());
        let rest = products.rest.clone();
        Self::of(products, rest)
    }

    /// As if each row's class had a term too, which takes the intercept's place.
    pub fn within_classes(
        design: &Design,
        weights: &[f64],
        classes: &[usize],
    ) -> Result<Self, Reason> {
        let products = Products::new(design, weights, 0..0);
        let mut rows: Vec<_> = (0..classes.len()).collect();
        rows.sort_by_key(|&row| classes[row]);
        let mut left = products.rest.clone();
        for own in rows.chunk_by(|&a, &b| classes[a] == classes[b]) {
            let mut sums = BTreeMap::<_, f64>::new();
            for &row in own {
                design.row(row).for_each(|(term, value)| {
                    *sums.entry(term).or_default() += weights[row] * value
                });
            }
            let cells: Vec<_> = sums.into_iter().collect();
            add_products(&mut left, &cells, -1.0 / cells[0].1.max(f64::MIN_POSITIVE));
        }
        left.fill_lower_triangle_with_upper_triangle();
        Self::of(products, left)
    }

    /// `rest` stands in for that block, whose own diagonal says when a term counts as repeated.
    fn of(products: Products, rest: DMatrix<f64>) -> Result<Self, Reason> {
        let Products { sizes, crossed, .. } = &products;
        let means = crossed.map_with_location(|_, class, sum| sum * reciprocal(sizes[class]));
        let scales = products.rest.diagonal().map(|sum| reciprocal(sum.sqrt()));
        let scaled = (rest - &means * crossed.transpose())
            .map_with_location(|a, b, cell| cell * scales[a] * scales[b]);
        let size = scales.len();
        let pivots =
            factorise(&scaled + DMatrix::identity(size, size) * RIDGE)?.unpack_dirty().diagonal();
        let repeats = |place: usize| square(pivots[place]) < LEAST_NEW;
        let kept = scaled.map_with_location(|a, b, cell| {
            if repeats(a) || repeats(b) { f64::from(a == b) } else { cell }
        });
        let inverse = factorise(kept)?.inverse().map_with_location(|a, b, cell| {
            if repeats(a) || repeats(b) { 0.0 } else { cell * scales[a] * scales[b] }
        });
        let crossed_inverse = -(&inverse * &means);
        let of_class = |class: usize| {
            reciprocal(sizes[class]) - means.column(class).dot(&crossed_inverse.column(class))
        };
        let is_repeated = |term: usize| match products.place(term) {
            Place::Class(class) => sizes[class] <= 0.0,
            Place::Rest(place) => repeats(place),
        };
        let of_rest = (0..size)
            .filter(|&place| !repeats(place))
            .map(|place| square(pivots[place] / scales[place]));
        Ok(Self {
            class_inverse: (0..sizes.len()).map(of_class).collect(),
            is_repeated: (0..size + sizes.len()).map(is_repeated).collect(),
            log_determinant: of_rest
                .chain(sizes.iter().copied().filter(|&it| it > 0.0))
                .map(libm::log)
                .sum(),
            products,
            inverse,
            crossed_inverse,
        })
    }

    pub fn rank(&self) -> usize {
        self.is_repeated.iter().filter(|&&is| !is).count()
    }

    pub fn solve(&self, sums: &[f64]) -> Vec<f64> {
        let Products { classes, sizes, crossed, .. } = &self.products;
        let of_classes = DVector::from_column_slice(&sums[classes.clone()]);
        let of_rest = DVector::from_vec([&sums[..classes.start], &sums[classes.end..]].concat());
        let rest = &self.inverse * of_rest + &self.crossed_inverse * &of_classes;
        let left = of_classes - crossed.tr_mul(&rest);
        let solution = |term: usize| match self.products.place(term) {
            Place::Class(class) => left[class] * reciprocal(sizes[class]),
            Place::Rest(place) => rest[place],
        };
        (0..sums.len()).map(solution).collect()
    }

    /// The inverse's column for a term.
    pub fn column(&self, term: usize) -> Vec<f64> {
        self.solve(
            &(0..self.is_repeated.len()).map(|other| f64::from(other == term)).collect::<Vec<_>>(),
        )
    }

    /// As `solve`, for a fit in which one term may not move.
    pub fn solve_holding(&self, sums: &[f64], held: usize) -> Vec<f64> {
        let free = self.solve(sums);
        let share = free[held] / self.inverse_at(held);
        free.iter().zip(self.column(held)).map(|(step, pull)| step - share * pull).collect()
    }

    pub fn inverse_at(&self, term: usize) -> f64 {
        self.inverse_in_row(term, term)
    }

    /// For two terms that one row may have, and so not for two classes.
    fn inverse_in_row(&self, one: usize, other: usize) -> f64 {
        match (self.products.place(one), self.products.place(other)) {
            (Place::Rest(a), Place::Rest(b)) => self.inverse[(a, b)],
            (Place::Rest(rest), Place::Class(class)) | (Place::Class(class), Place::Rest(rest)) => {
                self.crossed_inverse[(rest, class)]
            }
            (Place::Class(class), Place::Class(_)) => self.class_inverse[class],
        }
    }

    /// The earlier terms that a repeated one is made of.
    pub fn parts_of(&self, repeated: usize) -> Vec<usize> {
        let size = |term: usize| self.products.at(term, term).sqrt();
        let sums: Vec<_> =
            (0..self.is_repeated.len()).map(|term| self.products.at(term, repeated)).collect();
        let shares = self.solve(&sums);
        (0..repeated)
            .filter(|&term| (shares[term] * size(term)).abs() > 1e-3 * size(repeated))
            .collect()
    }

    /// For each term, the repeated one that it cannot be told from, which may be itself.
    pub fn confusions(&self) -> Vec<Option<usize>> {
        let mut all = vec![None; self.is_repeated.len()];
        for repeated in (0..all.len()).filter(|&term| self.is_repeated[term]) {
            self.parts_of(repeated)
                .into_iter()
                .chain([repeated])
                .for_each(|term| all[term] = Some(repeated));
        }
        all
    }

    /// Each row's leverage, for a weight of 1.
    pub fn leverages(&self, design: &Design) -> Vec<f64> {
        let mut cells = Vec::new();
        let of_row = |row: usize| {
            cells.clear();
            cells.extend(design.row(row));
            let line = |&(term, value): &(usize, f64)| {
                value
                    * cells
                        .iter()
                        .map(|&(other, by)| self.inverse_in_row(other, term) * by)
                        .sum::<f64>()
            };
            cells.iter().map(line).sum()
        };
        (0..design.rows).map(of_row).collect()
    }
}
