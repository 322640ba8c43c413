//! Prime fields against num-bigint, on whichever backend is active.

mod canonical;
mod declared;
mod lanes;
mod moduli;
#[cfg(twinlane_neon)]
mod multipliers;
mod products;
mod properties;
mod runtime;
mod subjects;
mod working;
