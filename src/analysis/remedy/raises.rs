//! Raises that close one attribute's adjusted gaps, category by category.

use serde::{Deserialize, Serialize};

use crate::{
    analysis::{
        adjusting::contrast::{Contrasts, Fitting},
        cohorts::{Cohorts, shown_for},
        portion,
    },
    base::{Reason, collect::pick, ids::StratumId},
    measure::laws::root,
    report::{amounts::Scale, claims::Slice, employers::RemedyRow},
    work::{Job, dataset::Workspace},
};

const STEPS: usize = 10;
/// One group's raises move the controls' coefficients, and so the other groups' gaps a little.
const ROUNDS: usize = 6;

#[derive(Serialize, Deserialize)]
pub struct FindRaises {
    pub fitting: Fitting,
    pub cohorts: Cohorts,
    /// The name of the strata, and each one's.
    pub categories: Option<(String, Vec<String>)>,
    /// Each group that a finding shows to be behind, with the group that it is behind.
    pub owed: Vec<[usize; 2]>,
    /// Each finding's group, and its category unless it is of the whole file.
    pub found: Vec<(usize, Option<StratumId>)>,
    /// For each row, of one more of the amount.
    pub costs: Vec<f64>,
    pub are_yearly: bool,
    pub are_prorated: bool,
}

/// A group's gap as a sum over the rows, and how far each of its members is below the other group's pay.
struct Gap {
    sways: Vec<f64>,
    shortfalls: Vec<f64>,
}

impl Job for FindRaises {
    /// With each row's whole raise.
    type Output = (Vec<RemedyRow>, Vec<f64>);

    fn run(self, _: &mut Workspace) -> Self::Output {
        let everyone: Vec<_> = (0..self.cohorts.codes.len() as u32).collect();
        let mut raises = vec![0.0; everyone.len()];
        let Some(((name, labels), strata)) =
            self.categories.as_ref().zip(self.cohorts.strata.as_ref())
        else {
            return (self.remedy(&self.fitting, &everyone, &mut raises, &|_| true), raises);
        };
        let mut rows = Vec::new();
        for (slice, members) in portion::strata(Slice::WHOLE, strata) {
            let mut fitting = self.fitting.select(&members);
            fitting.controls = fitting.controls.without(std::slice::from_ref(name));
            let is_owed = |group| {
                [None, slice.stratum].iter().any(|&place| self.found.contains(&(group, place)))
            };
            let category = slice.stratum.map(|it| labels[it.0].clone());
            rows.extend(
                self.remedy(&fitting, &members, &mut raises, &is_owed)
                    .into_iter()
                    .map(|row| RemedyRow { category: category.clone(), ..row }),
            );
        }
        let whole = self.fitting.with_strata(name, strata);
        rows.splice(
            0..0,
            self.remedy(whole.as_ref().unwrap_or(&self.fitting), &everyone, &mut raises, &|_| {
                false
            }),
        );
        (rows, raises)
    }
}

impl FindRaises {
    fn is_logarithm(&self) -> bool {
        self.fitting.target.scale == Scale::LogPoints
    }

    fn amount(&self, target: f64) -> f64 {
        if self.is_logarithm() { libm::exp(target) } else { target }
    }

    /// A row for each group that is owed. Unless it `may_raise` that group, it only describes the raises so far.
    fn remedy(
        &self,
        fitting: &Fitting,
        members: &[u32],
        all_raises: &mut [f64],
        may_raise: &dyn Fn(usize) -> bool,
    ) -> Vec<RemedyRow> {
        let cohorts = self.cohorts.select(members);
        let fitting = &fitting.shaped(&cohorts.codes);
        let gaps: Vec<_> =
            self.owed.iter().map(|&pair| self.gap(fitting, &cohorts, pair)).collect();
        let paid: Vec<_> = fitting.target.values.iter().map(|&it| self.amount(it)).collect();
        let after = |gap: &Gap, raise: &dyn Fn(usize) -> f64| {
            let target = |row: usize| {
                if self.is_logarithm() {
                    libm::log(paid[row] + raise(row))
                } else {
                    paid[row] + raise(row)
                }
            };
            gap.sways.iter().enumerate().map(|(row, sway)| sway * target(row)).sum::<f64>()
        };
        let mut raises = pick(all_raises, members);
        let rounds = if gaps.len() > 1 { ROUNDS } else { 1 };
        let open = || {
            self.owed
                .iter()
                .zip(&gaps)
                .filter(|([group, _], _)| may_raise(*group))
                .flat_map(|(_, gap)| gap)
        };
        for gap in (0..rounds).flat_map(|_| open()) {
            const MOST_SHORTFALLS: f64 = 4.0;
            let at = |times: f64| after(gap, &|row| raises[row] + times * gap.shortfalls[row]);
            // What rounding leaves of a gap that was closed is no gap.
            if at(1e-6) < 0.0 && at(MOST_SHORTFALLS) > 0.0 {
                let times = root(0.0, MOST_SHORTFALLS, at);
                raises
                    .iter_mut()
                    .zip(&gap.shortfalls)
                    .for_each(|(raise, shortfall)| *raise += times * shortfall);
            }
        }
        members.iter().zip(&raises).for_each(|(&row, &raise)| all_raises[row as usize] = raise);

        let describe = |(&[group, against], gap): (&[usize; 2], &Result<Gap, Reason>)| {
            let own = || (0..members.len()).filter(|&row| cohorts.class(row) == group);
            let raised = own().filter(|&row| raises[row] > 0.0).count();
            let times = |row: usize| self.costs[members[row] as usize];
            let steps = |gap| {
                (0..=STEPS)
                    .map(|step| after(gap, &|row| raises[row] * step as f64 / STEPS as f64))
                    .collect()
            };
            RemedyRow {
                against: cohorts.frame.label(against).into(),
                people: own().count() as f64,
                raised: raised as f64,
                cost: (raised == 0 || shown_for(raised).is_ok())
                    .then(|| own().map(|row| raises[row] * times(row)).sum::<f64>() + 0.0),
                yearly: self.are_yearly,
                prorated: self.are_prorated,
                scale: fitting.target.scale,
                gaps: gap.as_ref().map(steps).unwrap_or_default(),
                reason: gap.as_ref().err().map(Reason::to_string),
                ..RemedyRow::of(&cohorts.frame.name, cohorts.frame.label(group))
            }
        };
        self.owed.iter().zip(&gaps).map(describe).filter(|row| row.people > 0.0).collect()
    }

    fn gap(
        &self,
        fitting: &Fitting,
        cohorts: &Cohorts,
        [group, against]: [usize; 2],
    ) -> Result<Gap, Reason> {
        let contrasts = Contrasts::new(fitting, cohorts, against);
        let (fit, term) = contrasts.fit_of_few(group)?;
        let shortfall = |(row, &actual): (usize, &f64)| match cohorts.class(row) == group {
            true => (self.amount(fit.fitted[row] - fit.coefficients[term]) - self.amount(actual))
                .max(0.0),
            false => 0.0,
        };
        Ok(Gap {
            sways: contrasts.sways(&fit, term),
            shortfalls: fitting.target.values.iter().enumerate().map(shortfall).collect(),
        })
    }
}
