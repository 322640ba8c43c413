//! Changes instructions at random. A change that the prover lets pass must leave QEMU's results as they were.

use super::emulator::{agrees, as_function, run};
use super::{rewritten, with_kernel};
use crate::assembly::Kernel;
use crate::contracts::Proof;
use crate::{assembled_for, proofs_of};
use chacha20::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};
use std::cell::RefCell;

/// Of each kind, for each kernel.
const CHANGES: usize = 4;

type Change = fn(&str) -> Option<String>;

/// Replaces the first of these that a line starts with.
fn replace_start(line: &str, pairs: &[(&str, &str)]) -> Option<String> {
    pairs.iter().find_map(|(old, new)| Some(format!("{new}{}", line.strip_prefix(old)?)))
}

fn sign(line: &str) -> Option<String> {
    let on_armv7 =
        [("vmlal.s", "vmlsl.s"), ("vmlal.u", "vmlal.s"), ("vadd.", "vsub."), ("vsub.", "vadd."), ("vsra.s", "vsra.u")];
    let on_aarch64 = [("smlal", "smlsl"), ("umlal", "smlal"), ("add v", "sub v"), ("ssra", "usra"), ("adcs", "sbcs")];
    replace_start(line, &on_armv7).or(replace_start(line, &on_aarch64))
}

fn shift(line: &str) -> Option<String> {
    let (start, bits) =
        line.rsplit_once('#').filter(|_| ["sra", "shr", "lsr", "asr"].iter().any(|it| line.contains(it)))?;
    Some(format!("{start}#{}", bits.parse::<u8>().ok().filter(|&bits| bits > 1)? - 1))
}

/// The second operand becomes its neighbour.
fn register(line: &str) -> Option<String> {
    let (start, rest) = line.split_once(", ").filter(|_| !line.contains('{') && !line.starts_with("ldp"))?;
    let (letter, rest) = rest.split_at_checked(1).filter(|(letter, _)| "dqvx".contains(letter))?;
    let digits = rest.find(|it: char| !it.is_ascii_digit()).unwrap_or(rest.len());
    Some(format!("{start}, {letter}{}{}", rest[..digits].parse::<u8>().ok()? ^ 1, &rest[digits..]))
}

fn dropped_carry(line: &str) -> Option<String> {
    let is_carry = line.split(' ').next()?.contains("sra");
    replace_start(line, &[("adcs", "adds"), ("adc ", "add "), ("sbcs", "subs")])
        .or(is_carry.then(|| "// dropped".to_owned()))
}

fn changed_texts(kernel: &Kernel, random: &mut ChaCha20Rng) -> Vec<String> {
    let mut texts = Vec::new();
    for change in [sign as Change, shift, register, dropped_carry] {
        let changes: Vec<_> = kernel.code_lines().filter_map(|(number, line)| Some((number, change(line)?))).collect();
        for _ in 0..CHANGES.min(changes.len()) {
            let (changed, new) = &changes[random.next_u32() as usize % changes.len()];
            let lines = (1..).zip(kernel.text.lines()).map(|(number, old)| if number == *changed { new } else { old });
            texts.push(lines.flat_map(|line| [line, "\n"]).collect());
        }
    }
    texts
}

/// Runs the calls of the sound proof with each set of kernels, and says whether all results are as the prover expects.
fn emulate(proof: &Proof, others: &[Proof]) -> Vec<bool> {
    let (recorded, mut attempt) = (RefCell::default(), proof.attempt());
    attempt.calls = Some(&recorded);
    proof.run_as(&attempt).unwrap();
    let (recorded, count, architecture) = (recorded.borrow(), proof.kernels.len(), proof.kernels[0].1.architecture);
    let kernels = others.iter().flat_map(|other| &other.kernels);
    let functions: Vec<String> = kernels.map(|(_, kernel)| as_function(architecture, &kernel.text)).collect();
    let calls_of =
        |other: usize| (0..).zip(recorded.iter()).map(move |(index, call)| (other * count + index % count, call));
    let calls: Vec<_> = (0..others.len()).flat_map(calls_of).collect();
    let agreements: Vec<bool> =
        calls.iter().zip(run(architecture, &functions, &calls)).map(|(call, words)| agrees(call.1, &words)).collect();
    agreements.chunks(recorded.len()).map(|agreements| !agreements.contains(&false)).collect()
}

/// Each kernel of these names, on every architecture and tier.
fn check(names: &[&str]) {
    let names: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
    let (folders, mut random) = (assembled_for(&names).unwrap(), ChaCha20Rng::seed_from_u64(14));
    let (mut tried, mut refused) = (0, 0);
    for proof in proofs_of(&folders, &names).unwrap() {
        let kernel =
            proof.kernels.iter().map(|it| it.1).find(|kernel| names.iter().any(|name| name == kernel.name())).unwrap();
        let changed = rewritten(kernel, changed_texts(kernel, &mut random).into_iter());
        let mut passed = vec![proof.clone()];
        for changed in changed.iter().map(|changed| with_kernel(&proof, changed)) {
            let Err(fault) = changed.run() else {
                passed.push(changed);
                continue;
            };
            let (path, rest) = fault.to_string().split_once(':').map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
            assert!(changed.kernels.iter().any(|(_, kernel)| kernel.path == path), "{fault}");
            assert!(rest.split(':').next().unwrap().parse::<usize>().is_ok(), "{fault}");
            refused += 1;
        }
        tried += changed.len();
        for (other, agrees) in passed.iter().zip(emulate(&proof, &passed)) {
            let texts = other
                .kernels
                .iter()
                .zip(&proof.kernels)
                .flat_map(|(new, old)| new.1.text.lines().zip(old.1.text.lines()));
            assert!(agrees, "{}: {:?}", kernel.path, texts.filter(|(new, old)| new != old).collect::<Vec<_>>());
        }
    }
    assert!(refused * 10 >= tried * 8 && refused > 0, "{refused} of {tried}");
}

#[test]
fn changes_to_fields_are_refused() {
    check(&["p256_mul", "limbs9_square", "limbs24_mul", "curve25519_ladder_step", "secp256k1_xyzz_add"]);
}

#[test]
fn changes_to_the_ladder_are_refused() {
    check(&["x25519_ladder"]);
}

#[test]
fn changes_to_towers_are_refused() {
    check(&["bn254_square_head0"]);
}

#[test]
fn changes_to_fourq_are_refused() {
    check(&["mul_mixed", "add_packed"]);
}

#[test]
fn changes_to_long_integers_are_refused() {
    check(&["pair_square_36", "pair_carry", "cascade_product_512", "montgomery_512", "reduce_rows", "add_diagonal"]);
}

#[test]
fn changes_to_canonical_products_are_refused() {
    check(&["smcos_secp256k1", "dual_sos_reduce", "divsteps_transform", "cos8"]);
}

#[test]
fn changes_to_the_cipher_are_refused() {
    check(&["chacha20", "poly1305"]);
}
