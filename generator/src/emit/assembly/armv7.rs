//! Spells a kernel out as a whole armv7 function, in the subset common to ARM and Thumb-2.

use super::{Access, Base, Immediate, Register, Writer, buffers, immediate};
use crate::ir::{Kernel, Transfer, Update};
use crate::schedule::allocation::Allocator;
use std::collections::BTreeSet;

/// r9 belongs to the platform. The frame pointers come last.
const SCALARS: [usize; 11] = [0, 1, 2, 3, 4, 5, 6, 8, 10, 7, 11];
const IP: usize = 12;
const SP: usize = 13;
const LR: usize = 14;
/// How far `vldr` reaches.
const REACH: i64 = 1020;

pub fn name(register: Register) -> String {
    let double = register.slot + register.half.unwrap_or(0);
    match register.lane {
        Some(lane) => format!("d{double}[{lane}]"),
        None if register.view_bytes() == 16 => format!("q{}", register.slot / 2),
        None => format!("d{double}"),
    }
}

fn core(number: usize) -> String {
    match number {
        SP => "sp".to_owned(),
        LR => "lr".to_owned(),
        _ => format!("r{number}"),
    }
}

fn doubles(register: Register) -> std::ops::Range<usize> {
    let first = register.slot + register.half.unwrap_or(0);
    first..first + register.view_bytes() / 8
}

pub struct Armv7 {
    lines: Vec<String>,
    /// Spare core registers, least recently used first, each with the base and offset to which it points.
    spares: Vec<(usize, Option<(usize, i64)>)>,
    written: BTreeSet<usize>,
}

impl Armv7 {
    pub fn new(kernel: &Kernel) -> Self {
        assert!(kernel.most_scalars <= SCALARS.len(), "{}: too many scalars", kernel.name);
        let unused = SCALARS[..9].iter().skip(kernel.most_scalars).take(2).copied();
        let mut spares: Vec<usize> = [IP, LR].into_iter().chain(unused).collect();
        spares.sort_by_key(|&register| register > 3 && register != IP);
        let written = SCALARS[..kernel.most_scalars].iter().copied().collect();
        Self { lines: Vec::new(), spares: spares.into_iter().map(|register| (register, None)).collect(), written }
    }

    fn add(&mut self, target: usize, mut source: usize, amount: i64) {
        let (mnemonic, mut rest) = (if amount < 0 { "sub" } else { "add" }, amount.unsigned_abs());
        if rest == 0 && target != source {
            self.lines.push(format!("mov {}, {}", core(target), core(source)));
        }
        while rest != 0 {
            let chunk = rest & 255 << (rest.trailing_zeros() & !1);
            self.lines.push(format!("{mnemonic} {}, {}, #{chunk}", core(target), core(source)));
            (source, rest) = (target, rest - chunk);
        }
    }

    fn set(&mut self, target: usize, word: u32) {
        self.lines.push(format!("movw {}, #{:#x}", core(target), word & 0xffff));
        if word > 0xffff {
            self.lines.push(format!("movt {}, #{:#x}", core(target), word >> 16));
        }
    }

    fn spare(&mut self, index: usize, content: Option<(usize, i64)>) -> usize {
        let (register, _) = self.spares.remove(index);
        self.spares.push((register, content));
        self.written.insert(register);
        register
    }

    /// A register that holds `base + offset`.
    fn pointer(&mut self, base: usize, offset: i64) -> usize {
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

    fn forget(&mut self, changed: impl Fn(usize) -> bool) {
        self.spares.iter_mut().for_each(|(_, content)| *content = content.filter(|(base, _)| !changed(*base)));
    }

    fn access(&mut self, Access { is_store, register, base, offset, transfer }: Access) {
        let base = if let Base::Scalar(scalar) = base { SCALARS[scalar] } else { SP };
        let verb = if is_store { "vst" } else { "vld" };
        let list = |suffix: &str| doubles(register).map(|d| format!("d{d}{suffix}")).collect::<Vec<_>>().join(", ");
        match transfer {
            Transfer::Advancing => {
                self.lines.push(format!("{verb}1.32 {{{}}}, [{}]!", list(""), core(base)));
                self.forget(|pointer| pointer == base);
            }
            Transfer::Word => {
                let pointer = self.pointer(base, offset);
                self.lines.push(format!("vld1.32 {{{}}}, [{}]", list("[]"), core(pointer)));
            }
            Transfer::Whole if offset == 0 && register.view_bytes() == 16 => {
                self.lines.push(format!("{verb}1.32 {{{}}}, [{}]", list(""), core(base)));
            }
            Transfer::Whole => {
                for (double, offset) in doubles(register).zip([offset, offset + 8]) {
                    let window = if offset.abs() <= REACH { 0 } else { offset.div_euclid(1024) * 1024 };
                    let pointer = self.pointer(base, window);
                    self.lines.push(format!("{verb}r d{double}, [{}, #{}]", core(pointer), offset - window));
                }
            }
        }
    }
}

impl Writer for Armv7 {
    fn output(&mut self) -> &mut Vec<String> {
        &mut self.lines
    }

    fn accesses(&mut self, run: &[Access]) {
        run.iter().for_each(|&access| self.access(access));
    }

    fn vector_move(&mut self, target: Register, source: Register) {
        self.lines.push(format!("vmov {}, {}", name(target), name(source)));
    }

    fn constant(&mut self, target: Register, [pattern, upper]: [u64; 2]) {
        let register = name(target);
        match immediate(pattern).filter(|_| pattern == upper) {
            Some(Immediate::Bytes) => self.lines.push(format!("vmov.i64 {register}, #{pattern:#x}")),
            Some(Immediate::Word { byte, shift, inverted }) => {
                let mnemonic = if inverted { "vmvn" } else { "vmov" };
                self.lines.push(format!("{mnemonic}.i32 {register}, #{:#x}", byte << shift));
            }
            Some(Immediate::Mask(bits)) => {
                self.lines.push(format!("vmov.i8 {register}, #0xff"));
                self.lines.push(format!("vshr.u64 {register}, {register}, #{}", 64 - bits));
            }
            None if pattern == upper && pattern >> 32 == pattern & 0xffff_ffff => {
                let word = self.spare(0, None);
                self.set(word, pattern as u32);
                self.lines.push(format!("vdup.32 {register}, {}", core(word)));
            }
            None => {
                for (double, pattern) in doubles(target).zip([pattern, upper]) {
                    let [low, high] = [0, 0].map(|index| self.spare(index, None));
                    self.set(low, pattern as u32);
                    self.set(high, (pattern >> 32) as u32);
                    self.lines.push(format!("vmov d{double}, {}, {}", core(low), core(high)));
                }
            }
        }
    }

    fn splat(&mut self, target: Register, scalar: usize) {
        self.lines.push(format!("vdup.32 {}, {}", name(target), core(SCALARS[scalar])));
    }

    fn update(&mut self, scalar: usize, update: Update) {
        let target = SCALARS[scalar];
        let with =
            |mnemonic: &str, other: usize| format!("{mnemonic} {0}, {0}, {1}", core(target), core(SCALARS[other]));
        match update {
            Update::Set(number) => self.set(target, number as u32),
            Update::Offset(source, offset) => self.add(target, SCALARS[source.register], offset),
            Update::Add(amount) => self.lines.push(with("add", amount.register)),
        }
        self.forget(|pointer| pointer == target);
    }

    fn skip_if_zero(&mut self, counter: usize, label: usize) {
        self.lines.extend([format!("cmp {}, #0", core(SCALARS[counter])), format!("beq {label}f")]);
    }

    fn count_down(&mut self, counter: usize, label: usize) {
        self.lines.extend([format!("subs {0}, {0}, #1", core(SCALARS[counter])), format!("bne {label}b")]);
    }

    fn label(&mut self, label: usize) {
        self.lines.push(format!("{label}:"));
        self.forget(|_| true);
    }

    fn frame(&mut self, kernel: &Kernel, allocator: &Allocator) -> [Vec<String>; 2] {
        let mut saved: BTreeSet<usize> = self.written.iter().copied().filter(|&r| r > 3 && r != IP).collect();
        if saved.len() % 2 == 1 {
            saved.insert(IP); // Keeps the stack aligned.
        }
        let core_list = saved.iter().map(|&register| core(register)).collect::<Vec<_>>().join(", ");
        let vectors: Vec<usize> = (8..16).filter(|&slot| allocator.touched[slot]).collect();
        let vector_list = vectors.first().zip(vectors.last()).map(|(first, last)| match first == last {
            true => format!("d{first}"),
            false => format!("d{first}-d{last}"),
        });

        self.lines.extend((!saved.is_empty()).then(|| format!("push {{{core_list}}}")));
        let arguments = kernel.parameters.len() - buffers(kernel).count();
        for (index, register) in SCALARS[..arguments].iter().skip(4).enumerate() {
            self.lines.push(format!("ldr {}, [sp, #{}]", core(*register), 4 * (saved.len() + index)));
        }
        self.lines.extend(vector_list.as_ref().map(|list| format!("vpush {{{list}}}")));
        for (scalar, bytes) in buffers(kernel) {
            self.add(SP, SP, -bytes);
            self.add(SCALARS[scalar], SP, 0);
        }
        self.add(SP, SP, -(allocator.frame_bytes() as i64));
        let prologue = std::mem::take(&mut self.lines);

        self.add(SP, SP, allocator.frame_bytes() as i64 + buffers(kernel).map(|(_, bytes)| bytes).sum::<i64>());
        self.lines.extend(vector_list.map(|list| format!("vpop {{{list}}}")));
        self.lines.extend((!saved.is_empty()).then(|| format!("pop {{{core_list}}}")));
        self.lines.push("bx lr".to_owned());
        [prologue, std::mem::take(&mut self.lines)]
    }
}
