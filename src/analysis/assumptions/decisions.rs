//! Scores, decisions and outcomes that do not fit together.

use super::Assumption;
use crate::{
    base::{
        Exclusion, Remedy,
        collect::pick,
        vocabulary::{OFFER, RANK, TAKEN_UP},
    },
    measure::{inference::yates_p, ranks::spearman, share::Share, tally::Cells},
    recipe::{
        Direction, comparing::Rival, features, grouping::Grouping, plan::Plan, rows::LeftOut,
    },
    report::assumption::Sign,
    table::{MISSING, Table},
};

const FEWEST_PEOPLE: f64 = 30.0;
/// Two columns run against each other if their correlation is below this, by so many standard errors.
const AGAINST: f64 = -0.1;
const SURE: f64 = 4.0;
/// A correlation reads no more rows.
const MOST_ROWS: usize = 20_000;

pub fn of(plan: &Plan) -> Vec<Assumption> {
    let mut cells = Cells::default();
    for row in 0..plan.rows.len() {
        cells.add(plan.cases.decision(row), plan.cases.outcome(row), plan.cases.count(row));
    }
    let against_outcome =
        score_against_outcome(plan).or_else(|| decision_against_outcome(plan, &cells));
    against_outcome
        .into_iter()
        .chain(rivals_against_score(plan))
        .chain(unseen(plan, &cells))
        .collect()
}

fn is_against(correlation: f64, people: f64) -> bool {
    correlation < AGAINST && -correlation * people.sqrt() > SURE
}

/// True if the score, read in its direction, falls as these values of the audited rows rise.
fn runs_against_score(plan: &Plan, value: impl Fn(usize) -> Option<f64>) -> bool {
    let Some(scores) = plan.cases.scores.as_ref().map(|it| it.by_row()) else { return false };
    let rows = (0..scores.len()).step_by(scores.len().div_ceil(MOST_ROWS).max(1));
    let pairs: Vec<_> =
        rows.filter_map(|row| Some((sign(plan) * scores[row]?, value(row)?))).collect();
    spearman(&pairs).is_ok_and(|it| is_against(it, pairs.len() as f64))
}

fn sign(plan: &Plan) -> f64 {
    if plan.recipe.score.iter().all(|it| it.direction == Direction::High) { 1.0 } else { -1.0 }
}

fn score_against_outcome(plan: &Plan) -> Option<Assumption> {
    let (score, outcome) = plan.recipe.score.as_ref().zip(plan.recipe.outcome.as_ref())?;
    runs_against_score(plan, |row| plan.cases.outcome(row).map(f64::from)).then(|| {
        let turned =
            Remedy::ScoreDirection { high_is_positive: score.direction != Direction::High };
        let others =
            plan.other_outcome.clone().map(Remedy::PositiveOutcome).into_iter().chain([turned]);
        Assumption::new(
            &score.column,
            Sign::AgainstOutcome(outcome.column.clone()),
            others.collect(),
        )
    })
}

fn decision_against_outcome(
    plan: &Plan,
    &Cells { tp, fp, tn, fn_, .. }: &Cells,
) -> Option<Assumption> {
    let (decision, outcome) = plan.recipe.decision.as_ref().zip(plan.recipe.outcome.as_ref())?;
    let phi = (tp * tn - fp * fn_) / ((tp + fp) * (tp + fn_) * (tn + fp) * (tn + fn_)).sqrt();
    is_against(phi, tp + fp + tn + fn_).then(|| {
        let others = plan.other_outcome.clone().map(Remedy::PositiveOutcome).into_iter().collect();
        Assumption::new(&decision.column, Sign::AgainstOutcome(outcome.column.clone()), others)
    })
}

fn rivals_against_score(plan: &Plan) -> Vec<Assumption> {
    let score = plan.recipe.score.as_ref().map(|it| it.column.clone()).unwrap_or_default();
    let against =
        plan.recipe.rivals.iter().zip(&plan.comparing.rivals).filter(|(rival, column)| {
            runs_against_score(plan, |row| {
                Some(sign(plan) * plan.recipe.sign_of(rival) * column.number(plan.rows[row])?)
            })
        });
    let turned = |rival: &Rival| Remedy::RivalDirection {
        column: rival.column.clone(),
        high_is_positive: sign(plan) * plan.recipe.sign_of(rival) < 0.0,
    };
    against
        .map(|(rival, column)| {
            Assumption::new(&column.name, Sign::AgainstScore(score.clone()), vec![turned(rival)])
        })
        .collect()
}

/// Contraband is found only by a search, and a default only follows a loan.
fn unseen(plan: &Plan, &Cells { tp, fp, tn, fn_, .. }: &Cells) -> Option<Assumption> {
    let outcome = plan.recipe.outcome.as_ref().filter(|_| plan.recipe.names_decisions())?;
    let is_mixed = |[one, other]: [f64; 2]| one.min(other) > 0.0;
    let sides = [(true, [tp, fp], [fn_, tn]), (false, [fn_, tn], [tp, fp])];
    let (selected, ..) = sides.into_iter().find(|&(_, seen, blind)| {
        is_mixed(seen) && !is_mixed(blind) && blind[0] + blind[1] >= FEWEST_PEOPLE
    })?;
    let wording = plan.wording.decision[usize::from(selected)].clone();
    Some(Assumption::new(
        &outcome.column,
        Sign::OneOutcome { among: wording },
        vec![Remedy::OutcomeSeen { selected }],
    ))
}

/// The features, of the models or of the alternatives, that all but tell the outcome.
pub fn leaks(table: &Table, plan: &Plan) -> Vec<Assumption> {
    let Some((chosen, outcome)) =
        plan.features().or(plan.comparing.features.as_ref()).zip(plan.recipe.outcome.as_ref())
    else {
        return Vec::new();
    };
    let places: Vec<_> =
        (0..plan.rows.len() as u32).step_by(plan.rows.len().div_ceil(MOST_ROWS).max(1)).collect();
    let rows = pick(&plan.rows, &places);
    let is_telling = |name: &&String| {
        let classes =
            table.column(name).ok().and_then(|column| features::coarse(&column, &rows, 32));
        classes.is_some_and(|classes| {
            features::gives_away(
                &classes,
                places.iter().map(|&place| plan.cases.outcome(place as usize)),
            )
        })
    };
    let leak = |name: &String| {
        Assumption::new(
            name,
            Sign::GivesAway(outcome.column.clone()),
            vec![Remedy::NotAFeature(name.clone())],
        )
    };
    chosen.names.iter().filter(is_telling).map(leak).collect()
}

/// An export may mark only those who were picked, and a join finds nothing for those who got nowhere.
pub fn blanks(table: &Table, plan: &Plan) -> Option<Assumption> {
    const LEAST_SHARE: f64 = 0.02;
    let label = plan
        .recipe
        .decision
        .as_ref()
        .filter(|it| !it.negative.iter().chain(&it.left_out).any(String::is_empty))?;
    let column = table.column(&label.column).ok()?;
    // Beside a written no, a blank is undecided, unless a join left it.
    let are_the_rest = column.distinct() == 1;
    (are_the_rest || plan.recipe.read.join.is_some()).then_some(())?;
    let is_blank = |it: &&LeftOut| it.reason == Exclusion::Missing { column: column.name.clone() };
    plan.left_out
        .iter()
        .find(is_blank)
        .filter(|it| it.rows as f64 >= LEAST_SHARE * plan.rows.len() as f64)?;
    let negative = Remedy::Place {
        column: column.name.clone(),
        values: vec![String::new()],
        are_negative: true,
    };
    Some(Assumption {
        rows: (0..table.rows() as u32)
            .filter(|&row| column.codes[row as usize] == MISSING)
            .collect(),
        ..Assumption::new(&column.name, Sign::BlankDecisions { are_the_rest }, vec![negative])
    })
}

/// With no outcome to show its direction, a score that is named for ranks, or that counts its rows from 1.
pub fn ranks(table: &Table, plan: &Plan) -> Option<Assumption> {
    let score = plan.recipe.score.as_ref().filter(|it| {
        it.direction == Direction::High && plan.recipe.outcome.is_none() && plan.favourable()
    })?;
    let column = table.column(&score.column).ok()?;
    let counts_from_one = (1..).zip(&column.numbers).all(|(place, &it)| it == f64::from(place));
    let is_ranking = RANK.is_in(&column.name)
        || (counts_from_one
            && column.numbers.len() as f64 >= FEWEST_PEOPLE.max(0.9 * table.rows() as f64));
    is_ranking.then(|| {
        Assumption::new(
            &column.name,
            Sign::Ranks,
            vec![Remedy::ScoreDirection { high_is_positive: false }],
        )
    })
}

/// An employer selects by making an offer. Whether it is taken up is for the candidate.
pub fn offers(plan: &Plan) -> Option<Assumption> {
    let stages = plan.recipe.stages.as_ref()?;
    let steps = if stages.order.is_empty() { &stages.columns } else { &stages.order };
    let (kept, beyond) = steps.split_at(steps.iter().rposition(|it| !TAKEN_UP.is_in(it))? + 1);
    let [_, .., offer] = kept else { return None };
    let other = Remedy::EndStages {
        kept: kept.to_vec(),
        beyond: (!stages.order.is_empty()).then(|| beyond.to_vec()),
    };
    // To reach a value of one column is to pass the stage before it.
    let making = kept.len() - 1 - usize::from(!stages.order.is_empty());
    (OFFER.is_in(offer) && !beyond.is_empty() && is_taken_up_unevenly(plan, making)?).then(|| {
        Assumption::new(
            stages.columns.last().unwrap_or(offer),
            Sign::Offer(offer.clone()),
            vec![other],
        )
    })
}

/// If every group takes up the offers of this stage alike, no ratio depends on who decides that.
fn is_taken_up_unevenly(plan: &Plan, stage: usize) -> Option<bool> {
    const BEYOND_CHANCE: f64 = 0.01;
    let funnel = plan.comparing.funnel.as_ref()?;
    let differs = |attribute: &Grouping| {
        let mut taken = vec![Share { hits: 0.0, people: 0.0 }; attribute.classes.len()];
        for (place, &row) in plan
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| funnel.passed(**row, stage) == Some(true))
        {
            let (own, people) =
                (&mut taken[usize::from(attribute.codes[place])], plan.cases.count(place));
            own.people += people;
            own.hits += if funnel.passed_all(row) == Some(true) { people } else { 0.0 };
        }
        let usual = taken[attribute.reference];
        taken
            .iter()
            .any(|&own| own.people * usual.people > 0.0 && yates_p(own, usual) < BEYOND_CHANCE)
    };
    Some(plan.attributes.iter().filter(|it| it.columns.len() == 1).any(differs))
}
