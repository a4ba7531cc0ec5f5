pub mod learn;
pub mod measure;
pub mod table;
