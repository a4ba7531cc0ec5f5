//! Rough seconds of work on one core. They order the jobs, weigh the progress bar and warn of a long run.

use crate::learn::grid::{Kernel, Setting};

pub struct Shape {
    pub rows: f64,
    pub features: f64,
    pub approximate_kernel: bool,
}

pub fn seconds(settings: &[Setting], shape: &Shape) -> f64 {
    let Shape { rows, features, .. } = *shape;
    // Later settings start from earlier ones or share their work.
    let grid = |count: usize| (count as f64).sqrt();
    let is_rbf =
        |setting: &&Setting| matches!(setting, Setting::Svm(svm) if svm.kernel == Kernel::Rbf);
    let kernels = grid(settings.iter().filter(is_rbf).count());
    let trees = settings
        .iter()
        .map(|setting| if let Setting::Rf(forest) = setting { forest.trees } else { 0 })
        .max();
    let microseconds_per_row = match settings.first() {
        None => 0.0,
        Some(Setting::Lr(_)) => grid(settings.len()) * (1.0 + 0.3 * features),
        Some(Setting::Knn(_)) => features * rows.sqrt() / 150.0 + 2.0,
        Some(Setting::Rf(_)) => {
            f64::from(trees.unwrap_or(0))
                * (1.0 + settings.len() as f64 / 12.0)
                * (0.15 + 0.02 * features)
        }
        Some(Setting::Svm(_)) if shape.approximate_kernel => {
            45.0 * kernels + 8.0 * grid(settings.len())
        }
        Some(Setting::Svm(_)) => {
            // Large fits start from the low-rank solution.
            kernels * (rows * 0.03).min(135.0 + rows * 0.003) + 15.0 * grid(settings.len())
        }
    };
    rows * microseconds_per_row / 1e6
}
