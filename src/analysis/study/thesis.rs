//! The thesis's datasets and scopes, and how a report is recognised as one of them.

use crate::report::Report;

/// Names are in lower case without punctuation, and `|` parts the spellings of one column.
pub struct ThesisDataset {
    pub title: &'static str,
    /// As published, and after the thesis's filter.
    rows: [u64; 2],
    outcome: &'static str,
    pub base: &'static [&'static str],
    /// What the extensive scope adds.
    pub extensive: &'static [&'static str],
}

const fn known(
    title: &'static str,
    rows: [u64; 2],
    outcome: &'static str,
    base: &'static [&'static str],
    extensive: &'static [&'static str],
) -> ThesisDataset {
    ThesisDataset { title, rows, outcome, base, extensive }
}

const STUDENTS: &[&str] = &["sex", "age", "mjob", "fjob", "medu", "fedu"];
const JUVENILE: &[&str] = &[
    "v1sexe",
    "v2estranger",
    "v3nacionalitat",
    "v4nacionalitatagrupat",
    "v5edatfetagrupat",
    "v8edatfet",
];
const STATLOG: &[&str] = &["status|column1", "sex|column9", "foreignworker|column20"];
const ADULT: &[&str] =
    &["education|column4", "race|column9", "sex|column10", "nativecountry|column14"];

pub static DATASETS: [ThesisDataset; 10] = [
    known("COMPAS", [7_214, 6_172], "twoyearrecid", &["race", "sex"], &[]),
    known("Juvenile justice", [4_753, 858], "v132reincidencia2013", JUVENILE, &[]),
    known(
        "Credit default",
        [30_000; 2],
        "default|defaultpaymentnextmonth",
        &["sex", "education"],
        &["marriage"],
    ),
    known("Statlog", [1_000; 2], "credit|column21", STATLOG, &[]),
    known("Adult", [32_561; 2], "income|column15", ADULT, &[]),
    known("Maths students", [395; 2], "g3", STUDENTS, &[]),
    known("Portuguese students", [649; 2], "g3|class", STUDENTS, &[]),
    known("Bank", [41_188; 2], "y", &[], &["education", "marital"]),
    known("Titanic", [891, 889], "survived", &[], &["sex"]),
    known("Communities", [1_994, 1_993], "violentcrimesperpop|column128", &[], &[]),
];

pub fn is_among(name: &str, columns: &[&str]) -> bool {
    let key: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    columns.iter().flat_map(|spellings| spellings.split('|')).any(|spelling| spelling == key)
}

/// The size comes before the title, since the two student files have the same columns.
pub fn recognise(report: &Report) -> Option<&'static ThesisDataset> {
    let attributes = report.attributes();
    let by_columns = DATASETS.iter().find(|known| {
        let outcome = report.recipe.outcome.as_ref();
        known.rows.contains(&report.data.rows)
            && (outcome.is_some_and(|label| is_among(&label.column, &[known.outcome]))
                || attributes.iter().filter(|name| is_among(name, known.base)).count() >= 3)
    });
    by_columns.or_else(|| {
        DATASETS.iter().find(|known| report.recipe.title.as_deref() == Some(known.title))
    })
}
