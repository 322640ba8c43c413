//! The cores for which a kernel is scheduled.

use crate::ir::Arch;
use cycle_model::cores::{AARCH64, ARMV7, Core};
use num_bigint::BigUint;

#[derive(Clone, Copy)]
pub struct Target {
    pub arch: Arch,
    /// Each core's name and weight.
    weights: &'static [(&'static str, u32)],
}

impl Target {
    pub const ARMV7: Self = Self { arch: Arch::Armv7, weights: &[("A7", 1), ("A9", 1), ("A15", 1)] };
    /// The A53 and A55 are nearly one core, and a schedule sways the wide cores far more than the others.
    pub const AARCH64: Self =
        Self { arch: Arch::Aarch64, weights: &[("A53", 2), ("A55", 1), ("A72", 3), ("A76", 3), ("V1", 1), ("M1", 1)] };

    pub fn folder(self) -> &'static str {
        if self.arch == Arch::Armv7 { "armv7" } else { "aarch64" }
    }

    pub fn cores(self) -> Vec<&'static Core> {
        let find = |(name, _): &(&str, u32)| ARMV7.iter().chain(&AARCH64).find(|core| core.name == *name);
        self.weights.iter().map(|entry| find(entry).expect("a modelled core")).collect()
    }

    /// Rises with the weighted geometric mean of the cores' cycles.
    pub fn cost(self, cycles: &[u64]) -> BigUint {
        cycles.iter().zip(self.weights).map(|(&cycles, &(_, weight))| BigUint::from(cycles).pow(weight)).product()
    }
}
