//! The prover's meaning of each form of instruction that the kernels use, against QEMU's.

use super::emulator::{agrees, as_function, run};
use crate::algebra::{Range, Value};
use crate::assembly::instruction::{Action, Operand, Operation, VECTOR_CELLS};
use crate::assembly::{Architecture, Kernel};
use crate::checkout::Folder;
use crate::machine::{Machine, SampleCall};
use chacha20::ChaCha20Rng;
use rand_core::SeedableRng;
use std::cell::RefCell;
use std::collections::BTreeMap;

const CASES: u64 = 12;
/// The vectors, the core registers and the carry.
const WORDS: usize = VECTOR_CELLS + 64;

/// The line with each register's number replaced, given its letter.
fn renumbered(line: &str, new: impl Fn(u8, usize) -> usize) -> String {
    let mut text = String::new();
    for run in line.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let run = str::from_utf8(run).unwrap();
        text += &match (text.as_bytes(), run.parse()) {
            (&[.., b' ' | b'{', letter], Ok(number)) if letter.is_ascii_alphabetic() => new(letter, number).to_string(),
            _ => run.to_owned(),
        };
    }
    text
}

/// What lines have in common that differ only in their registers or a long immediate.
fn form(line: &str) -> String {
    renumbered(line, |_, _| 0).split("0x").next().unwrap().to_owned()
}

/// Loads every register from a buffer, runs the line, and stores them all again.
fn between_load_and_store(architecture: Architecture, line: &str) -> String {
    let each =
        |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(|index| line(index) + "\n").collect::<String>();
    if architecture == Architecture::Armv7 {
        let all = |vector: &str, core: &str| {
            each(32, &|at| format!("{vector} d{at}, [lr, #{}]", 8 * at))
                + &each(13, &|at| format!("{core} r{at}, [lr, #{}]", 512 + 4 * at))
        };
        let (saved, [load, store]) =
            ("{r4, r5, r6, r7, r8, r9, r10, r11, lr}", [all("vldr", "ldr"), all("vstr", "str")]);
        return format!(
            "push {saved}\nvpush {{d8-d15}}\nmov lr, r0\n{load}{line}\n{store}vpop {{d8-d15}}\npop {saved}\nbx lr\n"
        );
    }
    let all = |verb: &str| {
        each(32, &|at| format!("{verb} q{at}, [x30, #{}]", 16 * at))
            + &each(18, &|at| format!("{verb} x{at}, [x30, #{}]", 512 + 8 * at))
    };
    let (load, store) = (all("ldr"), all("str"));
    format!("mov x30, x0\n{load}subs xzr, x16, x17\n{line}\nadc x17, xzr, xzr\n{store}")
}

/// Random words, but where the operation takes only masks or constants. Some cases have extreme words.
fn operands(machine: &mut Machine, action: &Action, case: u64) -> Vec<Value> {
    let is_saturating = matches!(action, Action::Compute { operation: Operation::DoubledMul(_), .. });
    let range = if is_saturating { Range::signed_bits(30) } else { Range::bits(32) };
    let mut word = |_| {
        let choice = u8::try_from(machine.random(&Range::bits(2))).unwrap();
        let sample = if case.is_multiple_of(3) && choice < 2 {
            [&range.min, &range.max][usize::from(choice)].clone()
        } else {
            machine.random(&range)
        };
        machine.free(range.clone(), sample)
    };
    let mut words: Vec<Value> = (0..WORDS).map(&mut word).collect();
    let Action::Compute { operation, inputs, .. } = action else { return words };
    let special = if matches!(operation, Operation::Insert(_)) { inputs.first() } else { inputs.last() };
    let Some(Operand::Register(special)) = special else { return words };
    for (index, cell) in special.cells().enumerate() {
        words[cell] = match operation {
            Operation::Select => machine.any(&Range::new(-1, 0)),
            Operation::And | Operation::Insert(_) if special.bits == 64 => machine.constant([u32::MAX, 0x1ff][index]),
            Operation::And | Operation::Insert(_) => machine.constant(u32::MAX >> (case * 5 % 32)),
            Operation::ShareBits => machine.constant(1 << case),
            Operation::RotateBytes => machine.constant(0x0201_0003 + 0x0404_0404 * index),
            _ => words[cell],
        };
    }
    words
}

fn check(architecture: Architecture) {
    let folders = Folder::all().unwrap();
    let kernels = || folders.iter().flat_map(|folder| &folder.kernels).filter(|it| it.architecture == architecture);
    let stays_in_registers =
        |line: &&str| !["[x", "[r", "sp", "lr", "push", "pop", " 20"].iter().any(|it| line.contains(it));
    let lines = kernels().flat_map(Kernel::code_lines).map(|(_, line)| line).filter(stays_in_registers);
    let in_low_registers =
        |line| renumbered(line, |letter, number| if b"xw".contains(&letter) { number % 16 } else { number });
    let forms: BTreeMap<String, &str> = lines.map(|line| (form(line), line)).collect();
    assert!(forms.len() > 100, "{forms:?}");

    let template = Kernel { clobbers_all: true, ..kernels().next().unwrap().clone() };
    let alone = super::rewritten(&template, forms.values().map(|line| in_low_registers(line) + "\n"));
    let framed =
        super::rewritten(&template, alone.iter().map(|line| between_load_and_store(architecture, line.text.trim())));
    let recorded = RefCell::<Vec<SampleCall>>::default();
    for ((line, kernel), case) in alone.iter().zip(&framed).flat_map(|it| (0..CASES).map(move |case| (it, case))) {
        let machine = &mut Machine::new(ChaCha20Rng::seed_from_u64(case)).recording(Some(&recorded));
        let words = operands(machine, &line.instructions[0].1.as_ref().expect(&line.text).action, case);
        let buffer = machine.in_out(&words, 32, 0);
        machine.call(kernel, &[buffer.into()]).expect(&line.text);
    }

    let functions: Vec<String> = framed.iter().map(|kernel| as_function(architecture, &kernel.text)).collect();
    let recorded = recorded.into_inner();
    let calls: Vec<_> = recorded.iter().enumerate().map(|(index, call)| (index / CASES as usize, call)).collect();
    for ((function, call), words) in calls.iter().zip(run(architecture, &functions, &calls)) {
        assert!(call.results[0].iter().all(Option::is_some) && agrees(call, &words), "{}", alone[*function].text);
    }
}

#[test]
fn every_form_of_armv7_means_what_qemu_does() {
    check(Architecture::Armv7);
}

#[test]
fn every_form_of_aarch64_means_what_qemu_does() {
    check(Architecture::Aarch64);
}
