//! The portable kernels. A pair is two reduced Montgomery residues of `N` words, one in each half of its `L`.
//!
//! Each is safe to call as [`Kernels`] describes, from a table that [`table`] made. None is inlined, which lets crates
//! share one copy.

use super::divsteps;
use crate::backend::table::{Fused, Header, In, Kernels, Out, Pair, SCAN_WIDTHS, Scans, Table};
use crate::words::public::{Words, resize};
use crate::words::{self, Constants, MAX_WORDS, Mask, Ring, SparsePrime, Word};
use core::hint::black_box;

/// The table of a modulus of `N` words, or of any length that fits if `N` is [`words::ANY_LENGTH`].
pub(crate) const fn table<const N: usize, const L: usize>(constants: &Constants) -> Table<L> {
    assert!(constants.len <= L / 2 && (N == constants.len || N == words::ANY_LENGTH));
    let mut kernels = Kernels {
        mul: mul::<N, L>,
        square: square::<N, L>,
        two_products: Some(two_products::<N, L>),
        complex1: Some(complex1::<N, L>),
        complex2: Some(complex2::<N, L>),
        complex3: Some(complex3::<N, L>),
        combine1: combine1::<N, L>,
        combine2: combine2::<N, L>,
        combine3: combine3::<N, L>,
        combine4: combine4::<N, L>,
        negate: negate::<N, L>,
        pick: [pick::<L, 0, 0>, pick::<L, 0, 1>, pick::<L, 1, 0>, pick::<L, 1, 1>],
        assign: assign::<L>,
    };
    // No curve over such a prime needs Fp2, which then takes the general way and adds nothing to programs.
    if N != words::ANY_LENGTH && SparsePrime::of(constants.modulus()).is_some() {
        (kernels.complex1, kernels.complex2, kernels.complex3) = (None, None, None);
    }
    Table {
        header: Header { digits: [0; _], kernels, scans: &SCANS, invert, is_montgomery: true, constants: *constants },
        fused: Fused::UNFUSED,
        split: split::<N, L>,
        store: store::<N, L>,
        one: twice(&constants.one),
        radix: twice(&constants.r_squared),
    }
}

pub(crate) const fn twice<const L: usize>(words: &Words) -> Pair<L> {
    let (mut pair, mut index) = ([0; L], 0);
    while index < L / 2 && index < MAX_WORDS {
        (pair[index], pair[L / 2 + index]) = (words[index], words[index]);
        index += 1;
    }
    Pair(pair)
}

/// Inverts plain words.
#[cfg_attr(not(twinlane_portable), inline)]
pub(crate) fn invert(out: &mut [u64], value: &[u64], modulus: &[u64], is_public: bool) {
    divsteps::invert(divsteps::Masked, out, value, modulus, is_public);
}

/// With 32-bit words the count is hidden, so that one copy of `work` serves both lanes and a verifier stays small.
#[inline(always)]
fn each_lane<const L: usize>(pair: &mut Pair<L>, work: impl Fn(&mut [u64], usize)) {
    let mut on_lane = |lane: usize| work(&mut pair.0[lane * (L / 2)..][..L / 2], lane);
    if const { Word::BITS == 64 } {
        on_lane(0);
        on_lane(1);
    } else {
        (0..black_box(2)).for_each(|lane| on_lane(lane & 1));
    }
}

#[inline(always)]
fn joined<const L: usize>(first: &[u64], second: &[u64]) -> Pair<L> {
    let mut pair = Pair([0; L]);
    pair.0[..first.len()].copy_from_slice(first);
    pair.0[L / 2..][..second.len()].copy_from_slice(second);
    pair
}

#[inline(never)]
fn split<const N: usize, const L: usize>(header: &Header, first: &[u64], second: &[u64]) -> Pair<L> {
    let len = Ring::<N>(&header.constants).len();
    joined(&first[..len], &second[..len])
}

#[inline(never)]
fn store<const N: usize, const L: usize>(header: &Header, a: &Pair<L>, out: [&mut [u64]; 2]) {
    for (out, lane) in out.into_iter().zip(a.0.chunks(L / 2)) {
        Ring::<N>(&header.constants).mul(out, lane, &const { resize::<MAX_WORDS>(&[1]) });
    }
}

/// An address of a pair that stays valid, and is not written, while this is in use.
#[derive(Clone, Copy)]
struct Operand<const L: usize>(In);

impl<const L: usize> Operand<L> {
    #[inline(always)]
    fn lane(&self, lane: usize) -> &[u64] {
        // SAFETY: as the type says.
        let pair = unsafe { &*self.0.cast::<Pair<L>>() };
        &pair.0[lane * (L / 2)..][..L / 2]
    }
}

/// Computes both lanes, and only then writes `out`.
///
/// # Safety
/// They are a kernel's arguments.
#[inline(always)]
unsafe fn write<const N: usize, const L: usize>(out: Out, modulus: In, compute: impl Fn(Ring<N>, &mut [u64], usize)) {
    // SAFETY: `modulus` is a header, and `out` a pair.
    unsafe {
        let (ring, mut pair) = (Ring(&(*modulus.cast::<Header>()).constants), Pair([0; L]));
        each_lane(&mut pair, |out, lane| compute(ring, out, lane));
        out.cast::<Pair<L>>().copy_from_nonoverlapping(&pair, 1);
    }
}

/// Declares kernels that name their pairs as [`Operand`]s, and compute a lane.
macro_rules! kernels {
    ($(fn $name:ident(out, $($before:ident),*; modulus $(, $after:ident)*) = $compute:expr;)*) => {$(
        #[inline(never)]
        unsafe extern "C" fn $name<const N: usize, const L: usize>(out: Out, $($before: In,)* modulus: In $(, $after: In)*) {
            let [$($before,)* $($after,)*] = [$($before,)* $($after,)*].map(Operand::<L>);
            // SAFETY: see the module.
            unsafe { write::<N, L>(out, modulus, $compute) }
        }
    )*};
}

kernels! {
    fn mul(out, a, b; modulus) = |ring, out, lane| ring.mul(out, a.lane(lane), b.lane(lane));
    fn square(out, a, _b; modulus) = |ring, out, lane| ring.mul(out, a.lane(lane), a.lane(lane));
    fn two_products(out, a, b; modulus, c, d) = |ring, out, lane| {
        ring.sum_of_products(out, [(a.lane(lane), b.lane(lane)), (c.lane(lane), d.lane(lane))].into_iter());
    };
    fn complex1(out, a, b; modulus) = |ring, out, lane| complex(ring, out, lane, &[[a, b]]);
    fn complex2(out, a, b; modulus, c, d) = |ring, out, lane| complex(ring, out, lane, &[[a, b], [c, d]]);
    fn complex3(out, a, b; modulus, c, d, e, f) = |ring, out, lane| complex(ring, out, lane, &[[a, b], [c, d], [e, f]]);
}

#[inline(never)]
fn complex<const N: usize, const L: usize>(ring: Ring<N>, out: &mut [u64], lane: usize, terms: &[[Operand<L>; 2]]) {
    let mut negated = [[0; MAX_WORDS]; 3];
    if lane == 0 {
        for (negated, [a, _]) in negated.iter_mut().zip(terms) {
            ring.sub(negated, &[0; MAX_WORDS], a.lane(1));
        }
    }
    let products = terms.iter().zip(&negated).flat_map(|([a, b], negated)| {
        [(a.lane(0), b.lane(lane)), (if lane == 0 { negated } else { a.lane(1) }, b.lane(1 - lane))]
    });
    ring.sum_of_products(out, products);
}

/// # Safety
/// They are the arguments of a `combine` kernel.
#[inline(never)]
unsafe fn combine<const N: usize, const L: usize>(out: Out, factors: In, modulus: In, terms: &[Operand<L>]) {
    // SAFETY: there are two factors for each term.
    let factors = unsafe { core::slice::from_raw_parts(factors.cast::<[i32; 2]>(), terms.len()) };
    let compute =
        |ring: Ring<N>, out: &mut [u64], lane: usize| match (terms, factors[0][lane], factors[terms.len() - 1][lane]) {
            ([a], 1, _) => out[..ring.len()].copy_from_slice(&a.lane(lane)[..ring.len()]),
            ([a], -1, _) => ring.sub(out, &[0; MAX_WORDS], a.lane(lane)),
            ([a], 2, _) => ring.add(out, a.lane(lane), a.lane(lane)),
            ([a, b], 1, 1) => ring.add(out, a.lane(lane), b.lane(lane)),
            ([a, b], 1, -1) => ring.sub(out, a.lane(lane), b.lane(lane)),
            _ => ring.combine(out, terms.iter().zip(factors).map(|(term, factors)| (term.lane(lane), factors[lane]))),
        };
    // SAFETY: as the caller says.
    unsafe { write::<N, L>(out, modulus, compute) }
}

macro_rules! combinations {
    ($($name:ident($($term:ident),*);)*) => {$(
        #[inline(never)]
        unsafe extern "C" fn $name<const N: usize, const L: usize>(out: Out, factors: In, modulus: In, $($term: In),*) {
            // SAFETY: see the module.
            unsafe { combine::<N, L>(out, factors, modulus, &[$(Operand($term)),*]) }
        }
    )*};
}

combinations! {
    combine1(a);
    combine2(a, b);
    combine3(a, b, c);
    combine4(a, b, c, d);
}

#[inline(never)]
unsafe extern "C" fn negate<const N: usize, const L: usize>(out: Out, signs: In, modulus: In, a: In) {
    // SAFETY: see the module.
    unsafe {
        let (a, signs) = (Operand::<L>(a), signs.cast::<[u32; 2]>().read());
        write::<N, L>(out, modulus, |ring, out, lane| {
            ring.sub(out, &[0; MAX_WORDS], a.lane(lane));
            words::copy_if(&mut out[..ring.len()], &a.lane(lane)[..ring.len()], Mask::from_bit(!signs[lane] >> 31));
        });
    }
}

#[inline(never)]
unsafe extern "C" fn pick<const L: usize, const FIRST: usize, const SECOND: usize>(out: Out, a: In, b: In) {
    let pair = joined(Operand::<L>(a).lane(FIRST), Operand::<L>(b).lane(SECOND));
    // SAFETY: see the module.
    unsafe { out.cast::<Pair<L>>().write(pair) }
}

#[inline(never)]
unsafe extern "C" fn assign<const L: usize>(target: Out, source: In, first: usize, second: usize) {
    // SAFETY: see the module. The target is not the source.
    let (target, source) = (unsafe { &mut *target.cast::<Pair<L>>() }, Operand::<L>(source));
    each_lane(target, |target, lane| {
        words::copy_if(target, source.lane(lane), Mask::from_bit([first, second][lane] as u32));
    });
}

static SCANS: Scans = [scan::<0>, scan::<1>, scan::<2>, scan::<3>, scan::<4>, scan::<5>, scan::<6>, scan::<7>];

unsafe extern "C" fn scan<const STRIP: usize>(out: Out, table: In, entries: usize, index: usize, stride: usize) {
    // SAFETY: see the module.
    unsafe { scan_strip(out, table, entries, index as u32, stride, SCAN_WIDTHS[STRIP]) }
}

/// # Safety
/// `out` has `width` words, and so has each of the `entries` places that are `stride` bytes apart.
#[inline(never)]
unsafe fn scan_strip(out: Out, table: In, entries: usize, index: u32, stride: usize, width: usize) {
    // SAFETY: as the caller says.
    let out = unsafe { core::slice::from_raw_parts_mut(out.cast::<u64>(), width) };
    out.fill(0);
    for position in 0..entries {
        // SAFETY: likewise.
        let entry = unsafe { core::slice::from_raw_parts(table.byte_add(position * stride).cast(), width) };
        words::copy_if(out, entry, Mask::equal(position as u32, index));
    }
}
