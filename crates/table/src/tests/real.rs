//! The published datasets, as their publishers saved them.

use std::path::PathBuf;

use crate::{ReadOptions, Table};

/// Path, rows, columns, and whether there is a header, as the publishers describe them.
const TABLES: [(&str, usize, usize, bool); 17] = [
    ("adult/adult.data", 32_561, 15, false),
    ("adult/adult.test", 16_281, 15, false),
    ("bank-marketing/reference/bank-additional-full.csv", 41_188, 21, true),
    ("communities-crime/crime.csv", 1_993, 150, true),
    ("communities-crime/reference/communities.data", 1_994, 128, false),
    ("compas/compas-scores-two-years.csv", 7_214, 46, true),
    ("credit-default/UCI_Credit_Card.csv", 30_000, 34, true),
    ("credit-default/reference/default_of_credit_card_clients.csv", 30_000, 25, true),
    ("fico/totals.csv", 1, 5, true),
    ("fico/transrisk_cdf_by_race_ssa.csv", 198, 5, true),
    ("fico/transrisk_performance_by_race_ssa.csv", 198, 5, true),
    ("german-credit/german.data", 1_000, 21, false),
    ("juvenile/reference/reincidenciaJusticiaMenors.csv", 4_753, 132, true),
    ("student/reference/student-mat.csv", 395, 33, true),
    ("student/reference/student-por.csv", 649, 33, true),
    ("student/student_por_new.csv", 649, 33, true),
    ("titanic/train.csv", 891, 12, true),
];

#[test]
#[ignore = "needs the published datasets, in the folder that EVENHAND_DATA names"]
fn every_published_table_reads_without_options_or_flaws() {
    let folder = PathBuf::from(std::env::var_os("EVENHAND_DATA").unwrap());
    let mut flaws = Vec::new();
    for (path, rows, columns, has_header) in TABLES {
        let bytes = std::fs::read(folder.join(path)).expect(path);
        let table = Table::read(bytes, &ReadOptions::default()).expect(path);
        let shape = (table.rows(), table.names().len(), table.layout.has_header);
        assert_eq!(shape, (rows, columns, has_header), "{path}");
        assert_eq!(table.totals_rows(), Ok(&[][..]), "{path}");
        let typed = table.gather(&(0..columns).collect::<Vec<_>>(), None);
        flaws.extend(typed.into_iter().filter_map(|column| Some((path, column.flaw?.message))));
    }
    assert_eq!(flaws, []);
}
