//! On random audits, everything that is said agrees with its claim, and each claim with a recount.

use rand::SeedableRng;
use serde_json::{Value, json};

use super::worlds::{EVERYONE, WORLDS};
use crate::{
    common::{Desk, assert_near, parse_csv, position, row, rows},
    simulations::Random,
};

struct Audit {
    report: Value,
    text: String,
    html: String,
    lines: Vec<Vec<String>>,
}

fn audits() -> impl Iterator<Item = Audit> {
    let settings = WORLDS
        .iter()
        .flat_map(|world| [(world, 1.0, "good"), (world, -0.6, "bad"), (world, 0.25, "good")]);
    settings.zip(0..).map(|((world, gap, side), seed)| {
        let desk = Desk::with(world.file(gap, &mut Random::seed_from_u64(seed)));
        let report = desk.audit(&format!("{} {}", EVERYONE.replace("good", side), world.flags));
        let mut saved = report.clone();
        saved["recipe"]["report"]["every_table"] = json!(true);
        desk.write("report.json", saved.to_string());
        let text = desk.printed("show report.json");
        let html = desk.printed("show report.json --format html");
        Audit { report, text, html, lines: parse_csv(&desk.read("data.csv")) }
    })
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn everything_agrees_with_its_claim() {
    let mut counts = [0; 4];
    for audit in audits() {
        counts[0] += rows(&audit.report, "claims", json!({}))
            .into_iter()
            .filter(|claim| audit.recounts(claim))
            .count();
        counts[1] += audit.checked_tables();
        counts[2] += audit.checked_findings();
        counts[3] += audit.checked_marks();
        audit.check_verdicts();
        audit.check_summary();
    }
    assert!(counts.iter().all(|&count| count > 40), "{counts:?}");
}

impl Audit {
    fn cell<'a>(&self, line: &'a [String], column: &str) -> &'a str {
        &line[position(&self.lines[0], column)]
    }

    /// False for a claim that no count of rows gives.
    fn recounts(&self, claim: &Value) -> bool {
        let quantity = text(&claim["quantity"]);
        if !["independence", "tpr", "fpr", "mean", "median"].contains(&quantity)
            || claim["difference"].is_null()
            || claim["score"].is_string()
        {
            return false;
        }
        let recipe = &self.report["recipe"];
        let is_in = |line: &&Vec<String>, class: &Value| {
            let own: Vec<_> = text(&claim["attribute"])
                .split('*')
                .map(|column| self.cell(line, column))
                .collect();
            let is_at = |column: &Value, field: &str| {
                claim[field].is_null() || claim[field] == self.cell(line, text(column))
            };
            own.join(" × ") == *class
                && is_at(&recipe["within"], "stratum")
                && is_at(&recipe["period"]["column"], "period")
                && match quantity {
                    "tpr" => self.cell(line, "good") == "1",
                    "fpr" => self.cell(line, "good") == "0",
                    _ => claim["stage"] != "second" || self.cell(line, "first") == "1",
                }
        };
        let column = claim["stage"]
            .as_str()
            .or(recipe["amount"]["column"].as_str())
            .unwrap_or(self.lines[0].last().unwrap());
        for (class, field) in [("group", "value"), ("against", "against_value")] {
            let members = self.lines[1..].iter().filter(|line| is_in(line, &claim[class]));
            let mut values: Vec<f64> =
                members.map(|line| self.cell(line, column).parse().unwrap_or(0.0)).collect();
            values.sort_by(f64::total_cmp);
            let median = values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]);
            assert_near(
                &claim[field],
                if quantity == "median" {
                    median
                } else {
                    values.iter().sum::<f64>() / values.len() as f64
                },
                1e-6,
            );
        }
        true
    }

    fn check_verdicts(&self) {
        for claim in rows(&self.report, "claims", json!({}))
            .into_iter()
            .filter(|it| !it["verdict"].is_null())
        {
            let [p, p_holm] = ["p", "p_holm"].map(|field| number(&claim[field]));
            let interval = claim["low"].as_f64().zip(claim["high"].as_f64());
            assert_near(
                &claim["difference"],
                number(&claim["value"]) - number(&claim["against_value"]),
                1e-6,
            );
            let expected = if p_holm < 0.05 {
                "disparity"
            } else if p < 0.05 {
                "signal"
            } else {
                "inconclusive"
            };
            assert!(
                p <= p_holm + 1e-12
                    && [expected, "within_tolerance"].contains(&text(&claim["verdict"])),
                "{claim}"
            );
            let is_inverted = claim["allowing_for"] == "controls"
                || ["mean", "median", "trend"].contains(&text(&claim["quantity"]));
            assert!(
                !is_inverted
                    || (0.045..0.055).contains(&p)
                    || interval.is_none_or(|(low, high)| (p < 0.05) != (low <= 0.0 && 0.0 <= high)),
                "{claim}"
            );
        }
    }

    fn checked_tables(&self) -> usize {
        let tables = [
            ("comparisons", json!({"allowing_for": "nothing", "stratum": null, "stage": null})),
            ("strata", json!({"allowing_for": "nothing", "stage": null})),
            ("adjusted", json!({"allowing_for": "strata", "stage": null})),
            ("stages", json!({"quantity": "independence", "stratum": null})),
            ("amounts", json!({"quantity": "mean"})),
            ("trends", json!({"quantity": "trend"})),
        ];
        let mut checked = 0;
        for (table, kind) in tables {
            for own in rows(&self.report, table, json!({}))
                .into_iter()
                .filter(|it| it["group"] != it["reference"])
            {
                let mut pattern = kind.clone();
                pattern["against"] = own["reference"].clone();
                pattern["period"] = Value::Null;
                for field in ["attribute", "group", "measure", "stratum", "stage"]
                    .into_iter()
                    .filter(|&it| own.get(it).is_some())
                {
                    pattern[field] = own[field].clone();
                }
                let claim = row(&self.report, "claims", pattern);
                assert_eq!(
                    [&own["verdict"], &own["p_holm"]],
                    [&claim["verdict"], &claim["p_holm"]],
                    "{own}"
                );
                checked += 1;
            }
        }
        checked
    }

    /// True if the claim's own group is on the worse side of it.
    fn is_behind(&self, claim: &Value) -> bool {
        let is_bad = self.report["recipe"]["positive_is"] == "bad";
        let is_further_from = |ideal: f64| {
            (number(&claim["value"]) - ideal).abs()
                > (number(&claim["against_value"]) - ideal).abs()
        };
        let higher_is_worse = match text(&claim["measure"]) {
            "observed_to_expected" | "slope" => return is_further_from(1.0),
            "mean_error" => return is_further_from(0.0),
            "brier" | "absolute_error" | "under_called" | "over_called" | "class_share"
            | "missing" => true,
            "oae" | "scoring" | "auc" | "recall" | "label" | "bonus" | "bonus_share" => false,
            "ppv" => !is_bad,
            _ => is_bad,
        };
        (number(&claim["difference"]) > 0.0) == higher_is_worse
    }

    fn sides<'a>(&self, claim: &'a Value) -> [&'a Value; 2] {
        if self.is_behind(claim) {
            [&claim["group"], &claim["against"]]
        } else {
            [&claim["against"], &claim["group"]]
        }
    }

    /// Each rests on a disparity, and its card opens a table that calls that claim one.
    fn checked_findings(&self) -> usize {
        let findings = rows(&self.report, "findings", json!({}));
        for finding in &findings {
            let claim = row(
                &self.report,
                "claims",
                json!({"id": finding["claim"], "verdict": "disparity"}),
            );
            assert_eq!(self.sides(claim), [&finding["group"], &finding["against"]], "{finding}");
            let (_, card) =
                self.html.split_once(&format!("<h3>{}</h3>", text(&finding["headline"]))).unwrap();
            let anchor = card
                .split("</article>")
                .next()
                .unwrap()
                .split("href=\"#")
                .nth(1)
                .unwrap_or_else(|| panic!("no table is linked from {finding}"))
                .split('"')
                .next()
                .unwrap();
            let table = self
                .html
                .split(&format!("id=\"{anchor}\""))
                .nth(1)
                .unwrap()
                .split("</table>")
                .next()
                .unwrap();
            let shows = |line: &str| {
                line.contains(&format!("<td>{}", text(&claim["group"])))
                    && line.contains("disparity")
            };
            assert!(table.split("<tr>").any(shows), "{finding}");
        }
        findings.len()
    }

    /// "▼ worse than M" in the line of F needs a disparity in which F is behind M.
    fn checked_marks(&self) -> usize {
        let disparities = rows(&self.report, "claims", json!({"verdict": "disparity"}));
        let mut checked = 0;
        for line in self.text.lines().filter(|line| line.starts_with("    ")) {
            let words: Vec<_> = line.split_whitespace().collect();
            for mark in words.windows(4).filter(|it| ["▼", "▲"].contains(&it[0])) {
                let sides =
                    if mark[0] == "▼" { [words[0], mark[3]] } else { [mark[3], words[0]] };
                assert!(disparities.iter().any(|claim| self.sides(claim) == sides), "{line}");
                checked += 1;
            }
        }
        checked
    }

    fn check_summary(&self) {
        let summary = text(&self.report["summary"]);
        assert!(self.text.split_whitespace().collect::<Vec<_>>().join(" ").contains(summary));
        assert!(!self.html.contains("chance could explain"));
        if rows(&self.report, "claims", json!({"verdict": "disparity", "primary": true})).is_empty()
        {
            assert!(
                self.report["findings"] != json!([]) || summary.contains("finding"),
                "{summary}"
            );
        } else {
            assert!(
                !summary.starts_with("No gap") && summary.contains(|it: char| it.is_ascii_digit()),
                "{summary}"
            );
        }
        let leads = |sex: char| {
            let paragraphs = self.text.lines().take_while(|line| !line.contains("rows used"));
            let named_first =
                |line: &&str| line.split("sex “").nth(1).is_some_and(|it| it.starts_with(sex));
            paragraphs.filter(|line| !line.starts_with("Over time")).filter(named_first).count()
        };
        assert!(leads('F') + leads('M') <= 1, "{summary}");
    }
}
