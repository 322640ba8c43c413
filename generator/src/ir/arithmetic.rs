//! Lane-wise arithmetic and logic.
//!
//! Sums, differences, products, narrowings, plain shifts and `and` also take values in core registers, which makes those a third lane.

use super::operation::Operation::{self, *};
use super::program::{Annotation, Arch, Doubling, Kernel, Shape, Sign, Step, Value};
use super::range::Range;

impl Kernel {
    fn lanewise(&mut self, operation: Operation, shape: Shape, inputs: &[Value]) -> Value {
        let fits = |input: &Value| input.lane.is_some() || input.shape.lanes() == shape.lanes();
        assert!(inputs.iter().all(fits), "{}: the shapes of {operation:?}", self.name);
        // aarch64 has a form of each widening instruction for upper halves.
        let mut narrow = inputs.iter().filter(|input| input.shape == Shape::Narrow && input.lane.is_none());
        let reads_upper_halves = shape == Shape::Wide && narrow.all(|input| input.half == Some(1));
        let kept = if reads_upper_halves { inputs.len() } else { usize::from(operation.works_in_place()) };
        let mut inputs = inputs.to_vec();
        inputs[kept..].iter_mut().for_each(|input| *input = self.in_lower_half(*input));
        self.compute(operation, shape, inputs)
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        self.lanewise(Add, a.shape, &[a, b])
    }

    pub fn sub(&mut self, a: Value, b: Value) -> Value {
        self.lanewise(Sub, a.shape, &[a, b])
    }

    /// Of 32-bit lanes.
    pub fn neg(&mut self, a: Value) -> Value {
        self.lanewise(Neg, a.shape, &[a])
    }

    /// A wide value plus a narrow one.
    pub fn add_widening(&mut self, wide: Value, narrow: Value) -> Value {
        self.lanewise(AddWidening, wide.shape, &[wide, narrow])
    }

    pub fn sub_widening(&mut self, wide: Value, narrow: Value) -> Value {
        self.lanewise(SubWidening, wide.shape, &[wide, narrow])
    }

    /// The wide sum of two narrow values.
    pub fn add_long(&mut self, a: Value, b: Value) -> Value {
        self.lanewise(AddLong, Shape::Wide, &[a, b])
    }

    /// Widens a narrow value and shifts it left by 0 to 31 bits.
    pub fn widen(&mut self, a: Value, bits: u32) -> Value {
        self.lanewise(Widen(bits), Shape::Wide, &[a])
    }

    /// The wide product of two narrow values. In every product `b` may be one [`Value::lane`].
    pub fn mul_long(&mut self, a: Value, b: Value) -> Value {
        self.lanewise(MulLong, if a.shape.is_core() { Shape::DoubleWord } else { Shape::Wide }, &[a, b])
    }

    /// `sum + a * b`
    pub fn mul_add(&mut self, sum: Value, a: Value, b: Value) -> Value {
        self.lanewise(MulAdd, sum.shape, &[sum, a, b])
    }

    /// `sum - a * b`
    pub fn mul_sub(&mut self, sum: Value, a: Value, b: Value) -> Value {
        self.lanewise(MulSub, sum.shape, &[sum, a, b])
    }

    /// `sum + 2 * a * b`, or minus if `subtract`; no sum stands for zero.
    ///
    /// The generator tries each [`Doubling`], so the kernel must be signed, the sum must fit, and `a` must pass
    /// [`Self::can_double`].
    pub fn accumulate_doubled(&mut self, sum: Option<Value>, a: Value, b: Value, subtract: bool) -> Value {
        assert!(self.sign == Sign::Signed && (sum.is_some() || !subtract));
        self.doubles_products = true;
        if self.doubling == Doubling::Factor || a.shape.is_core() {
            let twice = self.twice(a);
            return match sum {
                Some(sum) if subtract => self.mul_sub(sum, twice, b),
                _ => self.accumulate(sum, twice, b),
            };
        }
        let result = match sum {
            None => self.lanewise(DoubledMulLong, Shape::Wide, &[a, b]),
            Some(sum) => self.lanewise(if subtract { DoubledMulSub } else { DoubledMulAdd }, Shape::Wide, &[sum, a, b]),
        };
        self.require(result, Range::signed_bits(64))
    }

    /// Whether a factor in this range may be the first of [`Self::accumulate_doubled`].
    pub fn can_double(&self, factor: Range) -> bool {
        self.doubling != Doubling::Factor || Range::signed_bits(31).contains(factor)
    }

    /// `a + a`, made once. On aarch64 one addition serves both halves of a vector.
    fn twice(&mut self, a: Value) -> Value {
        if let (Arch::Aarch64, Some(half)) = (self.arch, a.half) {
            return self.twice(Value { shape: Shape::Quad, half: None, ..a }).view(half);
        }
        let twice = self.derived.doubles.get(&a).copied().unwrap_or_else(|| self.add(a, a));
        self.derived.doubles.insert(a, twice);
        twice
    }

    /// `sum + a * b`, where no sum stands for zero.
    pub fn accumulate(&mut self, sum: Option<Value>, a: Value, b: Value) -> Value {
        match sum {
            Some(sum) => self.mul_add(sum, a, b),
            None => self.mul_long(a, b),
        }
    }

    /// The product of 32-bit lanes or of double words, modulo their size.
    pub fn mul_low(&mut self, a: Value, b: Value) -> Value {
        self.lanewise(MulLow, a.shape, &[a, b])
    }

    /// `sum + a * b` in 32-bit lanes, modulo 2^32.
    pub fn mul_add_low(&mut self, sum: Value, a: Value, b: Value) -> Value {
        self.lanewise(MulAddLow, a.shape, &[sum, a, b])
    }

    pub fn shift_left(&mut self, a: Value, bits: u32) -> Value {
        self.lanewise(ShiftLeft(bits), a.shape, &[a])
    }

    pub fn shift_right(&mut self, a: Value, bits: u32) -> Value {
        self.lanewise(ShiftRight(bits), a.shape, &[a])
    }

    /// `sum + (a >> bits)`
    pub fn shift_add(&mut self, sum: Value, a: Value, bits: u32) -> Value {
        self.lanewise(ShiftAdd(bits), a.shape, &[sum, a])
    }

    pub fn shift_add_rounding(&mut self, sum: Value, a: Value, bits: u32) -> Value {
        self.lanewise(ShiftAddRounding(bits), a.shape, &[sum, a])
    }

    /// The lowest bits of `low`, below `high << bits`.
    pub fn shift_insert(&mut self, low: Value, high: Value, bits: u32) -> Value {
        self.lanewise(ShiftInsert(bits), low.shape, &[low, high])
    }

    /// The low 32 bits of each wide lane. Follow with [`Self::keep_low`] or [`Self::wrap`] if more may be set.
    pub fn narrow(&mut self, a: Value) -> Value {
        self.lanewise(Narrow, a.shape.narrowed(), &[a])
    }

    /// The lowest bits of each wide lane, as a narrow value.
    pub fn narrow_low(&mut self, a: Value, bits: u32) -> Value {
        if a.shape.is_core() {
            return self.compute(KeepLow(bits), Shape::Word, vec![a]);
        }
        let low = self.narrow(a);
        self.keep_low(low, bits)
    }

    /// Shifts right by 1 to 32 bits, and narrows.
    pub fn shift_narrow(&mut self, a: Value, bits: u32) -> Value {
        self.lanewise(ShiftNarrow(bits), a.shape.narrowed(), &[a])
    }

    /// The same for two wide values, into one quad: two instructions.
    pub fn shift_narrow_both(&mut self, low: Value, high: Value, bits: u32) -> Value {
        self.compute(ShiftNarrowBoth(bits), Shape::Quad, vec![low, high])
    }

    pub fn shift_narrow_rounding(&mut self, a: Value, bits: u32) -> Value {
        self.lanewise(ShiftNarrowRounding(bits), Shape::Narrow, &[a])
    }

    /// All ones where 32-bit lanes are equal.
    pub fn equal(&mut self, a: Value, b: Value) -> Value {
        self.lanewise(Equal, a.shape, &[a, b])
    }

    /// All ones where 32-bit lanes have a set bit in common.
    pub fn share_bits(&mut self, a: Value, b: Value) -> Value {
        self.lanewise(ShareBits, a.shape, &[a, b])
    }

    pub fn and(&mut self, a: Value, b: Value) -> Value {
        self.on_lower_halves(And, a.shape, &[a, b])
    }

    pub fn xor(&mut self, a: Value, b: Value) -> Value {
        self.on_lower_halves(Xor, a.shape, &[a, b])
    }

    /// Of unsigned 32-bit lanes. Where that takes two shifts, the second adds if `accumulates`, and otherwise inserts.
    pub fn rotate_left(&mut self, a: Value, bits: u32, accumulates: bool) -> Value {
        if a.shape.is_core() || bits == 16 {
            return self.compute(RotateLeft(bits), a.shape, vec![a]);
        }
        if bits == 8 && self.arch == Arch::Aarch64 {
            let sources = self.constants(Shape::Quad, &[0, 4, 8, 12].map(|first| 0x0201_0003 + 0x0101_0101 * first));
            return self.compute(RotateBytes, a.shape, vec![a, sources]);
        }
        let rotated = if accumulates {
            let high = self.shift_left(a, bits);
            self.shift_add(high, a, 32 - bits)
        } else {
            let low = self.shift_right(a, 32 - bits);
            self.shift_insert(low, a, bits)
        };
        self.wrap(rotated)
    }

    /// Each lane of `mask` must be all ones or zero.
    pub fn select(&mut self, mask: Value, if_true: Value, if_false: Value) -> Value {
        self.on_lower_halves(Select, if_false.shape, &[if_false, if_true, mask])
    }

    /// Clears all but the lowest bits. From 24 bits of a 32-bit lane it works in place, with no mask register.
    pub fn keep_low(&mut self, a: Value, bits: u32) -> Value {
        if !a.shape.is_core() && (a.shape.lane_bits() == 64 || bits < 24) {
            let mask = self.constant(a.shape, (1 << bits) - 1);
            return self.and(a, mask);
        }
        self.compute(KeepLow(bits), a.shape, vec![a])
    }

    /// The same for each half of a quad, from 24 bits: two instructions on armv7, and a mask on aarch64.
    pub fn keep_low_of_halves(&mut self, a: Value, bits: [u32; 2]) -> Value {
        if self.arch == Arch::Armv7 {
            return self.compute(KeepLowOfHalves(bits), Shape::Quad, vec![a]);
        }
        let mask = self.constants(Shape::Quad, &[0, 0, 1, 1].map(|half| (1 << bits[half]) - 1));
        self.and(a, mask)
    }

    fn annotate(&mut self, a: Value, annotation: Annotation) -> Value {
        let a = self.whole(a);
        let output = self.new_value(a.shape);
        self.steps.push(Step::Annotate(output, a, annotation));
        output
    }

    /// No instruction: fails the proof unless every lane is in `range`.
    pub fn require(&mut self, a: Value, range: Range) -> Value {
        self.annotate(a, Annotation::Require(range))
    }

    /// No instruction: says that what overflowed the lanes is dropped on purpose.
    pub fn wrap(&mut self, a: Value) -> Value {
        self.annotate(a, Annotation::Wrap(self.sign.capacity(a.shape.lane_bits())))
    }

    /// No instruction: gives the interval check a bound that it cannot see. The prover never reads it.
    pub fn hint(&mut self, a: Value, range: Range) -> Value {
        self.annotate(a, Annotation::Hint(range))
    }
}
