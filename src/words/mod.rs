//! Claims and remarks as whole sentences, each in one place. No code reads one back.

pub mod assumptions;
pub mod checks;
pub mod claims;
pub mod figures;
pub mod findings;
pub mod further;
pub mod glossary;
mod lending;
mod omissions;
pub mod outline;
pub mod phrases;
pub mod record;
pub mod remarks;
pub mod summary;
pub mod verdicts;
