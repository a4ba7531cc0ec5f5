//! The ways in which a check changes a dossier. Each gives None where it does not apply.

use super::dossier::Dossier;
use crate::{
    analysis::adjusting::targets::Adjustable,
    base::{collect::distinct, ids::ClassId},
    measure::regression::design::{Bend, Predictor},
    report::{amounts::Scale, checks::Check, claims::Claim},
};

/// Of each of the two groups.
const INFLUENTIAL_SHARE: f64 = 0.01;
/// Of the people, who change bands at each edge.
const EDGE_SHIFT: f64 = 0.05;

impl Dossier {
    pub fn without_control(&self, name: &String) -> Self {
        let mut other = self.clone();
        other.fitting.controls = other.fitting.controls.without(std::slice::from_ref(name));
        other
    }

    /// `given` is the control before it was shaped.
    pub fn in_another_form(&self, place: usize, given: &Predictor) -> Option<(Check, Self)> {
        let Predictor::Numbers(values) = given else { return None };
        let mut other = self.clone();
        let form = &mut other.fitting.controls.predictors[place];
        // Numbers that fit best as classes may be codes, through which no one would draw a line.
        if matches!(form, Predictor::Classes(_)) {
            return None;
        }
        let is_line = matches!(form, Predictor::Numbers(_));
        // Two values have no curve between them.
        if is_line && distinct(values.iter().flatten().map(|it| it.to_bits()).take(1_000)).len() < 3
        {
            return None;
        }
        *form = if is_line { Predictor::Curve(values.clone(), Bend::USUAL) } else { given.clone() };
        Some((if is_line { Check::ControlAsCurve } else { Check::ControlAsLine }, other))
    }

    /// An amount's logarithm, or a logarithm's amount.
    pub fn on_another_scale(&self) -> Option<(Check, Self)> {
        let target =
            Some(&self.fitting.target).filter(|_| self.key.quantity.further().is_none())?;
        let (check, target) = match target.scale {
            Scale::Amount => (Check::Logarithm, target.logged()?),
            Scale::LogPoints => {
                let values = target.values.iter().map(|&it| libm::exp(it)).collect();
                (
                    Check::Mean,
                    Adjustable { name: target.name.clone(), scale: Scale::Amount, values },
                )
            }
            Scale::Decision | Scale::Score => return None,
        };
        let mut other = self.clone();
        other.fitting.target = target;
        Some((check, other))
    }

    /// Each amount as it would be for a full post.
    pub fn for_full_time(&self) -> Option<Self> {
        let mut other =
            self.keeping(|row| self.hours.as_ref().is_some_and(|(_, all)| all[row] > Some(0.0)));
        let hours: Vec<_> = other.hours.as_ref()?.1.iter().flatten().copied().collect();

        let target = &mut other.fitting.target;
        for (value, own) in target.values.iter_mut().zip(hours) {
            *value = if target.scale == Scale::LogPoints {
                *value - libm::log(own)
            } else {
                *value / own
            };
        }
        Some(other)
    }

    /// Moves every edge between bands up or down, by the same share of the people.
    pub fn with_other_edges(&self, are_higher: bool) -> Option<Self> {
        let numbers = self.numbers.as_ref()?;
        let cases = &self.fitting.cases;
        let mut ranked: Vec<_> =
            (0..self.len()).filter_map(|row| Some((numbers[row]?, row))).collect();
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let levels: Vec<_> = ranked.chunk_by(|a, b| a.0 == b.0).collect();
        let class_of = |level: &[(f64, usize)]| self.cohorts.codes[level[0].1];
        let people_in =
            |level: &&[(f64, usize)]| level.iter().map(|&(_, row)| cases.weight(row)).sum::<f64>();
        let everyone: f64 = levels.iter().map(people_in).sum();
        let mut other = self.clone();
        let mut bands: Vec<_> =
            levels.chunk_by(|a, b| class_of(a) == class_of(b)).map(<[_]>::to_vec).collect();
        if !are_higher {
            bands.reverse();
            bands.iter_mut().for_each(|band| band.reverse());
        }
        for pair in bands.windows(2) {
            // No band gives up more than half of its values.
            let mut moved = 0.0;
            for level in &pair[1][..pair[1].len() / 2] {
                level.iter().for_each(|&(_, row)| other.cohorts.codes[row] = class_of(pair[0][0]));
                moved += people_in(level);
                if moved >= EDGE_SHIFT * everyone {
                    break;
                }
            }
        }
        (other.cohorts.codes != self.cohorts.codes).then_some(other)
    }

    pub fn with_unknown_in(&self, class: usize) -> Option<Self> {
        let mut other = self.clone();
        let classes = &self.cohorts.frame.classes;
        other
            .cohorts
            .codes
            .iter_mut()
            .filter(|code| classes[usize::from(**code)].is_unknown)
            .for_each(|code| *code = class as u16);
        (other.cohorts.codes != self.cohorts.codes).then_some(other)
    }

    /// For amounts, those who move the gap most, either way. Among decisions, to be rare is to be
    /// influential, so there they are those who do most for the gap.
    pub fn without_influential(&self, claim: &Claim) -> Option<Self> {
        let contrasts = self.contrasts();
        let influences = contrasts.linear().ok()?.influences(contrasts.term_of(claim.key.group.0)?);
        let direction = claim.difference?.signum();
        let weight = |row: usize| {
            if self.fitting.target.scale == Scale::Decision {
                direction * influences[row]
            } else {
                influences[row].abs()
            }
        };
        let mut people: Vec<_> = (0..self.len()).map(|row| self.fitting.cases.count(row)).collect();
        for ClassId(class) in [claim.key.group, claim.key.against] {
            let mut rows: Vec<_> =
                (0..self.len()).filter(|&row| self.cohorts.class(row) == class).collect();
            rows.sort_unstable_by(|&a, &b| weight(b).total_cmp(&weight(a)).then(a.cmp(&b)));
            let mut to_go =
                (INFLUENTIAL_SHARE * rows.iter().map(|&row| people[row]).sum::<f64>()).ceil();
            for row in rows {
                let gone = to_go.min(people[row]);
                people[row] -= gone;
                to_go -= gone;
            }
        }
        let mut other = self.clone();
        other.fitting.cases.people.iter_mut().for_each(|own| own.clone_from(&people));
        Some(other.keeping(|row| people[row] > 0.0))
    }
}
