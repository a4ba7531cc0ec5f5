//! What a file might mean other than it seems to. Each other reading is tried, to see if it matters.

mod amounts;
mod controls;
mod decisions;
mod formulas;
mod hours;
mod parts;
mod rows;

use super::{audit::Audit, jobs::perform_all};
use crate::{
    base::{Confirmed, Guess, Problem, Remedy, text::fold},
    recipe::{
        Question, Recipe,
        grouping::{Grouping, MERGED},
        plan::Plan,
    },
    report::{
        assumption::Sign,
        claims::{Claim, Key, Quantity, judge},
        results::Results,
    },
    table::Table,
};

pub struct Assumption {
    pub column: String,
    pub sign: Sign,
    /// Some of the table's rows that give the sign.
    pub rows: Vec<u32>,
    /// The edits that give another reading, the likeliest first.
    pub others: Vec<Remedy>,
}

/// The primary claim that the other reading moves furthest.
pub struct Shift {
    /// Under this reading and the other, each with the claim's id there.
    pub readings: [(Results, String); 2],
    /// In standard errors.
    pub size: f64,
    pub matters: bool,
}

impl Assumption {
    fn new(column: &str, sign: Sign, others: Vec<Remedy>) -> Self {
        Self { column: column.into(), sign, rows: Vec::new(), others }
    }

    pub fn confirmation(&self) -> Confirmed {
        Confirmed { kind: self.sign.kind(), column: self.column.clone() }
    }

    /// True for a sign that turns every result over, however the figures move.
    pub fn always_matters(&self) -> bool {
        matches!(
            self.sign,
            Sign::BlankDecisions { are_the_rest: true }
                | Sign::BlankSums
                | Sign::AbsentValue { .. }
        ) || matches!(
            self.sign.kind(),
            Guess::Hours
                | Guess::Copies
                | Guess::Blanks
                | Guess::Units
                | Guess::Direction
                | Guess::Unseen
                | Guess::Key
                | Guess::Leak
        )
    }
}

/// Those that the user has not confirmed.
pub fn of(table: &Table, plan: &Plan) -> Vec<Assumption> {
    let order = plan
        .recipe
        .period
        .iter()
        .zip(&plan.comparing.periods)
        .filter(|(_, it)| it.is_order_guessed);
    let order = order.map(|(period, it)| Assumption {
        column: period.column.clone(),
        sign: Sign::Unordered(it.labels.clone()),
        rows: Vec::new(),
        others: vec![Remedy::PeriodOrder(it.labels.iter().rev().cloned().collect())],
    });
    let all = rows::of(table, plan)
        .into_iter()
        .chain(spellings(plan))
        .chain(amounts::of(table, plan))
        .chain(parts::of(table, plan))
        .chain(hours::of(plan))
        .chain(controls::blanks(table, plan))
        .chain(formulas::absent_values(table, plan))
        .chain(decisions::blanks(table, plan))
        .chain(decisions::ranks(table, plan))
        .chain(decisions::offers(plan))
        .chain(decisions::of(plan))
        .chain(decisions::leaks(table, plan))
        .chain(order);
    let is_confirmed = |it: &Assumption| {
        plan.recipe
            .confirmed
            .iter()
            .any(|own| own.kind == it.sign.kind() && fold(&own.column) == fold(&it.column))
    };
    all.filter(|it| !is_confirmed(it)).collect()
}

/// Audits the main comparisons under both readings. None if they have no estimate in common.
/// Fails if the other reading would take training, or reading the file again.
pub fn shift(
    table: &mut Table,
    recipe: &Recipe,
    assumption: &Assumption,
) -> Result<Option<Shift>, Problem> {
    if matches!(recipe.question(), Question::Balance | Question::Models) {
        return Err(Problem::new("There is no quick comparison to try it on."));
    }
    let is_of_trends = assumption.sign.kind() == Guess::Order;
    let own = Recipe {
        explore: false,
        checks: false,
        rivals: Vec::new(),
        alternatives: None,
        mitigation: Default::default(),
        period: recipe.period.clone().filter(|_| is_of_trends),
        draws: Recipe::default().draws,
        ..recipe.clone()
    };
    let mut other = own.clone();
    assumption.others.iter().take(1).for_each(|edit| other.apply(edit.clone()));
    let other = audited(table, &other);
    let (own, other) = (audited(table, &own)?, other?);

    let is_primary = |claim: &Claim| claim.judgement.is_some_and(|it| it.is_primary);
    let is_weighed = |claim: &&Claim| match assumption.sign.kind() {
        Guess::Order => claim.key.quantity == Quantity::Trend,
        Guess::Incomplete => is_primary(claim) && !claim.key.is_raw(),
        _ => is_primary(claim),
    };
    let others: Vec<_> = other.part.claims.iter().filter(is_weighed).collect();
    let moved = |claim: &Claim| {
        let (twin, id) = twin(claim, &own, &other, &others)?;
        let (size, matters) = judge::movement(claim, &twin)?;
        let matters = matters
            && match assumption.sign.kind() {
                // A class that gains its other spelling moves, and mostly says the same.
                Guess::Spelling => claim.verdict() != twin.verdict(),
                // So does a fit that loses rows.
                Guess::Incomplete => claim.is_disparity() || twin.is_disparity(),
                _ => true,
            };
        Some(((matters, size), [claim.key.id(&own.names), id]))
    };
    let furthest = own
        .part
        .claims
        .iter()
        .filter(is_weighed)
        .filter_map(moved)
        .reduce(|a, b| if b.0 > a.0 { b } else { a });
    Ok(furthest.map(|((matters, size), [first, second])| Shift {
        readings: [(own, first), (other, second)],
        size,
        matters,
    }))
}

fn audited(table: &mut Table, recipe: &Recipe) -> Result<Results, Problem> {
    if !table.adopt(&recipe.read) {
        return Err(Problem::new("The file would have to be read again."));
    }
    let mut audit = Audit::start(table, Plan::new(table, recipe)?);
    perform_all(&mut audit.scheduler).map(|()| audit.results())
}

fn spellings(plan: &Plan) -> Vec<Assumption> {
    let of = |attribute: &Grouping| {
        let pairs = attribute.lookalikes();
        let merge = |[value, into]: [String; 2]| Remedy::Merge {
            column: attribute.name.clone(),
            value,
            into,
        };
        let merges = Remedy::All(pairs.iter().cloned().map(merge).collect());
        (!pairs.is_empty())
            .then(|| Assumption::new(&attribute.name, Sign::Lookalikes(pairs), vec![merges]))
    };
    let can_be_tried = !matches!(plan.recipe.question(), Question::Balance | Question::Models);
    plan.attributes
        .iter()
        .filter(|it| can_be_tried && it.columns.len() == 1)
        .filter_map(of)
        .collect()
}

/// The same comparison under another reading, facing the same way. Rows that go missing may change
/// the reference, and classes may have been merged.
fn twin(
    claim: &Claim,
    own: &Results,
    other: &Results,
    among: &[&Claim],
) -> Option<(Claim, String)> {
    let key = claim.key;
    let is_same_gap =
        |it: &&&Claim| it.key == Key { group: it.key.group, against: it.key.against, ..key };
    let has_same_groups = |it: &Claim| {
        let mut pairs = key.labels(&own.names).into_iter().zip(it.key.labels(&other.names));
        pairs.all(|(own, theirs)| own == theirs || theirs.split(MERGED).any(|part| part == own))
    };
    among.iter().filter(is_same_gap).find_map(|&it| {
        let facing = [it.clone(), it.turned()].into_iter().find(has_same_groups)?;
        Some((facing, it.key.id(&other.names)))
    })
}
