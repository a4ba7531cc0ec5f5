//! Groups whose impact ratio is lower than chance explains.

use super::{
    phrases::{first_few, ratio_text},
    statement::{Side, Statement, headline, nearest_zero},
};
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::people,
    },
    measure::{
        gaps::Measure,
        inference::{Verdict, newcombe},
        share::Share,
    },
    report::{
        evidence::{Evidence, OverRuns},
        rows::ImpactRow,
    },
};

type Ratio<'a> = OverRuns<'a, ImpactRow>;

fn side<'a>(ratio: &Ratio<'a>) -> Option<Side<'a>> {
    Some(Side {
        group: ratio.group,
        rate: ratio.mean(|row| Some(row.rate))?,
        people: ratio.mean(|row| row.n),
    })
}

/// The group that most of the rows name.
fn commonest<'a>(names: impl Iterator<Item = &'a String>) -> Option<&'a str> {
    gathered(names, String::as_str)
        .into_iter()
        .rev()
        .max_by_key(|(_, all)| all.len())
        .map(|(name, _)| name)
}

pub fn statement(evidence: Evidence) -> Option<Statement> {
    let all = evidence.ratios();
    let lower: Vec<_> = all.iter().filter(|it| it.is_disparity()).collect();
    let rate = |it: &Ratio| it.mean(|row| Some(row.rate)).unwrap_or_default();
    let worst = *lower.iter().min_by(|a, b| rate(a).total_cmp(&rate(b)))?;
    let against = commonest(
        worst
            .rows
            .iter()
            .filter(|row| row.verdict == Some(Verdict::Disparity))
            .flat_map(|row| &row.against),
    )?;
    let other = all.iter().find(|it| it.group == against)?;
    let sides = [side(worst)?, side(other)?];

    // Where the user has named a reference, every row has its ratio to that group.
    let to_reference = worst.mean(|row| row.reference_ratio);
    let describe = |it: &&Ratio| {
        let ratio = it.mean(|row| row.reference_ratio).or(it.mean(|row| row.ratio))?;
        let standard = rate(it) / ratio;
        let short =
            it.mean(|row| row.n).map(|n| n * (standard - rate(it))).filter(|short| *short >= 0.5);
        let short = short
            .map(|short| format!(" ({} fewer than at that group's rate)", people(short.round())));
        Some(format!("{} for “{}”{}", ratio_text(ratio), it.group, short.unwrap_or_default()))
    };
    let standards =
        distinct(lower.iter().flat_map(|it| &it.rows).filter_map(|row| row.highest.as_deref()));
    let standard = match standards[..] {
        _ if to_reference.is_some() => format!("“{against}”"),
        [only] => format!("“{only}”"),
        _ => "each run's most favoured group".into(),
    };
    let ratios = first_few(lower.iter().filter_map(describe).collect(), "more group");
    let mut text = format!(
        "Against {standard}, the impact ratio of those who {} is {ratios}.",
        evidence.favourable()
    );
    if to_reference.is_none() && !standards.contains(&against) {
        text += &format!(
            " The highest group that “{}” is lower than, beyond chance, is “{against}”.",
            worst.group
        );
    }
    let effective = |it: &Ratio| {
        let people = it.mean(|row| row.effective.or(row.n))?;
        Share::new((rate(it) * people, people))
    };
    let interval =
        effective(worst).zip(effective(other)).map(|(own, theirs)| newcombe(own, theirs));
    Some(Statement {
        measure: Measure::Independence,
        strength: interval.map_or(0.0, nearest_zero),
        group: worst.group.into(),
        against: Some(against.into()),
        stratum: None,
        ratio: to_reference.or(worst.mean(|row| row.ratio)),
        rates: Some(sides.map(|side| side.rate)),
        interval,
        headline: headline(evidence, (None, evidence.favourable()), sides, None),
        text,
    })
}
