//! What each family of algorithms needs generated: kernels, tables and derived constants.

pub mod bigint;
mod built_in;
pub mod canonical;
pub mod cipher;
pub mod curve;
pub mod field;
pub mod fourq;
pub mod ladder;
pub mod pairing;
pub mod tower;
mod trace;
pub mod wide;
