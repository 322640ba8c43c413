//! A whole armv7 function, in the subset common to ARM and Thumb-2.

use super::writer::{Writer, buffers, from_immediates};
use crate::emit::instruction::{Addressing, Condition, Core, Instruction, Memory};
use crate::ir::{Kernel, Shape, Transfer, Update};
use crate::schedule::lines::{Access, Base, Register, Schedule};
use crate::schedule::registers::{self, ARMV7_SCALARS};
use std::collections::BTreeSet;

const IP: Core = Core(12);
const LR: Core = Core(14);
/// How far `vldr` reaches.
const REACH: i64 = 1020;

pub struct Armv7<'a> {
    kernel: &'a Kernel,
    output: Vec<Instruction>,
    /// Spare core registers, least recently used first, each with the base and offset to which it points.
    spares: Vec<(Core, Option<(Core, i64)>)>,
    written: BTreeSet<Core>,
}

fn is_callee_saved(register: Core) -> bool {
    register.0 > 3 && register != IP
}

/// The one or two 64-bit registers of a vector, or the core registers of a scalar.
fn doubles(register: Register) -> Vec<Register> {
    if register.shape.is_core() {
        return (register.number..)
            .take(register.shape.bytes() / 4)
            .map(|number| Register::new(number, Shape::Word))
            .collect();
    }
    if register.shape.bytes() == 16 { vec![register.half(0), register.half(1)] } else { vec![register] }
}

impl<'a> Armv7<'a> {
    pub fn new(kernel: &'a Kernel) -> Self {
        let count = if kernel.has_core_values() { 0 } else { 2 };
        let unused = ARMV7_SCALARS[..9].iter().skip(kernel.most_scalars).take(count).copied().map(Core);
        let mut spares: Vec<_> = [IP, LR].into_iter().chain(unused).map(|register| (register, None)).collect();
        spares.sort_by_key(|&(register, _)| is_callee_saved(register));
        let written = (0..kernel.most_scalars).map(|scalar| Core(registers::of_scalar(kernel, scalar))).collect();
        Self { kernel, output: Vec::new(), spares, written }
    }

    fn core(&self, scalar: usize) -> Core {
        Core(registers::of_scalar(self.kernel, scalar))
    }

    fn add(&mut self, target: Core, mut source: Core, amount: i64) {
        let mut rest = amount.abs();
        if rest == 0 && target != source {
            self.output.push(Instruction::Offset(target, source, 0));
        }
        while rest != 0 {
            let chunk = rest & 255 << (rest.trailing_zeros() & !1);
            self.output.push(Instruction::Offset(target, source, chunk * amount.signum()));
            (source, rest) = (target, rest - chunk);
        }
    }

    fn set(&mut self, target: Core, word: u32) {
        self.output.push(Instruction::Set(target, word as u16));
        if word > 0xffff {
            self.output.push(Instruction::Insert(target, (word >> 16) as u16, 16));
        }
    }

    fn spare(&mut self, index: usize, content: Option<(Core, i64)>) -> Core {
        let (register, _) = self.spares.remove(index);
        self.spares.push((register, content));
        self.written.insert(register);
        register
    }

    /// A register that holds `base + offset`.
    fn pointer(&mut self, base: Core, offset: i64) -> Core {
        if offset == 0 {
            return base;
        }
        let known = self.spares.iter().position(|(_, content)| *content == Some((base, offset)));
        let register = self.spare(known.unwrap_or(0), Some((base, offset)));
        if known.is_none() {
            self.add(register, base, offset);
        }
        register
    }

    fn forget(&mut self, changed: impl Fn(Core) -> bool) {
        self.spares.iter_mut().for_each(|(_, content)| *content = content.filter(|(base, _)| !changed(*base)));
    }

    fn access(&mut self, Access { is_store, register, base, offset, transfer }: Access) {
        let base = if let Base::Scalar(scalar) = base { self.core(scalar) } else { Core::STACK };
        let memory =
            |data, base, addressing| Instruction::Memory(Memory { is_store, data, second: None, base, addressing });
        match transfer {
            Transfer::Advancing => {
                self.output.push(memory(register, base, Addressing::Advancing));
                self.forget(|pointer| pointer == base);
            }
            Transfer::Splat => {
                let pointer = self.pointer(base, offset);
                self.output.push(memory(register, pointer, Addressing::Splat));
            }
            Transfer::Whole if offset == 0 && register.shape.bytes() == 16 => {
                self.output.push(memory(register, base, Addressing::Direct));
            }
            Transfer::Whole => {
                for (double, offset) in
                    doubles(register).into_iter().zip([offset, offset + if register.shape.is_core() { 4 } else { 8 }])
                {
                    let window = if offset.abs() <= REACH { 0 } else { offset.div_euclid(1024) * 1024 };
                    let pointer = self.pointer(base, window);
                    self.output.push(memory(double, pointer, Addressing::Offset(offset - window)));
                }
            }
        }
    }
}

impl Writer for Armv7<'_> {
    fn output(&mut self) -> &mut Vec<Instruction> {
        &mut self.output
    }

    fn accesses(&mut self, run: Vec<Access>) {
        run.into_iter().for_each(|access| self.access(access));
    }

    fn constant(&mut self, target: Register, [pattern, upper]: [u64; 2]) {
        if let Some(instructions) = from_immediates(target, [pattern, upper]) {
            self.output.extend(instructions);
        } else if pattern == upper && pattern >> 32 == pattern & 0xffff_ffff {
            let word = self.spare(0, None);
            self.set(word, pattern as u32);
            self.output.push(Instruction::Splat(target, word));
        } else {
            for (double, pattern) in doubles(target).into_iter().zip([pattern, upper]) {
                let [low, high] = [0, 0].map(|index| self.spare(index, None));
                self.set(low, pattern as u32);
                self.set(high, (pattern >> 32) as u32);
                self.output.push(Instruction::ToVector(double, low, Some(high)));
            }
        }
    }

    fn splat(&mut self, target: Register, scalar: usize) {
        self.output.push(Instruction::Splat(target, self.core(scalar)));
    }

    fn update(&mut self, scalar: usize, update: Update) {
        let target = self.core(scalar);
        match update {
            Update::Set(number) => self.set(target, number as u32),
            Update::Offset(source, offset) => self.add(target, self.core(source.register), offset),
            Update::Add(amount) => self.output.push(Instruction::Add(target, self.core(amount.register))),
        }
        self.forget(|pointer| pointer == target);
    }

    fn skip_if_zero(&mut self, counter: usize, label: usize) {
        let counter = self.core(counter);
        self.output.extend([Instruction::CompareWithZero(counter), Instruction::Forward(Condition::Equal, label)]);
    }

    fn count_down(&mut self, counter: usize, label: usize) {
        let counter = self.core(counter);
        self.output.extend([Instruction::CountDown(counter), Instruction::Backward(Condition::NotEqual, label)]);
    }

    fn label(&mut self, label: usize) {
        self.output.push(Instruction::Label(label));
        self.forget(|_| true);
    }

    fn frame(&mut self, schedule: &Schedule) -> [Vec<Instruction>; 2] {
        self.written.extend(schedule.cores.iter().copied().map(Core));
        let mut saved: u16 = self.written.iter().filter(|&&core| is_callee_saved(core)).map(|core| 1 << core.0).sum();
        if saved.count_ones() % 2 == 1 {
            saved |= 1 << IP.0; // Keeps the stack aligned.
        }
        let vectors = || schedule.vectors.iter().copied().filter(|vector| (8..16).contains(vector));
        let vectors = vectors().min().zip(vectors().max());

        self.output.extend((saved != 0).then_some(Instruction::Push(saved)));
        for (scalar, place) in (4..self.kernel.argument_count()).zip(i64::from(saved.count_ones())..) {
            let (data, addressing) = (Register::new(self.core(scalar).0, Shape::Word), Addressing::Offset(4 * place));
            self.output.push(Instruction::Memory(Memory {
                is_store: false,
                data,
                second: None,
                base: Core::STACK,
                addressing,
            }));
        }
        self.output.extend(vectors.map(|(first, last)| Instruction::PushVectors(first, last)));
        for (scalar, bytes) in buffers(self.kernel) {
            self.add(Core::STACK, Core::STACK, -bytes);
            self.add(self.core(scalar), Core::STACK, 0);
        }
        let frame_bytes = schedule.frame_bytes as i64;
        self.add(Core::STACK, Core::STACK, -frame_bytes);
        let prologue = std::mem::take(&mut self.output);

        self.add(Core::STACK, Core::STACK, frame_bytes + buffers(self.kernel).map(|(_, bytes)| bytes).sum::<i64>());
        self.output.extend(vectors.map(|(first, last)| Instruction::PopVectors(first, last)));
        self.output.extend((saved != 0).then_some(Instruction::Pop(saved)));
        self.output.push(Instruction::Return);
        [prologue, std::mem::take(&mut self.output)]
    }
}
