//! What each operation does to the ranges of its lanes.
//!
//! A lane's range is that of the true integer, which the lane holds modulo its size. So sums may wrap on the way, and
//! the proof fails only where an instruction reads as a number what does not fit.

use crate::ir::{Annotation, Computation, Operation, Range, Shape};

/// The first input that is read as a number, and so must fit its lane.
fn first_number(operation: Operation) -> usize {
    use Operation::*;
    match operation {
        AddLong | Widen(_) | MulLong | MulHigh | DoubledMulLong | DoubledMulAdd | DoubledMulSub | ShiftRight(_) => 0,
        ShiftNarrow(_) | ShiftNarrowBoth(_) | ShiftNarrowRounding(_) => 0,
        AddWidening | SubWidening | MulAdd | MulSub | ShiftAdd(_) | ShiftAddRounding(_) => 1,
        _ => usize::MAX,
    }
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

fn and(a: Range, b: Range) -> Range {
    match [a, b].iter().filter(|range| range.min >= 0).map(|range| range.max).min() {
        _ if b == Range::exactly(0) => b,
        _ if Range::new(-1, 0).contains(b) => a.union(Range::exactly(0)),
        Some(max) => Range::new(0, max),
        None => bitwise_hull(a, b),
    }
}

/// The range of one lane of the result.
fn effect(operation: Operation, shape: Shape, inputs: &[Vec<Range>], lane: usize) -> Range {
    use Operation::*;
    let x = |input: usize| inputs[input][lane % inputs[input].len()];
    let in_a_row = |index: usize| inputs[index / inputs[0].len()][index % inputs[0].len()];
    let (first, second, zero) = (lane & !1, lane | 1, Range::exactly(0));
    match operation {
        Add | AddWidening | AddLong => x(0) + x(1),
        Sub | SubWidening => x(0) - x(1),
        Neg => -x(0),
        Widen(bits) | ShiftLeft(bits) => x(0) << bits,
        MulLow if shape == Shape::DoubleWord => Range::bits(64),
        MulLong | MulLow => x(0) * x(1),
        MulAdd | MulAddLow => x(0) + x(1) * x(2),
        MulSub => x(0) - x(1) * x(2),
        DoubledMulLong => (x(0) * x(1)) << 1,
        DoubledMulAdd => x(0) + ((x(1) * x(2)) << 1),
        DoubledMulSub => x(0) - ((x(1) * x(2)) << 1),
        ShiftRight(bits) | ShiftNarrow(bits) => x(0) >> bits,
        ShiftNarrowBoth(bits) => in_a_row(lane) >> bits,
        ShiftNarrowRounding(bits) => rounded(x(0), bits),
        ShiftAdd(bits) => x(0) + (x(1) >> bits),
        ShiftAddRounding(bits) => x(0) + rounded(x(1), bits),
        ShiftInsert(bits) => x(0).low_bits(bits) + (x(1) << bits),
        Narrow | Copy => x(0),
        Equal | ShareBits => Range::new(-1, 0),
        Xor => bitwise_hull(x(0), x(1)),
        RotateLeft(_) | RotateBytes => Range::bits(32),
        JoinUppers => inputs[lane / 2][2 + lane % 2],
        And => and(x(0), x(1)),
        Select if x(2) == zero => x(0),
        Select if x(2) == Range::exactly(-1) => x(1),
        Select | SelectOnCarry => x(0).union(x(1)),
        KeepLow(bits) => x(0).low_bits(bits),
        KeepLowOfHalves(bits) => x(0).low_bits(bits[lane / 2]),
        Join | NarrowBoth => in_a_row(lane),
        Extract(skip) => in_a_row(skip + lane),
        Broadcast(source) => inputs[0][source],
        RepeatLanes => inputs[0][lane / 2],
        Swap => inputs[0][lane ^ 1],
        Firsts | OverwriteSeconds => inputs[lane % 2][first],
        Seconds => inputs[lane % 2][second],
        OverwriteFirsts => inputs[1 - lane % 2][second],
        Blend => x(lane % 2),
        MoveDown => [inputs[0][second], zero][lane % 2],
        MoveUp => [zero, inputs[0][first]][lane % 2],
        MulHigh | AddWithCarry(_) | SubWithBorrow(_) => Range::bits(64),
    }
}

/// The ranges of a result's lanes, from those of its inputs.
pub fn computed(computation: &Computation, shape: Shape, inputs: &[Vec<Range>]) -> Result<Vec<Range>, String> {
    let Computation { operation, sign, .. } = *computation;
    for (lanes, input) in inputs.iter().zip(&computation.inputs).skip(first_number(operation)) {
        let bits = input.shape.lane_bits();
        if let Some(range) = lanes.iter().find(|&&lane| !sign.capacity(bits).contains(lane)) {
            return Err(format!("{operation:?}: {range:?} overflows {bits} bits, {sign:?}"));
        }
    }
    Ok((0..shape.lanes()).map(|lane| effect(operation, shape, inputs, lane)).collect())
}

pub fn annotated(annotation: Annotation, lane: Range) -> Result<Range, String> {
    match annotation {
        Annotation::Require(range) | Annotation::Wrap(range) if range.contains(lane) => Ok(lane),
        Annotation::Require(range) => Err(format!("{lane:?} is not within {range:?}")),
        Annotation::Wrap(capacity) => Ok(capacity),
        Annotation::Hint(range) => Ok(lane.intersection(range)),
    }
}
