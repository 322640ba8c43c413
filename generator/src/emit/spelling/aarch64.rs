use crate::emit::instruction::{Addressing, Condition, Core, Immediate, Instruction, Memory};
use crate::ir::{Chain, Operation, Shape, Sign};
use crate::schedule::lines::{Compute, Register};

fn core(register: Core) -> String {
    if register == Core::STACK { "sp".to_owned() } else { format!("x{}", register.0) }
}

/// A register as one piece.
fn name(register: Register) -> String {
    let letter = match register.shape {
        Shape::Quad | Shape::Wide => 'q',
        Shape::Narrow | Shape::Single => 'd',
        Shape::Word => 'w',
        Shape::DoubleWord => 'x',
    };
    format!("{letter}{}", register.number)
}

/// A register as lanes. An upper half is named by its whole.
fn lanes(register: Register) -> String {
    let Register { number, half, .. } = register;
    match (register.shape, register.lane) {
        (_, Some(lane)) => format!("v{number}.s[{}]", lane + 2 * half.unwrap_or(0)),
        (Shape::Narrow, _) if half != Some(1) => format!("v{number}.2s"),
        (Shape::Narrow | Shape::Quad, _) => format!("v{number}.4s"),
        (Shape::Wide, _) => format!("v{number}.2d"),
        (Shape::Single | Shape::Word | Shape::DoubleWord, _) => name(register),
    }
}

fn bytes(register: Register) -> String {
    format!("v{}.{}b", register.number, register.shape.bytes())
}

fn words(register: Register) -> String {
    format!("v{}.{}s", register.number, register.shape.bytes() / 4)
}

fn double_words(register: Register) -> String {
    if register.shape.bytes() == 16 { format!("v{}.2d", register.number) } else { name(register) }
}

fn in_vectors(compute: Compute) -> String {
    use Operation::*;
    let Compute { operation, output, .. } = compute;
    let sign = if compute.sign == Sign::Signed { 's' } else { 'u' };
    let is_upper = |register: Register| register.half == Some(1) && register.lane.is_none();
    let upper = if compute.inputs().chain([output]).any(is_upper) { "2" } else { "" };
    let (mnemonic, view, immediate): (String, fn(Register) -> String, _) = match operation {
        Add => ("add".into(), lanes, None),
        Sub => ("sub".into(), lanes, None),
        Neg => ("neg".into(), lanes, None),
        AddWidening => (format!("{sign}addw{upper}"), lanes, None),
        SubWidening => (format!("{sign}subw{upper}"), lanes, None),
        AddLong => (format!("{sign}addl{upper}"), lanes, None),
        Widen(0) => (format!("{sign}xtl{upper}"), lanes, None),
        Widen(bits) => (format!("{sign}shll{upper}"), lanes, Some(bits)),
        MulLong => (format!("{sign}mull{upper}"), lanes, None),
        MulAdd => (format!("{sign}mlal{upper}"), lanes, None),
        MulSub => (format!("{sign}mlsl{upper}"), lanes, None),
        DoubledMulLong => (format!("sqdmull{upper}"), lanes, None),
        DoubledMulAdd => (format!("sqdmlal{upper}"), lanes, None),
        DoubledMulSub => (format!("sqdmlsl{upper}"), lanes, None),
        MulLow => ("mul".into(), lanes, None),
        MulAddLow => ("mla".into(), lanes, None),
        ShiftLeft(bits) => ("shl".into(), lanes, Some(bits)),
        ShiftRight(bits) => (format!("{sign}shr"), lanes, Some(bits)),
        ShiftAdd(bits) => (format!("{sign}sra"), lanes, Some(bits)),
        ShiftAddRounding(bits) => (format!("{sign}rsra"), lanes, Some(bits)),
        ShiftInsert(bits) => ("sli".into(), lanes, Some(bits)),
        Narrow => (format!("xtn{upper}"), lanes, None),
        NarrowBoth => ("uzp1".into(), words, None),
        ShiftNarrow(bits) => (format!("shrn{upper}"), lanes, Some(bits)),
        ShiftNarrowRounding(bits) => (format!("rshrn{upper}"), lanes, Some(bits)),
        Equal => ("cmeq".into(), lanes, None),
        ShareBits => ("cmtst".into(), lanes, None),
        And => ("and".into(), bytes, None),
        Xor => ("eor".into(), bytes, None),
        RotateLeft(16) => ("rev32".into(), |register| format!("v{}.8h", register.number), None),
        RotateBytes => {
            return format!("tbl {}, {{{}}}, {}", bytes(output), bytes(compute.input(0)), bytes(compute.input(1)));
        }
        JoinUppers => ("zip2".into(), double_words, None),
        Select => ("bit".into(), bytes, None),
        KeepLow(bits) => return format!("bic {}, #{:#x}, lsl #24", lanes(output), u32::MAX << bits >> 24),
        Copy if is_upper(compute.input(0)) => {
            return format!("mov {}, v{}.d[1]", name(output), compute.input(0).number);
        }
        Copy => ("mov".into(), bytes, None),
        Join => ("zip1".into(), |register| format!("v{}.2d", register.number), None),
        Broadcast(lane) => {
            return format!("dup {}, {}", lanes(output), lanes(Register { lane: Some(lane), ..compute.input(0) }));
        }
        RepeatLanes => return format!("zip1 {}, v{1}.4s, v{1}.4s", lanes(output), compute.input(0).number),
        Swap => ("rev64".into(), lanes, None),
        Firsts => ("trn1".into(), lanes, None),
        Seconds => ("trn2".into(), lanes, None),
        Blend => ("mov".into(), |register| format!("v{}.s[1]", register.number), None),
        Extract(skip) => ("ext".into(), bytes, Some(skip as u32 * output.shape.lane_bits() / 8)),
        MoveDown => ("ushr".into(), double_words, Some(32)),
        MoveUp => ("shl".into(), double_words, Some(32)),
        _ => unreachable!("aarch64 has no one vector instruction for {operation:?}"),
    };
    let inputs = compute.inputs().skip(usize::from(operation.works_in_place()));
    let operands = [output].into_iter().chain(inputs).map(view).chain(immediate.map(|number| format!("#{number}")));
    format!("{mnemonic} {}", operands.collect::<Vec<_>>().join(", "))
}

fn in_core_registers(compute: Compute) -> String {
    use Operation::*;
    let (sign, right) = if compute.sign == Sign::Signed { ('s', "asr") } else { ('u', "lsr") };
    let mut inputs = compute.inputs().map(name).chain(std::iter::repeat("xzr".to_owned()));
    let (o, [a, b, c]) = (name(compute.output), [(); 3].map(|()| inputs.next().expect("no end")));
    let as_output = |input: Register| name(Register { shape: compute.output.shape, ..input });
    let chained = |chain: Chain, mnemonics: [&str; 3]| format!("{} {o}, {a}, {b}", mnemonics[chain as usize]);
    match compute.operation {
        Add => format!("add {o}, {a}, {b}"),
        Sub => format!("sub {o}, {a}, {b}"),
        Neg => format!("neg {o}, {a}"),
        And => format!("and {o}, {a}, {b}"),
        Xor => format!("eor {o}, {a}, {b}"),
        RotateLeft(bits) => format!("ror {o}, {a}, #{}", 32 - bits),
        AddWidening => format!("add {o}, {a}, {b}, {sign}xtw"),
        SubWidening => format!("sub {o}, {a}, {b}, {sign}xtw"),
        Copy | Narrow => format!("mov {o}, {}", as_output(compute.input(0))),
        KeepLow(bits) => format!("and {o}, {}, #{:#x}", as_output(compute.input(0)), (1u64 << bits) - 1),
        ShiftNarrow(bits) => format!("{right} x{}, {a}, #{bits}", compute.output.number),
        ShiftLeft(bits) => format!("lsl {o}, {a}, #{bits}"),
        ShiftRight(bits) => format!("{right} {o}, {a}, #{bits}"),
        ShiftAdd(bits) => format!("add {o}, {a}, {b}, {right} #{bits}"),
        MulLong => format!("{sign}mull {o}, {a}, {b}"),
        MulAdd => format!("{sign}maddl {o}, {b}, {c}, {a}"),
        MulSub => format!("{sign}msubl {o}, {b}, {c}, {a}"),
        MulLow => format!("mul {o}, {a}, {b}"),
        MulHigh => format!("{sign}mulh {o}, {a}, {b}"),
        AddWithCarry(chain) => chained(chain, ["adds", "adcs", "adc"]),
        SubWithBorrow(chain) => chained(chain, ["subs", "sbcs", "sbc"]),
        SelectOnCarry => format!("csel {o}, {a}, {b}, cs"),
        other => unreachable!("aarch64 has no one scalar instruction for {other:?}"),
    }
}

fn memory(Memory { is_store, data, second, base, addressing }: Memory) -> String {
    let (verb, base, size) = (if is_store { "st" } else { "ld" }, core(base), data.shape.bytes() as i64);
    match (addressing, second) {
        (Addressing::Offset(offset), Some(second)) => {
            format!("{verb}p {}, {}, [{base}, #{offset}]", name(data), name(second))
        }
        (Addressing::Offset(offset), None) => {
            let unscaled = if offset < 0 || offset % size != 0 { "u" } else { "" };
            format!("{verb}{unscaled}r {}, [{base}, #{offset}]", name(data))
        }
        (Addressing::Direct, _) => format!("{verb}r {}, [{base}]", name(data)),
        (Addressing::Advancing, _) => format!("{verb}r {}, [{base}], #{size}", name(data)),
        (Addressing::Splat, _) => format!("ld1r {{{}}}, [{base}]", words(data)),
    }
}

fn branch(condition: Condition) -> String {
    match condition {
        Condition::Equal => "b.eq".to_owned(),
        Condition::NotEqual => "b.ne".to_owned(),
        Condition::Zero(register) => format!("cbz {},", core(register)),
        Condition::NotZero(register) => format!("cbnz {},", core(register)),
    }
}

pub fn spell(instruction: Instruction) -> String {
    match instruction {
        Instruction::Compute(compute) if compute.output.shape.is_core() => in_core_registers(compute),
        Instruction::Compute(compute) => in_vectors(compute),
        Instruction::Memory(operands) => memory(operands),
        Instruction::Immediate(target, Immediate::Bytes(pattern)) => {
            format!("movi {}, #{pattern:#018x}", double_words(target))
        }
        Instruction::Immediate(target, Immediate::Word { byte, shift, inverted }) => {
            format!("{} {}, #{byte:#x}, lsl #{shift}", if inverted { "mvni" } else { "movi" }, words(target))
        }
        Instruction::Splat(target, source) if target.shape == Shape::Wide => {
            format!("dup {}, {}", lanes(target), core(source))
        }
        Instruction::Splat(target, source) => format!("dup {}, w{}", words(target), source.0),
        Instruction::ToVector(target, source, _) if target.half == Some(1) => {
            format!("mov v{}.d[1], {}", target.number, core(source))
        }
        Instruction::ToVector(target, source, _) => format!("fmov {}, {}", name(target), core(source)),
        Instruction::Set(target, bits) => format!("mov {}, #{bits:#x}", core(target)),
        Instruction::Insert(target, bits, shift) => format!("movk {}, #{bits:#x}, lsl #{shift}", core(target)),
        Instruction::Offset(target, source, amount) => {
            let (mnemonic, size) = (if amount < 0 { "sub" } else { "add" }, amount.abs());
            let size = if size < 4096 { size.to_string() } else { format!("{}, lsl #12", size >> 12) };
            format!("{mnemonic} {}, {}, #{size}", core(target), core(source))
        }
        Instruction::Add(target, amount) => format!("add {0}, {0}, {1}", core(target), core(amount)),
        Instruction::CountDown(counter) => format!("subs {0}, {0}, #1", core(counter)),
        Instruction::CompareWithZero(counter) => format!("cmp {}, #0", core(counter)),
        Instruction::Label(label) => format!("{label}:"),
        Instruction::Forward(condition, label) => format!("{} {label}f", branch(condition)),
        Instruction::Backward(condition, label) => format!("{} {label}b", branch(condition)),
        other => unreachable!("{other:?} is armv7's"),
    }
}
