//! A kernel as a list of steps over values that are each assigned once.

use super::range::Range;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arch {
    Armv7,
    Aarch64,
}

/// How multiplications, right shifts and widenings read their lanes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Sign {
    Signed,
    Unsigned,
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
}

impl Shape {
    pub fn bytes(self) -> usize {
        if matches!(self, Self::Quad | Self::Wide) { 16 } else { 8 }
    }

    pub fn lane_bits(self) -> u32 {
        if matches!(self, Self::Narrow | Self::Quad) { 32 } else { 64 }
    }

    pub fn lanes(self) -> usize {
        8 * self.bytes() / self.lane_bits() as usize
    }
}

/// A vector, or a free view of one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Value {
    pub(crate) id: usize,
    pub shape: Shape,
    /// Which half of a 128-bit vector this is, if it is only a half.
    pub(crate) half: Option<usize>,
    /// Set when it stands for one lane, as the second factor of a product.
    pub(crate) lane: Option<usize>,
}

/// A core register: a pointer or a number. Unlike a [`Value`], it can be changed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Scalar {
    pub(crate) register: usize,
    /// The argument or buffer from which it derives.
    pub(crate) region: usize,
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

/// What the scheduler needs to know of an instruction's timing.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Unit {
    Simple,
    Multiply,
    /// A shift or pairwise addition that accumulates.
    Accumulate,
    /// No instruction at all.
    Free,
}

/// The ranges of a result's lanes, from those of its inputs.
pub type Effect = Rc<dyn Fn(&[Vec<Range>]) -> Result<Vec<Range>, String>>;

#[derive(Clone)]
pub struct Instruction {
    /// `{o}` is the output's register and `{0}`, `{1}`... are the inputs'; on armv7 `{o.low}` and `{o.high}` are halves.
    pub text: String,
    pub unit: Unit,
    pub inputs: Vec<Value>,
    /// Whether the output overwrites the first input.
    pub tied: bool,
    pub effect: Effect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pub base: Scalar,
    pub offset: i64,
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transfer {
    Whole,
    /// The whole vector, after which the pointer moves past it.
    Advancing,
    /// One word, loaded into every lane.
    Word,
}

#[derive(Clone, Copy)]
pub(crate) enum Update {
    Set(i64),
    /// Another scalar plus a constant.
    Offset(Scalar, i64),
    Add(Scalar),
}

#[derive(Clone)]
pub(crate) enum Step {
    Compute(Value, Instruction),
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
            Self::Compute(_, instruction) => &instruction.inputs,
            Self::Store(value, ..) => std::slice::from_ref(value),
            Self::LoopStart { initial: values, .. } | Self::LoopEnd { next: values, .. } => values,
            _ => &[],
        }
    }

    pub fn outputs(&self) -> &[Value] {
        match self {
            Self::Compute(value, _) | Self::Constant(value, _) | Self::Splat(value, _) | Self::Load(value, ..) => {
                std::slice::from_ref(value)
            }
            Self::LoopStart { carried: values, .. } | Self::LoopEnd { results: values, .. } => values,
            _ => &[],
        }
    }

    /// The input that the output overwrites.
    pub fn tied_input(&self) -> Option<Value> {
        match self {
            Self::Compute(_, instruction) if instruction.tied => Some(instruction.inputs[0]),
            _ => None,
        }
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
pub(crate) enum Parameter {
    Input,
    Output,
    Number,
    /// Not an argument: this many bytes of the kernel's own stack.
    Buffer(usize),
}

#[derive(Clone)]
pub struct Kernel {
    pub(crate) name: String,
    pub(crate) arch: Arch,
    pub(crate) sign: Sign,
    pub(crate) steps: Vec<Step>,
    /// The shape with which each value was made.
    pub(crate) shapes: Vec<Shape>,
    pub(crate) parameters: Vec<(String, Parameter)>,
    pub(crate) aliases: Vec<(usize, usize)>,
    pub(crate) scalars_in_use: usize,
    pub(crate) most_scalars: usize,
    pub(crate) constants: HashMap<(Shape, Vec<i128>), Value>,
    /// Copies of upper halves, which most aarch64 instructions cannot read in place.
    pub(crate) upper_halves: HashMap<usize, Value>,
    /// Those of the first proof, as the Rust of a test.
    pub(crate) proved_arguments: Option<Vec<String>>,
    pub(crate) rewrite: fn(&mut Vec<String>),
}

impl Kernel {
    pub(crate) fn new(name: &str, arch: Arch) -> Self {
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
            constants: HashMap::new(),
            upper_halves: HashMap::new(),
            proved_arguments: None,
            rewrite: |_| (),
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

    /// Has `pass` edit the finished lines of a kernel that has no loop.
    pub fn rewrite(&mut self, pass: fn(&mut Vec<String>)) {
        self.rewrite = pass;
    }

    pub(crate) fn new_value(&mut self, shape: Shape) -> Value {
        self.shapes.push(shape);
        Value { id: self.shapes.len() - 1, shape, half: None, lane: None }
    }

    pub(crate) fn new_scalar(&mut self, region: usize) -> Scalar {
        self.scalars_in_use += 1;
        self.most_scalars = self.most_scalars.max(self.scalars_in_use);
        Scalar { register: self.scalars_in_use - 1, region }
    }

    /// Appends any instruction of the current architecture. The named operations are all built on this.
    pub fn instruction(&mut self, shape: Shape, mut instruction: Instruction) -> Value {
        if instruction.tied && instruction.inputs[0].half.is_some() {
            instruction.inputs[0] = self.copy(instruction.inputs[0]);
        }
        let output = self.new_value(shape);
        self.steps.push(Step::Compute(output, instruction));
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
        let outer = (self.scalars_in_use, self.constants.clone(), self.upper_halves.clone());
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
        (self.scalars_in_use, self.constants, self.upper_halves) = outer;
        results
    }

    fn whole_values(&mut self, values: &[Value]) -> Vec<Value> {
        values.iter().map(|&value| if value.half.is_some() { self.copy(value) } else { value }).collect()
    }
}
