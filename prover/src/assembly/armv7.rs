//! Reads what `objdump` prints for armv7.

use super::instruction::Operand::{Constant, Register};
use super::instruction::{Action, Condition, Lanes, Operand, Operation, Source, VECTOR_CELLS, immediate, target};

pub const STACK: usize = 13;
pub const LINK: usize = 14;

pub fn core(number: usize) -> Lanes {
    Lanes { first: VECTOR_CELLS + number, bits: 32, count: 1 }
}

/// A vector register has lanes of these bits, or `d1[0]` one word.
fn register(text: &str, bits: usize) -> Option<Lanes> {
    if let Some(named) = ["sl", "fp", "ip", "sp", "lr"].iter().position(|name| *name == text) {
        return Some(core(10 + named));
    }
    let (name, lane) = text.strip_suffix(']').and_then(|text| text.split_once('[')).unzip();
    let (letter, number) = name.unwrap_or(text).split_at_checked(1)?;
    let number: usize = number.parse().ok()?;
    match (letter, lane) {
        ("r", None) if number < 10 => Some(core(number)),
        ("d", Some(lane)) => Some(Lanes { first: 2 * number + lane.parse::<usize>().ok()?, bits: 32, count: 1 }),
        ("d", None) => Some(Lanes { first: 2 * number, bits, count: 64 / bits }),
        ("q", None) => Some(Lanes { first: 4 * number, bits, count: 128 / bits }),
        _ => None,
    }
}

/// The cells of `{r4, lr}`, `{d8-d15}` or one register.
fn list(text: &str) -> Option<Vec<usize>> {
    let span = |item: &str| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        Some(register(first, 32)?.first..register(last, 32)?.cells().end)
    };
    let spans = text.trim_matches(['{', '}']).split(',').map(|item| span(item.trim()));
    Some(spans.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

fn transfer(mnemonic: &str, operands: &[&str]) -> Option<Action> {
    let is_splat = operands[0].contains("[]");
    let cells = list(&operands[0].replace("[]", ""))?;
    let (bytes, is_store) = (4 * cells.len() as i64, mnemonic.contains("st") || mnemonic.ends_with("push"));
    let (base, offset, step) = match operands[1..] {
        [] if is_store => (core(STACK), -bytes, -bytes),
        [] => (core(STACK), 0, bytes),
        [place] => {
            let (inside, after) = place.strip_prefix('[')?.split_once(']')?;
            let (base, offset) = inside.split_once(", ").unwrap_or((inside, "#0"));
            let step = match (after, mnemonic) {
                ("", _) => 0,
                ("!", "vld1.32" | "vst1.32") if !is_splat => bytes,
                _ => return None,
            };
            (register(base, 32)?, immediate(offset)? as i64, step)
        }
        _ => return None,
    };
    let cells = cells.into_iter().enumerate().map(|(word, cell)| (cell, if is_splat { 0 } else { word })).collect();
    Some(Action::Transfer { is_store, cells, base, offset, step })
}

fn in_core_registers(mnemonic: &str, operands: &[&str]) -> Option<Action> {
    let operand = |text: &&str| register(text, 32).map(Register).or(immediate(text).map(Constant));
    let operands: Vec<Operand> = operands.iter().map(operand).collect::<Option<_>>()?;
    let compare = Operation::WithCarry { subtracts: true, takes: false, sets: true };
    Some(match (mnemonic, &operands[..]) {
        ("add", &[Register(output), a, b]) => Action::compute(Operation::Add, false, output, &[a, b]),
        ("sub", &[Register(output), a, b]) => Action::compute(Operation::Sub, false, output, &[a, b]),
        ("subs", &[Register(output), a, b]) => Action::compute(compare, false, output, &[a, b]),
        ("cmp", &[a, b]) => Action::compute(compare, false, core(16), &[a, b]),
        ("mov", &[Register(output), Register(input)]) => Action::copy(output, input),
        ("movw", &[Register(output), Constant(number)]) => Action::set(output, number),
        ("movt", &[own @ Register(output), bits]) => {
            Action::compute(Operation::Insert(16), false, output, &[own, bits])
        }
        ("smull" | "smlal", &[Register(low), Register(high), a, b]) if high.first == low.first + 1 => {
            let output = Lanes { bits: 64, ..low };
            let sum = if mnemonic == "smull" { Constant(0) } else { Register(output) };
            Action::compute(Operation::MulAdd, true, output, &[sum, a, b])
        }
        ("bx", &[Register(link)]) if link == core(LINK) => Action::Return,
        _ => return None,
    })
}

fn in_vectors(mnemonic: &str, operands: &[&str]) -> Option<Action> {
    let (name, kind) = mnemonic.split_once('.').unwrap_or((mnemonic, "32"));
    let (is_signed, size) = (kind.starts_with('s'), kind.trim_start_matches(['s', 'u', 'i']));
    let bits = match (name, size) {
        ("vext", "8") | ("vrev32", "16") => 32,
        ("vext" | "vrev32", _) => return None,
        (_, "32") => 32,
        (_, "64") => 64,
        _ => return None,
    };
    // The size in a mnemonic is that of the narrow operands if it widens, and of the wide one if it narrows.
    let widens = name.ends_with(['l', 'w']) && !["vmul", "vshl"].contains(&name);
    let lane_bits = |text: &str| match text.starts_with('q') {
        true if widens => 2 * bits,
        false if name.ends_with('n') && name != "vmvn" => bits / 2,
        _ => bits,
    };
    let operand = |text: &&str| register(text, lane_bits(text)).map(Register).or(immediate(text).map(Constant));
    let operands: Vec<Operand> = operands.iter().map(operand).collect::<Option<_>>()?;
    let (&own @ Register(output), inputs) = operands.split_first()? else { return None };
    if operands.iter().any(|operand| matches!(operand, Register(lanes) if ![32, 64].contains(&lanes.bits))) {
        return None;
    }
    let compute = |operation, inputs: &[Operand]| Some(Action::compute(operation, is_signed, output, inputs));
    let shift = |bits: i128| Operation::ShiftAdd { bits: bits as usize, rounds: name.starts_with("vr") };
    let zero = Constant(0);
    match (name, inputs) {
        ("vadd" | "vaddw" | "vaddl", &[a, b]) => compute(Operation::Add, &[a, b]),
        ("vsub" | "vsubw", &[a, b]) => compute(Operation::Sub, &[a, b]),
        ("vneg", &[a]) => compute(Operation::Sub, &[zero, a]),
        ("vmovl", &[a]) => compute(Operation::Add, &[zero, a]),
        ("vmul" | "vmull", &[a, b]) => compute(Operation::MulAdd, &[zero, a, b]),
        ("vmla" | "vmlal", &[a, b]) => compute(Operation::MulAdd, &[own, a, b]),
        ("vmlsl", &[a, b]) => compute(Operation::MulSub, &[own, a, b]),
        ("vqdmull", &[a, b]) => compute(Operation::DoubledMul(1), &[zero, a, b]),
        ("vqdmlal", &[a, b]) => compute(Operation::DoubledMul(1), &[own, a, b]),
        ("vqdmlsl", &[a, b]) => compute(Operation::DoubledMul(-1), &[own, a, b]),
        ("vsra" | "vrsra", &[a, Constant(bits)]) => compute(shift(bits), &[own, a]),
        ("vshrn" | "vrshrn", &[a, Constant(bits)]) => compute(shift(bits), &[zero, a]),
        ("vshl" | "vsli", &[Register(a), Constant(bits)]) => Action::shift(output, a, bits, false, name == "vsli"),
        ("vshr" | "vsri", &[Register(a), Constant(bits)]) => Action::shift(output, a, -bits, is_signed, name == "vsri"),
        ("vand", &[a, b]) => compute(Operation::And, &[a, b]),
        ("vbic", &[Constant(cleared)]) => compute(Operation::And, &[own, Constant(!cleared)]),
        ("veor", &[a, b]) => compute(Operation::Xor, &[a, b]),
        ("vbit", &[a, mask]) => compute(Operation::Select, &[own, a, mask]),
        ("vceq", &[a, b]) => compute(Operation::Equal, &[a, b]),
        ("vtst", &[a, b]) => compute(Operation::ShareBits, &[a, b]),
        ("vrev32", &[a]) => compute(Operation::RotateLeft(16), &[a]),
        ("vorr", &[Register(a), Register(b)]) if a == b => Some(Action::copy(output, a)),
        ("vdup", &[Register(a)]) => Some(Action::copy(output, a)),
        ("vmov", &[Constant(number)]) => Some(Action::set(output, number)),
        ("vmvn", &[Constant(number)]) => Some(Action::set(output, !number)),
        ("vmov", &[Register(low), Register(high)]) if output.first < VECTOR_CELLS && low.first >= VECTOR_CELLS => {
            Some(Action::shuffle(output, |cell| Source::Cell([low, high][cell].first)))
        }
        ("vmovn", &[Register(a)]) => Some(Action::narrow(output, a)),
        ("vrev64", &[Register(a)]) => Some(Action::swap_words(output, a)),
        ("vext", &[Register(a), Register(b), Constant(bytes)]) => Action::extract(output, [a, b], bytes),
        _ => None,
    }
}

pub fn decode(mnemonic: &str, operands: &[&str]) -> Option<Action> {
    match mnemonic {
        "ldr" | "str" | "vldr" | "vstr" | "vld1.32" | "vst1.32" | "push" | "pop" | "vpush" | "vpop" => {
            transfer(mnemonic, operands)
        }
        "beq" | "bne" => Some(Action::Branch {
            condition: Condition::Flags,
            if_zero: mnemonic == "beq",
            target: target(operands[0])?,
        }),
        _ if mnemonic.starts_with('v') => in_vectors(mnemonic, operands),
        _ => in_core_registers(mnemonic, operands),
    }
}
