//! Newton's step for a wide logistic regression under L2, by conjugate gradients. It needs only
//! products with the Hessian, each of which is one pass over the rows.

use wide::f32x4;

use super::encode::Matrix;

/// The step is good enough when the residual has fallen to this share of the gradient.
const RESIDUAL_LEFT: f64 = 0.05;
const MOST_PRODUCTS: usize = 500;

/// The Hessian of the penalised loss, over the columns and then the intercept.
pub struct Hessian<'a> {
    pub x: &'a Matrix,
    /// Each row's second derivative in its margin.
    pub curvatures: &'a [f64],
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Single precision is enough for a direction, since the line search checks it.
fn rough_dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let lanes =
        a.iter().zip(b).fold(f32x4::ZERO, |sum, (&a, &b)| sum + f32x4::new(a) * f32x4::new(b));
    lanes.to_array().into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

impl Hessian<'_> {
    /// The penalty spares the intercept.
    fn penalised(&self, vector: &[f64]) -> Vec<f64> {
        [&vector[..self.x.width()], &[0.0]].concat()
    }

    fn diagonal(&self) -> Vec<f64> {
        let mut diagonal = self.penalised(&vec![1.0; self.x.width()]);
        for (row, curvature) in self.curvatures.iter().enumerate() {
            let entries = self.x.entries(row).chain([(self.x.width(), 1.0)]);
            entries.for_each(|(column, value)| diagonal[column] += curvature * value * value);
        }
        diagonal
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let (x, mut product) = (self.x, self.penalised(vector));
        let rough: Vec<_> = vector[..x.numeric_width].iter().map(|&value| value as f32).collect();
        let mut sums = vec![0.0; x.numeric_width];
        for (row, curvature) in self.curvatures.iter().enumerate() {
            let ones = || x.hot(row).chain([x.width()]);
            let margin = ones().map(|column| vector[column]).sum::<f64>()
                + f64::from(rough_dot(x.numbers(row), &rough));
            let pull = curvature * margin;
            ones().for_each(|column| product[column] += pull);
            // Smaller pulls change nothing, and their products would be slow subnormal numbers.
            if pull.abs() > 1e-25 {
                sums.iter_mut()
                    .zip(x.numbers(row))
                    .for_each(|(sum, value)| *sum += pull as f32 * value);
            }
        }
        product.iter_mut().zip(sums).for_each(|(cell, sum)| *cell += f64::from(sum));
        product
    }

    /// The minimum of the quadratic model plus the penalty. `gradient` is the loss's alone.
    pub fn newton_step(&self, weights: &[f64], gradient: &[f64]) -> Vec<f64> {
        let diagonal = self.diagonal();
        let scaled = |residual: &[f64]| -> Vec<_> {
            residual.iter().zip(&diagonal).map(|(value, scale)| value / scale.max(1e-10)).collect()
        };
        let mut residual: Vec<_> = gradient
            .iter()
            .zip(self.penalised(weights))
            .map(|(loss, penalty)| -loss - penalty)
            .collect();
        let (mut target, mut direction) = (weights.to_vec(), scaled(&residual));
        let mut size = dot(&residual, &direction);
        let small_enough = size * RESIDUAL_LEFT * RESIDUAL_LEFT;
        for _ in 0..MOST_PRODUCTS {
            let product = self.times(&direction);
            let curvature = dot(&direction, &product);
            if curvature <= 0.0 {
                break;
            }
            let length = size / curvature;
            target.iter_mut().zip(&direction).for_each(|(weight, by)| *weight += length * by);
            residual.iter_mut().zip(product).for_each(|(left, by)| *left -= length * by);
            let next = scaled(&residual);
            let earlier = std::mem::replace(&mut size, dot(&residual, &next));
            if size <= small_enough {
                break;
            }
            direction
                .iter_mut()
                .zip(next)
                .for_each(|(old, new)| *old = new + size / earlier * *old);
        }
        target
    }
}
