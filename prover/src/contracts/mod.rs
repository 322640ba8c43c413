//! What each kernel must do. A contract makes inputs that stand for all that are in range, calls the kernel, and
//! requires the results to be right and in range. Its buffers are exactly as long as the library's.

mod canonical;
mod cipher;
mod elements;
mod field;
mod fourq;
mod inputs;
mod ladder;
mod limbs;
mod primes;
mod residues;
mod rsa;
mod scans;
mod study;
mod tower;
mod words;

use crate::assembly::Kernel;
use crate::checkout::Folder;
use crate::machine::Machine;
use anyhow::{Result, bail};
use chacha20::ChaCha20Rng;
use rand_core::SeedableRng;
use sha2::{Digest, Sha256};
use std::cell::Cell;

/// A kernel under one of its names, or a routine of the towers with all that it calls.
#[derive(Clone)]
pub struct Proof<'a> {
    pub folder: &'a Folder,
    pub name: &'a str,
    /// The Rust that calls them, and holds their constants.
    pub module: &'a str,
    pub kernels: Vec<(&'a str, &'a Kernel)>,
}

/// One run of a proof.
pub struct Attempt<'a> {
    name: &'a str,
    module: &'a str,
    /// The first of `kernels`, and mostly the only one.
    kernel: &'a Kernel,
    kernels: &'a [(&'a str, &'a Kernel)],
    seed: [u8; 32],
    machines: Cell<u64>,
    #[cfg(test)]
    pub calls: Option<&'a std::cell::RefCell<Vec<crate::machine::SampleCall>>>,
}

impl<'a> Attempt<'a> {
    /// A new one for each case, with random numbers of its own.
    fn machine(&self) -> Machine<'a> {
        let mut random = ChaCha20Rng::from_seed(self.seed);
        random.set_stream(self.machines.replace(self.machines.get() + 1));
        let machine = Machine::new(random);
        #[cfg(test)]
        let machine = machine.recording(self.calls);
        machine
    }

    /// The number that follows this start of the kernel's name.
    fn size(&self, prefix: &str) -> Option<usize> {
        self.name.strip_prefix(prefix)?.parse().ok()
    }

    fn no_contract(&self) -> Result<()> {
        bail!("{}: the kernel has no contract", self.kernel.path)
    }
}

impl Proof<'_> {
    fn digest(&self) -> [u8; 32] {
        let start = Sha256::new().chain_update(self.name).chain_update(self.module);
        self.kernels.iter().fold(start, |digest, (_, kernel)| digest.chain_update(&kernel.text)).finalize().into()
    }

    /// The random numbers come from the kernels' digest, so that a proof repeats and no kernel can depend on them.
    pub fn attempt(&self) -> Attempt<'_> {
        Attempt {
            name: self.name,
            module: self.module,
            kernel: self.kernels[0].1,
            kernels: &self.kernels,
            seed: self.digest(),
            machines: Cell::new(0),
            #[cfg(test)]
            calls: None,
        }
    }

    pub fn run(&self) -> Result<()> {
        self.run_as(&self.attempt())
    }

    pub fn run_as(&self, attempt: &Attempt) -> Result<()> {
        match self.folder.family() {
            "neon/field" => field::in_limbs(attempt),
            "wide/field" => field::in_words(attempt),
            "neon/tower" => tower::prove(attempt),
            "neon/fourq" => fourq::prove(attempt),
            "neon/bigint" | "wide/bigint" => limbs::prove(attempt),
            "neon/canonical" => canonical::prove(attempt),
            "neon/ladder" => ladder::prove(attempt),
            "neon/cipher" => cipher::prove(attempt),
            "benches/study" => study::prove(attempt),
            _ => attempt.no_contract(),
        }
    }
}

/// Every kernel is in at least one.
pub fn all(folders: &[Folder]) -> Result<Vec<Proof<'_>>> {
    let mut proofs = tower::routines(folders)?;
    let routines = proofs.len();
    for folder in folders {
        for (name, kernel) in folder.names() {
            let mut called = proofs[..routines].iter().flat_map(|routine| &routine.kernels);
            if !called.any(|(_, called)| std::ptr::eq(*called, kernel)) {
                proofs.push(Proof {
                    folder,
                    name,
                    module: &folder.shared(folders).module,
                    kernels: vec![(name, kernel)],
                });
            }
        }
    }
    Ok(proofs)
}
