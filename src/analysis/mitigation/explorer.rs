//! The threshold explorer's figures: a few hundred counts a group, however long the file.

use std::collections::BTreeSet;

use rand::prelude::SliceRandom;

use super::{scored::Scored, setup};
use crate::{
    analysis::models::Decided,
    base::{Problem, collect::distinct, order::Arrange},
    exchange::exploration::{Exploration, Group, MOVABLE_GROUPS, Scene, Standing},
    measure::random::stream,
    mitigate::{
        curve::{Curve, Curves, NO_ONE},
        thresholds::{self, Lottery, Rule},
    },
    recipe::{
        class::{Class, rank_by_size},
        mitigation::Mitigation,
        plan::Plan,
    },
};

/// Each different score gets a bin if there are this few, and enough people to fill them.
const MOST_LEVELS: usize = 200;
const PEOPLE_IN_A_BIN: f64 = 12.0;
/// Otherwise the scores are cut into between this many bins of one width.
const EVEN_BINS: [usize; 2] = [20, 60];
/// The share of people at each end who do not set the width of the bins.
const OUTLIERS: f64 = 0.005;
const ROC_STEPS: usize = 100;

/// One attribute's scores, sorted once.
pub struct Explorer {
    pub scene: Scene,
    classes: Vec<Class>,
    curves: Curves,
    outlines: Curves,
    /// For a trained model, the other rows on which rules are fitted.
    fitted: Option<Curves>,
    /// The same curves for the people whom the audited decisions accept.
    accepted_now: Option<Curves>,
}

impl Explorer {
    /// For the named attribute, or else the first. A trained model decides at the break-even, as it does in the comparison of methods.
    pub fn new(
        plan: &Plan,
        decided: &Decided,
        attribute: &str,
        break_even: f64,
    ) -> Result<Self, Problem> {
        setup::check_outcomes(plan)?;
        let (scored, fitted) = shown_and_fitted(plan, decided)?;
        let is_trained = matches!(decided, Decided::Trained(_));
        let scored = if is_trained { scored.deciding_at(plan, break_even) } else { scored };
        let attribute =
            plan.attribute_named(attribute).map_or(&plan.attributes[0], |id| plan.attribute(id));
        let accepted_now = scored.decisions.as_ref().map(|decisions| {
            let decided = scored.applicants(plan, attribute).into_iter().zip(decisions);
            let accepted = decided.filter(|(_, made)| **made == plan.favourable());
            Curves::new(accepted.map(|(applicant, _)| applicant).collect(), attribute.classes.len())
        });
        let curves = scored.curves(plan, attribute);
        let side = usize::from(!plan.favourable());

        let (decisions, outcomes) = (&plan.wording.decision, &plan.wording.outcome);
        Ok(Self {
            scene: Scene {
                attribute: attribute.name.clone(),
                attributes: plan.attributes.iter().map(|each| each.name.clone()).collect(),
                bars: bars(&curves.pooled),
                sign: scored.sign,
                has_scores: is_trained || plan.cases.scores.is_some(),
                has_decisions: accepted_now.is_some(),
                own_bar: accepted_now.as_ref().and_then(|now| own_bar(&now.pooled, &curves.pooled)),
                is_trained,
                assumes_positive_is_good: plan.recipe.positive_is.is_none(),
                wording: [&decisions[side], &outcomes[side], &outcomes[1 - side]]
                    .map(String::clone),
            },
            classes: attribute.classes.clone(),
            outlines: curves.thinned(ROC_STEPS),
            fitted: fitted.map(|it| it.curves(plan, attribute)),
            curves,
            accepted_now,
        })
    }
}

/// A model's rules are fitted on its out-of-fold scores or, if it has none, on half of its test rows.
fn shown_and_fitted(plan: &Plan, decided: &Decided) -> Result<(Scored, Option<Scored>), Problem> {
    let scored = Scored::audited(plan, decided)?;
    let Decided::Trained(trained) = decided else { return Ok((scored, None)) };
    let model = trained.headline_if_known().map(|headline| trained.predictions(headline, 1));
    if let Some(model) = model.filter(|it| !it.held_out.is_empty()) {
        return Ok((scored, Some(Scored::predicted(plan, &model, model.held_out.clone()))));
    }
    let mut people = distinct(scored.rows.iter().map(|&row| plan.cases.person(row as usize)));
    people.shuffle(&mut stream(plan.recipe.seed, "explorer halves", &[]));
    let half: BTreeSet<_> = people.iter().step_by(2).collect();
    let (shown, fitted): (Vec<_>, Vec<_>) =
        scored.rows.iter().partition(|&&row| half.contains(&plan.cases.person(row as usize)));
    Ok((scored.select(&shown), Some(scored.select(&fitted))))
}

fn own_bar(accepted: &Curve, everyone: &Curve) -> Option<f64> {
    let lowest = accepted.cuts.last()?;
    ((everyone.accepted(lowest.bar).all() - lowest.accepted.all()).abs() < 1e-6)
        .then_some(lowest.bar)
}

fn bars(pooled: &Curve) -> Vec<f64> {
    let filled = ((pooled.everyone().all() / PEOPLE_IN_A_BIN) as usize).max(EVEN_BINS[0]);
    match &pooled.cuts[1..] {
        levels @ [best, .., worst] if levels.len() > filled.min(MOST_LEVELS) => {
            let count = filled.min(EVEN_BINS[1]);
            // The outermost bins take the outliers, which would squeeze everyone else into a sliver.
            let reaching = |share: f64| {
                levels[levels
                    .partition_point(|cut| cut.accepted.all() < share * pooled.everyone().all())
                    .min(levels.len() - 1)]
                .bar
            };
            let [high, low] = Some([OUTLIERS, 1.0 - OUTLIERS].map(reaching))
                .filter(|[high, low]| high > low)
                .unwrap_or([best.bar, worst.bar]);
            let edge = |share: f64| high * (1.0 - share) + low * share;
            (1..count).map(|bin| edge(bin as f64 / count as f64)).chain([worst.bar]).collect()
        }
        levels => levels.iter().map(|cut| cut.bar).collect(),
    }
}

impl Explorer {
    /// With no rule, everyone faces the audited cut-off or, where there is none, the best single one.
    pub fn explore(
        &self,
        rule: Option<Rule>,
        settings: &Mitigation,
    ) -> Result<Exploration, Problem> {
        settings.check()?;
        let Mitigation { break_even, tolerance, .. } = *settings;
        let solve = |rule, curves| {
            thresholds::solve(curves, rule, break_even, tolerance)
                .map_err(|reason| Problem::new(format!("The rule gave no result: {reason}.")))
        };
        let fitted = self.fitted.as_ref().unwrap_or(&self.curves);
        let blind = solve(Rule::Blind, fitted)?;
        let (rule, policy) = match (rule, self.scene.own_bar) {
            (Some(rule), _) => (Some(rule), solve(rule, fitted)?),
            (None, Some(bar)) => (None, vec![Lottery::certain(bar); blind.len()]),
            (None, None) => (Some(Rule::Blind), blind.clone()),
        };
        let curves = &self.curves.groups;
        let mut order: Vec<_> = (0..curves.len()).filter(|&at| curves[at].cuts.len() > 1).collect();
        order.arrange_by_key(|&at| std::cmp::Reverse(curves[at].everyone().all().to_bits()));
        let group = |(rank, &at): (usize, &usize)| {
            let standing = |lottery| self.standing(at, lottery, &blind[at]);
            let bars = [&NO_ONE].into_iter().chain(&self.scene.bars);
            let (bars, outline) = (bars.copied(), self.outlines.groups[at].cuts.iter());
            let is_movable = rank < MOVABLE_GROUPS;
            Group {
                name: self.classes[at].label.clone(),
                colour: rank_by_size(self.classes.iter().map(|it| (it.is_unknown, it.people)), at),
                everyone: curves[at].everyone(),
                solved: standing(policy[at].clone()),
                steps: bars.filter(|_| is_movable).map(Lottery::certain).map(standing).collect(),
                roc: outline.filter(|_| is_movable).map(|cut| cut.accepted).collect(),
            }
        };
        Ok(Exploration {
            scene: self.scene.clone(),
            rule,
            break_even,
            tolerance,
            most_profit: thresholds::profit(
                &solve(Rule::MaxProfit, fitted)?,
                &self.curves,
                break_even,
            ),
            groups: order.iter().enumerate().map(group).collect(),
        })
    }

    /// Gains and losses are against the audited decisions or, without any, the blind threshold.
    fn standing(&self, group: usize, lottery: Lottery, blind: &Lottery) -> Standing {
        let curve = &self.curves.groups[group];
        let (before, kept) = match &self.accepted_now {
            Some(now) => {
                (now.groups[group].everyone().all(), lottery.accepted(&now.groups[group]).all())
            }
            None => {
                let before = blind.accepted(curve).all();
                let overlap = |&(bar, chance): &_| chance * before.min(curve.accepted(bar).all());
                (before, lottery.0.iter().map::<f64, _>(overlap).sum())
            }
        };
        let accepted = lottery.accepted(curve);
        Standing {
            by_lot: lottery.left_to_chance(curve),
            gained: (accepted.all() - kept).max(0.0),
            lost: (before - kept).max(0.0),
            accepted,
            lottery,
        }
    }
}
