//! The claims of an older report's amounts, stages, trends and population.

use super::{Reader, TO_REFERENCE, rate};
use crate::{
    base::{
        collect::gathered,
        ids::{PeriodId, ScoreId, StageId},
    },
    report::{
        amounts::Scale,
        claims::{
            Allowance, Claim, Course, Detail, Key, POPULATION, Quantity, Side, Slice, Verdict,
        },
        rows::Represented,
    },
};

impl Reader<'_> {
    pub(super) fn amounts(&mut self) {
        let report = self.report;
        let all: Vec<_> = report.amounts.iter().chain(&report.amount_strata).collect();
        for (_, own) in gathered(all.into_iter(), |row| (&row.attribute, &row.stratum)) {
            let Some(reference) = own.iter().find(|row| row.group == row.reference) else {
                continue;
            };
            for row in &own {
                let slice = self.stratum(Slice::WHOLE, row.stratum.as_ref());
                let key = self.numbering.key(
                    &row.attribute,
                    [&row.group, &row.reference],
                    Quantity::Mean,
                    slice,
                );
                let sides = [row, reference].map(|it| Side {
                    value: it.mean,
                    people: Some(it.n),
                    ..Side::default()
                });
                self.claims.push(Claim::new(key, TO_REFERENCE, sides).with_saved_test(
                    [row.low, row.high],
                    [row.p, row.p_holm],
                    row.verdict,
                    &row.reason,
                ));
            }
        }
        for row in &report.regressions {
            let score =
                (row.scale == Scale::Score).then(|| ScoreId(self.numbering.scores.of(&row.target)));
            let key = self.numbering.key(
                &row.attribute,
                [&row.group, &row.reference],
                row.scale.quantity(),
                Slice { score, ..Slice::WHOLE },
            );
            let mut claim = Claim::among_likes(
                Key { allowance: Allowance::Controls, ..key },
                TO_REFERENCE,
                self.raw_sides(key),
                row.adjusted,
            );
            claim.extras.raw = row.raw;
            claim.extras.odds_ratio = row.odds_ratio;
            self.claims.push(claim.with_saved_test(
                [row.low, row.high],
                [row.p, row.p_holm],
                row.verdict,
                &row.reason,
            ));
        }
    }

    pub(super) fn stages_and_trends(&mut self) {
        let report = self.report;
        let staged =
            report.stages.iter().chain(&report.stage_strata).filter(|row| row.stage.is_some());
        for (_, own) in gathered(staged, |row| (&row.attribute, &row.stage, &row.stratum)) {
            let Some(reference) = own.iter().find(|row| row.group == row.reference) else {
                continue;
            };
            for row in &own {
                let stage = row.stage.as_ref().map(|name| StageId(self.numbering.stages.of(name)));
                let slice = self.stratum(Slice { stage, ..Slice::WHOLE }, row.stratum.as_ref());
                let key = self.numbering.key(
                    &row.attribute,
                    [&row.group, &row.reference],
                    Quantity::SELECTION,
                    slice,
                );
                let claim = Claim::new(
                    key,
                    TO_REFERENCE,
                    [row, reference].map(|it| rate(Some(it.rate), it.n)),
                )
                .with_ratio_interval(row.low, row.high);
                self.claims.push(
                    claim
                        .with_saved_test([None; 2], [row.p, row.p_holm], row.verdict, &row.reason)
                        .of_positives(self.is_bad()),
                );
            }
        }
        for row in &report.trends {
            let score = row.score.as_ref().map(|name| ScoreId(self.numbering.scores.of(name)));
            let key = self.numbering.key(
                &row.attribute,
                [&row.group, &row.reference],
                Quantity::Trend,
                Slice { score, ..Slice::WHOLE },
            );
            let is_bad = self.is_bad();
            let own = report.periods.iter().filter(|it| {
                (&it.attribute, &it.group, &it.score) == (&row.attribute, &row.group, &row.score)
            });
            let mut observed = own.filter_map(|it| {
                Some((
                    &it.period,
                    [it.rate, it.reference_rate?]
                        .map(|rate| if is_bad { 1.0 - rate } else { rate }),
                ))
            });
            let course = observed.next().zip(observed.next_back()).map(|(first, last)| Course {
                periods: [first.0, last.0].map(|name| PeriodId(self.numbering.periods.of(name))),
                rates: [first.1, last.1],
            });
            let sides =
                [row.slope, row.slope.map(|_| 0.0)].map(|value| Side { value, ..Side::default() });
            let claim = Claim::new(key, TO_REFERENCE, sides).with_saved_test(
                [row.low, row.high],
                [row.p, row.p_holm],
                row.verdict.filter(|_| course.is_some()),
                &row.reason,
            );
            let Claim { difference, interval, .. } =
                if is_bad { claim.turned() } else { claim.clone() };
            self.claims.push(Claim {
                difference,
                interval,
                detail: course.map_or(Detail::None, Detail::Trend),
                ..claim
            });
        }
    }

    pub(super) fn shares(&mut self) {
        for row in &self.report.representation {
            let key = self.numbering.key(
                &row.attribute,
                [&row.class, POPULATION],
                Quantity::Share,
                Slice::WHOLE,
            );
            let own = Side {
                interval: row.low.zip(row.high).map(Into::into),
                ..rate(Some(row.share), None)
            };
            let verdict = row.verdict.map(|verdict| match verdict {
                _ if row.finding => Verdict::Disparity,
                Represented::Inconclusive => Verdict::Inconclusive,
                Represented::Over | Represented::Under | Represented::Signal => Verdict::Signal,
            });
            let ends = [row.low, row.high].map(|end| Some(end? - row.population));
            let claim = Claim::new(key, TO_REFERENCE, [own, rate(Some(row.population), None)]);
            self.claims.push(claim.with_saved_test(
                ends,
                [row.p, row.p_holm],
                verdict,
                &row.reason,
            ));
        }
    }
}
