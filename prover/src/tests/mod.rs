//! The prover against QEMU, and against kernels that have been changed.

mod emulator;
mod instructions;
mod mutations;
mod refusals;

use crate::assembly::{Kernel, assemble};
use crate::contracts::Proof;

/// A kernel with other text, assembled.
fn rewritten(kernel: &Kernel, texts: impl Iterator<Item = String>) -> Vec<Kernel> {
    let mut kernels: Vec<Kernel> = texts.map(|text| Kernel { text, ..kernel.clone() }).collect();
    assemble(kernel.architecture, kernels.iter_mut()).unwrap();
    kernels
}

/// The proof with a kernel in the place of the one of its path.
fn with_kernel<'a>(proof: &Proof<'a>, new: &'a Kernel) -> Proof<'a> {
    let kernels = proof.kernels.iter().map(|&(name, old)| (name, if old.path == new.path { new } else { old }));
    Proof { kernels: kernels.collect(), ..proof.clone() }
}
