//! One attribute's rates as claims: raw, in each stratum, and over the strata by Mantel and Haenszel.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::counts::{Counter, Counts, Rates};
use crate::{
    analysis::{cohorts::Cohorts, designs},
    base::Reason,
    measure::{
        effective::Observed,
        estimate::Test,
        gaps::Measure,
        impact::{SMALLEST_SHARE, koopman, shortfall},
        inference::pooled_z,
        share::Share,
        strata::{
            Adjusted, adjust, common_odds_ratio, common_rate_ratio, excess, weighted_difference,
        },
        tally::Cases,
    },
    report::claims::{Allowance, Claim, Key, Ratio, Role, Side, Slice},
    work::{Job, dataset::Workspace},
};

#[derive(Serialize, Deserialize)]
pub struct Compare {
    pub counts: Arc<Counts>,
}

impl Job for Compare {
    type Output = Vec<Claim>;

    fn run(self, _: &mut Workspace) -> Vec<Claim> {
        let counts = &*self.counts;
        let mut claims = Vec::new();
        for (&measure, rates) in &counts.rates {
            let is_selection = measure == Measure::Independence;
            for against in counts.frame.standards().take(if is_selection { 2 } else { 1 }) {
                let role = counts.frame.role(against);
                let role = Role { to_highest: role.to_highest && is_selection, ..role };
                for (group, _) in counts.present() {
                    claims.extend(
                        Pair { counts, measure, rates, classes: [group, against], role }.claims(),
                    );
                }
            }
        }
        claims
    }
}

/// Two groups, on one rate.
struct Pair<'a> {
    counts: &'a Counts,
    measure: Measure,
    rates: &'a Rates,
    classes: [usize; 2],
    role: Role,
}

impl Pair<'_> {
    fn claims(&self) -> Vec<Claim> {
        let Self { counts, rates, classes: [group, against], role, .. } = *self;
        let mut claims = vec![
            self.raw(counts.slice, self.classes.map(|class| rates.by_class.get(&class).copied())),
        ];
        let mut strata = Vec::new();
        for (&(_, stratum), &own) in rates.by_stratum.range((group, 0)..(group + 1, 0)) {
            let theirs = rates.by_stratum.get(&(against, stratum)).copied();
            strata.extend(theirs.map(|theirs| [own, theirs]));
            if let Some(slice) = counts.slice.in_stratum(stratum).filter(|_| role.to_reference) {
                claims.push(self.raw(slice, [Some(own), theirs]));
            }
        }
        let is_mirror = group == counts.frame.reference;
        if counts.has_strata && group != against && !is_mirror {
            claims.push(self.over_strata(&strata, &claims[0]));
        }
        claims
    }

    fn key(&self, slice: Slice) -> Key {
        self.counts.frame.key(self.classes, self.counts.quantity(self.measure), slice)
    }

    fn side(&self, observed: Option<Observed>) -> Side {
        let Some(Observed { counted, effective }) = observed else { return Side::default() };
        Side {
            value: Some(counted.rate()),
            interval: self.counts.frame.testable().ok().map(|()| effective.wilson()),
            people: Some(counted.people),
            hits: Some(counted.hits),
            bounds: None,
            misses: Some(counted.misses()),
            effective: self.counts.worth.as_ref().map(|_| effective.people),
        }
    }

    fn raw(&self, slice: Slice, observed: [Option<Observed>; 2]) -> Claim {
        let group = self.classes[0];
        let role = Role {
            to_highest: self.role.to_highest && slice.is_whole(),
            only_describes: slice.stratum.is_some() && observed[1].is_none(),
            ..self.role
        };
        let mut claim = Claim::new(self.key(slice), role, observed.map(|it| self.side(it)));
        let [Some(own), Some(theirs)] = observed else {
            let undefined = self.measure.of_group(&self.counts.tallies[group]).err();
            let absent =
                if slice.is_whole() { Reason::ReferenceUndefined } else { Reason::NoReference };
            return claim.tested(Err(undefined.unwrap_or(absent)));
        };
        let favoured =
            [own, theirs].map(|it| if self.counts.favourable { it } else { it.complement() });
        claim.extras.shortfall =
            role.to_highest.then(|| shortfall(favoured[0].counted, favoured[1].counted));
        let everyone =
            Share { hits: self.counts.everyone.selected, people: self.counts.everyone.n };
        let everyone = if self.counts.favourable { everyone } else { everyone.complement() };
        claim.extras.shortfall_to_overall =
            role.to_highest.then(|| shortfall(favoured[0].counted, everyone));
        claim.extras.expected =
            slice.stratum.map(|_| own.counted.hits - excess(&[[own.counted, theirs.counted]]));
        claim.extras.small =
            role.to_highest && own.counted.people < SMALLEST_SHARE * self.counts.everyone.n;
        if let Err(reason) = self.counts.judgeable(group) {
            return claim.tested(Err(reason));
        }
        claim.extras.z =
            role.to_highest.then(|| pooled_z(favoured[1].effective, favoured[0].effective));
        if claim.role.only_describes {
            return claim;
        }
        let [own, theirs] = [own.effective, theirs.effective];
        claim.ratio.iter_mut().for_each(|ratio| ratio.interval = koopman(own, theirs));
        claim
            .complement_ratio
            .iter_mut()
            .for_each(|ratio| ratio.interval = koopman(own.complement(), theirs.complement()));
        claim.tested(Ok(Test::of_rates([own, theirs])))
    }

    fn over_strata(&self, strata: &[[Observed; 2]], raw: &Claim) -> Claim {
        let counted: Vec<_> = strata.iter().map(|pair| pair.map(|it| it.counted)).collect();
        let effective: Vec<_> = strata.iter().map(|pair| pair.map(|it| it.effective)).collect();
        let independent =
            self.classes.map(|class| self.rates.independent.get(&class).copied().unwrap_or(1.0));
        let difference = weighted_difference(&counted);
        let adjusted = difference.and_then(|difference| {
            self.counts.judgeable(self.classes[0])?;
            let adjusted = adjust(&effective)
                .map(|it| if self.counts.frame.is_exact { it.exact(&effective) } else { it })?;
            Ok(Adjusted { difference, ..adjusted.discounted(independent[0].min(independent[1])) })
        });
        let test =
            adjusted.map(|it| Test { interval: it.interval(), p: it.p, least_p: it.least_p });
        let key = Key { allowance: Allowance::Strata, ..raw.key };
        let mut claim = Claim::among_likes(key, self.role, raw.sides, difference.ok())
            .tested(test)
            .with_implied_ratios();
        if let Some(ratio) = common_rate_ratio(&counted) {
            claim.ratio = Some(Ratio {
                value: ratio,
                interval: adjusted.ok().and_then(|it| koopman(it.pooled[0], it.pooled[1])),
            });
        }
        claim.extras.odds_ratio = common_odds_ratio(&counted);
        claim.extras.expected = raw.sides[0].hits.map(|hits| hits - excess(&counted));
        claim.extras.homogeneity_p = adjusted.ok().and_then(Adjusted::homogeneity_p);
        claim
    }
}

/// These groups' shares of positive decisions against the reference's, over any strata.
pub fn pooled(cohorts: &Cohorts, cases: &Cases, groups: &[usize]) -> Vec<Claim> {
    let Cohorts { frame, codes, strata } = cohorts;
    let counts =
        &Counter::new(cases, codes.len()).count_classes(frame.clone(), codes, strata.as_deref());
    let measure = Measure::Independence;
    let of_group = |&group: &usize| {
        let classes = [group, frame.reference];
        Pair { counts, measure, rates: counts.rates.get(&measure)?, classes, role: Role::default() }
            .claims()
            .pop()
    };
    let mut claims: Vec<_> = groups.iter().filter_map(of_group).collect();
    designs::retest(&mut claims, cohorts, cases, &|quantity, row| {
        designs::in_rate(cases, quantity, row)
    });
    claims
}
