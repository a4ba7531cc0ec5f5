//! Notes in a published copy: none names a small class, and none gives an exact count of people.

use crate::{
    base::text::{capitalised, grouped},
    report::{Report, hidden::Hidden},
};

const COUNTED: [&str; 8] = ["row", "rows", "people", "person", "cell", "cells", "line", "lines"];

pub fn published(full: &Report, hidden: &Hidden) -> Vec<String> {
    let small = hidden.classes.iter().filter(|it| it.why.is_small());
    let names: Vec<_> = small.flat_map(|it| &it.values).map(|value| format!("“{value}”")).collect();
    let harmless = full.notes.iter().filter(|note| !names.iter().any(|name| note.contains(name)));
    let size = hidden.size;
    let about = format!(
        "This copy is for publication. Everyone was audited; then groups of fewer than {size} people were hidden, with whatever would show them by subtraction. Hidden subgroups, curves and the counts of single runs are left out."
    );
    [about].into_iter().chain(harmless.map(|note| rounded_counts(note, size.into()))).collect()
}

/// "3 rows" becomes "fewer than 10 rows", and "57 people" "about 60 people".
fn rounded_counts(note: &str, size: u64) -> String {
    let mut words: Vec<_> = note.split(' ').map(str::to_owned).collect();
    for place in 1..words.len() {
        let noun = words[place].trim_end_matches(|it: char| !it.is_alphabetic()).to_owned();
        let Ok(count) = words[place - 1].replace(',', "").parse::<u64>() else { continue };
        if !COUNTED.contains(&noun.as_str()) {
            continue;
        }
        words[place - 1] = if count < size {
            format!("fewer than {size}")
        } else {
            format!("about {}", grouped((count + size / 2) / size * size))
        };
        if count == 1 && size > 1 {
            let plural = if noun == "person" { "people".into() } else { format!("{noun}s") };
            words[place] = words[place].replacen(&noun, &plural, 1);
        }
    }
    capitalised(&words.join(" "))
}
