//! Where one band ends and the next begins.

use serde::{Deserialize, Serialize};

use crate::base::Scalar;

/// Where a band ends: just before a value, or just after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Below(Scalar),
    UpTo(Scalar),
}

/// A band's upper edge, as the column writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub value: String,
    pub is_included: bool,
}

impl Edge {
    /// As people type it. `40`, `<40`, `40+` and `>=40` all start a band at 40.
    pub fn typed(text: &str) -> Self {
        let text = text.trim().replace('≤', "<=").replace('≥', ">=");
        let value =
            Scalar::typed(text.trim_start_matches(['<', '>', '=']).trim_end_matches('+').trim());
        let is_in_lower_band =
            text.starts_with("<=") || (text.starts_with('>') && !text.starts_with(">="));
        if is_in_lower_band { Self::UpTo(value) } else { Self::Below(value) }
    }
}

#[cfg(test)]
mod tests {
    use super::{Edge, Scalar};

    #[test]
    fn an_edge_is_typed_from_either_side() {
        let forty = Scalar::typed("40");
        assert_eq!(
            ["40", "<40", "40+", ">=40", "≥ 40"].map(Edge::typed).to_vec(),
            vec![Edge::Below(forty.clone()); 5]
        );
        assert_eq!(["<=40", ">40", "≤40"].map(Edge::typed).to_vec(), vec![Edge::UpTo(forty); 3]);
    }
}
