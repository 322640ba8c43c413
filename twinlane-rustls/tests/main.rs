//! The provider's suites.

mod common;
mod connections;
#[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
mod libraries;
#[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
mod programs;
mod quic;
mod refusals;
