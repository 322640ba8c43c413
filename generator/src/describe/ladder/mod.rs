//! X25519's ladder as one loop, for aarch64.
//!
//! The state is the X and the Z of two points, a point in each lane. With S = X + Z and D = X - Z, a turn makes
//!
//! | Round | NEON | The scalar multiplier |
//! |---|---|---|
//! | 1 | S times D with its lanes swapped | The squares BB and AA of the chosen point's D and S |
//! | 2 | The squares of their difference and sum: t, and the sum's X | E = AA - BB, and F = BB + 121666 E |
//! | 3 | The double's Z = E F, and the sum's Z = t u | The double's X = AA BB |

mod limbs;

use crate::describe::field::{AARCH64, attribute};
use crate::emit::Kernels;
use crate::files::Files;
use crate::ir::{Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;
use limbs::{Constants, LIMBS, Order, limb_range, prime_limb};

/// (486662 + 2) / 4
const FACTOR: i128 = 121_666;
const PAIR_BYTES: i64 = 8 * LIMBS as i64;
/// The places of the pairs in the state.
const X: i64 = 0;
const Z: i64 = PAIR_BYTES;
const F_U: i64 = 2 * PAIR_BYTES;
/// And in the kernel's own buffer, after the constants.
const CHOSEN: i64 = Constants::BYTES as i64;
const E: i64 = CHOSEN + PAIR_BYTES;

#[derive(Clone, Copy)]
struct Plan {
    in_vectors: Order,
    in_core: Order,
}

/// One turn. A pair is five vectors of two limbs each.
struct Turn<'a> {
    k: &'a mut Kernel,
    plan: Plan,
    constants: Constants,
    state: Scalar,
    buffer: Scalar,
}

/// A pair, or in core registers its first lane.
fn store(k: &mut Kernel, values: &[Value], pointer: Scalar, place: i64) {
    let stride = PAIR_BYTES as usize / values.len();
    values.iter().zip((place..).step_by(stride)).for_each(|(&value, offset)| k.store(value, pointer, offset));
}

fn load(k: &mut Kernel, shape: Shape, pointer: Scalar, place: i64) -> Vec<Value> {
    (place..place + PAIR_BYTES).step_by(shape.bytes().max(8)).map(|offset| k.load(shape, pointer, offset)).collect()
}

impl Turn<'_> {
    fn each(&mut self, a: &[Value], b: &[Value], operation: impl Fn(&mut Kernel, Value, Value) -> Value) -> Vec<Value> {
        a.iter().zip(b).map(|(&a, &b)| operation(self.k, a, b)).collect()
    }

    /// Takes p from the second lane, which holds a sum, so that its limbs have room for a square's factors.
    fn centre(&mut self, pair: &[Value]) -> Vec<Value> {
        let quad = |even: usize| self.constants.get(Shape::Quad, &[0, prime_limb(even), 0, prime_limb(even + 1)]);
        let prime: Vec<Value> = (0..LIMBS).step_by(2).map(quad).collect();
        self.each(pair, &prime, Kernel::sub)
    }

    fn product(&mut self, a: &[Value], b: &[Value]) -> Vec<Value> {
        let [a, b] = [a, b].map(|factor| factor.iter().flat_map(|value| value.halves()).collect::<Vec<_>>());
        let order = if a[0].shape.is_core() { self.plan.in_core } else { self.plan.in_vectors };
        self.constants.product(self.k, &a, &b, order)
    }

    /// The scalar multiplier's first two rounds. Returns BB and AA.
    fn store_e_and_f(&mut self) -> [Vec<Value>; 2] {
        let [bb, aa] = [0, 4].map(|lane| {
            let factor = load(self.k, Shape::Word, self.buffer, CHOSEN + lane);
            self.product(&factor, &factor)
        });
        let e = self.each(&aa, &bb, Kernel::sub);
        store(self.k, &e, self.buffer, E);
        let f = self.constants.carry(self.k, self.plan.in_core, |k, columns| {
            let column = |&column: &usize| {
                let factor = k.constant(Shape::Word, FACTOR);
                let multiple = k.mul_long(e[column], factor);
                k.add_widening(multiple, bb[column])
            };
            columns.iter().map(column).collect()
        });
        store(self.k, &f, self.state, F_U);
        [bb, aa]
    }

    /// NEON's first two rounds: t, and the sum's X.
    fn squares_of_sum(&mut self, sums: &[Value], differences: &[Value]) -> Vec<Value> {
        let crossed = self.each(differences, differences, |k, difference, _| k.swap(difference));
        let (products, signs) = (self.product(sums, &crossed), self.constants.get(Shape::Quad, &[-1, 1, -1, 1]));
        let butterfly = self.each(&products, &products, |k, own, _| {
            let swapped = k.swap(own);
            k.mul_add_low(swapped, own, signs)
        });
        let butterfly = self.centre(&butterfly);
        self.product(&butterfly, &butterfly)
    }

    fn describe(mut self, mask: Value) {
        let [x, z] = [X, Z].map(|place| load(self.k, Shape::Quad, self.state, place));
        let (sums, differences) = (self.each(&x, &z, Kernel::add), self.each(&x, &z, Kernel::sub));
        let chosen = self.each(&differences, &sums, |k, difference, sum| {
            let (first, second) = (k.firsts(difference, sum), k.seconds(difference, sum));
            k.select(mask, second, first)
        });
        let chosen = self.centre(&chosen);
        store(self.k, &chosen, self.buffer, CHOSEN);

        let ([bb, aa], t_x) = (self.store_e_and_f(), self.squares_of_sum(&sums, &differences));
        store(self.k, &t_x, self.state, X);
        let x = self.product(&aa, &bb);
        store(self.k, &x, self.state, X);

        let (e, f_u) = (load(self.k, Shape::Quad, self.buffer, E), load(self.k, Shape::Narrow, self.state, F_U));
        let e_t = self.each(&e, &t_x, Kernel::firsts);
        let z = self.product(&e_t, &f_u);
        store(self.k, &z, self.state, Z);
        self.k.weave_third_lane();
    }
}

fn describe(k: &mut Kernel, plan: Plan) {
    let (state, masks, count) = (k.output("state"), k.input("masks"), k.number("count"));
    let buffer = k.buffer((E + PAIR_BYTES) as usize);
    k.set_sign(Sign::Signed);
    Constants::store(k, buffer);
    // E's second lane is never used, but is loaded.
    let zeros = [k.constant(Shape::Quad, 0); LIMBS / 2];
    store(k, &zeros, buffer, E);
    k.repeat(count, &[], |k, _| {
        let (constants, mask) = (Constants::load(k, buffer), k.load_splat(Shape::Quad, masks, 0));
        Turn { k, plan, constants, state, buffer }.describe(mask);
        k.advance(masks, 4);
        Vec::new()
    });

    let ranges: Vec<Range> = (0..3 * 2 * LIMBS).map(|word| limb_range(word / 2)).collect();
    let after =
        k.prove([Argument::words(ranges.clone()), Argument::words(vec![Range::new(-1, 0)]), Argument::Number(1)]);
    assert!(ranges.iter().zip(after.words(state)).all(|(range, word)| range.contains(word)), "a limb out of range");
}

pub fn generate(files: &mut Files) {
    let orders = || {
        [1, 2, 3, 4, 5, 10]
            .into_iter()
            .flat_map(|block| [false, true].map(|has_two_chains| Order { block, has_two_chains }))
    };
    let plans: Vec<Plan> =
        orders().flat_map(|in_vectors| orders().map(move |in_core| Plan { in_vectors, in_core })).collect();
    let contract = "For each of `count` masks: doubles the second point if the mask is ones, and otherwise the first. It leaves
        that double, and then the sum of the two.

        `state` is three pairs of ten limbs: the points' X, their Z, and any carried limbs beside their difference's u.";
    let mut kernels = Kernels::new("ladder");
    kernels.rust(&attribute(Some(AARCH64)));
    kernels.add_tiered("x25519_ladder", contract, [&[], &plans, &plans], describe);
    kernels.write(files);
}
