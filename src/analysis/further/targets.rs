//! Which further quantities an audit has, and each row's value of them.

use crate::{
    analysis::adjusting::targets::Adjustable,
    base::ids::ScoreId,
    recipe::plan::{Plan, Subject, predictions::Predicted},
    report::{
        amounts::Scale,
        claims::{Further, Names, Slice},
    },
    table::MISSING,
};

/// Those that are a rate or a mean of the rows' values.
pub fn asked(plan: &Plan) -> Vec<(Further, Slice)> {
    use Further::*;
    let whole = |all: &[Further]| all.iter().map(|&it| (it, Slice::WHOLE)).collect::<Vec<_>>();
    let first = Names::scores_of(&plan.recipe).len();
    let of_each_subject = |further| {
        (first..first + plan.subjects().len())
            .map(move |place| (further, Slice { score: Some(ScoreId(place)), ..Slice::WHOLE }))
    };
    match (&plan.subject, &plan.record) {
        (Subject::Amounts(amounts), _) if amounts.bonus.is_some() => whole(&[Bonus, BonusShare]),
        (Subject::Predictions(Predicted { errors, classes }), _) => {
            let mut all = whole(if errors.is_some() { &[MeanError, AbsoluteError] } else { &[] });
            if let Some(classes) = classes {
                all.extend(whole(if classes.are_ordered {
                    &[UnderCalled, OverCalled]
                } else {
                    &[Miscalled]
                }));
                all.extend([Recall, ClassShare].into_iter().flat_map(of_each_subject));
            }
            all
        }
        (_, Some(_)) => of_each_subject(Missing)
            .chain(plan.cases.outcomes.iter().map(|_| (Label, Slice::WHOLE)))
            .collect(),
        _ => Vec::new(),
    }
}

/// With the plan's rows that have a value, in the slice's period. None if there is no such row.
pub fn of(plan: &Plan, further: Further, slice: Slice) -> Option<(Vec<u32>, Adjustable)> {
    use Further::*;
    let subject =
        slice.score.map_or(0, |ScoreId(place)| place - Names::scores_of(&plan.recipe).len());
    let row = |place: usize| plan.rows[place];
    let known = |scale, value: &dyn Fn(usize) -> Option<f64>| {
        let is_in = |place: usize| {
            slice
                .period
                .zip(plan.comparing.periods.as_ref())
                .is_none_or(|(period, all)| all.holds(period, row(place)))
        };
        Adjustable::known(
            further.into(),
            scale,
            (0..plan.rows.len()).map(|place| value(place).filter(|_| is_in(place))),
        )
    };
    let rate = |is_hit: &dyn Fn(usize) -> Option<bool>| {
        known(Scale::Decision, &|place| is_hit(place).map(f64::from))
    };
    let found = match (further, &plan.subject) {
        (Bonus | BonusShare, Subject::Amounts(amounts)) => {
            let bonus = |place| amounts.bonus.as_ref()?.number(row(place)).filter(|&it| it > 0.0);
            if further == Bonus {
                let share = |place| {
                    amounts.bonus_time.as_ref().map_or(Some(1.0), |it| it.share(row(place)))
                };
                known(Scale::LogPoints, &|place| Some(libm::log(bonus(place)? / share(place)?)))
            } else {
                rate(&|place| Some(bonus(place).is_some()))
            }
        }
        (MeanError, Subject::Predictions(Predicted { errors: Some(errors), .. })) => {
            known(Scale::Amount, &|place| Some(errors[place]))
        }
        (AbsoluteError, Subject::Predictions(Predicted { errors: Some(errors), .. })) => {
            known(Scale::Amount, &|place| Some(errors[place].abs()))
        }
        (_, Subject::Predictions(Predicted { classes: Some(classes), .. })) => rate(&|place| {
            let [predicted, actual] = classes.by_row[place].map(usize::from);
            match further {
                UnderCalled => Some(predicted < actual),
                OverCalled => Some(predicted > actual),
                Recall => (actual == subject).then_some(predicted == actual),
                ClassShare => Some(predicted == subject),
                _ => Some(predicted != actual),
            }
        }),
        (Missing, _) => {
            let column = plan.record.as_ref()?.incomplete.get(subject)?;
            rate(&|place| Some(column.codes[row(place) as usize] == MISSING))
        }
        (Label, _) => rate(&|place| plan.cases.outcome(place)),
        _ => return None,
    };
    Some(found).filter(|(rows, _)| !rows.is_empty())
}
