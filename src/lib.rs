pub mod learn;
pub mod measure;
pub mod table;
pub mod recipe;
pub mod audit;
