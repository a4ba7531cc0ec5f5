//! L-BFGS on a loss that gives its value and gradient together.

use std::cell::RefCell;

use argmin::{
    core::{CostFunction, Error, Executor, Gradient, State, TerminationReason},
    solver::{linesearch::MoreThuenteLineSearch, quasinewton::LBFGS},
};

pub type Loss<'a> = &'a mut dyn FnMut(&[f64]) -> (f64, Vec<f64>);

pub struct Minimum {
    pub point: Vec<f64>,
    /// A step changed the loss by less than the tolerance before the limit of work was reached.
    pub converged: bool,
}

#[derive(Clone)]
struct Visit {
    point: Vec<f64>,
    value: f64,
    gradient: Vec<f64>,
}

struct Walk<'a> {
    loss: Loss<'a>,
    visits_left: usize,
    last: Visit,
    best: Visit,
}

/// argmin asks for the value and the gradient in turn, so the last visit is kept for both.
struct Shared<'a, 'b>(&'a RefCell<Walk<'b>>);

impl Shared<'_, '_> {
    fn visit(&self, point: &[f64]) -> Result<Visit, Error> {
        let mut walk = self.0.borrow_mut();
        if walk.last.point != point {
            walk.visits_left = walk.visits_left.checked_sub(1).ok_or(std::fmt::Error)?;
            let (value, gradient) = (walk.loss)(point);
            walk.last = Visit { point: point.to_vec(), value, gradient };
            if value < walk.best.value {
                walk.best = walk.last.clone();
            }
        }
        Ok(walk.last.clone())
    }
}

impl CostFunction for Shared<'_, '_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, point: &Vec<f64>) -> Result<f64, Error> {
        Ok(self.visit(point)?.value)
    }
}

impl Gradient for Shared<'_, '_> {
    type Param = Vec<f64>;
    type Gradient = Vec<f64>;

    fn gradient(&self, point: &Vec<f64>) -> Result<Vec<f64>, Error> {
        Ok(self.visit(point)?.gradient)
    }
}

/// The lowest point seen in at most `most_visits` evaluations of the loss.
pub fn minimise(loss: Loss, start: Vec<f64>, tolerance: f64, most_visits: usize) -> Minimum {
    let (value, gradient) = loss(&start);
    let first = Visit { point: start.clone(), value, gradient };
    let walk =
        RefCell::new(Walk { loss, visits_left: most_visits, last: first.clone(), best: first });
    let run = || -> Result<bool, Error> {
        let solver = LBFGS::new(MoreThuenteLineSearch::new(), 10).with_tolerance_cost(tolerance)?;
        let executor = Executor::new(Shared(&walk), solver);
        let result = executor.configure(|state| state.param(start).max_iters(most_visits as u64));
        let result = result.timer(false).run()?;
        Ok(result.state.get_termination_reason() == Some(&TerminationReason::SolverConverged))
    };
    let converged = run().unwrap_or(false);
    Minimum { point: walk.into_inner().best.point, converged }
}
