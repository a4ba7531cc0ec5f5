//! The impact ratio and the share accepted at each threshold that is the same for everyone.

use std::rc::Rc;

use super::context::{Context, Place};
use crate::{
    base::Reason,
    measure::{impact::highest, ratio, scores::Scores, share::Share, tally::Cases},
    recipe::{comparing::Rival, grouping::Grouping, plan::Plan},
    report::{Part, comparing::CutoffRow},
    table::Column,
};

/// With more different scores than this, a threshold is kept at each such share of the people.
const MOST_THRESHOLDS: usize = 200;

/// The steps of a smaller group's curve would be its members' scores.
const FEWEST_PEOPLE: f64 = 30.0;

pub async fn of_file(Context { plan, board, .. }: Context) {
    board.post(
        Place::Cutoffs,
        Part { cutoffs: rows(&plan), rival_cutoffs: of_rivals(&plan), ..Part::default() },
    );
}

fn rows(plan: &Plan) -> Vec<CutoffRow> {
    let plan = plan.scored.as_deref().unwrap_or(plan);
    let Some(scores) = plan.cases.scores.as_ref().filter(|_| plan.recipe.positive_is.is_some())
    else {
        return Vec::new();
    };
    of_scores(plan, scores)
}

fn of_scores(plan: &Plan, scores: &Scores) -> Vec<CutoffRow> {
    let mut levels: Vec<_> = scores.levels().collect();
    if plan.favourable() {
        levels.reverse();
    }
    let attributes = plan.attributes.iter().filter(|it| it.columns.len() == 1);
    attributes.flat_map(|attribute| of_attribute(&plan.cases, attribute, &levels)).collect()
}

/// `levels` has each score with its rows, from the most favoured.
fn of_attribute(cases: &Cases, attribute: &Grouping, levels: &[(f64, &[u32])]) -> Vec<CutoffRow> {
    let mut shares = vec![Share { hits: 0.0, people: 0.0 }; attribute.classes.len()];
    let weighed =
        |&row: &u32| (usize::from(attribute.codes[row as usize]), cases.weight(row as usize));
    levels
        .iter()
        .flat_map(|(_, rows)| rows.iter().map(weighed))
        .for_each(|(class, weight)| shares[class].people += weight);
    let mut counts = vec![0.0; shares.len()];
    levels.iter().flat_map(|(_, rows)| *rows).for_each(|&row| {
        counts[usize::from(attribute.codes[row as usize])] += cases.count(row as usize)
    });
    let everyone: f64 = shares.iter().map(|it| it.people).sum();
    let is_known =
        |class: usize| !attribute.classes[class].is_unknown && counts[class] >= FEWEST_PEOPLE;
    let known: Vec<_> = (0..shares.len()).filter(|&class| is_known(class)).collect();

    let mut all: Vec<_> = known
        .iter()
        .map(|&class| CutoffRow::of(&attribute.name, &attribute.classes[class].label))
        .collect();
    let (mut accepted, mut last_kept) = (0.0, 0.0);
    for (place, &(threshold, rows)) in levels.iter().enumerate() {
        for (class, weight) in rows.iter().map(weighed) {
            shares[class].hits += weight;
            accepted += weight / everyone;
        }
        if levels.len() > MOST_THRESHOLDS
            && place + 1 < levels.len()
            && (accepted - last_kept) * (MOST_THRESHOLDS as f64) < 1.0
        {
            continue;
        }
        last_kept = accepted;
        let standard = highest(&shares, |class| known.contains(&class))
            .map_or(0.0, |class| shares[class].rate());
        // The curve is for drawing, and a report would otherwise double in size.
        let rounded = |share: f64| (share * 1e5).round() / 1e5;
        for (row, &class) in all.iter_mut().zip(&known) {
            row.thresholds.push(threshold);
            row.accepted.push(rounded(accepted));
            row.rates.push(rounded(shares[class].rate()));
            row.ratios
                .push(ratio(shares[class].rate(), standard, Reason::ZeroBase).ok().map(rounded));
        }
    }
    all.retain(|_| known.len() > 1);
    all
}

fn of_rivals(plan: &Plan) -> Vec<CutoffRow> {
    let Some(audited) = plan.cases.scores.as_ref().filter(|_| plan.recipe.positive_is.is_some())
    else {
        return Vec::new();
    };
    let of_rival = |(rival, column): (&Rival, &Rc<Column>)| {
        let scores = Scores::new(
            plan.rows.iter().map(|&row| column.number(row)),
            audited.high_is_positive == (plan.recipe.sign_of(rival) > 0.0),
        );
        let name = column.name.clone();
        of_scores(plan, &scores)
            .into_iter()
            .map(move |row| CutoffRow { score: Some(name.clone()), ..row })
    };
    plan.recipe.rivals.iter().zip(&plan.comparing.rivals).flat_map(of_rival).collect()
}
