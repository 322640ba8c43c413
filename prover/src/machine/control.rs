//! Calls, branches, loads and stores.

use super::{Argument, Buffer, Cell, Machine};
use crate::algebra::{Value, ZERO};
use crate::assembly::instruction::{Action, CELLS, Condition, Instruction, Lanes, Operation, Source, VECTOR_CELLS};
use crate::assembly::{Architecture, Kernel, armv7};
use anyhow::{Context, Result, bail, ensure};

/// More than any kernel takes.
const STACK_BYTES: usize = 8192;
const MOST_STEPS: usize = 1 << 20;

/// Whether a kernel with this many arguments must leave a cell as it found it.
fn is_preserved(kernel: &Kernel, arguments: usize, cell: usize) -> bool {
    match (kernel.architecture, cell.checked_sub(VECTOR_CELLS)) {
        (Architecture::Armv7, None) => (8..16).contains(&(cell / 2)),
        (Architecture::Armv7, Some(number)) => (4..12).contains(&number) || number == armv7::LINK,
        (_, None) => !kernel.clobbers_all && (8..16).contains(&(cell / 4)),
        (_, Some(half)) if kernel.clobbers_all => (18..30).contains(&(half / 2)),
        (_, Some(half)) => (arguments..8).contains(&(half / 2)) || (17..31).contains(&(half / 2)),
    }
}

/// The first of these instructions to take or to set the carry.
pub(super) fn next_use_of_carry(instructions: &[(usize, Option<Instruction>)]) -> Option<Operation> {
    instructions.iter().find_map(|(_, instruction)| match instruction.as_ref()?.action {
        Action::Compute { operation: it @ (Operation::WithCarry { .. } | Operation::SelectOnCarry), .. } => Some(it),
        _ => None,
    })
}

impl<'a> Machine<'a> {
    pub(super) fn point(&mut self, register: Lanes, buffer: Buffer, byte: i64) {
        register.cells().for_each(|cell| self.registers[cell] = Cell::Address(buffer, byte, cell > register.first));
    }

    fn cells_of(&mut self, argument: Argument) -> [Cell; 2] {
        match argument {
            Argument::Pointer(buffer, byte) => {
                [false, true].map(|is_upper| Cell::Address(buffer, byte as i64, is_upper))
            }
            Argument::Number(number) => [Cell::Low(self.constant(number)), Cell::Low(ZERO)],
            Argument::Secret(value) => [Cell::Low(value), Cell::Unknown],
        }
    }

    /// Runs a kernel, and then accounts for what it has dropped.
    pub fn call(&mut self, kernel: &'a Kernel, arguments: &[Argument]) -> Result<()> {
        self.call_all(&[(kernel, arguments.to_vec())])
    }

    pub fn call_all(&mut self, calls: &[(&'a Kernel, Vec<Argument>)]) -> Result<()> {
        for (kernel, arguments) in calls {
            #[cfg(test)]
            let before = self.samples();
            let outcome = self.run(kernel, arguments);
            outcome.or_else(|fault| self.require(false, &fault.to_string()))?;
            #[cfg(test)]
            self.record(arguments, before);
        }
        let cells = self.buffers.iter().filter(|buffer| buffer.is_writable).flat_map(|buffer| &buffer.cells);
        let value = |(cell, _): &(Cell, _)| if let Cell::Low(it) | Cell::High(it) = *cell { Some(it) } else { None };
        self.algebra.account_for_dropped_parts(cells.filter_map(value));
        Ok(())
    }

    fn run(&mut self, kernel: &'a Kernel, arguments: &[Argument]) -> Result<()> {
        let (architecture, stack) = (kernel.architecture, self.output(STACK_BYTES));
        (self.registers, self.carry, self.is_zero) = (std::array::from_fn(Cell::Saved), None, None);
        self.point(architecture.stack_pointer(), stack, STACK_BYTES as i64);
        for (index, &argument) in arguments.iter().enumerate() {
            let cells = self.cells_of(argument);
            match architecture {
                Architecture::Armv7 if index >= 4 => self.buffers[stack.0].cells.push((cells[0], None)),
                _ => architecture.core(index).cells().zip(cells).for_each(|(at, cell)| self.registers[at] = cell),
            }
        }

        let (mut position, mut steps) = (Some(0), 0..MOST_STEPS);
        self.line = Some((kernel, 1));
        while let Some(at) = position.filter(|&at| at < kernel.instructions.len()) {
            steps.next().context("it does not end")?;
            self.line = Some((kernel, kernel.instructions[at].0));
            self.follow_loop(kernel, at, stack);
            position = self.step(kernel, at, stack)?;
        }
        let end = (architecture == Architecture::Aarch64).then_some(kernel.instructions.len());
        ensure!(position == end, "it runs past its end");
        let top = self.address(&self.registers[architecture.stack_pointer().cells()]);
        ensure!(top == Some((stack, STACK_BYTES as i64)), "the stack pointer is not restored");
        let is_lost = |cell| is_preserved(kernel, arguments.len(), cell) && self.registers[cell] != Cell::Saved(cell);
        ensure!(!(0..CELLS).any(is_lost), "a register that the caller keeps is not restored");
        self.buffers.pop();
        Ok(())
    }

    /// Returns the next position, unless the kernel has returned.
    fn step(&mut self, kernel: &Kernel, position: usize, stack: Buffer) -> Result<Option<usize>> {
        let Some(instruction) = &kernel.instructions[position].1 else { bail!("kernels may not use this instruction") };
        match instruction.action {
            Action::Return => return Ok(None),
            Action::Branch { condition, if_zero, target } => {
                let is_zero = match condition {
                    Condition::Flags => self.is_zero,
                    Condition::Register(register) => {
                        let value = self.read(register, 0)?;
                        self.known(value).map(|number| number.is_zero())
                    }
                };
                return Ok(Some(if is_zero.context("a branch depends on data")? == if_zero {
                    target
                } else {
                    position + 1
                }));
            }
            Action::Transfer { is_store, ref cells, base, offset, step } => {
                let (buffer, byte) =
                    self.address(&self.registers[base.cells()]).context("an address depends on data")?;
                self.point(base, buffer, byte + step);
                // A signal may overwrite what lies below the stack pointer. `pop` reads before it moves that.
                let top = self.address(&self.registers[kernel.architecture.stack_pointer().cells()]);
                let lowest = top.context("the stack pointer is lost")?.1
                    - step.max(0) * i64::from(base == kernel.architecture.stack_pointer());
                for &(cell, word) in cells {
                    let byte = byte + offset + 4 * word as i64;
                    ensure!(buffer != stack || byte >= lowest, "an access lies below the stack pointer");
                    let word = self.word_at(buffer, byte)?;
                    let is_writable =
                        self.buffers[buffer.0].is_writable && (buffer != stack || byte < STACK_BYTES as i64);
                    ensure!(is_writable || !is_store, "a store goes to an input");
                    match is_store {
                        true => self.buffers[buffer.0].cells[word] = (self.registers[cell], self.line),
                        false => self.registers[cell] = self.buffers[buffer.0].cells[word].0,
                    }
                }
            }
            _ => self.execute(&instruction.action, &kernel.instructions[position + 1..])?,
        }
        instruction.cleared.iter().for_each(|&cell| self.registers[cell] = Cell::Low(ZERO));
        Ok(Some(position + 1))
    }

    /// An instruction that touches only registers.
    fn execute(&mut self, action: &Action, following: &[(usize, Option<Instruction>)]) -> Result<()> {
        match *action {
            Action::Shuffle(first, ref sources) => {
                let cell = |source: &Source| match *source {
                    Source::Cell(cell) => self.registers[cell],
                    Source::Constant(word) => Cell::Low(self.algebra.constant(word)),
                };
                let cells: Vec<Cell> = sources.iter().map(cell).collect();
                self.registers[first..first + cells.len()].copy_from_slice(&cells);
                Ok(())
            }
            Action::Compute { operation, is_signed, output, ref inputs } => {
                self.compute(operation, is_signed, output, inputs, &|| next_use_of_carry(following))
            }
            _ => unreachable!("`step` takes the others"),
        }
    }

    /// At the start of each turn of the loop that [`Self::follow_through_loop`] means, detaches its state.
    fn follow_loop(&mut self, kernel: &Kernel, position: usize, stack: Buffer) {
        let state = &self.loop_state;
        if state.initial.is_empty() || state.places.as_ref().is_some_and(|(start, _)| *start != position) {
            return;
        }
        let mut cells: Vec<&mut Cell> =
            self.registers.iter_mut().chain(self.buffers[stack.0].cells.iter_mut().map(|(cell, _)| cell)).collect();
        if state.places.is_none() {
            let ends_a_loop = |(_, instruction): &(usize, Option<Instruction>)| matches!(instruction, Some(Instruction { action: Action::Branch { target, .. }, .. }) if *target == position);
            if !kernel.instructions[position..].iter().any(ends_a_loop) {
                return;
            }
            let places_of = |&value: &Value| (0..cells.len()).filter(|&at| *cells[at] == Cell::Low(value)).collect();
            let places: Vec<Vec<usize>> = state.initial.iter().map(places_of).collect();
            self.loop_state.places = places.iter().all(|places| !places.is_empty()).then_some((position, places));
        }
        let Some((_, places)) = &self.loop_state.places else { return };
        let mut turn = [Vec::new(), Vec::new()];
        for places in places {
            let Cell::Low(old) = *cells[places[0]] else { return };
            let new = self.algebra.detached(old);
            places.iter().for_each(|&place| {
                if *cells[place] == Cell::Low(old) {
                    *cells[place] = Cell::Low(new)
                }
            });
            turn[0].push(old);
            turn[1].push(new);
        }
        self.loop_state.turns.push(turn);
    }
}

#[cfg(test)]
impl<'a> Machine<'a> {
    pub fn recording(self, calls: Option<&'a std::cell::RefCell<Vec<super::SampleCall>>>) -> Self {
        Self { calls, ..self }
    }

    fn samples(&self) -> Vec<Vec<Option<u32>>> {
        let word = |value: Value, shift: usize| {
            u32::try_from((self.sample(value) >> shift) & dashu_int::IBig::from(u32::MAX)).ok()
        };
        let sample = |(cell, _): &(Cell, _)| match *cell {
            Cell::Low(value) => word(value, 0),
            Cell::High(value) => word(value, 32),
            _ => None,
        };
        self.buffers.iter().map(|buffer| buffer.cells.iter().map(sample).collect()).collect()
    }

    fn record(&self, arguments: &[Argument], before: Vec<Vec<Option<u32>>>) {
        let Some(calls) = self.calls else { return };
        let argument = |argument: &Argument| match *argument {
            Argument::Pointer(buffer, byte) => (Some(buffer.0), byte as u32),
            Argument::Number(number) => (None, number as u32),
            Argument::Secret(value) => (None, i64::try_from(self.sample(value)).expect("32 bits") as u32),
        };
        let buffers =
            before.into_iter().map(|words| words.into_iter().map(Option::unwrap_or_default).collect()).collect();
        let arguments = arguments.iter().map(argument).collect();
        calls.borrow_mut().push(super::SampleCall { arguments, buffers, results: self.samples() });
    }
}
