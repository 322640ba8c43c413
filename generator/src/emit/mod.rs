//! From a description to files: [`search`] tries schedules, [`lowering`] turns each into typed [`instruction`]s,
//! [`score`] times those, [`spelling`] prints the best, and [`Kernels`] collects a family.

mod detours;
mod instruction;
mod library;
mod lowering;
mod packing;
mod records;
mod score;
mod search;
mod spelling;
mod strategy;
mod target;
#[cfg(test)]
mod tests;

pub use library::Kernels;
