//! The kernels that multiply no elements: sums, shuffles, masked copies and table scans.

use super::element::{Element, Emitter};
use super::format::{Field, Format};
use super::looped;
use crate::formulas::MAX_WEIGHT;
use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;

/// From this many limbs, sums take so little of an operation that armv7 loops over them.
const LOOPED_SUMS_FROM: usize = 17;

/// The vectors that cover this many 8-byte units, with their offsets.
fn vectors(units: usize) -> impl Iterator<Item = (Shape, i64)> {
    (0..units).step_by(2).map(move |unit| (if unit + 1 < units { Shape::Quad } else { Shape::Narrow }, 8 * unit as i64))
}

/// Streams go through a moving pointer on armv7, which has no 128-bit load with an offset.
fn read(k: &mut Kernel, (shape, offset): (Shape, i64), pointer: Scalar) -> Value {
    if k.arch() == Arch::Armv7 { k.load_next(shape, pointer) } else { k.load(shape, pointer, offset) }
}

fn write(k: &mut Kernel, value: Value, offset: i64, pointer: Scalar) {
    if k.arch() == Arch::Armv7 { k.store_next(value, pointer) } else { k.store(value, pointer, offset) }
}

/// Runs `body` on each vector of a pair. Where that is a loop, `body` may use only [`read`] and [`write`].
fn for_each_vector(k: &mut Kernel, format: Format, body: impl Fn(&mut Kernel, (Shape, i64))) {
    if format.is_looped() && k.arch() == Arch::Armv7 {
        assert!(format.limbs.is_multiple_of(2), "whole vectors");
        k.repeat(format.limbs / 2, &[], |k, _| {
            body(k, (Shape::Quad, 0));
            Vec::new()
        });
    } else {
        vectors(format.limbs).for_each(|vector| body(k, vector));
    }
}

/// `combine(out, factors, modulus, terms...)`
pub fn combine(k: &mut Kernel, field: &Field, count: usize) {
    let (out, factors, modulus) = (k.output("out"), k.input("factors"), k.input("modulus"));
    let pointers: Vec<Scalar> = ["a", "b", "c", "d"][..count].iter().map(|name| k.input(name)).collect();
    k.may_alias(out, pointers[0]);
    k.set_sign(Sign::Signed);
    // Every bound is linear in the factors' sizes, so it is enough to give each term the whole weight in turn.
    let arguments = |heavy: usize| {
        let weight = |word: usize| i128::from(MAX_WEIGHT) * i128::from(word / 2 == heavy);
        let factors = (0..2 * count).map(|word| Range::new(-weight(word), weight(word))).collect();
        let fixed = [Argument::Blank(field.format.bytes()), Argument::words(factors), field.modulus_argument()];
        fixed.into_iter().chain(vec![Argument::words(field.format.ranges(1)); count])
    };
    let proof = k.prove(arguments(0));
    let mut emitter = Emitter::new(k, field, modulus, proof);
    let load_factors =
        |(index, pointer): (usize, Scalar)| (pointer, emitter.k.load(Shape::Narrow, factors, 8 * index as i64));
    let terms: Vec<(Scalar, Value)> = pointers.into_iter().enumerate().map(load_factors).collect();
    if field.format.limbs >= LOOPED_SUMS_FROM && emitter.k.arch() == Arch::Armv7 || field.format.is_looped() {
        looped::weighted_sum(&mut emitter, &terms, modulus, out);
    } else {
        let terms: Vec<(Element, Value)> =
            terms.iter().map(|&(term, factors)| (emitter.load(term, 0), factors)).collect();
        let sum = emitter.weighted_sum(&terms, true);
        emitter.store(&sum, out, 0);
    }
    (0..count).for_each(|heavy| looped::check_result(&k.prove(arguments(heavy)), field, out));
}

/// `pick(out, a, b)`, where `lanes` are the one of `a` and the one of `b`.
pub fn pick(k: &mut Kernel, format: Format, lanes: [usize; 2]) {
    let (out, a, b) = (k.output("out"), k.input("a"), k.input("b"));
    for_each_vector(k, format, |k, vector| {
        let (a, b) = (read(k, vector, a), read(k, vector, b));
        let picked = match lanes {
            [0, 0] => k.firsts(a, b),
            [1, 1] => k.seconds(a, b),
            [0, _] => k.blend(a, b),
            _ => {
                let swapped = k.swap(a);
                k.firsts(swapped, b)
            }
        };
        write(k, picked, vector.1, out);
    });
    let pair = Argument::words(format.ranges(1));
    assert_eq!(k.prove([Argument::Blank(format.bytes()), pair.clone(), pair]).words(out), format.ranges(1));
}

/// `assign(target, source, first_mask, second_mask)`
pub fn assign(k: &mut Kernel, format: Format) {
    let (target, source) = (k.output("target"), k.input("source"));
    let masks = [k.number("first_mask"), k.number("second_mask")];
    let masks = masks.map(|mask| k.splat(Shape::Quad, mask));
    let mask = k.firsts(masks[0], masks[1]);
    let reader = if k.arch() == Arch::Armv7 { k.cursor(target, 0) } else { target };
    for_each_vector(k, format, |k, vector| {
        let (old, new) = (read(k, vector, reader), read(k, vector, source));
        let chosen = k.select(if vector.0 == Shape::Quad { mask } else { mask.low() }, new, old);
        write(k, chosen, vector.1, target);
    });
    let pair = Argument::words(format.ranges(1));
    assert_eq!(k.prove([pair.clone(), pair, Argument::Secret, Argument::Secret]).words(target), format.ranges(1));
}

/// `scan(out, table, entries, index, stride)`, over a strip of this many 8-byte units of each entry.
pub fn scan(k: &mut Kernel, units: usize) {
    let (out, table) = (k.output("out"), k.input("table"));
    let (entries, index, stride) = (k.number("entries"), k.number("index"), k.number("stride"));
    if k.arch() == Arch::Armv7 {
        k.advance(stride, -8 * units as i64);
    }
    let one = k.constant(Shape::Quad, 1);
    let mut initial: Vec<Value> = vectors(units).map(|(shape, _)| k.constant(shape, 0)).collect();
    let (distance, zero) = (k.splat(Shape::Quad, index), k.constant(Shape::Quad, 0));
    initial.extend([k.equal(distance, zero), distance]);
    // Each turn makes the next one's mask, so that nothing waits for it.
    let found = k.repeat(entries, &initial, |k, carried| {
        let [found @ .., mask, distance] = carried else { unreachable!() };
        let keep = |(vector, &found): ((Shape, i64), &Value)| {
            let candidate = read(k, vector, table);
            k.select(if vector.0 == Shape::Quad { *mask } else { mask.low() }, candidate, found)
        };
        let mut next: Vec<Value> = vectors(units).zip(found).map(keep).collect();
        next.extend([k.equal(*distance, one), k.sub(*distance, one)]);
        k.advance_by(table, stride);
        next
    });
    for ((_, offset), value) in vectors(units).zip(found) {
        write(k, value, offset, out);
    }
    let (table, stride) = (Argument::words(vec![Range::bits(32); 2 * (40 + units)]), Argument::Number(8 * 20));
    k.prove([Argument::Blank(8 * units), table, Argument::Number(3), Argument::Secret, stride]);
}
