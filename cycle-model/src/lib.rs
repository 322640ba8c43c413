//! Times a stream of ARM instructions on models of nine ARM cores. README.md describes the method.

pub mod a32;
pub mod a64;
pub mod cores;
mod memory;
pub mod model;
pub mod op;
pub mod pipeline;
pub mod profile;
mod region;
#[cfg(test)]
mod tests;
pub mod trace;
