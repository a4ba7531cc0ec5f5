//! What every analysis is given: the plan, a way to ask for jobs, and a place for its results.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::{
    recipe::plan::Plan,
    report::{Part, source::Source},
    work::Jobs,
};

/// Where a part stands in the report, whenever it comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Splits,
    Proxies,
    Subgroups,
    Drivers,
    Amounts,
    Adjusted,
    Continuous,
    Stages,
    Periods,
    Rivals,
    Cutoffs,
    Alternatives,
    Decisions(Source),
    Further,
    Probable,
    LocalLaw,
    Checks,
    Remedy,
}

/// Parts of a report, kept in their order.
pub struct Board<Key>(RefCell<BTreeMap<Key, Part>>);

impl<Key: Ord> Board<Key> {
    pub fn new() -> Rc<Self> {
        Rc::new(Self(RefCell::default()))
    }

    pub fn post(&self, place: Key, part: Part) {
        self.0.borrow_mut().insert(place, part);
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    pub fn add_to(&self, all: &mut Part) {
        self.0.borrow().values().for_each(|part| all.append(part));
    }
}

#[derive(Clone)]
pub struct Context {
    pub plan: Rc<Plan>,
    pub jobs: Jobs,
    pub board: Rc<Board<Place>>,
}
