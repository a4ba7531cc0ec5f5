//! Slicing, written once. A stratum, a stage, a period or a model's answers are some of the rows,
//! and what is asked of the whole file is asked of those.

use std::borrow::Cow;

use crate::{
    base::{collect::pick, ids::StratumId},
    measure::tally::Cases,
    recipe::plan::Plan,
    report::claims::Slice,
};

/// The rows of one slice, with their decisions.
pub struct Portion<'a> {
    pub plan: &'a Plan,
    pub slice: Slice,
    /// Among the plan's, where they are not all of them.
    pub rows: Option<Cow<'a, [u32]>>,
    pub cases: Cow<'a, Cases>,
    /// To be selected is to score on the favourable side of the median.
    pub is_scoring: bool,
}

impl<'a> Portion<'a> {
    pub fn whole(plan: &'a Plan) -> Self {
        Self {
            plan,
            slice: Slice::WHOLE,
            rows: None,
            cases: Cow::Borrowed(&plan.cases),
            is_scoring: false,
        }
    }

    pub fn of(plan: &'a Plan, slice: Slice, rows: Vec<u32>, cases: Cases) -> Self {
        Self { plan, slice, rows: Some(rows.into()), cases: Cow::Owned(cases), is_scoring: false }
    }

    /// From some of the plan's rows, each with its decision.
    pub fn decided(
        plan: &'a Plan,
        slice: Slice,
        decided: impl Iterator<Item = (u32, bool)>,
    ) -> Self {
        let (rows, decisions): (Vec<_>, _) = decided.unzip();
        let cases = Cases { decisions: Some(decisions), ..plan.cases.people_only().select(&rows) };
        Self::of(plan, slice, rows, cases)
    }

    pub fn len(&self) -> usize {
        self.rows.as_ref().map_or(self.plan.rows.len(), |rows| rows.len())
    }

    pub fn all_rows(&self) -> Cow<'_, [u32]> {
        self.rows.as_deref().map_or_else(|| (0..self.len() as u32).collect(), Cow::Borrowed)
    }

    /// From a code for each of the plan's rows to one for each of these.
    pub fn narrow<'codes>(&self, codes: &'codes [u16]) -> Cow<'codes, [u16]> {
        self.rows.as_ref().map_or(codes.into(), |rows| pick(codes, rows).into())
    }
}

impl Slice {
    /// None for a period, whose strata are too thin to stand alone.
    pub fn in_stratum(self, stratum: usize) -> Option<Self> {
        self.period.is_none().then_some(Self { stratum: Some(StratumId(stratum)), ..self })
    }
}

/// Each stratum's slice and rows.
pub fn strata(slice: Slice, codes: &[u16]) -> impl Iterator<Item = (Slice, Vec<u32>)> {
    let mut rows = vec![Vec::new(); codes.iter().max().map_or(0, |&most| usize::from(most) + 1)];
    (0..).zip(codes).for_each(|(row, &code)| rows[usize::from(code)].push(row));
    let peopled = rows.into_iter().enumerate().filter(|(_, rows)| !rows.is_empty());
    peopled.filter_map(move |(stratum, rows)| Some((slice.in_stratum(stratum)?, rows)))
}
