//! Views of vectors, and moves between lanes.

use super::operation::Operation::{self, *};
use super::program::{Arch, Kernel, Shape, Value};

impl Value {
    pub(super) fn view(self, half: usize) -> Self {
        Self { shape: self.shape.half(), half: Some(half), ..self }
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

    /// The one or two narrow values that it is made of.
    pub fn halves(self) -> Vec<Self> {
        if self.shape == Shape::Quad { vec![self.low(), self.high()] } else { vec![self] }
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
        assert_eq!((self.shape.bytes(), self.shape.is_core()), (shape.bytes(), shape.is_core()));
        Self { shape, ..self }
    }
}

impl Kernel {
    /// For an operation that cannot read an upper half on aarch64.
    pub(super) fn on_lower_halves(&mut self, operation: Operation, shape: Shape, inputs: &[Value]) -> Value {
        let inputs = inputs.iter().map(|&input| self.in_lower_half(input)).collect();
        self.compute(operation, shape, inputs)
    }

    /// The same value in a register of its own.
    pub fn copy(&mut self, a: Value) -> Value {
        self.compute(Copy, a.shape, vec![a])
    }

    pub(super) fn in_lower_half(&mut self, a: Value) -> Value {
        if self.arch == Arch::Armv7 || a.half != Some(1) || a.lane.is_some() {
            return a;
        }
        let copy = self.derived.upper_halves.get(&a.id).copied().unwrap_or_else(|| self.copy(a));
        self.derived.upper_halves.insert(a.id, copy);
        copy.cast(a.shape)
    }

    /// A 128-bit vector from its halves: two instructions on armv7.
    pub fn join(&mut self, low: Value, high: Value) -> Value {
        self.on_lower_halves(Join, if low.shape == Shape::Narrow { Shape::Quad } else { Shape::Wide }, &[low, high])
    }

    /// The columns of four quads, each as one quad, or on armv7 as its two halves.
    pub fn transpose(&mut self, [a, b, c, d]: [Value; 4]) -> [Vec<Value>; 4] {
        let pairs = [[a, b], [c, d]].map(|[first, second]| [self.firsts(first, second), self.seconds(first, second)]);
        std::array::from_fn(|column| {
            let [low, high] = pairs.map(|pair| pair[column % 2]);
            match (self.arch, column / 2) {
                (Arch::Armv7, half) => vec![low.view(half), high.view(half)],
                (Arch::Aarch64, 0) => vec![self.join(low.low(), high.low())],
                (Arch::Aarch64, _) => vec![self.compute(JoinUppers, Shape::Quad, vec![low, high])],
            }
        })
    }

    /// Narrows two wide values into one quad: two instructions on armv7.
    pub fn narrow_both(&mut self, low: Value, high: Value) -> Value {
        self.on_lower_halves(NarrowBoth, Shape::Quad, &[low, high])
    }

    /// One 32-bit lane in every lane of a new vector.
    pub fn broadcast(&mut self, shape: Shape, a: Value, lane: usize) -> Value {
        self.compute(Broadcast(lane % 2), shape, vec![Value { lane: None, ..a.lane(lane) }])
    }

    /// `(a.0, a.0, a.1, a.1)`, of a narrow value: two instructions on armv7.
    pub fn repeat_lanes(&mut self, a: Value) -> Value {
        self.on_lower_halves(RepeatLanes, Shape::Quad, &[a])
    }

    /// `(a.1, a.0)`, in each half.
    pub fn swap(&mut self, a: Value) -> Value {
        self.within_halves(Swap, &[a])
    }

    /// `(a.1, 0)`, in each half.
    pub fn move_down(&mut self, a: Value) -> Value {
        self.within_halves(MoveDown, &[a])
    }

    /// `(0, a.0)`, in each half.
    pub fn move_up(&mut self, a: Value) -> Value {
        self.within_halves(MoveUp, &[a])
    }

    fn within_halves(&mut self, operation: Operation, inputs: &[Value]) -> Value {
        assert_eq!(inputs[0].shape.lane_bits(), 32, "join halves to shuffle 64-bit lanes");
        self.on_lower_halves(operation, inputs[0].shape, inputs)
    }

    /// `(a.0, b.0)`, in each half. On armv7 it overwrites `a`, or a copy if `a` is used later.
    pub fn firsts(&mut self, a: Value, b: Value) -> Value {
        self.within_halves(if self.arch == Arch::Armv7 { OverwriteSeconds } else { Firsts }, &[a, b])
    }

    /// `(a.1, b.1)`, in each half. On armv7 it overwrites `b`, or a copy.
    pub fn seconds(&mut self, a: Value, b: Value) -> Value {
        match self.arch {
            Arch::Armv7 => self.within_halves(OverwriteFirsts, &[b, a]),
            Arch::Aarch64 => self.within_halves(Seconds, &[a, b]),
        }
    }

    /// `(a.0, b.1)`, in each half. It overwrites `a`, or a copy.
    pub fn blend(&mut self, a: Value, b: Value) -> Value {
        if self.arch == Arch::Aarch64 && a.shape == Shape::Narrow {
            return self.within_halves(Blend, &[a, b]);
        }
        let mask = self.constants(a.shape, &[0, -1, 0, -1][..a.shape.lanes()]);
        self.select(mask, b, a)
    }

    /// The lanes of `a` from `skip` on, then the first of `b`. For narrow values and a skip of 1, `(a.1, b.0)`.
    pub fn extract(&mut self, a: Value, b: Value, skip: usize) -> Value {
        self.on_lower_halves(Extract(skip), a.shape, &[a, b])
    }
}
