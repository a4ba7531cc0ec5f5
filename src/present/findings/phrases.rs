//! Turns of phrase that findings and views share.

use crate::{
    base::text::{counted, fold, has_word, listed, shorten, words},
    measure::{impact::is_below_four_fifths, inference::Verdict},
    report::Report,
};

const NAMED: usize = 5;

/// A list that ends with how many more there are.
pub fn first_few(mut parts: Vec<String>, noun: &str) -> String {
    let rest = parts.len().saturating_sub(NAMED);
    parts.truncate(NAMED);
    parts.extend((rest > 0).then(|| counted(rest, noun)));
    listed(&parts)
}

/// Three decimals, never rounded up to four-fifths.
pub fn ratio_text(ratio: f64) -> String {
    format!("{:.3}", if is_below_four_fifths(ratio) { ratio.min(0.799) } else { ratio })
}

/// A group as a sentence names it: "Black people", "people aged under 25", "people with grade “B”".
pub fn people_of(report: &Report, attribute: &str, group: &str) -> String {
    const ADJECTIVAL: [&str; 7] =
        ["sex", "gender", "race", "ethnicity", "ethnic", "nationality", "religion"];
    const NOUNS: [&str; 4] = ["women", "men", "girls", "boys"];
    let (is_crossed, attribute) = (report.is_crossed(attribute), &report.name_of(attribute));
    let (group, words) = (shorten(group, 40), words(group));
    let is_word = group.chars().filter(|it| it.is_alphabetic()).count() > 3;
    if NOUNS.contains(&fold(&group).as_str()) {
        fold(&group)
    } else if ["female", "male"].contains(&fold(&group).as_str()) {
        format!("{} people", fold(&group))
    } else if !is_crossed
        && has_word(attribute, &["age"])
        && group.contains(|it: char| it.is_ascii_digit())
    {
        format!(
            "people aged {}",
            group.to_lowercase().replace("less than", "under").replace("greater than", "over")
        )
    } else if is_crossed
        || (has_word(attribute, &ADJECTIVAL) && is_word && (words.len() > 3 || words == ["other"]))
    {
        format!("“{group}” people")
    } else if has_word(attribute, &ADJECTIVAL) && is_word {
        format!("{group} people")
    } else {
        format!("people with {attribute} “{group}”")
    }
}

/// The verdict, in the words that every table and chart uses.
pub fn verdict_text((verdict, agreeing): (Verdict, usize), runs: usize) -> String {
    let in_runs = if runs > 1 { format!(" in {agreeing} of {runs} runs") } else { String::new() };
    match verdict {
        Verdict::Disparity => format!("disparity{in_runs}"),
        Verdict::WithinTolerance => format!("within tolerance{in_runs}"),
        Verdict::Inconclusive => "inconclusive".into(),
    }
}
