//! What a cell or a column name holds never becomes markup, a formula or a terminal command.

use crate::common::{Desk, parse_csv};

/// An audit of a column with this name, whose groups are hired at very different rates.
fn hiring(name: &str, groups: &[&str]) -> (Desk, String) {
    let mut data = format!("{name},hired\n");
    for (rank, group) in groups.iter().enumerate() {
        data += &format!("{group},yes\n").repeat(90 - 20 * rank);
        data += &format!("{group},no\n").repeat(9 + 19 * rank);
    }
    let flags = format!("--protected {name} --decision hired --selected yes --positive-is good");
    (Desk::with(data), format!("audit data.csv {flags}"))
}

#[test]
fn markup_shows_literally_in_the_html_report() {
    let (desk, audit) =
        hiring("<blink>g", &["<script>alert(1)</script>", "</svg><img src=x>", "a&amp;b"]);
    let html = desk.printed(&format!("{audit} --format html"));
    for markup in ["<blink", "<script>alert", "<img", "a&amp;b"] {
        assert!(!html.contains(markup), "{markup}");
    }
    for literal in ["&lt;blink&gt;g", "&lt;script&gt;alert(1)", "a&amp;amp;b"] {
        assert!(html.contains(literal), "{literal}");
    }
}

#[test]
fn a_value_cannot_become_a_formula_and_our_numbers_stay_numbers() {
    let groups = ["=1+1", "+SUM(A1)", "-2+3", "@cmd"];
    let (desk, audit) = hiring("=g", &groups);
    let table = |name| parse_csv(&desk.printed(&format!("{audit} --table {name}")));
    for name in ["classes", "groups", "gaps", "comparisons", "impact", "findings"] {
        let could_run =
            |cell: &&String| cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
        assert_eq!(table(name).concat().iter().find(could_run), None, "{name}");
    }
    let cells = table("comparisons").concat();
    assert!(groups.iter().all(|group| cells.contains(&format!("'{group}"))));
    assert!(cells.iter().any(|cell| cell.parse::<f64>().is_ok_and(|number| number < 0.0)));
}

#[test]
fn control_characters_do_not_reach_a_terminal() {
    let (desk, audit) =
        hiring("g\u{1b}[2J", &["a\u{1b}[31m", "b\u{9b}2J", "plain words\u{7f}", "d\u{1b}]0;x"]);
    let endings = ["", "--format json", "--format html", "--table groups", "--within absent"];
    for ending in endings {
        let output = desk.run(&format!("{audit} {ending}"));
        assert_eq!(output.status.success(), !ending.contains("absent"));
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(printed.chars().find(|&c| c.is_control() && c != '\n'), None, "{ending}");
    }
}
