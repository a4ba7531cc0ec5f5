//! Published tables whose counts are partly suppressed.

use serde_json::json;

use crate::common::{Desk, row};

#[test]
fn a_suppressed_count_leaves_the_impact_ratio_a_range() {
    let desk =
        Desk::with("race,unit,applied,hired\nA,x,400,120\nA,y,400,120\nB,x,40,<10\nB,y,40,<10\n");
    let flags = "--protected race --count applied --selected-count hired --positive-is good";
    assert!(row(&desk.audit(flags), "impact", json!({"group": "B"}))["ratio"].is_null());
    assert!(desk.html(flags).contains(" to 0.750<"));
}

#[test]
fn counts_side_by_side_give_bounds_too() {
    let desk = Desk::with("unit,w_all,w_hired,m_all,m_hired\nx,100,<5,150,45\ny,100,10,150,46\n");
    let report = desk.audit("--group-rates sex=Women:w_hired/w_all,Men:m_hired/m_all --protected sex --positive-is good");
    // From 10 to 10 + 4, of 200.
    let claim = row(&report, "claims", json!({"group": "Women", "against": "Men"}));
    assert_eq!(claim["sides"][0]["bounds"], json!([0.05, 0.07]));
    assert_eq!(claim["verdict"], "disparity");
}
