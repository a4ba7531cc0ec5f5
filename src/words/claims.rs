//! One claim in words: what happened, in the positive, with both figures.

use super::{
    figures, lending,
    phrases::{self, Counted, audited_amount, counted_by},
    verdicts,
};
use crate::{
    base::{
        collect::distinct,
        numbers::{p_value, people, percents},
        text::capitalised,
    },
    report::{
        Report,
        claims::{
            Allowance, Claim, Course, Fate, Key, Quantity, Side, Slice, Verdict,
            findings::Movement, judge,
        },
    },
};

/// Under so many people, a class's rates swing widely by chance.
pub const FEW_PEOPLE: f64 = 30.0;

/// The claim with no full stop, and with its first letter as it would be inside a sentence.
pub fn statement(report: &Report, claim: &Claim) -> String {
    let alike = on_average(report, claim.key).map(|alike| format!("{alike}, ")).unwrap_or_default();
    let said = match (claim.key.quantity, claim.course()) {
        (_, Some(course)) => Some(of_trend(report, claim, course)),
        (Quantity::Share, _) => of_share(report, claim),
        (Quantity::Further(it), _) => super::further::statement(report, claim, it),
        (Quantity::Rate(_) | Quantity::Scoring, _) => of_rate(report, claim),
        (Quantity::Mean | Quantity::Median | Quantity::LogMean | Quantity::Score, _) => {
            of_amount(report, claim)
        }
        (Quantity::Trend, None) => None,
    };
    let [who, whom] = phrases::sides(report, claim.key);
    alike
        + &said.unwrap_or_else(|| {
            format!("{who} differ from {whom}{}", phrases::place(report, claim.key))
        })
}

/// A gap over strata need not hold in each of them.
fn on_average(report: &Report, key: Key) -> Option<String> {
    let is_of_strata = key.allowance == Allowance::Strata || report.recipe.adjust.is_empty();
    phrases::alike(report, key)
        .map(|alike| if is_of_strata { format!("on average {alike}") } else { alike })
}

fn is_higher(report: &Report, claim: &Claim) -> bool {
    report.claims.is_behind(claim) == report.claims.higher_is_worse(claim.key.quantity)
}

/// A rate's two values, as its sentence counts them.
pub fn rates_as_worded(report: &Report, claim: &Claim) -> Option<[f64; 2]> {
    let is_complement = counted_by(report, claim.key.quantity, claim.key.slice).is_complement;
    Some(claim.values()?.map(|rate| if is_complement { 1.0 - rate } else { rate }))
}

fn of_rate(report: &Report, claim: &Claim) -> Option<String> {
    let key = claim.key;
    let [who, whom] = phrases::sides(report, key);
    let Counted { among, event, is_complement } = counted_by(report, key.quantity, key.slice);
    let among = among.map(|among| format!("of those who {among}, ")).unwrap_or_default();
    let how = if is_higher(report, claim) != is_complement { "more" } else { "less" };
    let place = phrases::place(report, key);
    let figures = match key.is_raw() {
        true if let Some(range) = lending::range(claim) => format!(", by {range}"),
        true => format!(
            ": {}",
            figures::values_of(claim, rates_as_worded(report, claim)?).join(" against ")
        ),
        false => format!(", by {}{}", figures::size_of(claim)?, as_ratio(claim)),
    };
    Some(format!("{among}{who} {event} {how} often than {whom}{place}{figures}"))
}

/// Between rare events, points say little.
fn as_ratio(like: &Claim) -> String {
    const RARE: f64 = 0.05;
    let is_rare = like.key.quantity.is_rate()
        && like.key.allowance == Allowance::Strata
        && like.sides[0].value.is_some_and(|rate| rate < RARE);
    like.ratio
        .filter(|_| is_rare)
        .map(|ratio| format!(", or {} the rate", times(ratio.value)))
        .unwrap_or_default()
}

fn average(report: &Report, claim: &Claim) -> String {
    let name = claim.key.slice.score.map_or_else(
        || audited_amount(report),
        |score| report.name_of(report.claims.names.score(score)),
    );
    match claim.key.quantity {
        Quantity::Median => format!("the median “{name}”"),
        Quantity::LogMean if claim.key.is_raw() => format!("the geometric mean “{name}”"),
        Quantity::LogMean => format!("“{name}”"),
        _ => format!("the mean “{name}”"),
    }
}

fn of_amount(report: &Report, claim: &Claim) -> Option<String> {
    let key = claim.key;
    let [who, whom] = phrases::sides(report, key);
    let how = if is_higher(report, claim) { "higher" } else { "lower" };
    if let Some(range) = lending::range(claim) {
        return Some(format!(
            "{} is {how} for {who} than for {whom}, by {range}",
            average(report, claim)
        ));
    }
    let both = claim
        .values()
        .filter(|_| key.is_raw())
        .map(|it| format!(": {}", figures::values_of(claim, it).join(" against ")));
    Some(format!(
        "{} is {} {how} for {who} than for {whom}{}{}",
        average(report, claim),
        figures::size_of_amount(report, claim)?,
        phrases::place(report, key),
        both.unwrap_or_default(),
    ))
}

/// "0.55 times", or "12.7 times".
pub fn times(ratio: f64) -> String {
    let digits = match ratio {
        ..0.01 => "under 0.01".into(),
        ..2.0 => format!("{ratio:.2}"),
        ..1_000.0 => ((ratio * 10.0).round() / 10.0).to_string(),
        _ => "over 1,000".into(),
    };
    format!("{digits} times")
}

fn of_trend(report: &Report, claim: &Claim, course: Course) -> String {
    let [who, whom] = phrases::sides(report, claim.key);
    let event = counted_by(report, claim.key.quantity, claim.key.slice).event;
    let [first, last] = course.periods.map(|period| &report.claims.names.periods[period.0]);
    let [mut before, mut after] = course.ratios().map(times);
    // The end at which the line has crossed over is no gap of its own.
    if course.ratios().map(libm::log).iter().product::<f64>() < 0.0 {
        match course.movement() {
            Movement::Widens => before = "about".into(),
            Movement::Closes => after = "about".into(),
            Movement::Narrows | Movement::Reverses => {}
        }
    }
    let moved = verdicts::movement(course.movement());
    format!(
        "the gap {moved}: by the fitted trend, {who} {event} {before} as often as {whom} in “{first}”, and {after} as often in “{last}”"
    )
}

fn of_share(report: &Report, claim: &Claim) -> Option<String> {
    let [who, _] = phrases::sides(report, claim.key);
    let [own, theirs] = percents(claim.values()?);
    let ratio = claim
        .ratio
        .map(|ratio| format!(", which is {} its share", times(ratio.value)))
        .unwrap_or_default();
    Some(format!("the group of {who} is {own} of the file and {theirs} of the population{ratio}"))
}

/// For a card.
pub fn headline(report: &Report, claim: &Claim) -> String {
    capitalised(&statement(report, claim)) + &proviso(report, claim)
}

/// Follows a raw gap's statement, where that gap does not survive comparing like with like.
pub fn proviso(report: &Report, raw: &Claim) -> String {
    let said = report.claims.fate(raw).and_then(|(fate, like)| {
        let alike = on_average(report, like.key)?;
        let except = match exceptions(report, raw, &like) {
            Some((Verdict::Disparity, places)) => format!(", except {places}"),
            Some((_, places)) => format!(", apart from a signal {places}"),
            None => String::new(),
        };
        match fate {
            Fate::Vanishes => Some(format!(", but the gap vanishes {alike}{except}")),
            Fate::Fades => Some(format!(", but no clear gap is left {alike}{except}")),
            Fate::Shrinks => Some(format!(", but most of the gap goes {alike}")),
            Fate::Reverses => Some(format!(", but the gap reverses {alike}")),
            Fate::Unsettled if like.judgement.is_some() => {
                Some(format!(", though it is unclear how much is left {alike}"))
            }
            Fate::Remains | Fate::Unsettled => None,
        }
    });
    said.unwrap_or_default()
}

/// What an average over the strata hides: the verdict and the places of their findings among people
/// who are alike, or else of their strong signals.
fn exceptions(report: &Report, raw: &Claim, like: &Claim) -> Option<(Verdict, String)> {
    let own = like.key;
    let is_within = |key: Key| {
        key.pair() == own.pair()
            && key.slice.stratum.is_some()
            && Slice { stratum: None, ..key.slice } == own.slice
            && (key.quantity == own.quantity
                || (key.quantity.is_amount() && own.quantity.is_amount()))
            && key.is_like_with_like(!report.recipe.adjust.is_empty())
    };
    let strata = report.claims.names.strata.len() as f64;
    let stands_out = |it: &&Claim| it.p.is_some_and(|p| judge::is_significant_alone(p * strata));
    let within: Vec<_> =
        report.claims.distinct().filter(|it| is_within(it.key)).filter(stands_out).collect();
    let place = |claim: &&Claim| {
        let is_turned = claim
            .facing(raw)
            .difference
            .zip(raw.difference)
            .is_some_and(|(own, raw)| own * raw < 0.0);
        let way = if is_turned { " (the other way)" } else { "" };
        format!("{}{way}", phrases::place(report, claim.key).trim())
    };
    [Verdict::Disparity, Verdict::Signal].into_iter().find_map(|verdict| {
        let found = within.iter().filter(|it| it.verdict() == Some(verdict));
        let places = distinct(found.map(place));
        (!places.is_empty()).then(|| (verdict, phrases::first_few(places, "more place")))
    })
}

/// For a gap that is not to the reference: what like with like leaves of the group's gap to that.
pub fn beside_reference(report: &Report, lead: &Claim) -> Option<String> {
    let is_own =
        |it: &&Claim| it.role.to_reference && it.key == Key { against: it.key.against, ..lead.key };
    let claim = report.claims.iter().find(is_own).filter(|it| it.key != lead.key)?;
    let [_, reference] = phrases::sides(report, claim.key);
    let (fate, like) = report.claims.fate(claim)?;
    let alike = on_average(report, like.key)?;
    (fate.explains() && report.claims.is_behind(claim) && exceptions(report, claim, &like).is_none()).then(|| format!("Against {reference}, who are the reference, little or none of their gap is left {alike}."))
}

pub fn before_likeness(report: &Report, raw: &Claim) -> String {
    format!("Before comparing like with like, {}.", statement(report, raw))
}

/// What becomes of a raw gap among people who are alike, where that was asked.
pub fn like_with_like(report: &Report, raw: &Claim) -> Option<String> {
    let (fate, like) = report.claims.fate(raw)?;
    let alike = capitalised(&on_average(report, like.key)?);
    let quantity = like.key.quantity;
    let Some(difference) = like.difference.filter(|_| like.judgement.is_some()) else {
        return Some(format!(
            "{alike} it could not be judged{}.",
            like.reason.map(|why| format!(", because {why}")).unwrap_or_default()
        ));
    };
    let gap = match (raw.key.quantity, quantity) {
        (Quantity::Median, Quantity::Mean) => "the gap in means",
        (_, Quantity::Score) => "the gap in mean score",
        _ => "the gap",
    };
    let size = figures::size_of_amount(report, &like)? + &as_ratio(&like);
    let alone = if like.verdict() == Some(Verdict::Signal) {
        ", which is significant by itself"
    } else {
        ""
    };
    // Signed as the raw gap is worded, so that the two can be set side by side.
    let sign = if counted_by(report, quantity, like.key.slice).is_complement { -1.0 } else { 1.0 };
    let interval =
        like.interval.map(|[low, high]| if sign > 0.0 { [low, high] } else { [-high, -low] });
    let interval = interval
        .map(|ends| format!(" (95% interval {})", figures::gap_range(quantity, ends)))
        .unwrap_or_default();
    let signed = figures::gap_of(&Claim {
        difference: Some(sign * difference),
        interval: None,
        ..like.clone()
    })?;
    let is_turned = raw.difference.is_some_and(|raw| raw * difference < 0.0)
        && signed.contains(|it| matches!(it, '1'..='9'));
    let signed = if is_turned { signed + ", the other way" } else { signed };
    let left = match exceptions(report, raw, &like) {
        Some((Verdict::Disparity, places)) => format!(" But a gap is left {places}."),
        Some((_, places)) => format!(" But {places} it is significant by itself."),
        None => String::new(),
    };
    Some(match fate {
        Fate::Remains => format!("{alike}, {gap} is {size}{alone}."),
        Fate::Shrinks => format!("{alike}, most of it goes: {gap} is {size}{alone}."),
        Fate::Fades => format!("{alike}, no clear gap is left: {gap} is {signed}{interval}.{left}"),
        Fate::Reverses => {
            // A share would be of the other group's amount, and so not the one that its own finding gives.
            format!("{alike}, {gap} runs the other way, by {}{alone}.", figures::size_of(&like)?)
        }
        // The raw means may never have differed.
        Fate::Vanishes if raw.key.quantity == Quantity::Median => {
            format!("{alike}, {gap} is too small to matter: it is {signed}{interval}.{left}")
        }
        Fate::Vanishes => format!("{alike}, {gap} vanishes: it is {signed}{interval}.{left}"),
        Fate::Unsettled => format!(
            "{alike}, the data cannot say whether any of it is left: {gap} is {signed}{interval}."
        ),
    })
}

/// "42% of “A” (641 of 1,514) were flagged, against 22% of “B” (282 of 1,281)", for a raw rate.
pub fn counts(report: &Report, claim: &Claim) -> Option<String> {
    let key = Some(claim.key).filter(|key| {
        key.is_raw() && matches!(key.quantity, Quantity::Rate(_) | Quantity::Scoring)
    })?;
    let Counted { among, event, is_complement } = counted_by(report, key.quantity, key.slice);
    let recipe = &report.recipe;
    let unit = match (&recipe.weight, recipe.person.is_some() && recipe.one_row_each.is_none()) {
        (Some(_), _) => ", weighted",
        (None, true) => " rows",
        (None, false) => "",
    };

    let of = |Side { hits, misses, people: all, .. }: Side| {
        let [counted, all] =
            [if is_complement { misses? } else { hits? }, all?].map(|it| people(it.round()));
        Some(match report.data.rounded_to {
            Some(_) => format!(" (of about {all}{unit})"),
            None => format!(" ({counted} of {all}{unit})"),
        })
    };
    let [own, theirs] = claim.sides.map(|side| of(side).unwrap_or_default());
    let [own_rate, their_rate] = figures::values_of(claim, rates_as_worded(report, claim)?);
    let [group, against] = key.labels(&report.claims.names);
    let among = among.map(|among| format!("Of people who {among}, ")).unwrap_or_default();
    let place = phrases::place(report, key);
    Some(capitalised(&format!(
        "{among}{own_rate} of “{group}”{own} {event}{place}, against {their_rate} of “{against}”{theirs}."
    )))
}

/// "only 4 people on one side", where a gap is as thin as that. A rounded count would overstate it.
fn few_people(claim: &Claim) -> Option<String> {
    let fewest = claim.sides.iter().filter_map(|side| side.people).reduce(f64::min)?;
    let is_counted = claim.extras.rounded_to.is_none()
        && claim.key.quantity != Quantity::Share
        && claim.sides.iter().all(|side| side.effective.is_none());
    (is_counted && fewest < FEW_PEOPLE).then(|| match people(fewest.round()).as_str() {
        "1" => "only one person on one side".into(),
        count => format!("only {count} people on one side"),
    })
}

pub fn thinness(claim: &Claim) -> Option<String> {
    few_people(claim).map(|few| format!("That rests on {few}."))
}

/// For a signal, said of the group that is behind.
pub fn worth_a_look(report: &Report, signal: &Claim) -> String {
    format!("Worth a closer look: {} ({}).", statement(report, signal), verdicts::signal(report))
}

/// How sure its size is.
pub fn certainty(claim: &Claim) -> Option<String> {
    let by = if claim.extras.by_weighting.is_some() { "By regression, the" } else { "The" };
    if claim.key.quantity == Quantity::Trend {
        return Some(format!("The trend over all periods has p {}.", p_value(claim.p?)));
    }
    let few = few_people(claim).map(|few| format!(", from {few}")).unwrap_or_default();
    Some(format!(
        "{by} gap is likely {} (95% interval){few}.",
        figures::size_range(claim.key.quantity, claim.interval?)
    ))
}
