//! What each family of algorithms needs generated: kernels, tables and derived constants.

pub mod bigint;
pub mod canonical;
mod built_in;
pub mod curve;
pub mod field;
pub mod fourq;
pub mod pairing;
pub mod tower;
mod trace;
