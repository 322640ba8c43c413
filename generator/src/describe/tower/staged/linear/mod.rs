//! The kernel that does all the linear work of one stage, in loops that take two limbs at a time.

mod group;
mod piece;

use super::bounds::{self, Care};
use super::schedule::{Place, Region, Schedule};
use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;
use group::Group;
use piece::{Piece, Pointers, Sweep};

/// How many 64-bit registers of armv7 a loop may hold from turn to turn. The fastest choice is kept.
pub const BUDGETS: [usize; 4] = [10, 14, 18, 22];

/// Describes `kernel(out, a, b, scratch, table)`.
pub fn describe(k: &mut Kernel, schedule: &Schedule, stage: usize, budget: usize) {
    let regions = [k.output("out"), k.input("a"), k.input("b"), k.output("scratch")];
    let pointers = Pointers { regions, table: k.input("table") };
    k.may_alias(regions[0], regions[1]);
    k.set_sign(Sign::Signed);
    let budget = if k.arch() == Arch::Armv7 { budget } else { 2 * budget };
    let groups = Group::divide(schedule, stage, budget);
    for (index, group) in groups.iter().enumerate() {
        let mut sweep = Sweep::start(k, schedule, group, pointers);
        let limbs = schedule.table.format.limbs;
        if is_unrolled(k.arch(), schedule) {
            Piece::cover(limbs).for_each(|piece| sweep.store(k, piece));
            continue;
        }
        let strides = repeat(k, &mut sweep, schedule, group, pointers);
        let turns = (limbs - 1) / 2;
        Piece::cover(limbs - 2 * turns).for_each(|piece| sweep.store(k, piece));
        if index + 1 < groups.len() {
            strides.iter().for_each(|&(pointer, stride)| k.advance(pointer, -stride * turns as i64));
        }
    }
    prove(k, schedule, stage, regions);
}

/// A loop costs a tenth of the linear work, and a larger format wins that back in the instruction cache. In the
/// smallest, armv7 unrolls only the formula that powers in the cyclotomic subgroup are mostly made of.
fn is_unrolled(arch: Arch, schedule: &Schedule) -> bool {
    let is_hot = schedule.graph.name == "square_tail";
    schedule.table.format.limbs <= 9 && (is_hot || arch == Arch::Aarch64)
}

/// Loops over the whole vectors below the top limb. Returns the pointers that each turn moves, with their strides.
fn repeat(
    k: &mut Kernel,
    sweep: &mut Sweep,
    schedule: &Schedule,
    group: &Group,
    pointers: Pointers,
) -> Vec<(Scalar, i64)> {
    let turns = (schedule.table.format.limbs - 1) / 2;
    let is_trimmed = |symbol: &usize| schedule.cares[*symbol] == Care::Trim;
    let carrying: Vec<usize> = group.nodes.iter().copied().filter(|&at| schedule.cares[at] != Care::None).collect();
    let zero = |symbol: &usize| k.constant(if is_trimmed(symbol) { Shape::Wide } else { Shape::Quad }, 0);
    let zeros: Vec<Value> = carrying.iter().map(zero).collect();
    let mut strides: Vec<(Scalar, i64)> =
        group.regions(schedule).map(|region| (pointers.regions[region as usize], 16)).collect();
    strides.extend(carrying.iter().any(is_trimmed).then_some((pointers.table, 8)));

    let below = k.repeat(turns, &zeros, |k, below| {
        sweep.below = carrying.iter().copied().zip(below.iter().copied()).collect();
        sweep.store(k, Piece { limb: 0, shape: Shape::Quad, is_top: false });
        strides.iter().for_each(|&(pointer, stride)| k.advance(pointer, stride));
        carrying.iter().map(|symbol| sweep.below[symbol]).collect()
    });
    sweep.below = carrying.iter().copied().zip(below).collect();
    strides
}

fn prove(k: &mut Kernel, schedule: &Schedule, stage: usize, regions: [Scalar; 4]) {
    let (format, [a, b, outputs]) = (schedule.table.format, schedule.graph.pairs);
    let mut scratch = vec![Range::exactly(0); schedule.scratch_bytes / 4];
    for (symbol, Place(region, offset)) in Group::new(schedule, stage, &[], schedule.targets(stage)).sources {
        if region == Region::Scratch {
            scratch[offset / 4..][..2 * format.limbs].copy_from_slice(&bounds::words(format, schedule.bounds[symbol]));
        }
    }
    let [a, b, scratch] = [format.ranges(a), format.ranges(b), scratch].map(Argument::words);
    let after = k.prove([Argument::Blank(outputs * format.bytes()), a, b, scratch, schedule.table.argument()]);
    for target in schedule.targets(stage) {
        let Place(region, offset) = schedule.place(target);
        for (index, promise) in bounds::words(format, schedule.bounds[target]).into_iter().enumerate() {
            let word = after.word(regions[region as usize], offset + 4 * index);
            assert!(promise.contains(word), "{}: {word:?} is outside {promise:?}", schedule.graph.name);
        }
    }
}
