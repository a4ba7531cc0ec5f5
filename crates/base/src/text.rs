//! Comparing users' words loosely, and quoting them back.

use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;

/// The page brings its own NFC, since Unicode's tables would be a tenth of the first download.
pub static PAGE_COMPOSER: OnceLock<fn(&str) -> String> = OnceLock::new();

#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] | [first @ last]
            if first.is_ascii_graphic() && last.is_ascii_graphic() =>
        {
            text
        }
        _ => trim_in_full(text),
    }
}

fn trim_in_full(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

/// True for control characters, and for marks that reorder the text around them.
pub fn is_disruptive(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One spelling for text that differs only in spaces or Unicode composition. Control characters
/// are written out, so that no export can carry them to a terminal.
pub fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    let mut spaced = trim(text).split_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.contains(is_disruptive) {
        let visible =
            |c: char| if is_disruptive(c) { c.escape_unicode().collect() } else { c.to_string() };
        spaced = spaced.chars().map(visible).collect();
    }
    if spaced.is_ascii() { spaced } else { composed(&spaced) }
}

fn composed(text: &str) -> String {
    if cfg!(all(target_arch = "wasm32", feature = "page")) {
        PAGE_COMPOSER.get().expect("the page sets it before anything else")(text)
    } else {
        text.nfc().collect()
    }
}

/// The key under which values and names match.
pub fn fold(text: &str) -> String {
    let mut key = tidy(text);
    key.make_ascii_lowercase();
    if key.is_ascii() {
        return key;
    }
    // East Asian keyboards type Latin letters at full width. NFKC would also make “10²” “102”.
    let narrow = |c: char| match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    };
    // By way of capitals, “Weiß” meets “WEISS” and “Kadın” meets “KADIN”.
    composed(&key.to_uppercase().to_lowercase()).chars().map(narrow).collect()
}

/// The candidate that looks most like `word`, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let key = |text: &str| fold(&shorten(text, 60));
    let word = key(word);
    candidates
        .map(|candidate| (strsim::jaro_winkler(&word, &key(candidate)), candidate))
        .filter(|(likeness, _)| *likeness > 0.7)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// True if `rare` may be a typing slip or an abbreviation of `common`.
pub fn resembles(rare: &str, common: &str) -> bool {
    let (rare, common) = (fold(rare), fold(common));
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    if has_digit(&rare) || has_digit(&common) || rare.len().max(common.len()) > 60 {
        return false;
    }
    let abbreviates = |short: &str, long: &str| {
        let short = short.trim_end_matches('.');
        (1..=3).contains(&short.chars().count()) && long.starts_with(short)
    };
    abbreviates(&rare, &common)
        || abbreviates(&common, &rare)
        || (common.chars().count() >= 4 && strsim::osa_distance(&rare, &common) == 1)
}

pub fn shorten(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some(_) => text.chars().take(chars.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// “a”, “b” and “c”, cut off after a few.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    let mut parts: Vec<_> =
        words.iter().take(SHOWN).map(|word| format!("“{}”", shorten(word.as_ref(), 60))).collect();
    if words.len() > SHOWN {
        parts.push(format!("{} more", grouped((words.len() - SHOWN) as u64)));
    }
    listed(&parts)
}

/// a, b and c
pub fn listed(parts: &[String]) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// 6,172
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// 1 row, 2 rows
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// The lower-case words of a column name: `applicantAge_years` has three.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let parts = spaced.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    parts.map(str::to_lowercase).collect()
}

pub fn has_word(name: &str, vocabulary: &[&str]) -> bool {
    words(name).iter().any(|word| vocabulary.contains(&word.as_str()))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
