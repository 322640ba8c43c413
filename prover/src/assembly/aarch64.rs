//! Reads what `objdump -M no-aliases` prints for aarch64.

use super::instruction::Operand::{Constant, Register};
use super::instruction::{
    Action, Condition, Instruction, Lanes, Operand, Operation, Source, VECTOR_CELLS, immediate, target,
};

pub const STACK: usize = 31;
const DISCARDED: usize = 32;
/// It belongs to the platform.
const RESERVED: usize = 18;

pub fn core(number: usize) -> Lanes {
    Lanes { first: VECTOR_CELLS + 2 * number, bits: 64, count: 1 }
}

/// Bytes and half-words are read as words, so only some instructions may name them.
fn register(text: &str) -> Option<Lanes> {
    if text == "sp" {
        return Some(core(STACK));
    }
    let (name, arrangement) = text.trim_matches(['{', '}']).split_once('.').unwrap_or((text, ""));
    let (letter, number) = name.split_at_checked(1)?;
    let number: usize = number.parse().ok()?;
    let vector = |skipped: usize, bits, count| Some(Lanes { first: 4 * number + skipped, bits, count });
    match (letter, arrangement) {
        ("x" | "w", _) if number == RESERVED => None,
        ("x", "") => Some(core(number)),
        ("w", "") => Some(Lanes { bits: 32, ..core(number) }),
        ("d", "") => vector(0, 64, 1),
        ("q", "") | ("v", "2d") => vector(0, 64, 2),
        ("v", "2s" | "8b") => vector(0, 32, 2),
        ("v", "4s" | "16b" | "8h") => vector(0, 32, 4),
        ("v", _) => match arrangement.strip_suffix(']')?.split_once('[')? {
            ("s", lane) => vector(lane.parse().ok()?, 32, 1),
            ("d", lane) => vector(2 * lane.parse::<usize>().ok()?, 64, 1),
            _ => None,
        },
        _ => None,
    }
}

/// The cells above a register that writing it clears.
fn rest_of(written: Lanes) -> std::ops::Range<usize> {
    let end = written.cells().end;
    end..end.next_multiple_of(if written.first < VECTOR_CELLS { 4 } else { 2 })
}

fn transfer(mnemonic: &str, operands: &[&str]) -> Option<Instruction> {
    let (data, place) = operands.split_at_checked(if mnemonic.ends_with('p') { 2 } else { 1 })?;
    let registers: Vec<Lanes> = data.iter().map(|text| register(text)).collect::<Option<_>>()?;
    let inside = place.first()?.strip_prefix('[')?.strip_suffix(']')?;
    let (base, offset) = inside.split_once(", ").unwrap_or((inside, "#0"));
    let (base, offset, step) = (register(base)?, immediate(offset)? as i64, immediate(place.get(1).unwrap_or(&"#0"))?);
    let (is_store, is_splat) = (mnemonic.starts_with("st"), mnemonic == "ld1r");
    if is_splat && !data[0].ends_with("s}") {
        return None;
    }
    let cells = registers.iter().flat_map(|data| data.cells()).enumerate();
    let cells = cells.map(|(word, cell)| (cell, if is_splat { 0 } else { word })).collect();
    let cleared = registers.into_iter().filter(|_| !is_store).flat_map(rest_of).collect();
    Some(Instruction { action: Action::Transfer { is_store, cells, base, offset, step: step as i64 }, cleared })
}

/// `modifier` is a shift or extension of the last input, or a condition.
fn in_core_registers(mnemonic: &str, output: Lanes, inputs: &[Operand], modifier: &str) -> Option<Action> {
    let (modifier, amount) = modifier.split_once(' ').map_or((modifier, Some(0)), |(name, at)| (name, immediate(at)));
    let is_signed = ["smaddl", "smsubl", "sbfm"].contains(&mnemonic) || ["sxtw", "asr"].contains(&modifier);
    let compute = |operation, inputs: &[Operand]| Some(Action::compute(operation, is_signed, output, inputs));
    let with_carry = |subtracts, takes, sets| compute(Operation::WithCarry { subtracts, takes, sets }, inputs);
    let right = |bits: i128| Operation::ShiftAdd { bits: bits as usize, rounds: false };
    let (zero, top) = (Constant(0), output.bits as i128 - 1);
    match (mnemonic, inputs, modifier, amount?) {
        ("add" | "sub", &[a, Constant(number)], "lsl", bits) => {
            compute(if mnemonic == "add" { Operation::Add } else { Operation::Sub }, &[a, Constant(number << bits)])
        }
        ("add", [_, _], "" | "sxtw" | "uxtw", 0) => compute(Operation::Add, inputs),
        ("sub", [_, _], "" | "sxtw" | "uxtw", 0) => compute(Operation::Sub, inputs),
        ("add", [_, _], "asr" | "lsr", bits) => compute(right(bits), inputs),
        ("movz", &[Constant(number)], "" | "lsl", bits) => Some(Action::set(output, number << bits)),
        ("movk", &[number], "" | "lsl", bits) => compute(Operation::Insert(bits as usize), &[Register(output), number]),
        ("csel", [_, _], "cs", 0) => compute(Operation::SelectOnCarry, inputs),
        (.., "", 0) => match (mnemonic, inputs) {
            ("adds", [_, _]) => with_carry(false, false, true),
            ("adcs", [_, _]) => with_carry(false, true, true),
            ("adc", [_, _]) => with_carry(false, true, false),
            ("subs", [_, _]) => with_carry(true, false, true),
            ("sbcs", [_, _]) => with_carry(true, true, true),
            ("sbc", [_, _]) => with_carry(true, true, false),
            ("madd" | "smaddl" | "umaddl", &[a, b, sum]) => compute(Operation::MulAdd, &[sum, a, b]),
            ("smsubl", &[a, b, sum]) => compute(Operation::MulSub, &[sum, a, b]),
            ("umulh", [_, _]) => compute(Operation::MulHigh, inputs),
            ("and", [_, _]) => compute(Operation::And, inputs),
            ("eor", [_, _]) if output.bits == 32 => compute(Operation::Xor, inputs),
            ("orr", &[Constant(0), Register(input)]) => Some(Action::copy(output, input)),
            ("ubfm" | "sbfm", &[a, Constant(bits), Constant(last)]) if last == top => compute(right(bits), &[zero, a]),
            ("ubfm", &[a, Constant(turn), Constant(last)]) if last + 1 == turn => {
                compute(Operation::ShiftLeft((top - last) as usize), &[a])
            }
            ("extr", &[a, b, Constant(bits)]) if a == b && output.bits == 32 => {
                compute(Operation::RotateLeft(32 - bits as usize), &[a])
            }
            _ => None,
        },
        _ => None,
    }
}

/// `zip1`, `trn2` and the like.
fn permutation(mnemonic: &str, output: Lanes, inputs: [Lanes; 2]) -> Option<Action> {
    let (count, width) = (output.count, output.bits / 32);
    let source: fn(usize, usize) -> (usize, usize) = match mnemonic {
        "trn1" => |lane, _| (lane % 2, lane & !1),
        "trn2" => |lane, _| (lane % 2, lane | 1),
        "zip1" => |lane, _| (lane % 2, lane / 2),
        "zip2" => |lane, count| (lane % 2, (count + lane) / 2),
        "uzp1" => |lane, count| (2 * lane / count, 2 * lane % count),
        _ => return None,
    };
    Some(Action::shuffle(output, |cell| {
        let (input, lane) = source(cell / width, count);
        Source::Cell(inputs[input].cell(lane) + cell % width)
    }))
}

fn in_vectors(mnemonic: &str, output: Lanes, inputs: &[Operand], shift: i128) -> Option<Action> {
    let (is_signed, own, zero) = (mnemonic.starts_with('s'), Register(output), Constant(0));
    let compute = |operation, inputs: &[Operand]| Some(Action::compute(operation, is_signed, output, inputs));
    let right = |bits: i128| Operation::ShiftAdd { bits: bits as usize, rounds: mnemonic.contains("rs") };
    match (mnemonic, inputs) {
        ("add" | "saddw" | "uaddw" | "uaddl", [_, _]) => compute(Operation::Add, inputs),
        ("sub" | "ssubw" | "usubw", [_, _]) => compute(Operation::Sub, inputs),
        ("neg", &[a]) => compute(Operation::Sub, &[zero, a]),
        ("sshll" | "ushll", &[a, Constant(bits)]) => compute(Operation::ShiftLeft(bits as usize), &[a]),
        ("mul" | "smull" | "umull", &[a, b]) => compute(Operation::MulAdd, &[zero, a, b]),
        ("mla" | "smlal" | "umlal", &[a, b]) => compute(Operation::MulAdd, &[own, a, b]),
        ("smlsl" | "umlsl", &[a, b]) => compute(Operation::MulSub, &[own, a, b]),
        ("sqdmull", &[a, b]) => compute(Operation::DoubledMul(1), &[zero, a, b]),
        ("sqdmlal", &[a, b]) => compute(Operation::DoubledMul(1), &[own, a, b]),
        ("sqdmlsl", &[a, b]) => compute(Operation::DoubledMul(-1), &[own, a, b]),
        ("ssra" | "usra" | "srsra", &[a, Constant(bits)]) => compute(right(bits), &[own, a]),
        ("shrn" | "rshrn", &[a, Constant(bits)]) => compute(right(bits), &[zero, a]),
        ("shl" | "sli", &[Register(a), Constant(bits)]) => Action::shift(output, a, bits, false, mnemonic == "sli"),
        ("sshr" | "ushr", &[Register(a), Constant(bits)]) => Action::shift(output, a, -bits, is_signed, false),
        ("and", [_, _]) => compute(Operation::And, inputs),
        ("bic", &[Constant(byte)]) => compute(Operation::And, &[own, Constant(!(byte << shift))]),
        ("eor", [_, _]) => compute(Operation::Xor, inputs),
        ("bit", &[a, mask]) => compute(Operation::Select, &[own, a, mask]),
        ("cmeq", [_, _]) => compute(Operation::Equal, inputs),
        ("cmtst", [_, _]) => compute(Operation::ShareBits, inputs),
        ("rev32", [_]) => compute(Operation::RotateLeft(16), inputs),
        ("tbl", [_, _]) if output.count == 4 => compute(Operation::RotateBytes, inputs),
        ("movi", &[Constant(number)]) => Some(Action::set(output, number << shift)),
        ("mvni", &[Constant(number)]) => Some(Action::set(output, !(number << shift))),
        ("orr", &[Register(a), Register(b)]) if a == b => Some(Action::copy(output, a)),
        ("dup" | "ins" | "fmov", &[Register(a)]) => Some(Action::copy(output, a)),
        ("xtn", &[Register(a)]) => Some(Action::narrow(output, a)),
        ("rev64", &[Register(a)]) => Some(Action::swap_words(output, a)),
        ("ext", &[Register(a), Register(b), Constant(bytes)]) => Action::extract(output, [a, b], bytes),
        (_, &[Register(a), Register(b)]) => permutation(mnemonic, output, [a, b]),
        _ => None,
    }
}

/// Whether the instruction means the same on words as on the lanes that this operand names.
fn allows_lanes(mnemonic: &str, operand: &str) -> bool {
    match operand.trim_end_matches('}').chars().last() {
        _ if !operand.contains('.') => true,
        Some('b') => ["and", "eor", "bit", "orr", "ext", "tbl"].contains(&mnemonic),
        last => (last == Some('h')) == (mnemonic == "rev32"),
    }
}

fn compute(mnemonic: &str, operands: &[&str]) -> Option<Instruction> {
    let is_modifier = |text: &&&str| !text.starts_with('#') && !text.ends_with("zr") && register(text).is_none();
    let modifier = operands.last().filter(is_modifier).copied();
    let (first, rest) = operands[..operands.len() - usize::from(modifier.is_some())].split_first()?;
    let input = |text: &&str| {
        register(text).map(Register).or(immediate(text).or(text.ends_with("zr").then_some(0)).map(Constant))
    };
    let mut inputs: Vec<Operand> = rest.iter().map(input).collect::<Option<_>>()?;
    let mut output = if *first == "xzr" { core(DISCARDED) } else { register(first)? };
    let cleared = if mnemonic == "ins" { Vec::new() } else { rest_of(output).collect() };
    if output.first >= VECTOR_CELLS {
        return Some(Instruction {
            action: in_core_registers(mnemonic, output, &inputs, modifier.unwrap_or(""))?,
            cleared,
        });
    }

    // Those that widen or narrow have a second form for the upper halves of their narrow operands.
    let upper = mnemonic.strip_suffix('2').filter(|name| name.ends_with(['l', 'w']) || name.ends_with("shrn"));
    let registers = inputs.iter_mut().filter_map(|input| if let Register(lanes) = input { Some(lanes) } else { None });
    for lanes in registers.chain([&mut output]).filter(|lanes| upper.is_some() && lanes.count == 4) {
        (lanes.first, lanes.count) = (lanes.first + 2, 2);
    }
    let shift = modifier.map_or(Some(0), |text| immediate(text.strip_prefix("lsl ")?))?;
    let action = in_vectors(upper.unwrap_or(mnemonic), output, &inputs, shift)?;
    operands.iter().all(|operand| allows_lanes(mnemonic, operand)).then_some(Instruction { action, cleared })
}

pub fn decode(mnemonic: &str, operands: &[&str]) -> Option<Instruction> {
    let branch = |condition, if_zero| {
        let action = Action::Branch { condition, if_zero, target: target(operands.last()?)? };
        Some(Instruction { action, cleared: Vec::new() })
    };
    match mnemonic {
        "ldr" | "ldur" | "ldp" | "ld1r" | "str" | "stur" | "stp" => transfer(mnemonic, operands),
        "b.eq" | "b.ne" => branch(Condition::Flags, mnemonic == "b.eq"),
        "cbz" | "cbnz" => branch(Condition::Register(register(operands[0])?), mnemonic == "cbz"),
        _ => compute(mnemonic, operands),
    }
}
