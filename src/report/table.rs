//! Declaring the rows of a table that is about one group of an attribute.

/// Each row begins with `attribute` and `group`, and may be left empty elsewhere.
macro_rules! group_rows {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            pub attribute: String,
            pub group: String,
            $($(#[$meta])* pub $field: $kind,)+
        }

        impl $name {
            pub fn of(attribute: &str, group: &str) -> Self {
                Self { attribute: attribute.into(), group: group.into(), ..Self::default() }
            }
        }
    )+};
}
pub(crate) use group_rows;
