//! The battery that every quantity passes through: fair worlds, planted worlds, and agreement.

mod agreement;
mod worlds;
