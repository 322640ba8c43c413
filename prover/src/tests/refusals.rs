//! Faults that no random input would show.

use super::{rewritten, with_kernel};
use crate::contracts::Proof;
use crate::{assembled_for, proofs_of};

/// Why the kernel of this name in this folder is refused, once its text has changed.
fn fault(folder: &str, name: &str, change: impl Fn(&str) -> String) -> String {
    let names = [name.to_owned()];
    let folders = assembled_for(&names).unwrap();
    let proof = proofs_of(&folders, &names).unwrap().into_iter().find(|it| it.folder.path.ends_with(folder)).unwrap();
    let changed = rewritten(proof.kernels[0].1, [change(&proof.kernels[0].1.text)].into_iter());
    assert_ne!(changed[0].text, proof.kernels[0].1.text);
    with_kernel(&proof, &changed[0]).run().unwrap_err().to_string()
}

/// The same for lines put before a product's first.
fn fault_of_prefix(folder: &str, lines: &str) -> String {
    fault(folder, "limbs7_mul", |text| format!("{lines}\n{text}"))
}

#[test]
fn a_secret_address_or_branch_is_refused_at_its_line() {
    let secret = "ldr w9, [x1, #0]";
    for (lines, expected) in [
        ("add x9, x1, x9\nldr w9, [x9, #0]", "limbs7_mul.s:2: an address depends on data"),
        ("cbz x9, 9f\n9:", "limbs7_mul.s:2: a branch depends on data"),
        ("udiv x9, x9, x9", "limbs7_mul.s:2: kernels may not use this instruction"),
    ] {
        let fault = fault_of_prefix("field/generated/aarch64", &format!("{secret}\n{lines}"));
        assert!(fault.ends_with(expected), "{fault}");
    }
    let fault = fault_of_prefix("armv7", "ldr r12, [r1, #0]\ncmp r12, #0\nbeq 9f\n9:");
    assert!(fault.ends_with("limbs7_mul.s:3: a branch depends on data"), "{fault}");
}

#[test]
fn an_access_outside_its_buffer_or_a_lost_register_is_refused() {
    for (lines, expected) in [
        ("vldr d0, [r1, #52]", "an access at byte 56 leaves its buffer"),
        ("vstr d0, [r2, #0]", "a store goes to an input"),
        ("vstr d0, [sp, #-8]", "an access lies below the stack pointer"),
        ("mov r11, r0", "a register that the caller keeps is not restored"),
    ] {
        let fault = fault_of_prefix("armv7", lines);
        assert!(fault.ends_with(expected), "{fault}");
    }
}

#[test]
fn a_store_that_spoils_an_operand_only_in_place_is_refused() {
    assert!(fault_of_prefix("armv7", "vstr d0, [r0, #48]").contains("the result stored here"));
}

#[test]
fn a_carry_that_is_next_to_never_set_must_not_be_dropped() {
    // That carry has run through a whole word, which it does once in 2^64 times.
    let fault = fault("wide/field/generated/aarch64", "secp256k1_mul", |text| {
        let line = text.lines().filter(|line| line.starts_with("adcs") && line.ends_with("xzr")).nth(1).unwrap();
        text.replacen(line, &line.replace("adcs", "adds"), 1)
    });
    assert!(fault.contains("secp256k1_mul.s:"), "{fault}");
}

#[test]
fn a_kernel_with_no_contract_fails() {
    let names = ["p256_mul".to_owned()];
    let folders = assembled_for(&names).unwrap();
    for proof in proofs_of(&folders, &names).unwrap() {
        let fault = Proof { name: "p256_cube", ..proof }.run().unwrap_err().to_string();
        assert!(fault.ends_with("the kernel has no contract"), "{fault}");
    }
}
