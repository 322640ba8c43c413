//! What each operation does to a lane.

use super::{Cell, Machine};
use crate::algebra::{ONE, Range, Value, ZERO, power};
use crate::assembly::instruction::{Lanes, Operand, Operation};
use anyhow::{Context, Result, bail, ensure};
use dashu_int::IBig;

/// Looks ahead for the next instruction that takes or sets the carry.
pub(super) type NextUse<'a> = &'a dyn Fn() -> Option<Operation>;

/// One lane of an instruction.
#[derive(Clone, Copy)]
struct Lane<'a> {
    index: usize,
    bits: usize,
    is_signed: bool,
    inputs: &'a [Operand],
}

impl Machine<'_> {
    pub(super) fn read(&mut self, register: Lanes, lane: usize) -> Result<Value> {
        let (first, cells) = (register.cell(lane), register.bits / 32);
        let held = [self.registers[first], self.registers[first + cells - 1]];
        self.lane(&held[..cells])
    }

    fn number(&mut self, lane: Lane, input: usize) -> Result<Value> {
        let (raw, bits) = match lane.inputs[input] {
            Operand::Register(register) => (self.read(register, lane.index)?, register.bits),
            Operand::Constant(number) => (self.constant(number), lane.bits),
        };
        let number = self.as_number(raw, bits, lane.is_signed);
        if number != raw && self.sample(number) == self.sample(raw) && lane.is_signed {
            self.overflow = self.overflow.or(self.line);
        }
        Ok(number)
    }

    /// An input, as a value that is congruent to it modulo the output's lanes.
    fn operand(&mut self, lane: Lane, input: usize) -> Result<Value> {
        match lane.inputs[input] {
            Operand::Register(register) if register.bits >= lane.bits => self.read(register, lane.index),
            Operand::Register(_) => self.number(lane, input),
            Operand::Constant(number) => Ok(self.constant(number)),
        }
    }

    /// A word that is to be chosen or not, as a number of either sign.
    fn candidate(&mut self, lane: Lane, input: usize) -> Result<Value> {
        let raw = self.operand(lane, input)?;
        let is_signed = self.range(raw).min < IBig::ZERO && self.try_to_confine(raw, &Range::signed_bits(lane.bits));
        Ok(if is_signed { raw } else { self.as_number(raw, lane.bits, false) })
    }

    /// 1 for a lane of ones and 0 for a lane of zeros, if it is shown to be one of those.
    fn condition(&mut self, mask: Value) -> Option<Value> {
        self.confine(mask, &Range::new(-1, 0)).then(|| self.affine(mask, -1, 0))
    }

    fn and(&mut self, a: Value, b: Value, bits: usize) -> Result<Value> {
        for (value, mask) in [(a, b), (b, a)] {
            let Some(mask) = self.known(mask).map(|mask| mask & (power(bits) - IBig::ONE)) else { continue };
            if let Some(number) = self.known(value) {
                let bits: IBig = number & mask;
                return Ok(self.constant(bits));
            }
            if let Some((condition, [first, second])) = self.two_cases(value).filter(|_| mask != power(bits) - 1) {
                return Ok(self.affine(condition, (second & &mask) - (&first & &mask), first & mask));
            }
            match (&mask + IBig::ONE).trailing_zeros().filter(|&low_bits| mask == power(low_bits) - 1) {
                Some(low_bits) if low_bits == bits => return Ok(value),
                Some(low_bits) => return Ok(self.low(value, low_bits)),
                None => {}
            }
        }
        let mask_first = [(a, b), (b, a)].into_iter().find(|&(mask, _)| Range::new(-1, 0).contains(self.range(mask)));
        let (mask, value) = mask_first.context("neither operand is a mask")?;
        let condition = self.affine(mask, -1, 0);
        Ok(self.select(condition, value, ZERO))
    }

    fn rotate(&mut self, lane: Lane, bits: usize) -> Result<Value> {
        let word = self.number(Lane { is_signed: false, ..lane }, 0)?;
        Ok(self.rotate_left(word, bits))
    }

    /// Of an unsigned word.
    pub fn rotate_left(&mut self, word: Value, bits: usize) -> Value {
        let [low, high] = self.split(word, 32 - bits);
        self.add_shifted(high, low, bits)
    }

    fn product(&mut self, lane: Lane) -> Result<Value> {
        let is_long = matches!(lane.inputs[1], Operand::Register(Lanes { bits: 64, .. }));
        if is_long {
            // `umulh` of the same numbers then shares this split.
            let [a, b] = [self.number(lane, 1)?, self.number(lane, 2)?];
            let product = self.mul_factors(a, b);
            return Ok(self.as_number(product, 64, false));
        }
        let [a, b] = [self.operand(lane, 1)?, self.operand(lane, 2)?];
        Ok(if lane.bits == 64 { self.mul_factors(a, b) } else { self.mul(a, b) })
    }

    fn with_carry(&mut self, lane: Lane, operation: Operation, next_use: NextUse) -> Result<Value> {
        let Operation::WithCarry { subtracts, takes, sets } = operation else { unreachable!() };
        let carry =
            if takes { self.carry.context("the carry is not known")? } else { [ZERO, ONE][usize::from(subtracts)] };
        let (a, b, borrow) = (self.number(lane, 0)?, self.number(lane, 1)?, -i8::from(subtracts));
        let sum = if subtracts { self.sub(a, b) } else { self.add(a, b) };
        let carry_in = self.affine(carry, 1, borrow);
        let mut sum = self.add(sum, carry_in);
        if sets {
            // A carry that nothing takes is not split off, so that the sum may be shown to fit.
            let is_taken =
                matches!(next_use(), Some(Operation::SelectOnCarry | Operation::WithCarry { takes: true, .. }));
            self.carry = None;
            if is_taken || self.known(sum).is_some() {
                let carry_out;
                [sum, carry_out] = self.split(sum, lane.bits);
                self.carry = Some(self.affine(carry_out, 1, -borrow));
            }
            self.is_zero = self.known(sum).map(IBig::is_zero);
        }
        let is_mask = subtracts && !sets && lane.inputs == [Operand::Constant(0); 2];
        if is_mask {
            return Ok(self.mask_of_borrow(carry));
        }
        let word = self.link_of_chain(sum, takes, sets);
        Ok(self.as_number(word, lane.bits, false))
    }

    fn lane_result(&mut self, operation: Operation, lane: Lane, next_use: NextUse) -> Result<Value> {
        let bits = lane.bits;
        Ok(match operation {
            Operation::Add | Operation::Sub => {
                let [a, b] = [self.operand(lane, 0)?, self.operand(lane, 1)?];
                if operation == Operation::Add { self.add(a, b) } else { self.sub(a, b) }
            }
            Operation::MulAdd | Operation::MulSub => {
                let (sum, product) = (self.operand(lane, 0)?, self.product(lane)?);
                if operation == Operation::MulAdd { self.add(sum, product) } else { self.sub(sum, product) }
            }
            Operation::DoubledMul(sign) => {
                let (sum, product) = (self.number(lane, 0)?, self.product(lane)?);
                let sum = self.combine((sum, IBig::ONE), (product, (2 * sign).into()));
                let fits = Range::signed_bits(63).contains(self.range(product))
                    && self.try_to_confine(sum, &Range::signed_bits(64));
                ensure!(fits, "a product may saturate");
                sum
            }
            Operation::MulHigh => {
                let [a, b] = [self.number(lane, 0)?, self.number(lane, 1)?];
                self.mul_high(a, b)
            }
            Operation::ShiftAdd { bits: shift, rounds } => {
                // The bits that a narrowing shift keeps do not depend on the sign.
                let narrows = matches!(lane.inputs[1], Operand::Register(input) if input.bits > bits);
                let input = if narrows { self.operand(lane, 1)? } else { self.number(lane, 1)? };
                let input = self.affine(input, 1, if rounds { power(shift - 1) } else { IBig::ZERO });
                let (sum, carry) = (self.operand(lane, 0)?, self.high(input, shift));
                self.join(carry, sum, bits - shift.min(bits)).unwrap_or_else(|| self.add(sum, carry))
            }
            Operation::ShiftLeft(shift) => {
                let input = self.operand(lane, 0)?;
                self.add_shifted(ZERO, input, shift)
            }
            Operation::InsertLeft(shift) => {
                let [kept, inserted] = [self.operand(lane, 0)?, self.operand(lane, 1)?];
                let kept = self.low(kept, shift);
                self.add_shifted(kept, inserted, shift)
            }
            Operation::RotateLeft(shift) => self.rotate(lane, shift)?,
            Operation::RotateBytes => {
                let sources = self.number(lane, 1)?;
                let pattern = |bytes: u32| (0x0302_0100u32 + 0x0404_0404 * lane.index as u32).rotate_left(8 * bytes);
                let bytes = (0..4).find(|&bytes| self.known(sources) == Some(&pattern(bytes).into()));
                self.rotate(lane, 8 * bytes.context("a table look-up is no rotation")? as usize)?
            }
            Operation::And => {
                let [a, b] = [self.operand(lane, 0)?, self.operand(lane, 1)?];
                self.and(a, b, bits)?
            }
            Operation::Xor => {
                let [a, b] = [self.operand(lane, 0)?, self.operand(lane, 1)?];
                self.xor(a, b)
            }
            Operation::Select => {
                let mask = self.operand(lane, 2)?;
                let condition = self.condition(mask).context("a mask may be neither ones nor zeros")?;
                let [if_false, if_true] = [self.candidate(lane, 0)?, self.candidate(lane, 1)?];
                self.subtractions.selections.push([condition, if_false]);
                self.select(condition, if_true, if_false)
            }
            Operation::Equal => {
                let [a, b] = [self.operand(lane, 0)?, self.operand(lane, 1)?];
                let difference = self.sub(a, b);
                let difference = self.low(difference, bits);
                let below = self.affine(difference, 1, -1);
                self.high(below, bits)
            }
            Operation::ShareBits => {
                let [word, wanted] = [self.operand(lane, 0)?, self.operand(lane, 1)?];
                let bit = self.known(wanted).and_then(|mask| mask.trailing_zeros().filter(|&bit| *mask == power(bit)));
                let is_set = self.bit(word, bit.context("a test is not for one bit")?);
                self.affine(is_set, -1, 0)
            }
            Operation::Insert(shift) => {
                let [own, part] = [self.operand(lane, 0)?, self.operand(lane, 1)?];
                let (Some(own), Some(part)) = (self.known(own), self.known(part)) else {
                    bail!("data gets bits inserted")
                };
                let number = own & !(IBig::from(0xffff) << shift) | (part << shift);
                self.constant(number)
            }
            Operation::WithCarry { .. } => self.with_carry(lane, operation, next_use)?,
            Operation::SelectOnCarry => {
                let carry = self.carry.context("the carry is not known")?;
                let [if_set, if_clear] = [self.number(lane, 0)?, self.number(lane, 1)?];
                let chosen = self.select(carry, if_set, if_clear);
                self.word_of_selection(chosen, carry, next_use() != Some(Operation::SelectOnCarry))
            }
        })
    }

    pub(super) fn compute(
        &mut self,
        operation: Operation,
        is_signed: bool,
        output: Lanes,
        inputs: &[Operand],
        next_use: NextUse,
    ) -> Result<()> {
        let lane = |index: usize| Lane { index, bits: output.bits, is_signed, inputs };
        if let (Operation::Add | Operation::Sub, Operand::Register(base)) = (operation, inputs[0])
            && let Some((buffer, byte)) = self.address(&self.registers[base.cells()])
        {
            let amount = self.operand(lane(0), 1)?;
            let amount = self.known(amount).and_then(|amount| i32::try_from(amount).ok());
            let amount = i64::from(amount.context("an address depends on data")?);
            self.point(output, buffer, if operation == Operation::Add { byte + amount } else { byte - amount });
            return Ok(());
        }
        let results = (0..output.count).map(|index| self.lane_result(operation, lane(index), next_use));
        for (index, result) in results.collect::<Result<Vec<Value>>>()?.into_iter().enumerate() {
            let cells = [Cell::Low(result), Cell::High(result)];
            self.registers[output.cell(index)..][..output.bits / 32].copy_from_slice(&cells[..output.bits / 32]);
        }
        Ok(())
    }
}
