//! The list of classifiers. A new one implements `Classifier` in a file of its own, and gets a line here.

use serde::{Deserialize, Serialize};

use super::{
    AnswerKind, Answers, Classifier, Exercise, Load, Traits,
    boosting::{GbGrid, GbSetting},
    forest::{RfGrid, RfSetting},
    grid::{Knob, Requirement, require},
    knn::{KnnGrid, KnnSetting},
    logistic::{LrGrid, LrSetting},
    svm::{SvmGrid, SvmSetting},
};
use crate::base::{Problem, Scalar};

macro_rules! families {
    ($($family:ident: $field:ident, $setting:ident, $grid:ident;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
        #[serde(rename_all = "lowercase")]
        #[strum(serialize_all = "lowercase")]
        pub enum Family { $($family),+ }

        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Setting { $($family($setting)),+ }

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Grids { $(pub $field: $grid),+ }

        impl Family {
            pub fn traits(self) -> Traits {
                match self { $(Self::$family => $setting::TRAITS),+ }
            }
        }

        impl Setting {
            pub fn untuned(family: Family) -> Self {
                match family { $(Family::$family => Self::$family($setting::UNTUNED)),+ }
            }

            pub fn family(self) -> Family {
                match self { $(Self::$family(_) => Family::$family),+ }
            }

            pub fn params(self) -> Vec<(&'static str, Scalar)> {
                match self { $(Self::$family(own) => own.params()),+ }
            }

            pub fn uses_kernel(self) -> bool {
                match self { $(Self::$family(own) => own.uses_kernel()),+ }
            }

            fn check(self) -> Result<(), Requirement> {
                match self { $(Self::$family(own) => own.check()),+ }
            }
        }

        impl Grids {
            pub fn settings(&self, family: Family) -> Vec<Setting> {
                match family {
                    $(Family::$family => {
                        self.$field.settings().into_iter().map(Setting::$family).collect()
                    })+
                }
            }

            pub fn knobs(&self, family: Family) -> Vec<Knob> {
                match family { $(Family::$family => self.$field.knobs()),+ }
            }

            pub fn set(&mut self, family: Family, key: &str, tried: &[String]) -> Option<()> {
                match family { $(Family::$family => self.$field.set(key, tried)),+ }
            }

            fn size(&self, family: Family) -> usize {
                match family { $(Family::$family => self.$field.size()),+ }
            }
        }

        fn fit_family(family: Family, settings: &[Setting], exercise: &Exercise) -> Vec<Answers> {
            match family {
                $(Family::$family => $setting::answer_grid(&own!($family, settings), exercise)),+
            }
        }

        /// Rough seconds on one core to answer settings of one family.
        pub fn seconds(settings: &[Setting], load: &Load) -> f64 {
            let microseconds_per_row = match settings.first() {
                None => 0.0,
                $(Some(Setting::$family(_)) => {
                    $setting::microseconds_per_row(&own!($family, settings), load)
                })+
            };
            load.rows * microseconds_per_row / 1e6
        }
    };
}

/// The settings that belong to a family, as that family's own type.
macro_rules! own {
    ($family:ident, $settings:expr) => {
        $settings
            .iter()
            .filter_map(|each| if let Setting::$family(own) = each { Some(*own) } else { None })
            .collect::<Vec<_>>()
    };
}

families! {
    Lr: lr, LrSetting, LrGrid;
    Svm: svm, SvmSetting, SvmGrid;
    Knn: knn, KnnSetting, KnnGrid;
    Rf: rf, RfSetting, RfGrid;
    Gb: gb, GbSetting, GbGrid;
}

impl Family {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
    /// The thesis's protocol, which is what a recipe gets if it names none.
    pub const THESIS: [Self; 4] = [Self::Lr, Self::Svm, Self::Knn, Self::Rf];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        self.traits().label
    }

    /// A value above this is a positive decision.
    pub fn boundary(self) -> f32 {
        match self.traits().answer {
            AnswerKind::LogOdds | AnswerKind::Margin => 0.0,
            AnswerKind::VoteShare => 0.5,
        }
    }
}

impl Grids {
    pub fn check(&self) -> Result<(), Problem> {
        let check_family = |&family: &Family| {
            let is_sized = (1..=200).contains(&self.size(family));
            require(is_sized, "each model needs from 1 to 200 settings")?;
            self.settings(family).into_iter().try_for_each(Setting::check)
        };
        let checked = Family::ALL.iter().try_for_each(check_family);
        checked.map_err(|rule| Problem::new(format!("The grid is out of range: {rule}.")))
    }
}

/// Fits every setting, which must all be of one family, and answers for the queried rows.
pub fn answer_grid(settings: &[Setting], exercise: &Exercise) -> Vec<Answers> {
    let Some(family) = settings.first().map(|first| first.family()) else { return Vec::new() };
    let counts = exercise.train.class_counts();
    if counts.contains(&0) {
        let side = if counts[1] > 0 { 1.0 } else { -1.0 };
        let boundary = family.boundary();
        let values = vec![boundary + side * (1.0 - boundary); exercise.query.rows];
        return vec![Answers { values, stopped_early: false }; settings.len()];
    }
    fit_family(family, settings, exercise)
}
