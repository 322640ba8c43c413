//! Pairs of field elements in memory, and the contract that every formula on them shares.

use super::inputs::in_lane;
use super::residues::{Element, Function, Residues};
use crate::algebra::{Point, Range, Value, ZERO, power};
use crate::machine::{Buffer, Machine};
use anyhow::Result;
use dashu_int::IBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, UnsignedAbs};

/// Signed limbs with the lanes interleaved, for moduli below 2^`bound_bits`.
#[derive(Clone, Copy)]
pub struct Format {
    pub limbs: usize,
    pub bits: usize,
    pub bound_bits: usize,
}

impl Format {
    pub fn all() -> impl Iterator<Item = Self> {
        let sizes = [(7, 192), (9, 256), (14, 384), (17, 468), (19, 526), (23, 638), (24, 664)];
        sizes.into_iter().map(|(limbs, bound_bits)| Self { limbs, bits: if limbs <= 9 { 29 } else { 28 }, bound_bits })
    }

    pub fn of(prime: &IBig) -> Self {
        Self::all().find(|format| prime.bit_len() <= format.bound_bits).expect("a format for each prime")
    }

    pub fn top_bits(self) -> usize {
        self.bound_bits - self.bits * (self.limbs - 1)
    }
}

/// Where FourQ's limbs start, and which of a pair's 64-bit words hold those of each part.
const FOURQ_POSITIONS: [usize; 6] = [0, 26, 51, 77, 102, 127];
const FOURQ_WORDS: [[usize; 5]; 2] = [[0, 1, 2, 3, 8], [4, 5, 6, 7, 9]];

#[derive(Clone, Copy)]
pub enum Layout {
    Limbs(Format),
    /// Fully reduced, with a lane in each half of a pair that is as long as the format's.
    Words(Format),
    FourQ,
    /// Ten signed limbs of 26 and 25 bits by turns, with the lanes interleaved.
    Ladder,
}

pub struct Field {
    pub layout: Layout,
    /// The modulus, or a random prime that stands in for one that is an input.
    pub prime: IBig,
    /// An element is kept multiplied by 2 to this power.
    pub radix_bits: usize,
    /// The inputs that are multiples of the modulus.
    pub multiples: Vec<Value>,
}

/// A pair's lanes in memory, and the integers of each element's real and imaginary part.
#[derive(Clone)]
pub struct Pair {
    pub lanes: Vec<Value>,
    pub elements: [[Value; 2]; 2],
}

impl Pair {
    /// One that is in no memory.
    pub fn of(elements: [[Value; 2]; 2]) -> Self {
        Self { lanes: Vec::new(), elements }
    }

    /// Each term has a factor for each lane.
    pub fn sum_of_multiples(machine: &mut Machine, terms: &[Self], factors: &[Value]) -> Self {
        let mut sum = |lane: usize, part: usize| {
            terms.iter().zip(factors.chunks(2)).fold(ZERO, |sum, (term, factors)| {
                let multiple = machine.mul(term.elements[lane][part], factors[lane]);
                machine.add(sum, multiple)
            })
        };
        Self::of([0, 1].map(|lane| [sum(lane, 0), sum(lane, 1)]))
    }
}

pub fn lanes_of(pairs: &[Pair]) -> Vec<Value> {
    pairs.iter().flat_map(|pair| pair.lanes.iter().copied()).collect()
}

impl Field {
    pub fn new(layout: Layout, prime: IBig, radix_bits: usize) -> Self {
        Self { layout, prime, radix_bits, multiples: Vec::new() }
    }

    fn prime_words(&self) -> usize {
        self.prime.bit_len().div_ceil(64)
    }

    fn lane_bits(&self) -> usize {
        if matches!(self.layout, Layout::Words(_)) { 64 } else { 32 }
    }

    fn pair_bytes(&self) -> usize {
        self.ranges().len() * self.lane_bits() / 8
    }

    /// What every kernel takes and leaves in each lane of a pair, so that any may follow any other.
    fn ranges(&self) -> Vec<Range> {
        match self.layout {
            Layout::Limbs(format) => {
                let (lower, top) =
                    (Range::new(-8, power(format.bits) + 8), Range::within(7 * power(format.top_bits() - 1)));
                [vec![lower; 2 * format.limbs - 2], vec![top; 2]].concat()
            }
            Layout::Words(format) => vec![Range::bits(64); format.limbs],
            Layout::Ladder => {
                (0..20).map(|word| Range::new(-power(14), power(26 - word / 2 % 2) + power(14))).collect()
            }
            Layout::FourQ => {
                let range = |limb: usize| Range::within(6 * power(FOURQ_POSITIONS[limb + 1] - FOURQ_POSITIONS[limb]));
                [0, 1, 2, 3, 0, 1, 2, 3, 4, 4].into_iter().flat_map(|limb| [range(limb), range(limb)]).collect()
            }
        }
    }

    pub fn pairs_of(&self, machine: &mut Machine, lanes: &[Value]) -> Vec<Pair> {
        let mut element = |lanes: &[Value], lane: usize| match self.layout {
            Layout::Limbs(format) => [machine.integer(&in_lane(lanes, lane), format.bits), ZERO],
            Layout::Words(format) => {
                [machine.integer(&lanes[lane * (format.limbs / 2)..][..self.prime_words()], 64), ZERO]
            }
            Layout::Ladder => {
                let limbs = in_lane(lanes, lane).into_iter().zip(0usize..);
                [limbs.fold(ZERO, |sum, (limb, index)| machine.add_shifted(sum, limb, (51 * index).div_ceil(2))), ZERO]
            }
            Layout::FourQ => FOURQ_WORDS.map(|words| {
                let limbs = words.into_iter().zip(FOURQ_POSITIONS);
                limbs.fold(ZERO, |sum, (word, position)| machine.add_shifted(sum, lanes[2 * word + lane], position))
            }),
        };
        let pair = |lanes: &[Value]| Pair { lanes: lanes.to_vec(), elements: [element(lanes, 0), element(lanes, 1)] };
        lanes.chunks(self.ranges().len()).map(pair).collect()
    }

    fn any_lanes(&self, machine: &mut Machine) -> Vec<Value> {
        let mut lanes: Vec<Value> = self.ranges().iter().map(|range| machine.any(range)).collect();
        if let Layout::Words(format) = self.layout {
            for start in [0, format.limbs / 2] {
                let whole = machine.any(&Range::new(0, &self.prime - 1));
                let words = machine.digits_of(whole, self.prime_words(), 64, &Range::bits(64));
                lanes[start..][..words.len()].copy_from_slice(&words);
            }
        }
        lanes
    }

    pub fn any_pairs(&self, machine: &mut Machine, count: usize) -> Vec<Pair> {
        let lanes: Vec<Value> = (0..count).flat_map(|_| self.any_lanes(machine)).collect();
        self.pairs_of(machine, &lanes)
    }

    /// A buffer that starts with some pairs, and has room for this many results.
    pub fn in_out(&self, machine: &mut Machine, pairs: &[Pair], outputs: usize) -> Buffer {
        machine.in_out(&lanes_of(pairs), self.lane_bits(), outputs.saturating_sub(pairs.len()) * self.pair_bytes())
    }

    /// A pair that a kernel has left, which must be in range.
    fn result(&self, machine: &mut Machine, buffer: Buffer, index: usize) -> Result<Pair> {
        let lanes = machine.results(buffer, index * self.pair_bytes(), &self.ranges(), self.lane_bits())?;
        let pair = self.pairs_of(machine, &lanes).remove(0);
        for [element, _] in pair.elements.into_iter().filter(|_| matches!(self.layout, Layout::Words(_))) {
            machine.require_range(element, &Range::new(0, &self.prime - 1))?;
        }
        Ok(pair)
    }

    pub fn results(&self, machine: &mut Machine, buffer: Buffer, count: usize) -> Result<Vec<Pair>> {
        (0..count).map(|index| self.result(machine, buffer, index)).collect()
    }

    pub fn ring(&self) -> ConstDivisor {
        ConstDivisor::new((&self.prime).unsigned_abs())
    }

    fn residues<'a>(&self, point: &Point<'a>, pair: &Pair) -> Result<[Element<'a>; 2]> {
        let scale = point.inverse_power(self.radix_bits);
        let [[a, b], [c, d]] = pair.elements.map(|parts| parts.map(|part| point.residue(part).map(|it| it * &scale)));
        Ok([[a?, b?], [c?, d?]])
    }

    /// The first of the results that differs from the function of the operands.
    pub fn first_wrong(
        &self,
        point: &Point,
        function: &Function,
        operands: &[Vec<Pair>],
        results: &[Pair],
    ) -> Result<Option<usize>> {
        let f = Residues::new(point.ring);
        let enter = |pairs: &Vec<Pair>| pairs.iter().map(|pair| Ok(f.pair(self.residues(point, pair)?))).collect();
        let expected = (function.evaluate)(&f, &operands.iter().map(enter).collect::<Result<Vec<_>>>()?);
        for (index, (result, expected)) in results.iter().zip(expected).enumerate() {
            let (result, expected) = (self.residues(point, result)?, f.elements(expected));
            if (0..2).any(|lane| result[lane] != expected[lane] && function.unspecified != Some((index, lane))) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Requires `out` to hold the function of the operands, in range.
    pub fn require(
        &self,
        machine: &mut Machine,
        function: &Function,
        operands: &[Vec<Pair>],
        out: Buffer,
    ) -> Result<()> {
        let (results, ring) = (self.results(machine, out, function.outputs)?, self.ring());
        let wrong = self.first_wrong(&machine.random_point(&ring, &self.multiples), function, operands, &results)?;
        // Reading it again finds the line that stored it.
        wrong.map(|index| self.result(machine, out, index)).transpose()?;
        machine.require(wrong.is_none(), "the result stored here may differ from the formula's")
    }

    pub fn require_pair(&self, machine: &mut Machine, expected: Pair, out: Buffer) -> Result<()> {
        self.require(machine, &Function::identity(1), &[vec![expected]], out)
    }

    /// Makes operands, has `call` take `out` and their buffers, and requires the function's results.
    ///
    /// The first `shared` operands are `out` itself.
    pub fn prove<'a>(
        &self,
        machine: &mut Machine<'a>,
        function: &Function,
        shared: usize,
        call: impl FnOnce(&mut Machine<'a>, Buffer, &[Buffer]) -> Result<()>,
    ) -> Result<()> {
        let mut operands: Vec<Vec<Pair>> =
            function.operands.iter().map(|&count| self.any_pairs(machine, count)).collect();
        (1..shared).for_each(|index| operands[index] = operands[0].clone());
        let out = self.in_out(machine, if shared > 0 { &operands[0] } else { &[] }, function.outputs);
        let mut buffers = vec![out; shared];
        buffers.extend(operands[shared..].iter().map(|pairs| machine.input(&lanes_of(pairs), self.lane_bits())));
        call(machine, out, &buffers)?;
        self.require(machine, function, &operands, out)
    }
}
