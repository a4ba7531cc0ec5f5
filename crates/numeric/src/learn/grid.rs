//! The settings that tuning chooses among, described so that a form can edit any model's.

use crate::base::Scalar;

/// What a setting must satisfy, as it ends "The grid is out of range: …".
pub type Requirement = &'static str;

/// A value that tuning can vary.
pub trait Parameter: Copy {
    /// Every value's name, where there are only a few.
    const WORDS: &[&str] = &[];

    fn scalar(self) -> Scalar;
    fn parse(text: &str) -> Option<Self>;
}

impl Parameter for f64 {
    fn scalar(self) -> Scalar {
        Scalar::Number(self)
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &f64| number.is_finite())
    }
}

impl Parameter for u32 {
    fn scalar(self) -> Scalar {
        Scalar::Number(self.into())
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

const UNLIMITED: &str = "unlimited";

impl Parameter for Option<u32> {
    fn scalar(self) -> Scalar {
        self.map_or(Scalar::Text(UNLIMITED.into()), u32::scalar)
    }

    fn parse(text: &str) -> Option<Self> {
        if text == UNLIMITED { Some(None) } else { u32::parse(text).map(Some) }
    }
}

/// Declares parameters whose values are a few words.
macro_rules! choices {
    ($($name:ident { $($variant:ident),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
        #[serde(rename_all = "lowercase")]
        #[strum(serialize_all = "lowercase")]
        pub enum $name { $($variant),+ }

        impl $crate::learn::grid::Parameter for $name {
            const WORDS: &[&str] = <Self as strum::VariantNames>::VARIANTS;

            fn scalar(self) -> $crate::base::Scalar {
                $crate::base::Scalar::Text(<&str>::from(self).into())
            }

            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }
        }
    )+};
}
pub(crate) use choices;

choices! {
    ClassWeight { None, Balanced }
}

impl ClassWeight {
    /// The weights of the negative and the positive class.
    pub fn of(self, counts: [usize; 2]) -> [f64; 2] {
        let n = (counts[0] + counts[1]) as f64;
        counts.map(|count| if self == Self::Balanced { n / (2.0 * count as f64) } else { 1.0 })
    }
}

/// One parameter of a grid, as text.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    pub key: &'static str,
    pub label: &'static str,
    /// Empty where the values are typed.
    pub words: &'static [&'static str],
    pub tried: Vec<String>,
}

/// Declares a classifier's setting and its grid, which lists the values to try for each field.
macro_rules! grid {
    ($setting:ident, $grid:ident {
        $($field:ident $label:literal: $kind:ty = $tried:expr, untuned $untuned:expr;)+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $setting { $(pub $field: $kind),+ }

        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $grid { $(pub $field: Vec<$kind>),+ }

        impl $setting {
            pub const UNTUNED: Self = Self { $($field: $untuned),+ };

            pub fn params(self) -> Vec<(&'static str, $crate::base::Scalar)> {
                vec![$((stringify!($field), $crate::learn::grid::Parameter::scalar(self.$field))),+]
            }
        }

        impl Default for $grid {
            fn default() -> Self {
                Self { $($field: $tried.to_vec()),+ }
            }
        }

        impl $grid {
            pub fn size(&self) -> usize {
                1usize$(.saturating_mul(self.$field.len()))+
            }

            pub fn settings(&self) -> Vec<$setting> {
                let all = vec![$setting::UNTUNED];
                $(let all: Vec<_> = all.into_iter().flat_map(|setting| {
                    self.$field.iter().map(move |&$field| $setting { $field, ..setting })
                }).collect();)+
                all
            }

            pub fn knobs(&self) -> Vec<$crate::learn::grid::Knob> {
                use $crate::learn::grid::{Knob, Parameter};
                vec![$(Knob {
                    key: stringify!($field),
                    label: $label,
                    words: <$kind>::WORDS,
                    tried: self.$field.iter().map(|value| value.scalar().to_string()).collect(),
                }),+]
            }

            /// None, with nothing changed, if a value does not suit the parameter.
            pub fn set(&mut self, key: &str, tried: &[String]) -> Option<()> {
                use $crate::learn::grid::Parameter;
                $(if key == stringify!($field) {
                    let values = tried.iter().map(|text| <$kind as Parameter>::parse(text));
                    self.$field = values.collect::<Option<_>>()?;
                })+
                Some(())
            }
        }
    };
}
pub(crate) use grid;

/// For the inverse strength of regularisation, which the linear models share.
pub fn check_c(c: f64) -> Result<(), Requirement> {
    require((1e-6..=1e4).contains(&c), "C must be from 0.000001 to 10,000")
}

pub fn require(holds: bool, rule: Requirement) -> Result<(), Requirement> {
    if holds { Ok(()) } else { Err(rule) }
}
