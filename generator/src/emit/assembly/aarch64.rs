//! Spells a kernel out as the text of an aarch64 `asm!` block, with its arguments in x0 to x7.

use super::{Access, Base, Immediate, Register, Writer, buffers, immediate};
use crate::ir::{Kernel, Transfer, Update};
use crate::schedule::allocation::Allocator;

const SCRATCH: &str = "x16";

pub struct Aarch64 {
    lines: Vec<String>,
    arguments: usize,
}

fn name(register: Register) -> String {
    format!("{}{}", if register.view_bytes() == 16 { "q" } else { "d" }, register.slot)
}

fn words(register: Register) -> String {
    format!("v{}.{}s", register.slot, register.view_bytes() / 4)
}

/// Whether one `ldp` or `stp` does both.
fn is_pair(low: &Access, high: &Access) -> bool {
    let bytes = low.register.view_bytes() as i64;
    let is_alike = low.base == high.base && high.register.view_bytes() as i64 == bytes;
    let is_in_reach = low.offset % bytes == 0 && (-64..64).contains(&(low.offset / bytes));
    is_alike && is_in_reach && high.offset == low.offset + bytes
}

impl Aarch64 {
    pub fn new(kernel: &Kernel) -> Self {
        let arguments = kernel.parameters.len() - buffers(kernel).count();
        assert!(kernel.most_scalars - arguments <= 8, "{}: too many scalars", kernel.name);
        Self { lines: Vec::new(), arguments }
    }

    /// Scalars that are not arguments take x8 to x15.
    fn core(&self, scalar: usize) -> String {
        format!("x{}", if scalar < self.arguments { scalar } else { scalar - self.arguments + 8 })
    }

    fn base_name(&self, base: Base) -> String {
        if let Base::Scalar(scalar) = base { self.core(scalar) } else { "sp".to_owned() }
    }

    fn add(&mut self, target: &str, source: &str, amount: i64) {
        let mnemonic = if amount < 0 { "sub" } else { "add" };
        let (high, low) = (amount.unsigned_abs() >> 12, amount.unsigned_abs() & 0xfff);
        if high != 0 {
            self.lines.push(format!("{mnemonic} {target}, {source}, #{high}, lsl #12"));
        }
        let source = if high == 0 { source } else { target };
        if low != 0 || source != target {
            self.lines.push(format!("{mnemonic} {target}, {source}, #{low}"));
        }
    }

    fn set(&mut self, target: &str, bits: u64) {
        self.lines.push(format!("mov {target}, #{:#x}", bits & 0xffff));
        for shift in [16, 32, 48].into_iter().filter(|shift| bits >> shift & 0xffff != 0) {
            self.lines.push(format!("movk {target}, #{:#x}, lsl #{shift}", bits >> shift & 0xffff));
        }
    }

    fn pointer(&mut self, base: String, offset: i64) -> String {
        if offset == 0 {
            return base;
        }
        self.add(SCRATCH, &base, offset);
        SCRATCH.to_owned()
    }

    fn with_offset(&mut self, verb: &str, data: String, bytes: i64, base: String, offset: i64) {
        let line = match offset {
            _ if offset % bytes == 0 && (0..4096).contains(&(offset / bytes)) => {
                format!("{verb}r {data}, [{base}, #{offset}]")
            }
            -256..256 => format!("{verb}ur {data}, [{base}, #{offset}]"),
            _ => format!("{verb}r {data}, [{}]", self.pointer(base, offset)),
        };
        self.lines.push(line);
    }

    fn access(&mut self, Access { is_store, register, base, offset, transfer }: Access) {
        let (verb, base, bytes) =
            (if is_store { "st" } else { "ld" }, self.base_name(base), register.view_bytes() as i64);
        let line = match transfer {
            Transfer::Whole => return self.with_offset(verb, name(register), bytes, base, offset),
            Transfer::Word => format!("ld1r {{{}}}, [{}]", words(register), self.pointer(base, offset)),
            Transfer::Advancing => format!("{verb}r {}, [{base}], #{bytes}", name(register)),
        };
        self.lines.push(line);
    }
}

impl Writer for Aarch64 {
    fn output(&mut self) -> &mut Vec<String> {
        &mut self.lines
    }

    fn accesses(&mut self, run: &[Access]) {
        let mut rest = run.to_vec();
        while !rest.is_empty() {
            let first = rest.remove(0);
            // A partner may overtake only what touches neither its register nor its bytes.
            let can_overtake = |index: usize| {
                let partner = &rest[index];
                let is_apart = |other: &Access| match first.is_store {
                    true => other.base == partner.base && (other.offset - partner.offset).abs() >= 16,
                    false => other.register.slot != partner.register.slot,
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
            let ([low, high], verb) =
                (pair.map(|access| name(access.register)), if first.is_store { "stp" } else { "ldp" });
            self.lines.push(format!("{verb} {low}, {high}, [{}, #{}]", self.base_name(first.base), pair[0].offset));
        }
    }

    fn vector_move(&mut self, target: Register, source: Register) {
        self.lines.push(format!("mov v{}.{2}b, v{}.{2}b", target.slot, source.slot, target.bytes));
    }

    fn constant(&mut self, target: Register, [pattern, upper]: [u64; 2]) {
        let double_words = if target.bytes == 16 { format!("v{}.2d", target.slot) } else { name(target) };
        match immediate(pattern).filter(|_| pattern == upper) {
            Some(Immediate::Bytes) => self.lines.push(format!("movi {double_words}, #{pattern:#018x}")),
            Some(Immediate::Word { byte, shift, inverted }) => {
                let mnemonic = if inverted { "mvni" } else { "movi" };
                self.lines.push(format!("{mnemonic} {}, #{byte:#x}, lsl #{shift}", words(target)));
            }
            Some(Immediate::Mask(bits)) => {
                self.lines.push(format!("movi {double_words}, #0xffffffffffffffff"));
                self.lines.push(format!("ushr {double_words}, {double_words}, #{}", 64 - bits));
            }
            None => {
                self.set(SCRATCH, pattern);
                self.lines
                    .push(format!("{} {double_words}, {SCRATCH}", if target.bytes == 16 { "dup" } else { "fmov" }));
                if upper != pattern {
                    self.set(SCRATCH, upper);
                    self.lines.push(format!("mov v{}.d[1], {SCRATCH}", target.slot));
                }
            }
        }
    }

    fn splat(&mut self, target: Register, scalar: usize) {
        self.lines.push(format!("dup {}, {}", words(target), self.core(scalar).replace('x', "w")));
    }

    fn update(&mut self, scalar: usize, update: Update) {
        let target = self.core(scalar);
        match update {
            Update::Set(number) => self.set(&target, number as u64),
            Update::Offset(source, offset) => self.add(&target, &self.core(source.register), offset),
            Update::Add(amount) => self.lines.push(format!("add {target}, {target}, {}", self.core(amount.register))),
        }
    }

    fn skip_if_zero(&mut self, counter: usize, label: usize) {
        self.lines.push(format!("cbz {}, {label}f", self.core(counter)));
    }

    fn count_down(&mut self, counter: usize, label: usize) {
        self.lines.extend([format!("subs {0}, {0}, #1", self.core(counter)), format!("b.ne {label}b")]);
    }

    fn label(&mut self, label: usize) {
        self.lines.push(format!("{label}:"));
    }

    fn frame(&mut self, kernel: &Kernel, allocator: &Allocator) -> [Vec<String>; 2] {
        for (scalar, bytes) in buffers(kernel) {
            self.add("sp", "sp", -bytes);
            self.lines.push(format!("mov {}, sp", self.core(scalar)));
        }
        self.add("sp", "sp", -(allocator.frame_bytes() as i64));
        let prologue = std::mem::take(&mut self.lines);
        self.add("sp", "sp", allocator.frame_bytes() as i64 + buffers(kernel).map(|(_, bytes)| bytes).sum::<i64>());
        [prologue, std::mem::take(&mut self.lines)]
    }
}
