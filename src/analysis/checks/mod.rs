//! Cross-examination: each finding, and each main comparison that has none, is tried in other ways.

mod dossier;
pub mod examine;
mod margins;
pub mod unused;
mod variations;

use std::rc::Rc;

use futures::future::{join, join_all};

use self::{
    dossier::{Dossier, Trial},
    examine::Examine,
    unused::TryUnused,
};
use super::{
    adjusting::targets::{self, Adjustable},
    context::{Context, Place},
    decisions,
    explore::sample::Excerpt,
    further,
    models::Decided,
    periods,
    portion::Portion,
    representation, stages,
};
use crate::{
    base::collect::{distinct, gathered, pick},
    measure::{
        estimate::{Test, ends},
        gaps::Measure,
        laws::{Z_95, two_sided_normal_p},
        share::Share,
    },
    recipe::plan::{Plan, Subject, controls::Controls},
    report::{
        Part,
        amounts::Scale,
        checks::{Check, CheckRow, Examination, MarginRow},
        claims::{
            Allowance, Claim, Claims, Key, Quantity, Slice,
            findings::Finding,
            judge::{self, is_significant_alone},
        },
        results::Results,
        source::{Decider, GIVEN, source_label},
        summary::headline,
    },
    work::{Effort, Job, Jobs, approximation::LARGEST_SHIFT},
};

/// Rough seconds for one row's part in one check.
const SECONDS_A_ROW: f64 = 1e-6;

/// `opening` is what the report has beside the board. Every other analysis has ended.
pub async fn examine(
    Context { plan, jobs, board }: Context,
    decided: Decided,
    excerpt: Option<Rc<Excerpt>>,
    mut opening: Part,
) {
    // A gap from suppressed counts has been tried at their extremes already.
    if !plan.recipe.checks || plan.cases.suppressed.is_some() {
        return;
    }
    board.add_to(&mut opening);
    let Results { names, part, .. } = Results::judged(&plan, opening);
    let headline = headline(&part.models, &plan.recipe);
    let made = part.claims.into_iter().filter(|claim| !claim.role.only_describes).collect();
    let examiner = Examiner {
        plan: &plan,
        jobs: &jobs,
        decided,
        excerpt,
        claims: Claims::new(names, made, &plan.recipe),
    };
    let chosen = examiner.chosen(headline);
    let alike = gathered(chosen.iter(), |claim| Key { group: claim.key.against, ..claim.key });
    let examined =
        join_all(alike.into_iter().map(|(_, claims)| examiner.examine(claims))).await.concat();
    if !examined.is_empty() {
        board.post(Place::Checks, Part { examined, ..Part::default() });
    }
}

struct Examiner<'a> {
    plan: &'a Plan,
    jobs: &'a Jobs,
    decided: Decided,
    excerpt: Option<Rc<Excerpt>>,
    claims: Claims,
}

impl Examiner<'_> {
    /// Each finding's lead for each group, and each other pair's fullest primary claim, as they are saved.
    fn chosen(&self, headline: Option<Decider>) -> Vec<Claim> {
        let claims = &self.claims;
        let findings = claims.findings(headline);
        let leads = findings
            .iter()
            .flat_map(Finding::of_each_group)
            .filter_map(|it| claims.get(claims.saved_key(it.key)));
        let primary =
            claims.audited(headline).filter(|it| it.judgement.is_some_and(|it| it.is_primary));
        let open = gathered(primary, |it| it.key.pair()).into_iter().filter_map(|(_, own)| {
            let fullest = own.iter().map(|it| it.key.allowance).max()?;
            let own: Vec<_> = own.into_iter().filter(|it| it.key.allowance == fullest).collect();
            own.iter().all(|it| !it.is_disparity()).then(|| own[0].clone())
        });
        leads.chain(open).collect()
    }

    /// The claims differ only in their groups.
    async fn examine(&self, claims: Vec<&Claim>) -> Vec<Examination> {
        let key = claims[0].key;
        let tried = async {
            match key.quantity {
                Quantity::Trend => (self.without_end_periods(key).await, Vec::new()),
                Quantity::Share => (
                    claims.iter().flat_map(|claim| self.with_unknown_people(claim)).collect(),
                    Vec::new(),
                ),
                _ => self.in_other_ways(&claims).await,
            }
        };
        let ((trials, margins), unused) = join(tried, self.with_unused_columns(&claims)).await;
        let of_claim = |&claim: &&Claim| {
            let own = trials.iter().filter(|it| it.claim.key.group == claim.key.group);
            let mut all = self.already_made(claim);
            all.retain(|made| own.clone().all(|it| !is_same_reading(it, made)));
            let checks: Vec<_> =
                all.iter().chain(own).map(|trial| self.row(claim, trial)).collect();
            let margin = margins
                .iter()
                .find(|(key, _)| *key == claim.key)
                .map(|(_, row)| self.with_decisions(claim, row.clone()));
            let column = unused.iter().flatten().find(|(group, _)| *group == claim.key.group.0);
            let unused_column = column.map(|(_, name)| name.clone());
            let margin = Some(MarginRow { unused_column, ..margin.unwrap_or_default() });
            let margin = margin.filter(|row| *row != MarginRow::default());
            (!checks.is_empty() || margin.is_some()).then_some(Examination {
                key: claim.key,
                checks,
                margin,
            })
        };
        claims.iter().filter_map(of_claim).collect()
    }

    async fn in_other_ways(&self, claims: &[&Claim]) -> <Examine as Job>::Output {
        let key = claims[0].key;
        let has_other_ways = claims.iter().any(|it| it.is_disparity())
            || !key.is_raw()
            || key.quantity.is_amount()
            || self.plan.attributes.get(key.attribute.0).is_some_and(|it| it.banded.is_some());
        let runs = if key.slice.decider == GIVEN { 1 } else { self.plan.recipe.training.runs };
        let of_run = |run: u32| {
            let (plan, target) = self.target(key, run)?;
            let groups = claims.iter().map(|it| it.key.group.0).collect();
            let dossier = Dossier::new(plan, key, groups, target, Controls::default());
            let seconds = (dossier.len() * (3 + 2 * dossier.fitting.controls.names.len())) as f64
                * SECONDS_A_ROW;
            let job = Examine {
                dossier,
                claims: claims.iter().copied().cloned().collect(),
                run: (run > 1).then_some(run),
            };
            Some(self.jobs.run(job, Effort::urgent(seconds)))
        };
        let outputs =
            join_all((1..=runs).filter(|&run| run > 1 || has_other_ways).filter_map(of_run)).await;
        let (trials, margins): (Vec<_>, Vec<_>) = outputs.into_iter().unzip();
        (trials.concat(), margins.concat())
    }

    /// For findings on given decisions or amounts, beside whatever the audit allows for already.
    async fn with_unused_columns(&self, claims: &[&Claim]) -> Option<<TryUnused as Job>::Output> {
        let key = claims[0].key;
        let is_given = key.quantity.is_amount()
            || (key.quantity == Quantity::SELECTION && self.plan.recipe.names_decisions());
        let excerpt = self.excerpt.as_ref().filter(|_| is_given)?;
        let fullest = |&claim: &&Claim| {
            let like = self.claims.like_with_like(claim).unwrap_or_else(|| claim.clone());
            (claim.is_disparity() && like.differs()).then_some(like.key)
        };
        let keys: Vec<_> = claims.iter().filter_map(fullest).collect();
        let (plan, (rows, target)) = self.target(*keys.first()?, 1)?;
        let in_table: Vec<_> = pick(&plan.rows, &rows);
        let (places, unused) = excerpt.unused_columns(self.plan, &in_table)?;
        let target = Adjustable { values: pick(&target.values, &places), ..target };
        let groups = keys.iter().map(|key| key.group.0).collect();
        let dossier = Dossier::new(plan, keys[0], groups, (pick(&rows, &places), target), unused);
        let effort = Effort::urgent(dossier.len() as f64 * SECONDS_A_ROW);
        Some(self.jobs.run(TryUnused(dossier), effort).await)
    }

    /// What a claim compares, with the plan that its rows are of.
    fn target(&self, key: Key, run: u32) -> Option<(&Plan, (Vec<u32>, Adjustable))> {
        // A group that is known only as probabilities has no rows of its own to vary.
        let plan = Some(self.plan).filter(|plan| key.attribute.0 < plan.attributes.len())?;
        let target = match (key.quantity, &plan.subject) {
            (Quantity::Further(it), _) => further::targets::of(plan, it, key.slice)?,
            (Quantity::Score, _) => targets::scores(plan).into_iter().nth(key.slice.score?.0)?,
            (_, Subject::Amounts(amounts)) => {
                let (rows, amount) = Adjustable::known(
                    &amounts.column.name,
                    Scale::Amount,
                    amounts.of(&plan.rows).into_iter().map(Some),
                );
                (rows, if key.quantity == Quantity::LogMean { amount.logged()? } else { amount })
            }
            _ => {
                let portion = self.portion(key, run)?;
                let (places, target) =
                    targets::rate(key.quantity.measure(), &portion.cases, portion.len());
                return Some((portion.plan, (pick(&portion.all_rows(), &places), target)));
            }
        };
        Some((plan, target))
    }

    /// The decisions that a claim about a rate is made of.
    fn portion(
        &self,
        Key { quantity, slice, allowance, .. }: Key,
        run: u32,
    ) -> Option<Portion<'_>> {
        let plan = self.plan;
        Some(match (&self.decided, slice.stage, slice.period) {
            (Decided::Trained(trained), ..) => trained.portion(plan, slice.decider, run),
            (_, Some(stage), _) => stages::portion(plan, plan.comparing.funnel.as_ref()?, stage),
            (_, _, Some(period)) => periods::portion(plan, slice, |it| it == period.0)?.0,
            _ if quantity == Quantity::Scoring => {
                let scored = Portion::whole(plan.scored.as_deref().unwrap_or(plan));
                match allowance == Allowance::Nothing && slice.stratum.is_none() {
                    true => decisions::scoring(&scored)?.0,
                    false => decisions::scoring_in_strata(&scored)?,
                }
            }
            _ => Portion::whole(plan),
        })
    }

    async fn without_end_periods(&self, key: Key) -> Vec<Trial> {
        let Some(labels) = self.plan.comparing.periods.as_ref().map(|it| &it.labels) else {
            return Vec::new();
        };
        let without = async |end: usize| {
            let (portion, times) = periods::portion(self.plan, key.slice, |it| it != end)?;
            let claims =
                periods::trends(&portion, times, [key.attribute].into_iter(), self.jobs).await;
            let tested = claims.into_iter().filter(|claim| claim.p.is_some());
            Some(
                tested
                    .map(|claim| Trial {
                        check: Check::WithoutPeriod,
                        subject: Some(labels[end].clone()),
                        claim,
                    })
                    .collect::<Vec<_>>(),
            )
        };
        join_all([0, labels.len() - 1].map(without)).await.into_iter().flatten().flatten().collect()
    }

    /// A share of the file, if the people of unknown class were all in this one, or all outside it.
    fn with_unknown_people(&self, claim: &Claim) -> Vec<Trial> {
        let classes = &self.plan.attribute(claim.key.attribute).classes;
        let unknown: f64 =
            classes.iter().filter(|class| class.is_unknown).map(|class| class.people).sum();
        let trial = |(check, added): (Check, f64)| {
            let ([own, population], known) = claim.values().zip(claim.sides[0].people)?;
            let share = Share::new((own * known + added, known + unknown))?;
            Some(Trial {
                check,
                subject: None,
                claim: representation::claim(claim.key, share, Ok(share), population),
            })
        };
        let sides = [(Check::UnknownInGroup, unknown), (Check::UnknownInOther, 0.0)];
        sides
            .into_iter()
            .filter(|_| unknown > 0.0 && self.plan.cases.are_independent())
            .filter_map(trial)
            .collect()
    }

    /// The audit's own claims that say the same thing another way.
    fn already_made(&self, claim: &Claim) -> Vec<Trial> {
        let key = claim.key;
        let claims = &self.claims;
        let raw = |quantity| claims.get(Key { quantity, allowance: Allowance::Nothing, ..key });
        let mut all = match key.quantity {
            _ if !key.is_raw() => vec![(Check::Raw, None, claims.raw_gap(claim))],
            Quantity::Mean | Quantity::LogMean => {
                vec![(Check::Median, None, raw(Quantity::Median))]
            }
            Quantity::Median => vec![(Check::Mean, None, raw(Quantity::Mean))],
            _ => Vec::new(),
        };
        all.push((Check::LikeWithLike, None, claims.like_with_like(claim)));
        if let Decided::Trained(trained) = &self.decided {
            let is_approximate = key.slice.decider != GIVEN
                && key.quantity.is_rate()
                && trained.is_approximate(key.slice.decider);
            all.push((
                Check::ExactKernel,
                None,
                narrowed(claim, LARGEST_SHIFT).filter(|_| is_approximate),
            ));
            let others =
                distinct(trained.finished().into_iter().map(|(source, _)| source.decider()));
            for decider in others
                .into_iter()
                .filter(|&it| it != key.slice.decider && key.slice.decider != GIVEN)
            {
                let twin = claims.get(Key { slice: Slice { decider, ..key.slice }, ..key });
                all.push((Check::OtherModel, Some(source_label(decider.0, decider.1)), twin));
            }
        }
        let tested = |(check, subject, claim): (Check, _, Option<Claim>)| {
            Some(Trial { check, subject, claim: claim.filter(|it| it.p.is_some())? })
        };
        all.into_iter().filter_map(tested).collect()
    }

    fn row(&self, claim: &Claim, Trial { check, subject, claim: tried }: &Trial) -> CheckRow {
        let is_significant = tried.p.is_some_and(is_significant_alone);
        let finding = judge::would_be_finding(claim, tried, &self.plan.recipe);
        let keeps_direction = self.claims.is_behind(claim) == self.claims.is_behind(tried);
        let rescaled = |value: f64| on_scale_of(claim, tried, value).filter(|it| it.is_finite());
        let [low, high] = ends(tried.interval).map(|end| rescaled(end?));
        CheckRow {
            claim: String::new(),
            check: *check,
            subject: subject.clone(),
            difference: tried.difference.and_then(rescaled),
            low,
            high,
            p: tried.p,
            holds: is_significant && keeps_direction,
            reverses: is_significant && !keeps_direction,
            finding,
        }
    }

    fn with_decisions(&self, claim: &Claim, margin: MarginRow) -> MarginRow {
        let behind = self.claims.of_worse_off(claim);
        let counts_decisions = matches!(
            claim.key.quantity,
            Quantity::SELECTION | Quantity::Scoring | Quantity::Rate(Measure::Tpr | Measure::Fpr)
        );
        // A weighted person is not one decision.
        if !counts_decisions || self.plan.cases.weights.is_some() {
            return margin;
        }
        let ratio =
            self.claims.favourable_ratio(&behind).filter(|_| self.claims.knows_what_is_good());
        MarginRow {
            decisions_to_end: margins::decisions_to_end(&behind),
            decisions_to_four_fifths: ratio
                .and_then(|it| margins::decisions_to_four_fifths(&behind, it.value)),
            ..margin
        }
    }
}

/// To leave out the only control is to give the raw gap.
fn is_same_reading(tried: &Trial, made: &Trial) -> bool {
    made.check == Check::Raw && tried.check == Check::WithoutControl && tried.claim.key.is_raw()
}

/// A gap of `tried`, in the units of `claim`. None between a rate and a score.
fn on_scale_of(claim: &Claim, tried: &Claim, gap: f64) -> Option<f64> {
    match (claim.key.quantity, tried.key.quantity) {
        (Quantity::LogMean, Quantity::Mean | Quantity::Median) => {
            Some(libm::log1p(gap / tried.sides[1].value?))
        }
        (Quantity::Mean | Quantity::Median, Quantity::LogMean) => {
            Some(libm::expm1(gap) * claim.sides[1].value?)
        }
        (own, theirs) => (own.is_rate() == theirs.is_rate()).then_some(gap),
    }
}

/// The claim with its gap so much nearer to 0, and as uncertain as it was.
fn narrowed(claim: &Claim, by: f64) -> Option<Claim> {
    let (difference, [low, high]) = claim.difference.zip(claim.interval)?;
    let shift = by.min(difference.abs()).copysign(difference);
    let p = two_sided_normal_p((difference - shift) / ((high - low) / (2.0 * Z_95)));
    Some(
        Claim { difference: Some(difference - shift), ..claim.clone() }
            .tested(Ok(Test::new([low - shift, high - shift], p))),
    )
}
