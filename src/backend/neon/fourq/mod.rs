//! GF(p^2) for p = 2^127 - 1 in NEON registers: two elements at a time, one in each lane.
//!
//! Each part has five signed limbs of 26, 25, 26, 25 and 25 bits. A limb in memory is at most six times its
//! capacity, of either sign. The generator proves of every kernel that it takes any such limbs and leaves such limbs.

#[rustfmt::skip]
mod generated;
use generated as kernels;
mod pair;

pub(crate) use pair::Pair;

use crate::backend::Neon;
use crate::backend::fourq::Field;
use crate::backend::fourq::{Block, Digit, Element, Packed, QuadraticField};
use crate::backend::portable::fourq::{Fp2, Portable};
use crate::formulas::{Formula, Lane, Lanes};
use crate::words::Mask;
use core::mem::MaybeUninit;
use core::ptr::{from_mut, from_ref, null};

/// `(out, a, b)`, where `out` may be `a`.
type FormulaKernel = unsafe extern "C" fn(*mut u32, *const u32, *const u32);

/// The field. Having one proves that the processor has NEON.
pub(crate) struct Vectors(pub(crate) Neon);

fn input<T: ?Sized>(value: &T) -> *const u32 {
    from_ref(value).cast()
}

fn output<T>(value: &mut T) -> *mut u32 {
    from_mut(value).cast()
}

/// The pairs that `write` leaves at its argument.
///
/// # Safety
///
/// It must write all `N` of them.
#[inline(always)]
unsafe fn written<const N: usize>(write: impl FnOnce(*mut u32)) -> [Pair; N] {
    let mut out = MaybeUninit::uninit();
    write(output(&mut out));
    // SAFETY: the caller's promise.
    unsafe { out.assume_init() }
}

impl Lanes for Vectors {
    type Pair = Pair;

    #[inline(always)]
    fn mul(&self, a: &Pair, b: &Pair) -> Pair {
        // SAFETY: `self` proves NEON, and the kernel reads two pairs and writes one.
        unsafe { written::<1>(|out| kernels::mul(out, input(a), input(b)))[0] }
    }

    #[inline(always)]
    fn square(&self, a: &Pair) -> Pair {
        // SAFETY: `self` proves NEON, and the kernel reads one pair and writes one.
        unsafe { written::<1>(|out| kernels::square(out, input(a), null()))[0] }
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&Pair, &Pair); K]) -> Pair {
        self.combine(terms.map(|(a, b)| self.mul(a, b)).each_ref().map(|product| (product, [1, 1])))
    }

    #[inline]
    fn combine<const K: usize>(&self, terms: [(&Pair, [i32; 2]); K]) -> Pair {
        let [(a, m), (b, n)] = [0, 1].map(|index| terms.get(index).copied().unwrap_or((&Pair::ZERO, [0, 0])));
        // SAFETY: `self` proves NEON, and the kernel reads two pairs and four factors, and writes a pair.
        let [mut sum] = unsafe { written(|out| kernels::combine(out, input(a), input(b), input(&[m, n]))) };
        for &(term, factors) in terms.iter().skip(2) {
            let sum = output(&mut sum);
            // SAFETY: as above, and the kernel may work in place.
            unsafe { kernels::combine(sum, sum, input(term), input(&[[1, 1], factors])) };
        }
        sum
    }

    #[inline(always)]
    fn pick(&self, first: (&Pair, Lane), second: (&Pair, Lane)) -> Pair {
        let kernel = match (first.1, second.1) {
            (Lane::First, Lane::First) => kernels::firsts,
            (Lane::First, Lane::Second) => kernels::blend,
            (Lane::Second, Lane::First) => kernels::cross,
            (Lane::Second, Lane::Second) => kernels::seconds,
        };
        // SAFETY: `self` proves NEON, and each kernel reads two pairs and writes one.
        unsafe { written::<1>(|out| kernel(out, input(first.0), input(second.0)))[0] }
    }

    #[inline(always)]
    fn apply<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &self,
        formula: F,
        a: &[Pair; A],
        b: &[Pair; B],
    ) -> [Pair; O] {
        match kernels::formula(F::NAME, [A, B, O]) {
            // SAFETY: `self` proves NEON, and the kernel was found by these numbers of pairs.
            Some(kernel) => unsafe { written(|out| kernel(out, input(a), input(b))) },
            None => formula.evaluate(self, a, b),
        }
    }

    #[inline(always)]
    fn update<F: Formula<A, B, A>, const A: usize, const B: usize>(
        &self,
        formula: F,
        a: &mut [Pair; A],
        b: &[Pair; B],
    ) {
        match kernels::formula(F::NAME, [A, B, A]) {
            Some(kernel) => {
                let a = output(a);
                // SAFETY: as in `apply`, and a formula's kernel may work in place.
                unsafe { kernel(a, a, input(b)) }
            }
            None => *a = formula.evaluate(self, a, b),
        }
    }
}

impl Field for Vectors {
    fn load(&self, first: &[u64], second: &[u64]) -> Pair {
        self.load_all(&[[first, second].map(|words| core::array::from_fn(|index| words[index]))])[0]
    }

    #[inline(never)]
    fn store(&self, a: &Pair, first: &mut [u64], second: &mut [u64]) {
        Portable.store(&a.elements(), first, second);
    }

    fn zero(&self) -> Pair {
        Pair::ZERO
    }

    fn one(&self) -> Pair {
        Pair::ONE
    }

    fn is_zero(&self, a: &Pair) -> [Mask; 2] {
        a.elements().map(Fp2::is_zero)
    }

    fn assign(&self, target: &mut [Pair], source: &[Pair], masks: [Mask; 2]) {
        for (target, source) in target.iter_mut().zip(source) {
            for (target, source) in target.0.iter_mut().zip(source.0) {
                *target = [0, 1].map(|lane| target[lane] ^ (masks[lane].u32() as i32 & (target[lane] ^ source[lane])));
            }
        }
    }

    #[inline(always)]
    fn negate(&self, a: &mut Pair, [first, second]: [Mask; 2]) {
        // SAFETY: `self` proves NEON, and the kernel rewrites one pair.
        unsafe { kernels::negate(output(a), first.word() as usize, second.word() as usize) }
    }

    fn lookup(&self, out: &mut [Pair], table: &[Pair], index: u32) {
        let (gap, count) = (size_of_val(out).saturating_sub(size_of::<Pair>()), table.len() / out.len().max(1));
        for (first, out) in out.iter_mut().enumerate() {
            let candidates = table.get(first..).unwrap_or_default();
            // SAFETY: `self` proves NEON, and the kernel reads one pair of each whole entry of the table.
            unsafe { kernels::lookup(output(out), input(candidates), gap, count, index as usize) };
        }
    }

    fn lookup_words(&self, out: &mut [u64], table: &[u64], index: u32) {
        Portable.lookup_words(out, table, index);
    }

    #[inline(never)]
    fn wipe(&self, pairs: &mut [Pair]) {
        zeroize::Zeroize::zeroize(pairs);
    }
}

/// Each `update_with` has one use, and its kernel holds the formula of that use.
impl QuadraticField for Vectors {
    #[inline(always)]
    fn load_all<const N: usize>(&self, elements: &[[Element; 2]; N]) -> [Pair; N] {
        // SAFETY: `self` proves NEON, and the kernel reads 2N elements and writes N pairs.
        unsafe { written(|out| kernels::load(out, input(elements), N)) }
    }

    #[inline(always)]
    fn apply_into<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &self,
        formula: F,
        out: &mut [Pair; O],
        a: &[Pair; A],
        b: &[Pair; B],
    ) {
        match kernels::formula(F::NAME, [A, B, O]) {
            // SAFETY: as in `apply`.
            Some(kernel) => unsafe { kernel(output(out), input(a), input(b)) },
            None => *out = formula.evaluate(self, a, b),
        }
    }

    #[inline(never)]
    fn conjugate(&self, a: &mut Pair) {
        a.conjugate();
    }

    #[inline(always)]
    fn square_residues(&self, a: &mut Pair, count: u32) {
        // SAFETY: `self` proves NEON, and the kernel rewrites one pair.
        unsafe { kernels::square_residues(output(a), count as usize) }
    }

    #[inline(always)]
    fn mul_residues(&self, a: &mut Pair, b: &Pair) {
        // SAFETY: `self` proves NEON, and the kernel reads one pair and rewrites another.
        unsafe { kernels::mul_residues(output(a), input(b)) }
    }

    #[inline(always)]
    fn update_with_entries<F: Formula<2, 2, 2>>(
        &self,
        _: F,
        a: &mut [Pair; 2],
        table: &[[Pair; 2]; 8],
        digits: &[Digit],
    ) {
        assert_eq!(F::NAME, "fourq::DoubleAdd");
        // SAFETY: `self` proves NEON, and the kernel reads the table and this many digits, and rewrites two pairs.
        unsafe { kernels::ladder(output(a), input(table), input(digits), digits.len()) }
    }

    #[inline(always)]
    fn update_with_packed<F: Formula<2, 2, 2>>(&self, _: F, a: &mut [Pair; 2], packed: &Packed) {
        assert_eq!(F::NAME, "fourq::AddAffine");
        // SAFETY: `self` proves NEON, and the kernel reads one packed entry and rewrites two pairs.
        unsafe { kernels::add_packed(output(a), input(packed)) }
    }

    #[inline(always)]
    fn update_with_blocks<F: Formula<2, 2, 2>, const N: usize>(
        &self,
        _: F,
        a: &mut [Pair; 2],
        blocks: &[Block; N],
        digits: &[Digit; N],
    ) {
        assert_eq!(F::NAME, "fourq::AddAffine");
        // SAFETY: `self` proves NEON, and the kernel reads N blocks and digits, and rewrites two pairs.
        unsafe { kernels::comb(output(a), input(blocks), input(digits), N) }
    }
}
