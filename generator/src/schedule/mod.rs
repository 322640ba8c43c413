//! Orders a kernel's steps and gives their values registers, in one pass.

mod allocation;
pub mod dependencies;
pub mod lines;
mod order;
pub mod registers;

pub use order::{Tuning, schedule};
