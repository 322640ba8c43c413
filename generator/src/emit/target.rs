//! The cores for which a kernel is scheduled.

use crate::ir::{Arch, Doubling};
use cycle_model::cores::{AARCH64, ARMV7, Core};
use num_bigint::BigUint;

#[derive(Clone, Copy)]
pub struct Target {
    pub arch: Arch,
    /// Each core's name and weight.
    weights: &'static [(&'static str, u32)],
    /// The way of doubling products that is tried beside doubling a factor.
    pub doubling: Doubling,
}

impl Target {
    pub const ARMV7: Self = Self::new(Arch::Armv7, &[("A7", 1), ("A9", 1), ("A15", 1)]);
    /// The A53 and A55 are nearly one core, and a schedule sways the wide cores far more than the others.
    pub const AARCH64: Self =
        Self::new(Arch::Aarch64, &[("A53", 2), ("A55", 1), ("A72", 3), ("A76", 3), ("V1", 1), ("M1", 1)]);
    /// The cores that run the NEON tier's own kernels.
    pub const NARROW: Self = Self::new(Arch::Aarch64, &[("A53", 3), ("A55", 1), ("A72", 3), ("A76", 2)]);
    /// The M1 has multipliers to spare, and leads the peers by more.
    pub const WIDE: Self = Self::new(Arch::Aarch64, &[("V1", 3), ("M1", 1)]);

    const fn new(arch: Arch, weights: &'static [(&'static str, u32)]) -> Self {
        Self { arch, weights, doubling: Doubling::Saturating }
    }

    pub fn folder(self) -> &'static str {
        if self.arch == Arch::Armv7 { "armv7" } else { "aarch64" }
    }

    pub fn cores(self) -> Vec<&'static Core> {
        let find = |(name, _): &(&str, u32)| ARMV7.iter().chain(&AARCH64).find(|core| core.name == *name);
        self.weights.iter().map(|entry| find(entry).expect("a modelled core")).collect()
    }

    /// The core for which finished code is reordered, if it is among these.
    pub fn packed_for(self) -> Option<&'static Core> {
        self.cores().into_iter().find(|core| core.name == "A53")
    }

    /// Rises with the weighted geometric mean of the cores' cycles.
    pub fn cost(self, cycles: &[u64]) -> BigUint {
        cycles.iter().zip(self.weights).map(|(&cycles, &(_, weight))| BigUint::from(cycles).pow(weight)).product()
    }
}
