//! The body of an aarch64 `asm!` block, with its arguments in x0 to x7.

use super::writer::{Writer, buffers, from_immediates, in_double_words};
use crate::emit::instruction::{Addressing, Condition, Core, Instruction, Memory};
use crate::ir::{Kernel, Shape, Step, Transfer, Update};
use crate::schedule::lines::{Access, Base, Register, Schedule};
use crate::schedule::registers;

const SCRATCH: Core = Core(registers::SCRATCH);

pub struct Aarch64<'a> {
    kernel: &'a Kernel,
    output: Vec<Instruction>,
}

/// Whether one `ldp` or `stp` does both.
fn is_pair(low: &Access, high: &Access) -> bool {
    let kind = |access: &Access| (access.base, access.register.shape.bytes(), access.register.shape.is_core());
    let bytes = low.register.shape.bytes() as i64;
    let is_in_reach = low.offset % bytes == 0 && (-64..64).contains(&(low.offset / bytes));
    kind(low) == kind(high) && is_in_reach && high.offset == low.offset + bytes
}

impl<'a> Aarch64<'a> {
    pub fn new(kernel: &'a Kernel) -> Self {
        Self { kernel, output: Vec::new() }
    }

    fn core(&self, scalar: usize) -> Core {
        Core(registers::of_scalar(self.kernel, scalar))
    }

    fn base(&self, base: Base) -> Core {
        if let Base::Scalar(scalar) = base { self.core(scalar) } else { Core::STACK }
    }

    fn add(&mut self, target: Core, mut source: Core, amount: i64) {
        let low = amount % 4096;
        if amount != low {
            self.output.push(Instruction::Offset(target, source, amount - low));
            source = target;
        }
        if low != 0 || source != target {
            self.output.push(Instruction::Offset(target, source, low));
        }
    }

    fn set(&mut self, target: Core, bits: u64) {
        self.output.push(Instruction::Set(target, bits as u16));
        for shift in [16, 32, 48].into_iter().filter(|shift| bits >> shift & 0xffff != 0) {
            self.output.push(Instruction::Insert(target, (bits >> shift) as u16, shift));
        }
    }

    fn pointer(&mut self, base: Core, offset: i64) -> Core {
        if offset == 0 {
            return base;
        }
        self.add(SCRATCH, base, offset);
        SCRATCH
    }

    fn access(&mut self, Access { is_store, register, base, offset, transfer }: Access) {
        let (base, bytes) = (self.base(base), register.shape.bytes() as i64);
        let is_in_reach = offset % bytes == 0 && (0..4096).contains(&(offset / bytes)) || (-256..256).contains(&offset);
        let (base, addressing) = match transfer {
            Transfer::Whole if is_in_reach => (base, Addressing::Offset(offset)),
            Transfer::Whole => (self.pointer(base, offset), Addressing::Offset(0)),
            Transfer::Splat => (self.pointer(base, offset), Addressing::Splat),
            Transfer::Advancing => (base, Addressing::Advancing),
        };
        self.output.push(Instruction::Memory(Memory { is_store, data: register, second: None, base, addressing }));
    }

    /// Stores or loads core registers at the bottom of the stack.
    fn transfer_saved(&mut self, is_store: bool, saved: &[usize]) {
        let access = |(&number, offset)| {
            let register = Register::new(number, Shape::DoubleWord);
            Access { is_store, register, base: Base::Stack, offset, transfer: Transfer::Whole }
        };
        self.accesses(saved.iter().zip((0..).step_by(8)).map(access).collect());
    }
}

impl Writer for Aarch64<'_> {
    fn output(&mut self) -> &mut Vec<Instruction> {
        &mut self.output
    }

    fn accesses(&mut self, mut rest: Vec<Access>) {
        while !rest.is_empty() {
            let first = rest.remove(0);
            // A partner may overtake only what touches neither its register nor its bytes.
            let can_overtake = |index: usize| {
                let partner = &rest[index];
                let is_apart = |other: &Access| match first.is_store {
                    true => other.base == partner.base && (other.offset - partner.offset).abs() >= 16,
                    false => !other.register.is_same(partner.register),
                };
                rest[..index].iter().all(is_apart) && (first.is_store || is_apart(&first))
            };
            let plain =
                rest.iter().take_while(|other| [first.transfer, other.transfer] == [Transfer::Whole; 2]).count();
            let pairs = |index: &usize| is_pair(&first, &rest[*index]) || is_pair(&rest[*index], &first);
            let Some(index) = (0..plain).filter(pairs).find(|&index| can_overtake(index)) else {
                self.access(first);
                continue;
            };
            let mut pair = [first, rest.remove(index)];
            pair.sort_by_key(|access| access.offset);
            self.output.push(Instruction::Memory(Memory {
                is_store: first.is_store,
                data: pair[0].register,
                second: Some(pair[1].register),
                base: self.base(first.base),
                addressing: Addressing::Offset(pair[0].offset),
            }));
        }
    }

    fn constant(&mut self, target: Register, [pattern, upper]: [u64; 2]) {
        if target.shape.is_core() {
            return self.set(Core(target.number), pattern & u64::MAX >> (64 - target.shape.lane_bits()));
        }
        if let Some(instructions) = from_immediates(target, [pattern, upper]) {
            return self.output.extend(instructions);
        }
        let target = in_double_words(target);
        self.set(SCRATCH, pattern);
        self.output.push(match target.shape {
            Shape::Wide => Instruction::Splat(target, SCRATCH),
            _ => Instruction::ToVector(target, SCRATCH, None),
        });
        if upper != pattern {
            self.set(SCRATCH, upper);
            self.output.push(Instruction::ToVector(target.half(1), SCRATCH, None));
        }
    }

    fn splat(&mut self, target: Register, scalar: usize) {
        self.output.push(Instruction::Splat(target, self.core(scalar)));
    }

    fn update(&mut self, scalar: usize, update: Update) {
        let target = self.core(scalar);
        match update {
            Update::Set(number) => self.set(target, number as u64),
            Update::Offset(source, offset) => self.add(target, self.core(source.register), offset),
            Update::Add(amount) => self.output.push(Instruction::Add(target, self.core(amount.register))),
        }
    }

    fn skip_if_zero(&mut self, counter: usize, label: usize) {
        self.output.push(Instruction::Forward(Condition::Zero(self.core(counter)), label));
    }

    fn count_down(&mut self, counter: usize, label: usize) {
        let counter = self.core(counter);
        self.output.extend(match self.kernel.steps.iter().any(Step::uses_carry) {
            true => {
                [Instruction::Offset(counter, counter, -1), Instruction::Backward(Condition::NotZero(counter), label)]
            }
            false => [Instruction::CountDown(counter), Instruction::Backward(Condition::NotEqual, label)],
        });
    }

    fn label(&mut self, label: usize) {
        self.output.push(Instruction::Label(label));
    }

    fn frame(&mut self, schedule: &Schedule) -> [Vec<Instruction>; 2] {
        let saved: Vec<usize> =
            schedule.cores.iter().copied().filter(|&core| registers::is_callee_saved(core)).collect();
        let saved_bytes = (8 * saved.len()).next_multiple_of(16) as i64;
        self.add(Core::STACK, Core::STACK, -saved_bytes);
        self.transfer_saved(true, &saved);
        for (scalar, bytes) in buffers(self.kernel) {
            self.add(Core::STACK, Core::STACK, -bytes);
            self.add(self.core(scalar), Core::STACK, 0);
        }
        let frame_bytes = schedule.frame_bytes as i64;
        self.add(Core::STACK, Core::STACK, -frame_bytes);
        let prologue = std::mem::take(&mut self.output);

        self.add(Core::STACK, Core::STACK, frame_bytes + buffers(self.kernel).map(|(_, bytes)| bytes).sum::<i64>());
        self.transfer_saved(false, &saved);
        self.add(Core::STACK, Core::STACK, saved_bytes);
        [prologue, std::mem::take(&mut self.output)]
    }
}
