//! Lane-wise arithmetic and logic, each with its effect on the lanes' ranges.
//!
//! A lane's range is that of the true integer, which the lane holds modulo its size. So sums may wrap on the way, and
//! the proof fails only where an instruction reads as a number what does not fit.

use super::program::{Arch, Instruction, Kernel, Shape, Sign, Unit, Value};
use super::range::Range;
use std::rc::Rc;

fn capacity(sign: Sign, bits: u32) -> Range {
    if sign == Sign::Signed { Range::signed_bits(bits) } else { Range::bits(bits) }
}

/// The arrangement's name on aarch64.
pub(crate) fn arrangement(shape: Shape) -> &'static str {
    match shape {
        Shape::Narrow => "2s",
        Shape::Quad => "4s",
        Shape::Wide | Shape::Single => "2d",
    }
}

/// An aarch64 operand, for the placeholder `name`.
fn operand(name: &str, shape: Shape) -> String {
    if shape == Shape::Single { format!("d{{{name}}}") } else { format!("v{{{name}}}.{}", arrangement(shape)) }
}

/// One lane-wise instruction in the making.
struct Lanewise {
    /// The mnemonics of armv7 and aarch64. `?` stands for the sign's letter.
    names: [String; 2],
    shape: Shape,
    inputs: Vec<Value>,
    immediate: Option<u32>,
    unit: Unit,
    tied: bool,
    /// The first input that is read as a number, and so must fit its lane.
    numbers_from: usize,
}

fn lanewise(armv7: impl Into<String>, aarch64: &str, shape: Shape, inputs: &[Value]) -> Lanewise {
    let names = [armv7.into(), aarch64.to_owned()];
    let (unit, numbers_from) = (Unit::Simple, usize::MAX);
    Lanewise { names, shape, inputs: inputs.to_vec(), immediate: None, unit, tied: false, numbers_from }
}

impl Lanewise {
    fn by(self, immediate: u32) -> Self {
        Self { immediate: Some(immediate), ..self }
    }

    fn reading(self, numbers_from: usize) -> Self {
        Self { numbers_from, ..self }
    }

    fn on(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    fn tied(self) -> Self {
        Self { tied: true, ..self }
    }

    fn text(&mut self, k: &mut Kernel) -> String {
        let letter = if k.sign == Sign::Signed { "s" } else { "u" };
        let mut name = self.names[k.arch as usize].replace('?', letter);
        let first = usize::from(self.tied);
        let mut operands = Vec::new();
        if k.arch == Arch::Armv7 {
            operands.push("{o}".to_owned());
            operands.extend((first..self.inputs.len()).map(|index| format!("{{{index}}}")));
        } else {
            let is_narrow_vector = |value: &&Value| value.shape == Shape::Narrow && value.lane.is_none();
            let reads_upper_halves =
                self.shape == Shape::Wide && self.inputs.iter().filter(is_narrow_vector).all(|v| v.half == Some(1));
            let widens = reads_upper_halves && self.inputs.iter().any(|value| is_narrow_vector(&value));
            name += if widens { "2" } else { "" };
            operands.push(operand("o", self.shape));
            for (index, input) in self.inputs.iter_mut().enumerate().skip(first) {
                operands.push(match input.lane {
                    Some(lane) => format!("v{{{index}}}.s[{}]", lane + 2 * input.half.unwrap_or(0)),
                    None if widens && input.shape == Shape::Narrow => operand(&index.to_string(), Shape::Quad),
                    None => {
                        *input = k.in_lower_half(*input);
                        operand(&index.to_string(), input.shape)
                    }
                });
            }
        }
        operands.extend(self.immediate.map(|immediate| format!("#{immediate}")));
        format!("{name} {}", operands.join(", "))
    }

    fn emit(mut self, k: &mut Kernel, effect: impl Fn(&[Range]) -> Range + 'static) -> Value {
        let text = self.text(k);
        let (lanes, numbers_from, sign) = (self.shape.lanes(), self.numbers_from, k.sign);
        assert!(self.inputs.iter().all(|input| input.lane.is_some() || input.shape.lanes() == lanes), "{text}: shapes");
        let widths: Vec<u32> = self.inputs.iter().map(|input| input.shape.lane_bits()).collect();
        let effect = Rc::new(move |inputs: &[Vec<Range>]| {
            let one_lane = |lane: usize| {
                let ranges: Vec<Range> = inputs.iter().map(|input| input[lane % input.len()]).collect();
                match ranges.iter().zip(&widths).skip(numbers_from).find(|(r, w)| !capacity(sign, **w).contains(**r)) {
                    Some((range, bits)) => Err(format!("{range:?} overflows {bits} bits, {sign:?}")),
                    None => Ok(effect(&ranges)),
                }
            };
            (0..lanes).map(one_lane).collect()
        });
        k.instruction(self.shape, Instruction { text, unit: self.unit, inputs: self.inputs, tied: self.tied, effect })
    }
}

fn sized(name: &str, value: Value) -> String {
    format!("{name}{}", value.shape.lane_bits())
}

fn rounded(range: Range, bits: u32) -> Range {
    (range + Range::exactly(1 << (bits - 1))) >> bits
}

/// The smallest range of whole bits that holds any bitwise mix of these.
fn bitwise_hull(a: Range, b: Range) -> Range {
    let both = a.union(b);
    let bits = 128 - both.max.max(!both.min).max(0).leading_zeros();
    if both.min >= 0 { Range::bits(bits) } else { Range::signed_bits(bits + 1) }
}

impl Kernel {
    pub fn add(&mut self, a: Value, b: Value) -> Value {
        lanewise(sized("vadd.i", a), "add", a.shape, &[a, b]).emit(self, |x| x[0] + x[1])
    }

    pub fn sub(&mut self, a: Value, b: Value) -> Value {
        lanewise(sized("vsub.i", a), "sub", a.shape, &[a, b]).emit(self, |x| x[0] - x[1])
    }

    /// Of 32-bit lanes.
    pub fn neg(&mut self, a: Value) -> Value {
        lanewise(sized("vneg.s", a), "neg", a.shape, &[a]).emit(self, |x| -x[0])
    }

    /// A wide value plus a narrow one.
    pub fn add_widening(&mut self, wide: Value, narrow: Value) -> Value {
        lanewise("vaddw.?32", "?addw", Shape::Wide, &[wide, narrow]).reading(1).emit(self, |x| x[0] + x[1])
    }

    pub fn sub_widening(&mut self, wide: Value, narrow: Value) -> Value {
        lanewise("vsubw.?32", "?subw", Shape::Wide, &[wide, narrow]).reading(1).emit(self, |x| x[0] - x[1])
    }

    /// The wide sum of two narrow values.
    pub fn add_long(&mut self, a: Value, b: Value) -> Value {
        lanewise("vaddl.?32", "?addl", Shape::Wide, &[a, b]).reading(0).emit(self, |x| x[0] + x[1])
    }

    /// Widens a narrow value and shifts it left by 0 to 31 bits.
    pub fn widen(&mut self, a: Value, bits: u32) -> Value {
        let instruction = match bits {
            0 => lanewise("vmovl.?32", "?xtl", Shape::Wide, &[a]),
            _ => lanewise("vshll.?32", "?shll", Shape::Wide, &[a]).by(bits),
        };
        instruction.reading(0).emit(self, move |x| x[0] << bits)
    }

    /// The wide product of two narrow values. In every product `b` may be one [`Value::lane`].
    pub fn mul_long(&mut self, a: Value, b: Value) -> Value {
        lanewise("vmull.?32", "?mull", Shape::Wide, &[a, b]).on(Unit::Multiply).reading(0).emit(self, |x| x[0] * x[1])
    }

    /// `sum + a * b`
    pub fn mul_add(&mut self, sum: Value, a: Value, b: Value) -> Value {
        let instruction = lanewise("vmlal.?32", "?mlal", Shape::Wide, &[sum, a, b]);
        instruction.on(Unit::Multiply).tied().reading(1).emit(self, |x| x[0] + x[1] * x[2])
    }

    /// `sum - a * b`
    pub fn mul_sub(&mut self, sum: Value, a: Value, b: Value) -> Value {
        let instruction = lanewise("vmlsl.?32", "?mlsl", Shape::Wide, &[sum, a, b]);
        instruction.on(Unit::Multiply).tied().reading(1).emit(self, |x| x[0] - x[1] * x[2])
    }

    /// `sum + 2 * a * b`, or minus if `subtract`; no sum stands for zero. Signed, and it must not saturate.
    pub fn accumulate_doubled(&mut self, sum: Option<Value>, a: Value, b: Value, subtract: bool) -> Value {
        assert!(self.sign == Sign::Signed && (sum.is_some() || !subtract));
        let instruction = match sum {
            None => lanewise("vqdmull.s32", "sqdmull", Shape::Wide, &[a, b]),
            Some(sum) if subtract => lanewise("vqdmlsl.s32", "sqdmlsl", Shape::Wide, &[sum, a, b]).tied(),
            Some(sum) => lanewise("vqdmlal.s32", "sqdmlal", Shape::Wide, &[sum, a, b]).tied(),
        };
        let doubled = move |a: Range, b: Range| a * b * Range::exactly(if subtract { -2 } else { 2 });
        let result = instruction.on(Unit::Multiply).reading(0).emit(self, move |x| match *x {
            [sum, a, b] => sum + doubled(a, b),
            _ => doubled(x[0], x[1]),
        });
        self.require(result, Range::signed_bits(64))
    }

    /// `sum + a * b`, where no sum stands for zero.
    pub fn accumulate(&mut self, sum: Option<Value>, a: Value, b: Value) -> Value {
        match sum {
            Some(sum) => self.mul_add(sum, a, b),
            None => self.mul_long(a, b),
        }
    }

    /// The product of 32-bit lanes, modulo 2^32.
    pub fn mul_low(&mut self, a: Value, b: Value) -> Value {
        lanewise("vmul.i32", "mul", a.shape, &[a, b]).on(Unit::Multiply).emit(self, |x| x[0] * x[1])
    }

    /// `sum + a * b` in 32-bit lanes, modulo 2^32.
    pub fn mul_add_low(&mut self, sum: Value, a: Value, b: Value) -> Value {
        lanewise("vmla.i32", "mla", a.shape, &[sum, a, b]).on(Unit::Multiply).tied().emit(self, |x| x[0] + x[1] * x[2])
    }

    pub fn shift_left(&mut self, a: Value, bits: u32) -> Value {
        lanewise(sized("vshl.i", a), "shl", a.shape, &[a]).by(bits).emit(self, move |x| x[0] << bits)
    }

    pub fn shift_right(&mut self, a: Value, bits: u32) -> Value {
        lanewise(sized("vshr.?", a), "?shr", a.shape, &[a]).by(bits).reading(0).emit(self, move |x| x[0] >> bits)
    }

    /// `sum + (a >> bits)`
    pub fn shift_add(&mut self, sum: Value, a: Value, bits: u32) -> Value {
        let instruction = lanewise(sized("vsra.?", a), "?sra", a.shape, &[sum, a]).on(Unit::Accumulate);
        instruction.by(bits).tied().reading(1).emit(self, move |x| x[0] + (x[1] >> bits))
    }

    pub fn shift_add_rounding(&mut self, sum: Value, a: Value, bits: u32) -> Value {
        let instruction = lanewise(sized("vrsra.?", a), "?rsra", a.shape, &[sum, a]).on(Unit::Accumulate);
        instruction.by(bits).tied().reading(1).emit(self, move |x| x[0] + rounded(x[1], bits))
    }

    /// The lowest bits of `low`, below `high << bits`.
    pub fn shift_insert(&mut self, low: Value, high: Value, bits: u32) -> Value {
        let instruction = lanewise(sized("vsli.", low), "sli", low.shape, &[low, high]);
        instruction.by(bits).tied().emit(self, move |x| x[0].low_bits(bits) + (x[1] << bits))
    }

    /// The low 32 bits of each wide lane. Follow with [`Self::keep_low`] or [`Self::wrap`] if more may be set.
    pub fn narrow(&mut self, a: Value) -> Value {
        lanewise("vmovn.i64", "xtn", Shape::Narrow, &[a]).emit(self, |x| x[0])
    }

    /// Shifts right by 1 to 32 bits, and narrows.
    pub fn shift_narrow(&mut self, a: Value, bits: u32) -> Value {
        lanewise("vshrn.i64", "shrn", Shape::Narrow, &[a]).by(bits).reading(0).emit(self, move |x| x[0] >> bits)
    }

    pub fn shift_narrow_rounding(&mut self, a: Value, bits: u32) -> Value {
        let instruction = lanewise("vrshrn.i64", "rshrn", Shape::Narrow, &[a]);
        instruction.by(bits).reading(0).emit(self, move |x| rounded(x[0], bits))
    }

    /// All ones where 32-bit lanes are equal.
    pub fn equal(&mut self, a: Value, b: Value) -> Value {
        lanewise("vceq.i32", "cmeq", a.shape, &[a, b]).emit(self, |_| Range::new(-1, 0))
    }

    fn bitwise(&mut self, names: [&str; 2], inputs: &[Value], effect: fn(&[Range]) -> Range) -> Value {
        let inputs: Vec<Value> = inputs.iter().map(|&input| self.in_lower_half(input)).collect();
        let (shape, tied) = (inputs[0].shape, inputs.len() == 3);
        let (a, b, size) = (inputs.len() - 2, inputs.len() - 1, shape.bytes());
        let text = match self.arch {
            Arch::Armv7 => format!("{} {{o}}, {{{a}}}, {{{b}}}", names[0]),
            Arch::Aarch64 => format!("{} v{{o}}.{size}b, v{{{a}}}.{size}b, v{{{b}}}.{size}b", names[1]),
        };
        let effect = Rc::new(move |inputs: &[Vec<Range>]| {
            let lane = |lane: usize| effect(&inputs.iter().map(|input| input[lane]).collect::<Vec<_>>());
            Ok((0..shape.lanes()).map(lane).collect())
        });
        self.instruction(shape, Instruction { text, unit: Unit::Simple, inputs, tied, effect })
    }

    pub fn and(&mut self, a: Value, b: Value) -> Value {
        self.bitwise(["vand", "and"], &[a, b], |x| match x.iter().filter(|r| r.min >= 0).map(|r| r.max).min() {
            _ if x[1] == Range::exactly(0) => x[1],
            _ if Range::new(-1, 0).contains(x[1]) => x[0].union(Range::exactly(0)),
            Some(max) => Range::new(0, max),
            None => bitwise_hull(x[0], x[1]),
        })
    }

    /// Each lane of `mask` must be all ones or zero.
    pub fn select(&mut self, mask: Value, if_true: Value, if_false: Value) -> Value {
        self.bitwise(["vbit", "bit"], &[if_false, if_true, mask], |x| match (x[2].min, x[2].max) {
            (0, 0) => x[0],
            (-1, -1) => x[1],
            _ => x[0].union(x[1]),
        })
    }

    /// Clears all but the lowest bits. From 24 bits of a 32-bit lane it works in place, with no mask register.
    pub fn keep_low(&mut self, a: Value, bits: u32) -> Value {
        if a.shape.lane_bits() == 64 || bits < 24 {
            let mask = self.constant(a.shape, (1 << bits) - 1);
            return self.and(a, mask);
        }
        let cleared = u32::MAX << bits;
        let text = match self.arch {
            Arch::Armv7 => format!("vbic.i32 {{o}}, #{cleared:#x}"),
            Arch::Aarch64 => format!("bic {}, #{:#x}, lsl #24", operand("o", a.shape), cleared >> 24),
        };
        let effect = Rc::new(move |x: &[Vec<Range>]| Ok(x[0].iter().map(|lane| lane.low_bits(bits)).collect()));
        self.instruction(a.shape, Instruction { text, unit: Unit::Simple, inputs: vec![a], tied: true, effect })
    }

    /// No instruction: fails the proof unless every lane is in `range`.
    pub fn require(&mut self, a: Value, range: Range) -> Value {
        let effect = Rc::new(move |x: &[Vec<Range>]| match x[0].iter().find(|lane| !range.contains(**lane)) {
            Some(lane) => Err(format!("{lane:?} is not within {range:?}")),
            None => Ok(x[0].clone()),
        });
        let text = String::new();
        self.instruction(a.shape, Instruction { text, unit: Unit::Free, inputs: vec![a], tied: true, effect })
    }

    fn annotate(&mut self, a: Value, effect: impl Fn(Range) -> Range + 'static) -> Value {
        let effect = Rc::new(move |x: &[Vec<Range>]| Ok(x[0].iter().map(|&lane| effect(lane)).collect()));
        let text = String::new();
        self.instruction(a.shape, Instruction { text, unit: Unit::Free, inputs: vec![a], tied: true, effect })
    }

    /// No instruction: says that what overflowed the lanes is dropped on purpose.
    pub fn wrap(&mut self, a: Value) -> Value {
        let capacity = capacity(self.sign, a.shape.lane_bits());
        self.annotate(a, move |lane| if capacity.contains(lane) { lane } else { capacity })
    }

    /// No instruction: gives the proof a fact that intervals cannot see. Say beside it why the fact holds.
    pub fn assume(&mut self, a: Value, range: Range) -> Value {
        self.annotate(a, move |lane| lane.intersection(range))
    }
}
