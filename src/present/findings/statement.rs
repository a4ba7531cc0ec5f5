//! One thing that the numbers show.

use super::phrases::{first_few, people_of};
use crate::{
    base::{
        numbers::{people, percent},
        text::{capitalised, shorten},
    },
    measure::gaps::Measure,
    report::evidence::Evidence,
};

pub struct Statement {
    pub measure: Measure,
    /// The interval end nearest zero.
    pub strength: f64,
    /// Who is worst off, and than whom.
    pub group: String,
    pub against: Option<String>,
    pub stratum: Option<String>,
    /// Of favourable decisions, the group's rate over the other's.
    pub ratio: Option<f64>,
    /// The headline's two rates, and the interval of their difference.
    pub rates: Option<[f64; 2]>,
    pub interval: Option<[f64; 2]>,
    pub headline: String,
    pub text: String,
}

/// A group with its rate, and the people that the rate is among.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub group: &'a str,
    pub rate: f64,
    pub people: Option<f64>,
}

/// A group that differs from the reference beyond chance.
#[derive(Clone, Copy)]
pub struct Contrast<'a> {
    pub own: Side<'a>,
    pub reference: Side<'a>,
    pub interval: [f64; 2],
    /// The runs that say so.
    pub agreeing: usize,
}

pub fn nearest_zero([low, high]: [f64; 2]) -> f64 {
    low.max(-high).max(0.0)
}

impl Statement {
    /// From one rate's contrasts, the most numerous group first. None if there are none.
    pub fn of(
        evidence: Evidence,
        measure: Measure,
        contrasts: &[Contrast],
        stratum: Option<&str>,
    ) -> Option<Self> {
        let first = contrasts.first()?;
        let harm =
            |side: Side| if evidence.higher_is_worse(measure) { side.rate } else { -side.rate };
        let worse = contrasts.iter().filter(|it| harm(it.own) > harm(it.reference));
        let worst = worse.max_by(|a, b| harm(a.own).total_cmp(&harm(b.own)));
        // If every other group is better off, it is the reference that is worst off.
        let [group, against] =
            worst.map_or([first.reference, first.own], |it| [it.own, it.reference]);
        let favourable = |side: Side| {
            if evidence.higher_is_worse(measure) { 1.0 - side.rate } else { side.rate }
        };
        let is_impact =
            measure == Measure::Independence && evidence.report.recipe.positive_is.is_some();
        Some(Self {
            measure,
            strength: contrasts.iter().map(|it| nearest_zero(it.interval)).fold(0.0, f64::max),
            group: group.group.into(),
            against: Some(against.group.into()),
            stratum: stratum.map(str::to_owned),
            ratio: is_impact.then(|| favourable(group) / favourable(against)),
            rates: Some([group.rate, against.rate]),
            interval: Some(
                worst.map_or([-first.interval[1], -first.interval[0]], |it| it.interval),
            ),
            headline: headline(evidence, evidence.wording(measure), [group, against], stratum),
            text: sentence(evidence, measure, contrasts),
        })
    }
}

/// At most 20 words, with the worse-off group first.
pub fn headline(
    evidence: Evidence,
    (among, event): (Option<&str>, &str),
    [group, against]: [Side; 2],
    stratum: Option<&str>,
) -> String {
    const MOST_WORDS: usize = 20;
    let [who, whom] =
        [group, against].map(|side| people_of(evidence.report, evidence.attribute, side.group));
    let among = among.map(|among| format!(" who {among}")).unwrap_or_default();
    let place = stratum.map(|name| format!(" in “{}”", shorten(name, 40))).unwrap_or_default();
    let (times, rates) = (
        group.rate / against.rate,
        format!("{} against {}", percent(group.rate), percent(against.rate)),
    );
    let how = if group.rate > against.rate { "more" } else { "less" };
    let plain = format!("{who}{among} {event} {how} often than {whom}{place}");
    let wordings = [
        // “Above 0.2 1.5 times as often” would run two numbers together.
        (times.is_finite() && times >= 1.5 && !event.ends_with(|it: char| it.is_ascii_digit()))
            .then(|| format!("{who}{among} {event} {times:.1} times as often as {whom}{place}")),
        Some(format!("{plain}: {rates}")),
        Some(plain),
    ];
    let fitting =
        wordings.into_iter().flatten().find(|text| text.split_whitespace().count() <= MOST_WORDS);
    let [who, whom] = [group, against].map(|side| shorten(side.group, 24));
    capitalised(
        &fitting.unwrap_or_else(|| format!("“{who}” differs from “{whom}”{place}: {rates}")),
    )
}

/// "42% of “A” (641 of 1,514)"
fn share(evidence: Evidence, side: Side, remarks: Vec<String>) -> String {
    let about = if evidence.runs() > 1 { "about " } else { "" };
    let recipe = &evidence.report.recipe;
    let unit = match (&recipe.weight, recipe.person.is_some() && recipe.one_row_each.is_none()) {
        (Some(_), _) => ", weighted",
        (None, true) => " rows",
        (None, false) => "",
    };
    let counts = side.people.map(|size| {
        format!("{about}{} of {}{unit}", people((side.rate * size).round()), people(size.round()))
    });
    let remarks: Vec<_> = counts.into_iter().chain(remarks).collect();
    let remarks =
        if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    format!("{} of “{}”{remarks}", percent(side.rate), side.group)
}

fn sentence(evidence: Evidence, measure: Measure, contrasts: &[Contrast]) -> String {
    let (reference, runs) = (contrasts[0].reference, evidence.runs());
    let describe = |contrast: &Contrast| {
        let in_runs = (runs > 1).then(|| format!("in {} of {runs} runs", contrast.agreeing));
        // A group that is missing from some runs is set against the reference's rate in the others.
        let own_reference =
            Some(percent(contrast.reference.rate)).filter(|it| *it != percent(reference.rate));
        let own_reference = own_reference.map(|rate| format!("beside {rate} in the same runs"));
        share(evidence, contrast.own, in_runs.into_iter().chain(own_reference).collect())
    };
    let (among, event) = evidence.wording(measure);
    let opening = among.map(|among| format!("Of people who {among}, ")).unwrap_or_default();
    let others = first_few(contrasts.iter().map(describe).collect(), "more group");
    format!("{opening}{} {event}, against {others}.", share(evidence, reference, Vec::new()))
}
