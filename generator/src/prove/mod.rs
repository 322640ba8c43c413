//! Runs a kernel on ranges, to find early a lane that overflows or an access that leaves its buffer. The proof of
//! the emitted code is the package `prover`.

mod effects;

use crate::ir::{Chain, Count, Kernel, Operation, Parameter, Place, Range, Scalar, Step, Transfer, Update, Value};

/// Four bytes of a register or of memory.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Unset,
    Word(Range),
    /// The lower (0) or upper (1) half of a 64-bit lane.
    Half(Range, usize),
}

fn fits(range: Range, bits: u32) -> Result<Range, String> {
    let fits = Range::bits(bits).contains(range) || Range::signed_bits(bits).contains(range);
    if fits { Ok(range) } else { Err(format!("{range:?} overflows {bits} bits")) }
}

fn word(cell: Cell) -> Result<Range, String> {
    match cell {
        Cell::Unset => Err("a read of memory that was never written".to_owned()),
        Cell::Word(range) => Ok(range),
        Cell::Half(range, 0) => Ok(range.low_bits(32)),
        Cell::Half(range, _) => Ok(fits(range, 64)? >> 32),
    }
}

fn lanes(cells: &[Cell], bits: u32) -> Result<Vec<Range>, String> {
    let double_word = |pair: &[Cell]| match (pair[0], pair[1]) {
        (Cell::Half(low, 0), Cell::Half(high, 1)) if low == high => Ok(low),
        (low, high) => Ok(word(low)?.low_bits(32) + (word(high)? << 32)),
    };
    if bits == 32 { cells.iter().map(|&cell| word(cell)).collect() } else { cells.chunks(2).map(double_word).collect() }
}

fn cells(lanes: &[Range], bits: u32) -> Vec<Cell> {
    match bits {
        32 => lanes.iter().map(|&lane| Cell::Word(lane)).collect(),
        _ => lanes.iter().flat_map(|&lane| [Cell::Half(lane, 0), Cell::Half(lane, 1)]).collect(),
    }
}

/// What a proof knows of one argument.
#[derive(Clone)]
pub enum Argument {
    /// A buffer of these lanes, of 32 or 64 bits.
    Lanes(Vec<Range>, u32),
    /// A buffer of this many bytes, to be written before it is read.
    Blank(usize),
    Number(i64),
    /// Any 32-bit number. It can only be splatted.
    Secret,
}

impl Argument {
    fn for_probe(&self) -> String {
        match self {
            Self::Lanes(lanes, bits) => format!("Buffer({})", lanes.len() * *bits as usize / 8),
            Self::Blank(bytes) => format!("Buffer({bytes})"),
            Self::Number(number) => format!("Number({number})"),
            Self::Secret => "Number(0)".to_owned(),
        }
    }

    pub fn words(words: Vec<Range>) -> Self {
        Self::Lanes(words, 32)
    }
}

/// The state after a proof, against which to check the kernel's promises.
pub struct Machine {
    memory: Vec<Vec<Cell>>,
    scalars: Vec<Option<i64>>,
    values: Vec<Vec<Cell>>,
    has_carry: bool,
    steps_done: usize,
}

impl Machine {
    /// Carries the proof on through the steps added since, so that a description can follow its values' ranges.
    pub fn catch_up(&mut self, kernel: &Kernel) {
        self.values.resize(kernel.shapes.len(), Vec::new());
        self.scalars.resize(kernel.most_scalars, None);
        let outcome = self.run(&kernel.steps, self.steps_done..kernel.steps.len());
        outcome.unwrap_or_else(|why| panic!("{} on {:?}: {why}", kernel.name, kernel.arch));
        self.steps_done = kernel.steps.len();
    }

    /// All the 32-bit words of an argument.
    pub fn words(&self, pointer: Scalar) -> Vec<Range> {
        lanes(&self.memory[pointer.region], 32).expect("a fully written buffer")
    }

    pub fn word(&self, pointer: Scalar, offset: usize) -> Range {
        word(self.memory[pointer.region][offset / 4]).expect("a written word")
    }

    pub fn double_word(&self, pointer: Scalar, offset: usize) -> Range {
        lanes(&self.memory[pointer.region][offset / 4..][..2], 64).expect("a written double word")[0]
    }

    /// The lanes of a value, as it last was.
    pub fn lanes(&self, value: Value) -> Vec<Range> {
        lanes(self.view(value), value.shape.lane_bits()).expect("a value that has been made")
    }

    fn view(&self, value: Value) -> &[Cell] {
        let whole = &self.values[value.id][..];
        let half = value.half.map_or(whole, |half| &whole[2 * half..][..2]);
        value.lane.map_or(half, |lane| &half[lane..][..1])
    }

    fn scalar(&self, scalar: Scalar) -> Result<i64, String> {
        self.scalars[scalar.register].ok_or_else(|| "a secret address or count".to_owned())
    }

    fn access(&mut self, place: Place, transfer: Transfer) -> Result<&mut [Cell], String> {
        let base = self.scalar(place.base)?;
        if transfer == Transfer::Advancing {
            self.scalars[place.base.register] = Some(base + place.bytes as i64);
        }
        let address = base + place.offset;
        let first = usize::try_from(address / 4).ok().filter(|_| address % 4 == 0);
        let span = first.and_then(|first| self.memory[place.base.region].get_mut(first..first + place.bytes / 4));
        span.ok_or_else(|| format!("offset {address} is outside argument {}", place.base.region))
    }

    fn transfer_values(&mut self, from: &[Value], to: &[Value]) {
        let contents: Vec<Vec<Cell>> = from.iter().map(|&value| self.view(value).to_vec()).collect();
        for (value, content) in to.iter().zip(contents) {
            self.values[value.id] = content;
        }
    }

    fn execute(&mut self, step: &Step) -> Result<(), String> {
        match step {
            Step::Compute(output, computation) => {
                use Operation::{AddWithCarry, SubWithBorrow};
                self.has_carry |=
                    matches!(computation.operation, AddWithCarry(Chain::First) | SubWithBorrow(Chain::First));
                if step.uses_carry() && !self.has_carry {
                    return Err("a read of a carry that was never set".to_owned());
                }
                let read = |&input: &Value| lanes(self.view(input), input.shape.lane_bits());
                let inputs = computation.inputs.iter().map(read).collect::<Result<Vec<_>, _>>()?;
                let result = effects::computed(computation, output.shape, &inputs)?;
                self.values[output.id] = cells(&result, output.shape.lane_bits());
            }
            Step::Annotate(output, input, annotation) => {
                let bits = input.shape.lane_bits();
                let result =
                    lanes(self.view(*input), bits)?.into_iter().map(|lane| effects::annotated(*annotation, lane));
                self.values[output.id] = cells(&result.collect::<Result<Vec<_>, _>>()?, bits);
            }
            Step::Constant(output, numbers) => {
                let ranges: Vec<Range> = numbers.iter().map(|&number| Range::exactly(number)).collect();
                self.values[output.id] = cells(&ranges, output.shape.lane_bits());
            }
            Step::Splat(output, scalar) => {
                let range = self.scalars[scalar.register].map_or(Range::bits(32), |known| Range::exactly(known.into()));
                self.values[output.id] = vec![Cell::Word(range); output.shape.lanes()];
            }
            Step::Load(output, place, transfer) => {
                let content = self.access(*place, *transfer)?.repeat(output.shape.bytes() / place.bytes);
                lanes(&content, output.shape.lane_bits())?;
                self.values[output.id] = content;
            }
            Step::Store(value, place, transfer) => {
                let (content, bits) = (self.view(*value).to_vec(), value.shape.lane_bits());
                lanes(&content, bits)?.into_iter().try_for_each(|lane| fits(lane, bits).map(drop))?;
                self.access(*place, *transfer)?.copy_from_slice(&content);
            }
            Step::Scalar(scalar, update) => {
                self.scalars[scalar.register] = Some(match *update {
                    Update::Set(number) => number,
                    Update::Offset(source, offset) => self.scalar(source)? + offset,
                    Update::Add(amount) => self.scalar(*scalar)? + self.scalar(amount)?,
                });
            }
            Step::LoopStart { .. } | Step::LoopEnd { .. } => unreachable!("`run` takes loops"),
        }
        Ok(())
    }

    fn run(&mut self, steps: &[Step], span: std::ops::Range<usize>) -> Result<(), String> {
        let mut position = span.start;
        while position < span.end {
            if let Step::LoopStart { count, initial, carried, end, .. } = &steps[position] {
                let turns = match *count {
                    Count::Fixed(turns) => turns,
                    Count::Variable(turns) => usize::try_from(self.scalar(turns)?).map_err(|_| "a negative count")?,
                };
                self.transfer_values(initial, carried);
                for _ in 0..turns {
                    self.run(steps, position + 1..*end)?;
                    self.transfer_values(steps[*end].inputs(), carried);
                }
                self.transfer_values(carried, steps[*end].outputs());
                position = *end;
            } else {
                self.execute(&steps[position]).map_err(|why| format!("step {position}: {why}"))?;
            }
            position += 1;
        }
        Ok(())
    }
}

impl Kernel {
    /// Runs the steps so far on these arguments, and stops the generator if a lane may overflow.
    ///
    /// Every description ends with this, once for each size that it serves, and checks the result's ranges.
    pub fn prove(&mut self, arguments: impl IntoIterator<Item = Argument>) -> Machine {
        self.try_prove(arguments).unwrap_or_else(|why| panic!("{} on {:?}: {why}", self.name, self.arch))
    }

    pub fn try_prove(&mut self, arguments: impl IntoIterator<Item = Argument>) -> Result<Machine, String> {
        let arguments: Vec<Argument> = arguments.into_iter().collect();
        let described = arguments.iter().map(Argument::for_probe).collect();
        let buffers = self.parameters.iter().filter_map(|(_, kind)| match kind {
            Parameter::Buffer(bytes) => Some(Argument::Blank(*bytes)),
            _ => None,
        });
        let (memory, mut scalars): (Vec<_>, Vec<_>) = (arguments.into_iter().chain(buffers))
            .map(|argument| match argument {
                Argument::Lanes(ranges, bits) => (cells(&ranges, bits), Some(0)),
                Argument::Blank(bytes) => (vec![Cell::Unset; bytes / 4], Some(0)),
                Argument::Number(number) => (Vec::new(), Some(number)),
                Argument::Secret => (Vec::new(), None),
            })
            .unzip();
        assert_eq!(memory.len(), self.parameters.len(), "{}: the number of arguments", self.name);
        scalars.resize(self.most_scalars, None);
        let mut machine = Machine {
            memory,
            scalars,
            values: vec![Vec::new(); self.shapes.len()],
            has_carry: false,
            steps_done: self.steps.len(),
        };
        machine.run(&self.steps, 0..self.steps.len())?;
        self.proved_arguments.get_or_insert(described);
        Ok(machine)
    }
}

#[cfg(test)]
mod tests;
