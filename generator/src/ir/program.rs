//! A kernel as a list of steps over values that are each assigned once.

use super::operation::{Operation, Unit};
use super::range::Range;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arch {
    Armv7,
    Aarch64,
}

impl Arch {
    /// Whether the operation takes an instruction for each half of its output.
    pub fn writes_halves_apart(self, operation: Operation) -> bool {
        match operation {
            Operation::ShiftNarrowBoth(_) | Operation::KeepLowOfHalves(_) => true,
            Operation::Join | Operation::NarrowBoth | Operation::RepeatLanes => self == Self::Armv7,
            _ => false,
        }
    }
}

/// How multiplications, right shifts and widenings read their lanes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    /// The numbers that a lane of this many bits holds.
    pub fn capacity(self, bits: u32) -> Range {
        if self == Self::Signed { Range::signed_bits(bits) } else { Range::bits(bits) }
    }
}

/// How a kernel makes twice a product.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Doubling {
    /// It doubles a factor first.
    Factor,
    /// It uses NEON's doubling multiplications, which save that addition but must not follow each other on one sum.
    Saturating,
    /// The same, but they may. That is slow on a Cortex-A53, and free on the cores of armv7.
    Chained,
}

impl Doubling {
    pub const ALL: [Self; 3] = [Self::Factor, Self::Saturating, Self::Chained];
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Shape {
    /// Two lanes of 32 bits.
    Narrow,
    /// Four lanes of 32 bits.
    Quad,
    /// Two lanes of 64 bits.
    Wide,
    /// One lane of 64 bits.
    Single,
    /// 32 bits in a core register.
    Word,
    /// 64 bits in a core register, or on armv7 in two.
    DoubleWord,
}

impl Shape {
    pub fn bytes(self) -> usize {
        match self {
            Self::Word => 4,
            Self::Narrow | Self::Single | Self::DoubleWord => 8,
            Self::Quad | Self::Wide => 16,
        }
    }

    pub fn is_core(self) -> bool {
        matches!(self, Self::Word | Self::DoubleWord)
    }

    pub fn half(self) -> Self {
        match self {
            Self::Quad => Self::Narrow,
            Self::Wide => Self::Single,
            _ => panic!("only a 128-bit vector has halves"),
        }
    }

    /// What half as many bits of each 64-bit lane make.
    pub fn narrowed(self) -> Self {
        if self.is_core() { Self::Word } else { Self::Narrow }
    }

    pub fn lane_bits(self) -> u32 {
        if matches!(self, Self::Narrow | Self::Quad | Self::Word) { 32 } else { 64 }
    }

    pub fn lanes(self) -> usize {
        8 * self.bytes() / self.lane_bits() as usize
    }
}

/// A vector, a free view of one, or a word in a core register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Value {
    pub id: usize,
    pub shape: Shape,
    /// Which half of a 128-bit vector this is, if it is only a half.
    pub half: Option<usize>,
    /// Set when it stands for one lane, as the second factor of a product.
    pub lane: Option<usize>,
}

/// A core register: a pointer or a number. Unlike a [`Value`], it can be changed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Scalar {
    pub register: usize,
    /// The argument or buffer from which it derives.
    pub region: usize,
}

/// How many times a loop runs.
#[derive(Clone, Copy)]
pub enum Count {
    Fixed(usize),
    /// Read when the loop starts, and left unchanged. It may be zero.
    Variable(Scalar),
}

impl From<usize> for Count {
    fn from(count: usize) -> Self {
        Self::Fixed(count)
    }
}

impl From<Scalar> for Count {
    fn from(count: Scalar) -> Self {
        Self::Variable(count)
    }
}

#[derive(Clone)]
pub struct Computation {
    pub operation: Operation,
    pub sign: Sign,
    pub inputs: Vec<Value>,
    /// Whether the output takes the register of the first input.
    pub is_in_place: bool,
}

/// What a description tells the proof about every lane of a value.
#[derive(Clone, Copy)]
pub enum Annotation {
    Require(Range),
    /// To this capacity.
    Wrap(Range),
    Hint(Range),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub base: Scalar,
    pub offset: i64,
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    Whole,
    /// The whole vector, after which the pointer moves past it.
    Advancing,
    /// One word, loaded into every lane.
    Splat,
}

#[derive(Clone, Copy)]
pub enum Update {
    Set(i64),
    /// Another scalar plus a constant.
    Offset(Scalar, i64),
    Add(Scalar),
}

#[derive(Clone)]
pub enum Step {
    Compute(Value, Computation),
    /// The first value is the second, of which the proof then knows more.
    Annotate(Value, Value, Annotation),
    Constant(Value, Vec<i128>),
    Splat(Value, Scalar),
    Load(Value, Place, Transfer),
    Store(Value, Place, Transfer),
    Scalar(Scalar, Update),
    /// `carried` take the values of `initial`. `end` is the position of the matching step.
    LoopStart {
        count: Count,
        counter: Scalar,
        initial: Vec<Value>,
        carried: Vec<Value>,
        end: usize,
    },
    /// `next` go round again, or leave as `results`.
    LoopEnd {
        start: usize,
        next: Vec<Value>,
        results: Vec<Value>,
    },
}

impl Step {
    pub fn inputs(&self) -> &[Value] {
        match self {
            Self::Compute(_, computation) => &computation.inputs,
            Self::Store(value, ..) | Self::Annotate(_, value, _) => std::slice::from_ref(value),
            Self::LoopStart { initial: values, .. } | Self::LoopEnd { next: values, .. } => values,
            _ => &[],
        }
    }

    pub fn outputs(&self) -> &[Value] {
        match self {
            Self::Compute(value, _)
            | Self::Annotate(value, ..)
            | Self::Constant(value, _)
            | Self::Splat(value, _)
            | Self::Load(value, ..) => std::slice::from_ref(value),
            Self::LoopStart { carried: values, .. } | Self::LoopEnd { results: values, .. } => values,
            _ => &[],
        }
    }

    /// The input that the output overwrites.
    pub fn tied_input(&self) -> Option<Value> {
        match self {
            Self::Compute(_, computation) if computation.is_in_place => Some(computation.inputs[0]),
            _ => None,
        }
    }

    pub fn operation(&self) -> Option<Operation> {
        if let Self::Compute(_, computation) = self { Some(computation.operation) } else { None }
    }

    pub fn unit(&self) -> Option<Unit> {
        self.operation().map(Operation::unit)
    }

    /// Whether it works on values in core registers.
    pub fn is_scalar(&self) -> bool {
        self.outputs().iter().chain(self.inputs()).next().is_some_and(|value| value.shape.is_core())
    }

    /// Whether it happens only when its value is used.
    pub fn is_lazy(&self) -> bool {
        matches!(self, Self::Constant(..) | Self::Load(_, _, Transfer::Whole | Transfer::Splat))
    }

    pub fn uses_carry(&self) -> bool {
        self.operation().is_some_and(Operation::uses_carry)
    }

    pub fn changed_scalar(&self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar, _) => Some(*scalar),
            Self::Load(_, place, Transfer::Advancing) | Self::Store(_, place, Transfer::Advancing) => Some(place.base),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Input,
    Output,
    Number,
    /// Not an argument: this many bytes of the kernel's own stack.
    Buffer(usize),
}

/// Values that are made on demand and then shared, until the loop that made them ends.
#[derive(Clone, Default)]
pub(super) struct Derived {
    pub constants: HashMap<(Shape, Vec<i128>), Value>,
    /// Copies of upper halves, which most aarch64 instructions cannot read in place.
    pub upper_halves: HashMap<usize, Value>,
    pub doubles: HashMap<Value, Value>,
}

#[derive(Clone)]
pub struct Kernel {
    pub name: String,
    pub arch: Arch,
    pub sign: Sign,
    pub steps: Vec<Step>,
    /// The shape with which each value was made.
    pub shapes: Vec<Shape>,
    pub parameters: Vec<(String, Parameter)>,
    pub aliases: Vec<(usize, usize)>,
    pub scalars_in_use: usize,
    pub most_scalars: usize,
    pub(super) derived: Derived,
    pub doubling: Doubling,
    /// Whether the way of doubling matters.
    pub doubles_products: bool,
    /// Those of the first proof, as the Rust of a test.
    pub proved_arguments: Option<Vec<String>>,
    pub allows_detours: bool,
    /// What the kernel may take of a narrow core's instruction cache, where that binds.
    pub most_instructions: Option<usize>,
}

impl Kernel {
    pub fn new(name: &str, arch: Arch, doubling: Doubling) -> Self {
        Self {
            name: name.to_owned(),
            arch,
            sign: Sign::Unsigned,
            steps: Vec::new(),
            shapes: Vec::new(),
            parameters: Vec::new(),
            aliases: Vec::new(),
            scalars_in_use: 0,
            most_scalars: 0,
            derived: Derived::default(),
            doubling,
            doubles_products: false,
            proved_arguments: None,
            allows_detours: false,
            most_instructions: None,
        }
    }

    pub fn arch(&self) -> Arch {
        self.arch
    }

    /// Applies to the operations that follow. A kernel starts unsigned.
    pub fn set_sign(&mut self, sign: Sign) {
        self.sign = sign;
    }

    /// How many instructions the kernel would compute with after `describe`, which is not kept.
    pub fn size_after(&self, describe: impl FnOnce(&mut Self)) -> usize {
        let mut trial = self.clone();
        describe(&mut trial);
        trial.steps.iter().filter(|step| matches!(step, Step::Compute(..))).count()
    }

    /// Lets loads go by way of core registers on aarch64, which suits the Cortex-A53. For straight-line kernels.
    pub fn allow_detours(&mut self) {
        self.allows_detours = self.arch == Arch::Aarch64;
    }

    pub fn has_core_values(&self) -> bool {
        self.shapes.iter().any(|shape| shape.is_core())
    }

    /// How many of the parameters the caller passes.
    pub fn argument_count(&self) -> usize {
        self.parameters.iter().filter(|(_, kind)| !matches!(kind, Parameter::Buffer(_))).count()
    }

    pub(super) fn new_value(&mut self, shape: Shape) -> Value {
        self.shapes.push(shape);
        Value { id: self.shapes.len() - 1, shape, half: None, lane: None }
    }

    pub(super) fn new_scalar(&mut self, region: usize) -> Scalar {
        self.scalars_in_use += 1;
        self.most_scalars = self.most_scalars.max(self.scalars_in_use);
        Scalar { register: self.scalars_in_use - 1, region }
    }

    pub(super) fn compute(&mut self, operation: Operation, shape: Shape, mut inputs: Vec<Value>) -> Value {
        let is_in_one_file = inputs.iter().all(|input| input.shape.is_core() == shape.is_core());
        assert!(is_in_one_file, "{}: vectors and core registers meet only in memory", self.name);
        if operation.works_in_place() {
            inputs[0] = self.whole(inputs[0]);
        }
        let output = self.new_value(shape);
        let is_in_place = operation.works_in_place() && (self.arch == Arch::Armv7 || !shape.is_core());
        self.steps.push(Step::Compute(output, Computation { operation, sign: self.sign, inputs, is_in_place }));
        output
    }

    /// A loop. `body` takes the carried values and returns the next ones; the last ones are the result.
    pub fn repeat(
        &mut self,
        count: impl Into<Count>,
        initial: &[Value],
        body: impl FnOnce(&mut Self, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        let count = count.into();
        if matches!(count, Count::Fixed(0)) {
            return initial.to_vec();
        }
        let initial = self.whole_values(initial);
        let outer = (self.scalars_in_use, self.derived.clone());
        let counter = self.new_scalar(usize::MAX);
        let carried: Vec<Value> = initial.iter().map(|value| self.new_value(value.shape)).collect();
        let start = self.steps.len();
        self.steps.push(Step::LoopStart { count, counter, initial, carried: carried.clone(), end: 0 });

        let next = body(self, &carried);
        let next = self.whole_values(&next);
        assert!(next.iter().map(|value| value.shape).eq(carried.iter().map(|value| value.shape)), "carried shapes");

        let results: Vec<Value> = next.iter().map(|value| self.new_value(value.shape)).collect();
        let position = self.steps.len();
        if let Step::LoopStart { end, .. } = &mut self.steps[start] {
            *end = position;
        }
        self.steps.push(Step::LoopEnd { start, next, results: results.clone() });
        (self.scalars_in_use, self.derived) = outer;
        results
    }

    fn whole_values(&mut self, values: &[Value]) -> Vec<Value> {
        values.iter().map(|&value| self.whole(value)).collect()
    }

    /// The value in a register of its own, if it is only a half.
    pub(super) fn whole(&mut self, value: Value) -> Value {
        if value.half.is_some() { self.copy(value) } else { value }
    }
}
