//! A mitigation's results, as they come in.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use serde::{Deserialize, Serialize};

use crate::{
    analysis::context::Board,
    base::ids::AttributeId,
    recipe::mitigation::Method,
    report::{
        Part,
        caution::Caution,
        mitigation::{Key, MitigationRow},
        remark::Remark,
        source::Run,
    },
};

/// Where a result stands in the report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Assumptions,
    Sampling,
    Results(AttributeId, Method, Run),
}

/// Values for some of the plan's rows, which only a download shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Detail {
    pub name: String,
    pub rows: Vec<u32>,
    pub values: Vec<f32>,
    /// It is about the Lipschitz program's representatives, which have a download of their own.
    pub is_of_representatives: bool,
}

impl Detail {
    pub fn new(name: &str, rows: &[u32], values: &[f64]) -> Self {
        Self {
            name: name.into(),
            rows: rows.to_vec(),
            values: values.iter().map(|&value| value as f32).collect(),
            is_of_representatives: false,
        }
    }
}

/// One method in one run, at each of its strengths.
#[derive(Default)]
pub struct Sweep {
    pub part: Part,
    pub details: Vec<(Key, Vec<Detail>)>,
}

impl Sweep {
    pub fn fail(&mut self, key: &Key, reason: &str) {
        let row = MitigationRow { reason: Some(reason.into()), ..MitigationRow::of(key) };
        let cautions = vec![Caution::NoResult { reason: reason.into() }];
        self.part.mitigations.push(row.with_cautions(cautions));
    }
}

type Details = Vec<(Key, Vec<Detail>)>;

pub struct Mitigated {
    pub board: Rc<Board<Slot>>,
    /// Only for the whole file or the first run.
    details: RefCell<BTreeMap<Slot, Details>>,
}

impl Mitigated {
    pub fn new() -> Self {
        Self { board: Board::new(), details: RefCell::default() }
    }

    pub fn note(&self, slot: Slot, notes: Vec<Remark>) {
        self.board.post(slot, Part { notes, ..Part::default() });
    }

    pub fn post(&self, attribute: AttributeId, method: Method, run: Run, sweep: Sweep) {
        let slot = Slot::Results(attribute, method, run);
        self.board.post(slot, sweep.part);
        if run.is_foremost() {
            self.details.borrow_mut().insert(slot, sweep.details);
        }
    }

    pub fn details(&self) -> Vec<(Key, Vec<Detail>)> {
        self.details.borrow().values().flatten().cloned().collect()
    }
}
