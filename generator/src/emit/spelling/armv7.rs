use crate::emit::instruction::{Addressing, Condition, Core, Immediate, Instruction, Memory};
use crate::ir::{Operation, Shape, Sign};
use crate::schedule::lines::{Compute, Register};

fn core(register: Core) -> String {
    match register {
        Core::STACK => "sp".to_owned(),
        Core(14) => "lr".to_owned(),
        Core(number) => format!("r{number}"),
    }
}

fn name(register: Register) -> String {
    let double = register.number + register.half.unwrap_or(0);
    match register.lane {
        _ if register.shape.is_core() => core(Core(register.number)),
        Some(lane) => format!("d{double}[{lane}]"),
        None if register.shape.bytes() == 16 => format!("q{}", register.number / 2),
        None => format!("d{double}"),
    }
}

fn in_core_registers(compute: Compute) -> String {
    let Compute { operation, output, .. } = compute;
    let (sign, upper) = (if compute.sign == Sign::Signed { 's' } else { 'u' }, core(Core(output.number + 1)));
    let inputs: Vec<String> = compute.inputs().skip(usize::from(operation.works_in_place())).map(name).collect();
    let (output, inputs) = (name(output), inputs.join(", "));
    match operation {
        Operation::Add if compute.output.shape == Shape::Word => format!("add {output}, {inputs}"),
        Operation::MulLong => format!("{sign}mull {output}, {upper}, {inputs}"),
        Operation::MulAdd => format!("{sign}mlal {output}, {upper}, {inputs}"),
        other => unreachable!("armv7 has no one scalar instruction for {other:?}"),
    }
}

fn compute(compute: Compute) -> String {
    use Operation::*;
    let Compute { operation, output, .. } = compute;
    let (sign, size) = (if compute.sign == Sign::Signed { 's' } else { 'u' }, output.shape.lane_bits());
    let (mnemonic, immediate) = match operation {
        Add => (format!("vadd.i{size}"), None),
        Sub => (format!("vsub.i{size}"), None),
        Neg => (format!("vneg.s{size}"), None),
        AddWidening => (format!("vaddw.{sign}32"), None),
        SubWidening => (format!("vsubw.{sign}32"), None),
        AddLong => (format!("vaddl.{sign}32"), None),
        Widen(0) => (format!("vmovl.{sign}32"), None),
        Widen(bits) => (format!("vshll.{sign}32"), Some(bits)),
        MulLong => (format!("vmull.{sign}32"), None),
        MulAdd => (format!("vmlal.{sign}32"), None),
        MulSub => (format!("vmlsl.{sign}32"), None),
        DoubledMulLong => ("vqdmull.s32".into(), None),
        DoubledMulAdd => ("vqdmlal.s32".into(), None),
        DoubledMulSub => ("vqdmlsl.s32".into(), None),
        MulLow => ("vmul.i32".into(), None),
        MulAddLow => ("vmla.i32".into(), None),
        ShiftLeft(bits) => (format!("vshl.i{size}"), Some(bits)),
        ShiftRight(bits) => (format!("vshr.{sign}{size}"), Some(bits)),
        ShiftAdd(bits) => (format!("vsra.{sign}{size}"), Some(bits)),
        ShiftAddRounding(bits) => (format!("vrsra.{sign}{size}"), Some(bits)),
        ShiftInsert(bits) => (format!("vsli.{size}"), Some(bits)),
        Narrow => ("vmovn.i64".into(), None),
        ShiftNarrow(bits) => ("vshrn.i64".into(), Some(bits)),
        ShiftNarrowRounding(bits) => ("vrshrn.i64".into(), Some(bits)),
        Equal => ("vceq.i32".into(), None),
        ShareBits => ("vtst.32".into(), None),
        And => ("vand".into(), None),
        Xor => ("veor".into(), None),
        RotateLeft(16) => ("vrev32.16".into(), None),
        Select => ("vbit".into(), None),
        KeepLow(bits) => return format!("vbic.i32 {}, #{:#x}", name(output), u32::MAX << bits),
        Copy => ("vmov".into(), None),
        Broadcast(lane) => return format!("vdup.32 {}, {}[{lane}]", name(output), name(compute.input(0))),
        Swap => ("vrev64.32".into(), None),
        OverwriteSeconds => ("vsli.64".into(), Some(32)),
        OverwriteFirsts => ("vsri.64".into(), Some(32)),
        Extract(skip) => ("vext.8".into(), Some(skip as u32 * size / 8)),
        MoveDown => ("vshr.u64".into(), Some(32)),
        MoveUp => ("vshl.i64".into(), Some(32)),
        _ => unreachable!("armv7 has no one instruction for {operation:?}"),
    };
    let inputs = compute.inputs().skip(usize::from(operation.works_in_place()));
    let operands = [output].into_iter().chain(inputs).map(name).chain(immediate.map(|number| format!("#{number}")));
    format!("{mnemonic} {}", operands.collect::<Vec<_>>().join(", "))
}

fn memory(Memory { is_store, data, base, addressing, .. }: Memory) -> String {
    let (verb, base) = (if is_store { "st" } else { "ld" }, core(base));
    let list = |suffix: &str| match data.shape.bytes() {
        16 => format!("{}{suffix}, {}{suffix}", name(data.half(0)), name(data.half(1))),
        _ => format!("{}{suffix}", name(data)),
    };
    match addressing {
        Addressing::Offset(offset) if data.shape.is_core() => format!("{verb}r {}, [{base}, #{offset}]", name(data)),
        Addressing::Offset(offset) => format!("v{verb}r {}, [{base}, #{offset}]", name(data)),
        Addressing::Direct => format!("v{verb}1.32 {{{}}}, [{base}]", list("")),
        Addressing::Advancing => format!("v{verb}1.32 {{{}}}, [{base}]!", list("")),
        Addressing::Splat => format!("vld1.32 {{{}}}, [{base}]", list("[]")),
    }
}

fn branch(condition: Condition) -> &'static str {
    match condition {
        Condition::Equal => "beq",
        Condition::NotEqual => "bne",
        Condition::Zero(_) | Condition::NotZero(_) => unreachable!("only Thumb-2 branches on a register"),
    }
}

fn core_list(registers: u16) -> String {
    (0..16).filter(|number| registers >> number & 1 == 1).map(Core).map(core).collect::<Vec<_>>().join(", ")
}

fn vector_list(first: usize, last: usize) -> String {
    if first == last { format!("d{first}") } else { format!("d{first}-d{last}") }
}

pub fn spell(instruction: Instruction) -> String {
    match instruction {
        Instruction::Compute(operands) if operands.output.shape.is_core() => in_core_registers(operands),
        Instruction::Compute(operands) => compute(operands),
        Instruction::Memory(operands) => memory(operands),
        Instruction::Immediate(target, Immediate::Bytes(pattern)) => {
            format!("vmov.i64 {}, #{pattern:#x}", name(target))
        }
        Instruction::Immediate(target, Immediate::Word { byte, shift, inverted }) => {
            format!("{}.i32 {}, #{:#x}", if inverted { "vmvn" } else { "vmov" }, name(target), byte << shift)
        }
        Instruction::Splat(target, source) => format!("vdup.32 {}, {}", name(target), core(source)),
        Instruction::ToVector(target, low, high) => {
            format!("vmov {}, {}, {}", name(target), core(low), core(high.expect("an upper word")))
        }
        Instruction::Set(target, bits) => format!("movw {}, #{bits:#x}", core(target)),
        Instruction::Insert(target, bits, _) => format!("movt {}, #{bits:#x}", core(target)),
        Instruction::Offset(target, source, 0) => format!("mov {}, {}", core(target), core(source)),
        Instruction::Offset(target, source, amount) => {
            format!("{} {}, {}, #{}", if amount < 0 { "sub" } else { "add" }, core(target), core(source), amount.abs())
        }
        Instruction::Add(target, amount) => format!("add {0}, {0}, {1}", core(target), core(amount)),
        Instruction::CountDown(counter) => format!("subs {0}, {0}, #1", core(counter)),
        Instruction::CompareWithZero(counter) => format!("cmp {}, #0", core(counter)),
        Instruction::Label(label) => format!("{label}:"),
        Instruction::Forward(condition, label) => format!("{} {label}f", branch(condition)),
        Instruction::Backward(condition, label) => format!("{} {label}b", branch(condition)),
        Instruction::Push(registers) => format!("push {{{}}}", core_list(registers)),
        Instruction::Pop(registers) => format!("pop {{{}}}", core_list(registers)),
        Instruction::PushVectors(first, last) => format!("vpush {{{}}}", vector_list(first, last)),
        Instruction::PopVectors(first, last) => format!("vpop {{{}}}", vector_list(first, last)),
        Instruction::Return => "bx lr".to_owned(),
    }
}
