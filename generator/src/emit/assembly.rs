//! Lines of a scheduled kernel, before either architecture spells them out.

mod aarch64;
mod armv7;

use crate::ir::{Arch, Count, Kernel, Parameter, Place, Shape, Transfer, Update};
use crate::schedule::allocation::Allocator;

#[derive(Clone, Copy)]
pub struct Register {
    pub slot: usize,
    /// The size of the whole value.
    pub bytes: usize,
    pub half: Option<usize>,
    pub lane: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Stack,
    Scalar(usize),
}

#[derive(Clone, Copy)]
pub struct Access {
    is_store: bool,
    register: Register,
    base: Base,
    offset: i64,
    transfer: Transfer,
}

pub enum Line {
    Text(String),
    Access(Access),
    /// Target, then source.
    Move(Register, Register),
    Constant(Register, [u64; 2]),
    Splat(Register, usize),
    Scalar(usize, Update),
    /// Each names the loop's counter.
    LoopStart(Count, usize),
    LoopEnd(usize),
}

impl Line {
    pub(crate) fn access(is_store: bool, register: Register, base: Base, offset: i64, transfer: Transfer) -> Self {
        Self::Access(Access { is_store, register, base, offset, transfer })
    }

    pub(crate) fn at(is_store: bool, register: Register, place: Place, transfer: Transfer) -> Self {
        Self::access(is_store, register, Base::Scalar(place.base.register), place.offset, transfer)
    }
}

impl Register {
    fn view_bytes(self) -> usize {
        if self.half.is_some() { 8 } else { self.bytes }
    }
}

/// The two halves of a constant; a 64-bit one is repeated.
pub fn bit_pattern(shape: Shape, lanes: &[i128]) -> [u64; 2] {
    [0, 1].map(|half| match shape.lane_bits() {
        64 => lanes[half % lanes.len()] as u64,
        _ => {
            u64::from(lanes[2 * half % lanes.len()] as u32)
                | u64::from(lanes[(2 * half + 1) % lanes.len()] as u32) << 32
        }
    })
}

/// Puts register names in an instruction's placeholders.
pub fn fill(arch: Arch, template: &str, output: Register, inputs: &[Register]) -> String {
    let name = |register: Register| if arch == Arch::Armv7 { armv7::name(register) } else { register.slot.to_string() };
    let mut text = template.replace("{o}", &name(output));
    for (half, placeholder) in ["{o.low}", "{o.high}"].into_iter().enumerate() {
        if text.contains(placeholder) {
            text = text.replace(placeholder, &name(Register { half: Some(half), ..output }));
        }
    }
    inputs.iter().enumerate().fold(text, |text, (index, input)| text.replace(&format!("{{{index}}}"), &name(*input)))
}

/// A constant that one move of an immediate makes, on both architectures.
enum Immediate {
    /// Every byte is 0 or 255.
    Bytes,
    /// Each word is one shifted byte, or the inverse of that.
    Word { byte: u32, shift: u32, inverted: bool },
    /// Two instructions: this many low bits of 64 are set.
    Mask(u32),
}

fn immediate(pattern: u64) -> Option<Immediate> {
    let word = pattern as u32;
    let shifted_byte = |(inverted, shift): (bool, u32)| {
        let word = if inverted { !word } else { word };
        (word & !(255 << shift) == 0).then_some(Immediate::Word { byte: word >> shift, shift, inverted })
    };
    if pattern.to_le_bytes().iter().all(|byte| matches!(byte, 0 | 255)) {
        Some(Immediate::Bytes)
    } else if pattern >> 32 == u64::from(word) {
        [false, true]
            .into_iter()
            .flat_map(|inverted| [0, 8, 16, 24].map(|shift| (inverted, shift)))
            .find_map(shifted_byte)
    } else {
        (pattern + 1).is_power_of_two().then_some(Immediate::Mask(pattern.trailing_ones()))
    }
}

/// The size of each buffer with its scalar, in the order in which the prologue makes room for them.
fn buffers(kernel: &Kernel) -> impl Iterator<Item = (usize, i64)> {
    kernel.parameters.iter().enumerate().filter_map(|(register, (_, kind))| match kind {
        Parameter::Buffer(bytes) => Some((register, *bytes as i64)),
        _ => None,
    })
}

/// A finished kernel.
pub struct Assembly {
    pub prologue: Vec<String>,
    pub body: Vec<String>,
    pub epilogue: Vec<String>,
    /// For each loop in the order of its start: the span of `body` that repeats, and how often if that is known.
    pub loops: Vec<(std::ops::Range<usize>, Option<usize>)>,
    /// Whether it writes v8 to v15 on aarch64, where the compiler saves them.
    pub needs_saved_registers: bool,
}

/// What differs between the architectures in spelling out a kernel.
trait Writer {
    fn output(&mut self) -> &mut Vec<String>;
    fn accesses(&mut self, run: &[Access]);
    fn vector_move(&mut self, target: Register, source: Register);
    fn constant(&mut self, target: Register, pattern: [u64; 2]);
    fn splat(&mut self, target: Register, scalar: usize);
    fn update(&mut self, scalar: usize, update: Update);
    fn skip_if_zero(&mut self, counter: usize, label: usize);
    fn count_down(&mut self, counter: usize, label: usize);
    fn label(&mut self, label: usize);
    /// The prologue and the epilogue.
    fn frame(&mut self, kernel: &Kernel, allocator: &Allocator) -> [Vec<String>; 2];
}

pub fn write(kernel: &Kernel, allocator: &Allocator) -> Assembly {
    let mut writer: Box<dyn Writer> = match kernel.arch {
        Arch::Armv7 => Box::new(armv7::Armv7::new(kernel)),
        Arch::Aarch64 => Box::new(aarch64::Aarch64::new(kernel)),
    };
    let (mut loops, mut running) = (Vec::new(), Vec::new());
    let is_same_kind =
        |a: &Line, b: &Line| matches!((a, b), (Line::Access(a), Line::Access(b)) if a.is_store == b.is_store);
    for run in allocator.lines.chunk_by(is_same_kind) {
        // Labels of only zeros and ones would read as binary numbers.
        let label = |index: usize| 200 + 2 * index;
        match &run[0] {
            Line::Access(_) => {
                let access = |line: &Line| if let Line::Access(access) = line { Some(*access) } else { None };
                writer.accesses(&run.iter().filter_map(access).collect::<Vec<_>>());
            }
            Line::Text(text) => writer.output().extend(text.lines().map(str::to_owned)),
            Line::Move(target, source) => writer.vector_move(*target, *source),
            Line::Constant(target, pattern) => writer.constant(*target, *pattern),
            Line::Splat(target, scalar) => writer.splat(*target, *scalar),
            Line::Scalar(scalar, update) => writer.update(*scalar, *update),
            Line::LoopStart(count, counter) => {
                let (update, turns) = match *count {
                    Count::Fixed(turns) => (Update::Set(turns as i64), Some(turns)),
                    Count::Variable(turns) => (Update::Offset(turns, 0), None),
                };
                writer.update(*counter, update);
                if turns.is_none() {
                    writer.skip_if_zero(*counter, label(loops.len()) + 1);
                }
                writer.label(label(loops.len()));
                running.push(loops.len());
                loops.push((writer.output().len()..0, turns));
            }
            Line::LoopEnd(counter) => {
                let index = running.pop().expect("a running loop");
                writer.count_down(*counter, label(index));
                loops[index].0.end = writer.output().len();
                writer.label(label(index) + 1);
            }
        }
    }
    let mut body = std::mem::take(writer.output());
    (kernel.rewrite)(&mut body);
    let [prologue, epilogue] = writer.frame(kernel, allocator);
    Assembly { prologue, body, epilogue, loops, needs_saved_registers: allocator.touched[8..16].contains(&true) }
}
