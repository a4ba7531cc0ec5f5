//! The settings that tuning chooses among.

use serde::{Deserialize, Serialize};

use super::Family;
use crate::base::{Problem, Scalar};

macro_rules! choices {
    ($($name:ident { $($variant:ident = $text:literal),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name { $(#[serde(rename = $text)] $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }
        }
    )+};
}

choices! {
    ClassWeight { None = "none", Balanced = "balanced" }
    Penalty { L1 = "l1", L2 = "l2" }
    Kernel { Linear = "linear", Rbf = "rbf" }
    Votes { Uniform = "uniform", Distance = "distance" }
    MaxFeatures { Sqrt = "sqrt", Log2 = "log2" }
    Criterion { Gini = "gini", Entropy = "entropy" }
}

impl ClassWeight {
    /// The weights of the negative and the positive class.
    pub fn of(self, counts: [usize; 2]) -> [f64; 2] {
        let n = (counts[0] + counts[1]) as f64;
        counts.map(|count| if self == Self::Balanced { n / (2.0 * count as f64) } else { 1.0 })
    }
}

/// Declares a family's setting and its grid, which lists the values to try for each field.
macro_rules! family {
    ($setting:ident, $grid:ident { $($field:ident: $kind:ty = $tried:expr, untuned $untuned:expr;)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $setting { $(pub $field: $kind),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $grid { $(pub $field: Vec<$kind>),+ }

        impl $setting {
            pub const UNTUNED: Self = Self { $($field: $untuned),+ };
        }

        impl Default for $grid {
            fn default() -> Self {
                Self { $($field: $tried.to_vec()),+ }
            }
        }

        impl $grid {
            fn size(&self) -> usize {
                1usize$(.saturating_mul(self.$field.len()))+
            }

            fn settings(&self) -> Vec<$setting> {
                let all = vec![$setting::UNTUNED];
                $(let all: Vec<_> = all.into_iter().flat_map(|setting| {
                    self.$field.iter().map(move |&$field| $setting { $field, ..setting })
                }).collect();)+
                all
            }
        }
    };
}

family!(LrSetting, LrGrid {
    c: f64 = [0.01, 0.1, 1.0, 10.0], untuned 1.0;
    penalty: Penalty = Penalty::ALL, untuned Penalty::L2;
    class_weight: ClassWeight = ClassWeight::ALL, untuned ClassWeight::None;
});
family!(SvmSetting, SvmGrid {
    c: f64 = [0.1, 1.0, 10.0], untuned 1.0;
    kernel: Kernel = Kernel::ALL, untuned Kernel::Rbf;
    class_weight: ClassWeight = ClassWeight::ALL, untuned ClassWeight::None;
});
family!(KnnSetting, KnnGrid {
    k: u32 = [3, 5, 9, 15, 25], untuned 5;
    weights: Votes = Votes::ALL, untuned Votes::Uniform;
});
family!(RfSetting, RfGrid {
    trees: u32 = [50, 100], untuned 100;
    depth: Option<u32> = [Some(5), Some(10), None], untuned None;
    features: MaxFeatures = MaxFeatures::ALL, untuned MaxFeatures::Sqrt;
    class_weight: ClassWeight = ClassWeight::ALL, untuned ClassWeight::None;
    criterion: Criterion = [Criterion::Gini], untuned Criterion::Gini;
});

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Lr(LrSetting),
    Svm(SvmSetting),
    Knn(KnnSetting),
    Rf(RfSetting),
}

impl Setting {
    pub fn untuned(family: Family) -> Self {
        match family {
            Family::Lr => Self::Lr(LrSetting::UNTUNED),
            Family::Svm => Self::Svm(SvmSetting::UNTUNED),
            Family::Knn => Self::Knn(KnnSetting::UNTUNED),
            Family::Rf => Self::Rf(RfSetting::UNTUNED),
        }
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Lr(_) => Family::Lr,
            Self::Svm(_) => Family::Svm,
            Self::Knn(_) => Family::Knn,
            Self::Rf(_) => Family::Rf,
        }
    }

    pub fn params(&self) -> Vec<(&'static str, Scalar)> {
        let word = |text: &str| Scalar::Text(text.into());
        let whole = |number: u32| Scalar::Number(number.into());
        match *self {
            Self::Lr(LrSetting { c, penalty, class_weight }) => {
                vec![
                    ("c", Scalar::Number(c)),
                    ("penalty", word(penalty.name())),
                    ("class_weight", word(class_weight.name())),
                ]
            }
            Self::Svm(SvmSetting { c, kernel, class_weight }) => {
                vec![
                    ("c", Scalar::Number(c)),
                    ("kernel", word(kernel.name())),
                    ("class_weight", word(class_weight.name())),
                ]
            }
            Self::Knn(KnnSetting { k, weights }) => {
                vec![("k", whole(k)), ("weights", word(weights.name()))]
            }
            Self::Rf(RfSetting { trees, depth, features, class_weight, criterion }) => vec![
                ("trees", whole(trees)),
                ("depth", depth.map_or(word("unlimited"), whole)),
                ("features", word(features.name())),
                ("class_weight", word(class_weight.name())),
                ("criterion", word(criterion.name())),
            ],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grids {
    pub lr: LrGrid,
    pub svm: SvmGrid,
    pub knn: KnnGrid,
    pub rf: RfGrid,
}

impl Grids {
    pub fn settings(&self, family: Family) -> Vec<Setting> {
        match family {
            Family::Lr => self.lr.settings().into_iter().map(Setting::Lr).collect(),
            Family::Svm => self.svm.settings().into_iter().map(Setting::Svm).collect(),
            Family::Knn => self.knn.settings().into_iter().map(Setting::Knn).collect(),
            Family::Rf => self.rf.settings().into_iter().map(Setting::Rf).collect(),
        }
    }

    pub fn check(&self) -> Result<(), Problem> {
        let sizes = [self.lr.size(), self.svm.size(), self.knn.size(), self.rf.size()];
        let rules = [
            (
                sizes.iter().all(|size| (1..=200).contains(size)),
                "each model needs from 1 to 200 settings",
            ),
            (
                self.lr.c.iter().chain(&self.svm.c).all(|c| (1e-6..=1e4).contains(c)),
                "C must be from 0.000001 to 10,000",
            ),
            (self.knn.k.iter().all(|k| (1..=500).contains(k)), "k must be from 1 to 500"),
            (
                self.rf.trees.iter().all(|trees| (1..=2000).contains(trees)),
                "a forest must have from 1 to 2,000 trees",
            ),
            (
                self.rf.depth.iter().flatten().all(|depth| (1..=100).contains(depth)),
                "depth must be from 1 to 100, or unlimited",
            ),
        ];
        match rules.into_iter().find(|(holds, _)| !holds) {
            Some((_, rule)) => Err(Problem::new(format!("The grid is out of range: {rule}."))),
            None => Ok(()),
        }
    }
}
