//! Applies the matrix of thirty division steps to all four numbers of an inversion.

use crate::emit::Kernels;
use crate::ir::{Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;

const LIMB_BITS: u32 = 30;
/// The limbs of one turn of the loop.
const GROUP: usize = 3;
const MAX_GROUPS: usize = 8;

pub fn add(kernels: &mut Kernels) {
    let contract = "`(f, g) = matrix * (f, g) / 2^30` and `(d, e) = (matrix * (d, e) + multiples * p) / 2^30`.

        `state` is limbs of (f, g, d, e) and `p` is limbs, three for each group; there are `more_groups + 1`, at most 8.
        `factors` is the matrix's two columns, then the multiples. Takes and leaves limbs in 0..2^30, but for a signed last.";
    kernels.add("divsteps_transform", contract, transform);
}

fn transform(k: &mut Kernel) {
    k.set_sign(Sign::Signed);
    let (state, factors, p, more_groups) =
        (k.output("state"), k.input("factors"), k.input("p"), k.number("more_groups"));
    let written = k.cursor(state, 0);
    let factors = [0, 8, 16].map(|offset| k.load(Shape::Narrow, factors, offset));
    let pointers = [state, written, p];
    let first = group(k, pointers, factors, None);
    let last = k.repeat(more_groups, &first, |k, below| group(k, pointers, factors, Some(below)));
    let [fg, de] = [0, 1].map(|half| k.shift_right(last[half], LIMB_BITS));
    let top = k.narrow_both(fg, de);
    // The numbers stay below 2p in size, and the limbs have room for that.
    let top = k.hint(top, Range::signed_bits(LIMB_BITS + 1));
    k.store(top, written, 0);

    for groups in (1..=MAX_GROUPS).rev() {
        let limbs = |count: usize, range: Range| Argument::words(vec![range; count]);
        let entries = vec![Range::new(-1 << LIMB_BITS, 1 << LIMB_BITS); 4];
        let factors = Argument::words([entries, vec![Range::signed_bits(32); 2]].concat());
        let (numbers, p) = (limbs(4 * GROUP * groups, Range::signed_bits(31)), limbs(GROUP * groups, Range::bits(30)));
        let after = k.prove([numbers, factors, p, Argument::Number(groups as i64 - 1)]).words(state);
        assert!(after.iter().rev().skip(4).all(|&limb| Range::bits(LIMB_BITS).contains(limb)));
    }
}

/// Returns the sums of the last limb. The lowest limb of all is zero, and is not stored.
fn group(k: &mut Kernel, [state, written, p]: [Scalar; 3], factors: [Value; 3], below: Option<&[Value]>) -> Vec<Value> {
    let limbs = [(); GROUP].map(|()| k.load_next(Shape::Quad, state));
    let (p_low, p_high) = (k.load(Shape::Narrow, p, 0), k.load(Shape::Narrow, p, 4));
    let mut below = below.map(<[Value]>::to_vec);
    for (limb, p) in limbs.into_iter().zip([p_low.lane(0), p_low.lane(1), p_high.lane(1)]) {
        let mut sums = [0, 2].map(|first| {
            let sum = k.mul_long(factors[0], limb.lane(first));
            k.mul_add(sum, factors[1], limb.lane(first + 1))
        });
        sums[1] = k.mul_add(sums[1], factors[2], p);
        if let Some(below) = below {
            sums = [0, 1].map(|half| k.shift_add(sums[half], below[half], LIMB_BITS));
            let narrow = k.narrow_both(sums[0], sums[1]);
            let limb = k.keep_low(narrow, LIMB_BITS);
            k.store_next(limb, written);
        }
        below = Some(sums.to_vec());
    }
    k.advance(p, 4 * GROUP as i64);
    below.expect("a group has limbs")
}
