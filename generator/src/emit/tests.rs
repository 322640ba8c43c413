use super::instruction::{Addressing, Core, Instruction, Memory};
use super::records::Records;
use super::search::Search;
use super::target::Target;
use super::{Kernels, detours};
use crate::files::Files;
use crate::ir::{Chain, Kernel, Operation, Range, Shape, Sign};
use crate::prove::Argument;
use crate::schedule::lines::{Compute, Register};
use std::cell::Cell;

/// A loop that sums squares, shifted right.
fn squares(k: &mut Kernel, bits: u32) {
    let (out, a, n) = (k.output("out"), k.input("a"), k.number("n"));
    let zero = k.constant(Shape::Wide, 0);
    let sum = k.repeat(n, &[zero], |k, sum| {
        let limb = k.load_next(Shape::Narrow, a);
        vec![k.mul_add(sum[0], limb, limb)]
    });
    let carry = k.shift_right(sum[0], bits);
    k.store(carry, out, 0);
    k.prove([Argument::Blank(16), Argument::words(vec![Range::bits(29); 8]), Argument::Number(4)]);
}

/// The mnemonics of the best schedule.
fn mnemonics(target: Target, describe: fn(&mut Kernel)) -> Vec<String> {
    let (_, text) = Records::new(String::new()).settle(&mut Search::new("test", target, 1, &|k, _| describe(k)));
    text.lines().filter_map(|line| line.split(['.', ' ']).next()).map(str::to_owned).collect()
}

#[test]
fn carried_value_stays_in_its_register() {
    let mnemonics = mnemonics(Target::ARMV7, |k| squares(k, 29)).join(" ");
    assert!(mnemonics.contains("200: vld1 vmlal subs bne"), "{mnemonics}");
}

#[test]
fn doubled_products_into_one_sum_do_not_saturate() {
    for target in [Target::ARMV7, Target::AARCH64] {
        let mnemonics = mnemonics(target, |k| {
            let (out, a) = (k.output("out"), k.input("a"));
            k.set_sign(Sign::Signed);
            let limb = k.load(Shape::Narrow, a, 0);
            let sum = (0..8).fold(None, |sum, _| Some(k.accumulate_doubled(sum, limb, limb, false)));
            k.store(sum.unwrap(), out, 0);
            k.prove([Argument::Blank(16), Argument::words(vec![Range::bits(28); 2])]);
        });
        assert_eq!(mnemonics.iter().filter(|name| ["vmlal", "smlal"].contains(&name.as_str())).count(), 7);
    }
}

#[test]
fn a_loop_leaves_the_carry_alone() {
    let mnemonics = mnemonics(Target::AARCH64, |k| {
        let (sum, count) = (k.output("sum"), k.number("count"));
        k.add_with_carry(Chain::First, &[]);
        k.repeat(count, &[], |k, _| {
            let word = k.load(Shape::DoubleWord, sum, 0);
            let twice = k.add_with_carry(Chain::Middle, &[word, word]);
            k.store_next(twice, sum);
            Vec::new()
        });
        k.prove([Argument::Lanes(vec![Range::bits(64); 2], 64), Argument::Number(2)]);
    });
    assert_eq!(mnemonics.join(" "), "adds add cbz 200: ldr adcs str sub cbnz 201:");
}

#[test]
fn a_record_is_replayed_only_while_its_kernel_is_unchanged() {
    let run = |old: &str, bits: u32| {
        let (mut records, descriptions) = (Records::new(old.to_owned()), Cell::new(0));
        let describe = |k: &mut Kernel, _| {
            descriptions.set(descriptions.get() + 1);
            squares(k, bits);
        };
        let (_, text) = records.settle(&mut Search::new("test", Target::AARCH64, 3, &describe));
        (descriptions.get(), text, records.into_text())
    };
    let (searched, text, record) = run("", 29);
    assert_eq!(searched, 3);
    assert_eq!(run(&record, 29), (1, text, record.clone()));
    let (fresh, changed) = (run("", 28), run(&record, 28));
    assert_eq!(changed, (4, fresh.1, fresh.2));
}

#[test]
fn twins_share_one_kernel_under_either_gate() {
    let (mut kernels, mut files) = (Kernels::in_folder("nowhere"), Files::default());
    for (name, bits) in [("first", 29), ("other", 28), ("twin", 29)] {
        kernels.rust(&format!("#[cfg({name})]"));
        kernels.add(name, "A sum.", |k| squares(k, bits));
    }
    kernels.write(&mut files);
    let module = files.text("nowhere/mod.rs").unwrap();
    assert!(module.contains("#[cfg(any(first, twin))] kernel!") && module.contains("#[cfg(other)] kernel!"));
    assert!(module.contains("#[cfg(twin)]\npub(crate) use first as twin;"));
    assert!(files.text("nowhere/armv7/first.s").is_some() && files.text("nowhere/armv7/twin.s").is_none());
}

#[test]
fn a_detour_never_starts_before_the_store_that_it_reads() {
    let access = |is_store, number, shape, offset| {
        let (data, addressing) = (Register::new(number, shape), Addressing::Offset(offset));
        Instruction::Memory(Memory { is_store, data, second: None, base: Core(1), addressing })
    };
    let (sum, limb) = (Register::new(0, Shape::Wide), Register::new(1, Shape::Narrow));
    let product = Instruction::Compute(Compute::new(Operation::MulAdd, Sign::Signed, sum, &[sum, limb, limb]));
    let takes_detour = |shape, offset| {
        let rest =
            [access(true, 4, shape, offset), access(false, 2, Shape::Narrow, 0), access(false, 3, Shape::Narrow, 8)];
        detours::pair_loads(&[&[product; 8][..], &rest].concat(), &[9]).contains(&access(
            false,
            9,
            Shape::DoubleWord,
            0,
        ))
    };
    for shape in [Shape::Narrow, Shape::DoubleWord] {
        assert!(takes_detour(shape, 16) && !takes_detour(shape, 0));
    }
}
