//! Long integers against num-bigint.

mod modular;
mod operands;
mod products;
mod public;
