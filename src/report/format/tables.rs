//! The documented tables of comparisons, each a projection of the claims.

use crate::{
    base::{Reason, collect::gathered},
    measure::estimate::ends,
    recipe::{Desirability, Recipe},
    report::{
        Part,
        amounts::{AmountRow, RegressionRow, Scale},
        claims::{Adjustment, Allowance, Claim, Detail, Distribution, Names, Quantity, Verdict},
        comparing::{PeriodRow, Slice, StageRow, TrendRow},
        rows::{AdjustedRow, ComparisonRow, ImpactRow, RepresentationRow, Represented, StratumRow},
        source::Source,
    },
};

pub fn project<'a>(
    claims: impl Iterator<Item = &'a Claim> + Clone,
    names: &Names,
    recipe: &Recipe,
    source: Source,
) -> Part {
    let mut part = Part::default();
    let shown = |claim| Shown { claim, names, recipe, source };
    claims.clone().for_each(|claim| shown(claim).add_to(&mut part));
    let selected = claims.filter(|it| it.key.is_raw() && it.key.slice.is_whole());
    for ((_, quantity), claims) in gathered(selected, |it| (it.key.attribute, it.key.quantity)) {
        let table =
            if quantity == Quantity::Scoring { &mut part.scoring } else { &mut part.impact };
        table.extend(
            claims
                .iter()
                .filter(|it| it.role.to_highest)
                .filter_map(|it| shown(it).impact(&claims)),
        );
    }
    part
}

struct Shown<'a> {
    claim: &'a Claim,
    names: &'a Names,
    recipe: &'a Recipe,
    source: Source,
}

impl Shown<'_> {
    fn add_to(&self, part: &mut Part) {
        let Claim { key, role, ref detail, .. } = *self.claim;
        let slice = key.slice;
        let is_own_row = key.group == key.against;
        let is_scoring = key.quantity == Quantity::Scoring;
        if !role.to_reference
            || key.quantity.further().is_some()
            || self.is_probable()
            || (is_scoring && !self.recipe.audits_score_itself())
        {
            return;
        }
        match (key.quantity, key.allowance, detail) {
            (_, _, Detail::Regression(adjustment)) => {
                // The table has one row for a gap, on the scale that was asked for.
                let is_asked =
                    key.quantity != Quantity::LogMean || self.recipe.amount.iter().any(|it| it.log);
                part.regressions
                    .extend((slice.is_whole() && is_asked).then(|| self.regression(adjustment)))
            }
            (_, _, Detail::Amounts(distribution)) => {
                let table =
                    if slice.is_whole() { &mut part.amounts } else { &mut part.amount_strata };
                table.push(self.amounts(distribution));
            }
            (Quantity::Trend, ..) => part.trends.push(self.trend()),
            (Quantity::Share, ..) => part.representation.extend(self.representation()),
            (_, Allowance::Nothing, &Detail::Period { drift }) => {
                part.periods.extend(self.period(drift))
            }
            (_, Allowance::Nothing, _) if slice.stage.is_some() => {
                let table =
                    if slice.stratum.is_some() { &mut part.stage_strata } else { &mut part.stages };
                table.extend(self.stage());
            }
            (Quantity::Rate(_) | Quantity::Scoring, Allowance::Nothing, _) if slice.is_whole() => {
                let table =
                    if is_scoring { &mut part.scoring_comparisons } else { &mut part.comparisons };
                table.extend((!is_own_row).then(|| self.comparison()));
                if key.quantity == Quantity::SELECTION && self.recipe.stages.is_some() {
                    part.stages.extend(self.stage());
                }
            }
            (Quantity::Rate(_) | Quantity::Scoring, Allowance::Nothing, _) => {
                let table = if is_scoring { &mut part.scoring_strata } else { &mut part.strata };
                table.extend(self.stratum().filter(|_| !is_own_row));
            }
            (_, Allowance::Strata, _) if slice.is_whole() => {
                let table =
                    if is_scoring { &mut part.scoring_adjusted } else { &mut part.adjusted };
                table.push(self.adjusted());
            }
            // Only the table of claims has these.
            _ => {}
        }
    }

    fn is_probable(&self) -> bool {
        self.recipe.probabilities.iter().any(|it| it.attribute == self.attribute())
    }

    fn attribute(&self) -> &str {
        &self.names.attribute(self.claim.key.attribute).name
    }

    fn labels(&self) -> [String; 2] {
        self.claim.key.labels(self.names).map(String::from)
    }

    fn places(&self) -> [Option<String>; 4] {
        self.claim.key.places(self.names).map(|name| name.map(String::from))
    }

    fn p_holm(&self) -> Option<f64> {
        self.claim.judgement?.p_holm
    }

    /// The reference's own row has nothing to explain.
    fn reason(&self) -> Option<String> {
        self.claim.reason.clone().filter(|_| self.claim.key.group != self.claim.key.against)
    }

    fn id(&self) -> Option<String> {
        (!self.claim.role.only_describes).then(|| self.claim.key.id(self.names))
    }

    /// Ratios, stages and periods are of the favourable decision, which may be the negative one.
    fn favourable(&self, claim: &Claim) -> Claim {
        let is_negative = claim.key.quantity != Quantity::Scoring
            && self.recipe.positive_is == Some(Desirability::Bad);
        if is_negative { claim.of_others() } else { claim.clone() }
    }

    fn comparison(&self) -> ComparisonRow {
        let Claim { key, sides: [own, theirs], difference, p, extras, .. } = *self.claim;
        let [group, reference] = self.labels();
        let [low, high] = ends(self.claim.interval);
        let [rate_low, rate_high] = ends(own.interval);
        ComparisonRow {
            measure: key.quantity.measure(),
            group,
            reference,
            difference,
            low,
            high,
            verdict: self.claim.verdict(),
            rate: own.value,
            rate_low,
            rate_high,
            people: own.people,
            reference_rate: theirs.value,
            reference_people: theirs.people,
            p,
            p_holm: self.p_holm(),
            people_to_settle: extras.people_to_settle,
            reason: self.reason(),
            effective: own.effective,
            reference_effective: theirs.effective,
            could_miss: extras.could_miss,
            ratio: self.claim.ratio.map(|it| it.value),
            ..ComparisonRow::of(self.attribute(), self.source)
        }
    }

    fn adjusted(&self) -> AdjustedRow {
        let Claim { key, difference, p, extras, .. } = *self.claim;
        let [group, reference] = self.labels();
        let [low, high] = ends(self.claim.interval);
        AdjustedRow {
            measure: key.quantity.measure(),
            group,
            reference,
            difference,
            p,
            reason: self.reason(),
            low,
            high,
            odds_ratio: extras.odds_ratio,
            homogeneity_p: extras.homogeneity_p,
            rate_ratio: self.claim.ratio.map(|it| it.value),
            p_holm: self.p_holm(),
            verdict: self.claim.verdict(),
            ..AdjustedRow::of(self.attribute(), self.source)
        }
    }

    fn stratum(&self) -> Option<StratumRow> {
        let Claim { key, sides: [own, theirs], p, ratio, .. } = *self.claim;
        let [group, reference] = self.labels();
        let [.., stratum] = self.places();
        let [low, high] = ends(ratio.and_then(|it| it.interval));
        let [difference_low, difference_high] = ends(self.claim.interval);
        Some(StratumRow {
            measure: key.quantity.measure(),
            group,
            reference,
            stratum: stratum?,
            rate: own.value?,
            people: own.people?,
            reference_rate: theirs.value?,
            reference_people: theirs.people?,
            ratio: ratio.map(|it| it.value),
            low,
            high,
            difference_low,
            difference_high,
            p,
            p_holm: self.p_holm(),
            verdict: self.claim.verdict(),
            ..StratumRow::of(self.attribute(), self.source)
        })
    }

    /// `all` are the attribute's claims on this rate.
    fn impact(&self, all: &[&Claim]) -> Option<ImpactRow> {
        let claim = self.favourable(self.claim);
        let Claim { key, sides: [own, highest], extras, .. } = claim;
        let [group, standard] = self.labels();
        let to_highest = || all.iter().filter(|it| it.role.to_highest);
        let is_unknown =
            |claim: &Claim| self.names.class(key.attribute, claim.key.group).is_unknown;

        let undefined = match highest.value {
            _ if to_highest().filter(|it| !is_unknown(it)).count() < 2 => Some(Reason::OneGroup),
            Some(0.0) => Some(Reason::NoneFavoured),
            _ if claim.is_bounded() => Some(Reason::Suppressed),
            _ => None,
        };
        let ratio = claim.ratio.filter(|_| undefined.is_none());
        let [low, high] = ends(ratio.and_then(|it| it.interval));

        let to_reference = all
            .iter()
            .find(|it| it.role.to_reference && it.key.group == key.group)
            .map(|it| self.favourable(it));
        let is_lower = |claim: &&Claim| claim.differs() && claim.difference < Some(0.0);
        let lower =
            to_reference.iter().chain([&claim]).filter(is_lower).min_by_key(|it| it.verdict());
        // A group under 2% may be higher than the one that sets the standard.
        let verdict = lower.or(Some(&claim).filter(|it| !it.differs())).and_then(Claim::verdict);
        let is_reference_chosen = self.recipe.names_reference(self.attribute());
        Some(ImpactRow {
            group,
            n: own.people,
            selected: own.hits,
            effective: own.effective,
            rate: own.value?,
            ratio: ratio.map(|it| it.value),
            low,
            high,
            z: extras.z.filter(|_| undefined.is_none()),
            fisher_p: claim.p.or(extras.z.map(|_| 1.0)).filter(|_| undefined.is_none()),
            highest: Some(standard),
            shortfall: extras.shortfall.filter(|_| undefined.is_none()),
            shortfall_to_overall: extras.shortfall_to_overall.filter(|_| undefined.is_none()),
            reference_ratio: to_reference
                .as_ref()
                .and_then(|it| Some(it.ratio?.value))
                .filter(|_| is_reference_chosen && undefined.is_none()),
            finding: (claim.reason.is_none() && undefined.is_none())
                .then_some(verdict == Some(Verdict::Disparity)),
            against: lower.map(|it| it.key.labels(self.names)[1].into()),
            verdict,
            unknown: is_unknown(&claim),
            small: extras.small,
            reason: undefined.map(String::from).or(claim.reason.clone()),
            ..ImpactRow::of(self.attribute(), self.source)
        })
    }

    fn slice(&self) -> Option<Slice> {
        let Claim { key, sides: [own, theirs], difference, p, ratio, .. } =
            self.favourable(self.claim);
        let [group, reference] = self.labels();
        let [low, high] = ends(ratio.and_then(|it| it.interval));
        Some(Slice {
            attribute: self.attribute().into(),
            group,
            n: own.people,
            selected: own.hits,
            rate: own.value?,
            reference,
            reference_rate: theirs.value,
            ratio: ratio.map(|it| it.value),
            low,
            high,
            difference: difference.filter(|_| key.group != key.against),
            p,
            reason: self.reason(),
        })
    }

    fn stage(&self) -> Option<StageRow> {
        let [_, stage, _, stratum] = self.places();
        Some(StageRow {
            stage,
            stratum,
            p_holm: self.p_holm(),
            verdict: self.claim.verdict(),
            ..self.slice()?.into()
        })
    }

    fn period(&self, drift: Option<f64>) -> Option<PeriodRow> {
        let [score, _, period, _] = self.places();
        Some(PeriodRow { score, period: period?, drift, ..self.slice()?.into() })
    }

    fn trend(&self) -> TrendRow {
        let Claim { difference, interval, p, .. } = self.favourable(self.claim);
        let [group, reference] = self.labels();
        let [score, ..] = self.places();
        let [low, high] = ends(interval);
        TrendRow {
            attribute: self.attribute().into(),
            group,
            score,
            reference,
            slope: difference,
            low,
            high,
            p,
            p_holm: self.p_holm(),
            verdict: self.claim.verdict(),
            reason: self.reason(),
        }
    }

    fn amounts(&self, distribution: &Distribution) -> AmountRow {
        let Claim { key, sides: [own, theirs], p, extras, .. } = *self.claim;
        let is_compared = key.group != key.against;
        let difference = self.claim.difference.filter(|_| is_compared);
        let [group, reference] = self.labels();
        let [.., stratum] = self.places();
        let [low, high] = ends(self.claim.interval);
        let [mean_low, mean_high] = ends(own.interval);
        let [median_low, median_high] = ends(distribution.median.interval);
        let [lower_quartile, upper_quartile] = ends(distribution.quartiles);
        let [lowest_tenth, highest_tenth] = ends(distribution.tenths);
        AmountRow {
            attribute: self.attribute().into(),
            group,
            stratum,
            n: own.people.unwrap_or_default(),
            mean: own.value,
            mean_low,
            mean_high,
            median: distribution.median.value,
            median_low,
            median_high,
            lower_quartile,
            upper_quartile,
            lowest_tenth,
            highest_tenth,
            reference,
            reference_mean: theirs.value.filter(|_| is_compared),
            difference,
            low,
            high,
            relative: self.claim.ratio.filter(|_| is_compared).map(|it| it.value - 1.0),
            standardised: difference
                .zip(extras.deviation.filter(|&it| it > 0.0))
                .map(|(gap, deviation)| gap / deviation),
            median_difference: distribution.median_difference.filter(|_| is_compared),
            p,
            p_holm: self.p_holm(),
            rank_p: distribution.rank_p,
            claim: self.id(),
            verdict: self.claim.verdict(),
            reason: self.reason(),
        }
    }

    fn regression(&self, adjustment: &Adjustment) -> RegressionRow {
        let Claim { key, difference, p, extras, .. } = *self.claim;
        let [group, reference] = self.labels();
        let [low, high] = ends(self.claim.interval);
        RegressionRow {
            attribute: self.attribute().into(),
            group,
            target: adjustment.target.clone(),
            scale: Scale::of(key.quantity),
            reference,
            raw: extras.raw,
            adjusted: difference,
            error: adjustment.error,
            low,
            high,
            p,
            p_holm: self.p_holm(),
            odds_ratio: extras.odds_ratio,
            verdict: self.claim.verdict(),
            cost: adjustment.cost,
            controls: adjustment.controls.clone(),
            cautions: adjustment.cautions.iter().map(ToString::to_string).collect(),
            claim: self.id(),
            reason: self.reason(),
        }
    }

    fn representation(&self) -> Option<RepresentationRow> {
        let Claim { sides: [own, population], difference, p, ratio, judgement, .. } = *self.claim;
        let [class, _] = self.labels();
        let [low, high] = ends(own.interval);
        let verdict = judgement.map(|it| match it.verdict {
            _ if it.is_significant && difference > Some(0.0) => Represented::Over,
            _ if it.is_significant => Represented::Under,
            Verdict::Signal => Represented::Signal,
            Verdict::Disparity | Verdict::Inconclusive | Verdict::WithinTolerance => {
                Represented::Inconclusive
            }
        });
        Some(RepresentationRow {
            attribute: self.attribute().into(),
            class,
            share: own.value?,
            low,
            high,
            population: population.value?,
            verdict,
            reason: self.reason(),
            ratio: ratio.map(|it| it.value),
            p,
            p_holm: self.p_holm(),
            finding: self.claim.is_disparity(),
        })
    }
}
