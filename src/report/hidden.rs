//! What a published copy leaves out. It names small classes, so it never enters that copy.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::recipe::grouping::Grouping;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Withheld {
    /// Under the size.
    Small,
    /// Under the size, and its people are in no table, since subtraction would show them.
    LeftOut,
    /// Large enough, but its figures would give a small class away.
    ToProtectOthers,
    /// Only what needs true outcomes.
    Outcomes,
}

impl Withheld {
    pub fn is_small(self) -> bool {
        matches!(self, Self::Small | Self::LeftOut)
    }

    /// Why, as it follows a class's name.
    pub fn explanation(self, size: u32) -> String {
        match self {
            Self::Small => format!("fewer than {size} people"),
            Self::LeftOut => format!(
                "fewer than {size} people, who are left out of every table, since subtraction would show them"
            ),
            Self::ToProtectOthers => format!(
                "withheld, since subtraction would show a group of fewer than {size} people"
            ),
            Self::Outcomes => format!(
                "error rates withheld, since they would show a count of fewer than {size} people"
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HiddenClass {
    pub attribute: String,
    pub class: String,
    /// The values in the file that it stands for.
    pub values: Vec<String>,
    pub why: Withheld,
}

impl HiddenClass {
    pub fn of(attribute: &Grouping, class: usize, why: Withheld) -> Self {
        let class = &attribute.classes[class];
        Self {
            attribute: attribute.name.clone(),
            class: class.label.clone(),
            values: class.originals(),
            why,
        }
    }
}

#[derive(Default)]
pub struct Hidden {
    pub size: u32,
    pub classes: Vec<HiddenClass>,
    /// Everyone's errors together would give a hidden group's away.
    pub overall_errors: bool,
    /// The attributes, classes and strata whose decisions may be shown.
    pub open_strata: BTreeSet<[String; 3]>,
}

impl Hidden {
    pub fn why(&self, attribute: &str, class: &str) -> Option<Withheld> {
        self.classes
            .iter()
            .find(|it| it.attribute == attribute && it.class == class)
            .map(|it| it.why)
    }

    pub fn is_small(&self, attribute: &str, class: &str) -> bool {
        self.why(attribute, class).is_some_and(Withheld::is_small)
    }
}
