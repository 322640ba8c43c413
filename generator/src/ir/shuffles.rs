//! Views of vectors, and moves between lanes.

use super::arithmetic::arrangement;
use super::program::{Arch, Instruction, Kernel, Shape, Unit, Value};
use super::range::Range;
use std::rc::Rc;

impl Value {
    fn view(self, half: usize) -> Self {
        let shape = match self.shape {
            Shape::Quad => Shape::Narrow,
            Shape::Wide => Shape::Single,
            _ => panic!("only a 128-bit vector has halves"),
        };
        Self { shape, half: Some(half), ..self }
    }

    /// The lower 64 bits, for free.
    pub fn low(self) -> Self {
        self.view(0)
    }

    /// The upper 64 bits. Free on armv7; on aarch64 free only where a widening instruction reads nothing but upper
    /// halves and lanes.
    pub fn high(self) -> Self {
        self.view(1)
    }

    /// One 32-bit lane, as the last factor of a product. On armv7 it confines the vector to half of the registers.
    pub fn lane(self, lane: usize) -> Self {
        match self.shape {
            Shape::Narrow if lane < 2 => Self { lane: Some(lane), ..self },
            _ => self.view(lane / 2).lane(lane % 2),
        }
    }

    /// The same bits in another shape, for free.
    pub fn cast(self, shape: Shape) -> Self {
        assert_eq!(self.shape.bytes(), shape.bytes());
        Self { shape, ..self }
    }
}

impl Kernel {
    /// `order` indexes the lanes of all the inputs in a row.
    fn shuffle(&mut self, shape: Shape, text: String, inputs: &[Value], tied: bool, order: Vec<usize>) -> Value {
        let inputs = inputs.iter().map(|&input| self.in_lower_half(input)).collect();
        let effect = Rc::new(move |inputs: &[Vec<Range>]| {
            let lanes = inputs.concat();
            Ok(order.iter().map(|&index| lanes[index]).collect())
        });
        self.instruction(shape, Instruction { text, unit: Unit::Simple, inputs, tied, effect })
    }

    fn by_arch(&self, armv7: impl Into<String>, aarch64: impl Into<String>) -> String {
        if self.arch == Arch::Armv7 { armv7.into() } else { aarch64.into() }
    }

    /// The same value in a register of its own.
    pub fn copy(&mut self, a: Value) -> Value {
        let size = a.shape.bytes();
        let aarch64 = match a.half {
            Some(1) => "mov d{o}, v{0}.d[1]".to_owned(),
            _ => format!("mov v{{o}}.{size}b, v{{0}}.{size}b"),
        };
        let text = self.by_arch("vmov {o}, {0}", aarch64);
        let effect = Rc::new(|inputs: &[Vec<Range>]| Ok(inputs[0].clone()));
        self.instruction(a.shape, Instruction { text, unit: Unit::Simple, inputs: vec![a], tied: false, effect })
    }

    pub(crate) fn in_lower_half(&mut self, a: Value) -> Value {
        if self.arch == Arch::Armv7 || a.half != Some(1) || a.lane.is_some() {
            return a;
        }
        let copy = self.upper_halves.get(&a.id).copied().unwrap_or_else(|| self.copy(a));
        self.upper_halves.insert(a.id, copy);
        copy.cast(a.shape)
    }

    /// A 128-bit vector from its halves: two instructions on armv7.
    pub fn join(&mut self, low: Value, high: Value) -> Value {
        let shape = if low.shape == Shape::Narrow { Shape::Quad } else { Shape::Wide };
        let text = self.by_arch("vmov {o.low}, {0}\nvmov {o.high}, {1}", "zip1 v{o}.2d, v{0}.2d, v{1}.2d");
        self.shuffle(shape, text, &[low, high], false, (0..shape.lanes()).collect())
    }

    /// Narrows two wide values into one quad: two instructions on armv7.
    pub fn narrow_both(&mut self, low: Value, high: Value) -> Value {
        let text = self.by_arch("vmovn.i64 {o.low}, {0}\nvmovn.i64 {o.high}, {1}", "uzp1 v{o}.4s, v{0}.4s, v{1}.4s");
        self.shuffle(Shape::Quad, text, &[low, high], false, vec![0, 1, 2, 3])
    }

    /// One 32-bit lane in every lane of a new vector.
    pub fn broadcast(&mut self, shape: Shape, a: Value, lane: usize) -> Value {
        let source = a.lane(lane);
        let (lane, half) = (lane % 2, source.half.unwrap_or(0));
        let aarch64 = format!("dup v{{o}}.{}, v{{0}}.s[{}]", arrangement(shape), lane + 2 * half);
        let text = self.by_arch(format!("vdup.32 {{o}}, {{0}}[{lane}]"), aarch64);
        let effect = Rc::new(move |inputs: &[Vec<Range>]| Ok(vec![inputs[0][lane]; shape.lanes()]));
        let inputs = vec![Value { lane: None, ..source }];
        self.instruction(shape, Instruction { text, unit: Unit::Simple, inputs, tied: false, effect })
    }

    /// `(a.1, a.0)`, in each half.
    pub fn swap(&mut self, a: Value) -> Value {
        let lanes = arrangement(a.shape);
        let text = self.by_arch("vrev64.32 {o}, {0}", format!("rev64 v{{o}}.{lanes}, v{{0}}.{lanes}"));
        self.shuffle(a.shape, text, &[a], false, (0..a.shape.lanes()).map(|lane| lane ^ 1).collect())
    }

    fn transpose(&mut self, which: usize, a: Value, b: Value) -> Value {
        assert_eq!(a.shape.lane_bits(), 32, "join halves to shuffle 64-bit lanes");
        let (count, lanes) = (a.shape.lanes(), arrangement(a.shape));
        let order = |from: [usize; 2]| (0..count).map(|lane| from[lane % 2] + lane / 2 * 2 + which).collect();
        match (self.arch, which) {
            (Arch::Armv7, 0) => self.shuffle(a.shape, "vsli.64 {o}, {1}, #32".into(), &[a, b], true, order([0, count])),
            (Arch::Armv7, _) => self.shuffle(a.shape, "vsri.64 {o}, {1}, #32".into(), &[b, a], true, order([count, 0])),
            (Arch::Aarch64, _) => {
                let text = format!("trn{} v{{o}}.{lanes}, v{{0}}.{lanes}, v{{1}}.{lanes}", which + 1);
                self.shuffle(a.shape, text, &[a, b], false, order([0, count]))
            }
        }
    }

    /// `(a.0, b.0)`, in each half. On armv7 it overwrites `a`, or a copy if `a` is used later.
    pub fn firsts(&mut self, a: Value, b: Value) -> Value {
        self.transpose(0, a, b)
    }

    /// `(a.1, b.1)`, in each half. On armv7 it overwrites `b`, or a copy.
    pub fn seconds(&mut self, a: Value, b: Value) -> Value {
        self.transpose(1, a, b)
    }

    /// `(a.0, b.1)`, in each half. It overwrites `a`, or a copy.
    pub fn blend(&mut self, a: Value, b: Value) -> Value {
        if self.arch == Arch::Aarch64 && a.shape == Shape::Narrow {
            return self.shuffle(a.shape, "mov v{o}.s[1], v{1}.s[1]".into(), &[a, b], true, vec![0, 3]);
        }
        let mask = self.constants(a.shape, &[0, -1, 0, -1][..a.shape.lanes()]);
        self.select(mask, b, a)
    }

    /// The lanes of `a` from `skip` on, then the first of `b`. For narrow values and a skip of 1, `(a.1, b.0)`.
    pub fn extract(&mut self, a: Value, b: Value, skip: usize) -> Value {
        let (size, bytes) = (a.shape.bytes(), skip * a.shape.lane_bits() as usize / 8);
        let aarch64 = format!("ext v{{o}}.{size}b, v{{0}}.{size}b, v{{1}}.{size}b, #{bytes}");
        let text = self.by_arch(format!("vext.8 {{o}}, {{0}}, {{1}}, #{bytes}"), aarch64);
        self.shuffle(a.shape, text, &[a, b], false, (skip..skip + a.shape.lanes()).collect())
    }
}
