//! `prover [KERNEL...]` proves the committed kernels against their contracts.
//!
//! It shares nothing with the generator but the library's formulas and the curves' constants. [`assembly`] reads the
//! machine code, [`machine`] runs it on the values of [`algebra`], and [`contracts`] says what must come of that.

#[path = "../../src/formulas/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the library uses the rest")]
mod formulas;

mod algebra;
mod assembly;
mod checkout;
mod contracts;
mod machine;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use assembly::Architecture;
use checkout::Folder;
use contracts::Proof;
use std::collections::BTreeSet;
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;

/// Prints why each fails that does, and counts those.
fn run_all(proofs: &[Proof]) -> usize {
    let queue = Mutex::new(proofs.iter());
    let faults = || {
        let proofs = std::iter::from_fn(|| queue.lock().unwrap().next());
        let fault = |proof: &Proof| proof.run().err().map(|fault| format!("{fault:#} (proving {})", proof.name));
        proofs.filter_map(fault).inspect(|fault| eprintln!("{fault}")).count()
    };
    thread::scope(|scope| {
        let count = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..count).map(|_| scope.spawn(faults)).collect();
        workers.into_iter().map(|worker| worker.join().expect("no proof panics")).sum()
    })
}

/// Those that run a kernel in a file of one of these names, or all.
fn proofs_of<'a>(folders: &'a [Folder], names: &[String]) -> Result<Vec<Proof<'a>>> {
    let runs = |proof: &Proof, name: &String| proof.kernels.iter().any(|(_, kernel)| kernel.name() == name);
    let mut proofs = contracts::all(folders)?;
    for name in names {
        ensure!(proofs.iter().any(|proof| runs(proof, name)), "no kernel's file is named {name}.s");
    }
    proofs.retain(|proof| names.is_empty() || names.iter().any(|name| runs(proof, name)));
    Ok(proofs)
}

/// The checkout, with the kernels of those proofs assembled.
fn assembled_for(names: &[String]) -> Result<Vec<Folder>> {
    let mut folders = Folder::all()?;
    let kernels = proofs_of(&folders, names)?.into_iter().flat_map(|proof| proof.kernels);
    let paths: BTreeSet<String> = kernels.map(|(_, kernel)| kernel.path.clone()).collect();
    for architecture in Architecture::ALL {
        let kernels = folders.iter_mut().flat_map(|folder| &mut folder.kernels);
        assembly::assemble(architecture, kernels.filter(|kernel| paths.contains(&kernel.path)))?;
    }
    Ok(folders)
}

fn prove(names: &[String]) -> Result<()> {
    let folders = assembled_for(names)?;
    let proofs = proofs_of(&folders, names)?;
    let faults = run_all(&proofs);
    ensure!(faults == 0, "{faults} of {} proofs failed", proofs.len());
    let kernels = folders.iter().flat_map(|folder| &folder.kernels).filter(|kernel| !kernel.instructions.is_empty());
    println!("{} kernels are proved, in {} proofs", kernels.count(), proofs.len());
    Ok(())
}

fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).collect();
    prove(&names).inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[test]
fn every_kernel_is_proved() -> Result<()> {
    prove(&[])
}
