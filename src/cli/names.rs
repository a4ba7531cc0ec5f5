//! Lists of column names in a flag. A name may itself hold the mark that divides the list.

/// Tells a column's name from other text.
pub type IsColumn<'a> = &'a dyn Fn(&str) -> bool;

/// Cuts at each `mark`, but keeps together the longest runs of pieces that `is_whole` accepts.
pub fn split(text: &str, mark: char, is_whole: IsColumn) -> Vec<String> {
    let pieces: Vec<_> = text.split(mark).collect();
    let (mut names, mut start) = (Vec::new(), 0);
    while start < pieces.len() {
        let joined = |end: usize| pieces[start..end].join(&mark.to_string());
        let end =
            (start + 2..=pieces.len()).rfind(|&end| is_whole(&joined(end))).unwrap_or(start + 1);
        names.push(joined(end));
        start = end;
    }
    names
}

pub fn list(flags: &[String], is_column: IsColumn) -> Vec<String> {
    flags.iter().flat_map(|flag| split(flag, ',', is_column)).collect()
}

/// Each attribute as the columns that it crosses.
pub fn attributes(flags: &[String], is_column: IsColumn) -> Vec<Vec<String>> {
    let crossed = |text: &str| split(text, '*', is_column);
    let is_attribute = |text: &str| crossed(text).iter().all(|name| is_column(name));
    list(flags, &is_attribute).iter().map(|text| crossed(text)).collect()
}

/// One line of CSV, so a value that holds a comma goes in double quotes.
pub fn values(list: &str) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(list.as_bytes());
    reader.deserialize().next().and_then(Result::ok).unwrap_or_default()
}
