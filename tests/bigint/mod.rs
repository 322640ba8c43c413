//! Long integers against num-bigint.

mod division;
mod modular;
mod operands;
mod products;
mod public;
