//! Every generated field kernel against a backend that shares no code with it: the intrinsics on aarch64, and the
//! portable table on armv7.

use super::super::generated::{GENERAL_SETS, SCANS, SETS};
use super::{Bench, Limbs, pointer};
use crate::backend::Neon;
use crate::backend::field::Field;
use crate::backend::table::{Binary, Fused, In, MAX_LIMBS, Out, Pair, SCAN_WIDTHS, Table};
use crate::formulas::{self, Formula, Lane, Lanes, MAX_WEIGHT};
use crate::words::{ANY_LENGTH, Constants, Mask};
use core::array::from_fn;
use num_bigint::BigInt;
use std::vec;
use std::vec::Vec;

/// Every other round has extreme limbs.
const ROUNDS: usize = 6;

/// The other backend. Its pairs have room for every format, so the formulas are compiled once.
struct Reference {
    table: Table<MAX_LIMBS>,
    /// Reads the limbs of the intrinsics.
    #[cfg(target_arch = "aarch64")]
    reader: Bench,
}

#[cfg(target_arch = "aarch64")]
impl Reference {
    fn new(bench: &Bench) -> Self {
        use super::super::{sets, table};
        let constants = Constants::new(&bench.p.magnitude().to_u64_digits());
        let limbs = bench.set.limbs.max(crate::backend::table::FEWEST_OF_MOST_LIMBS);
        let set = sets::INTRINSICS.iter().find(|set| set.limbs == limbs).expect("every format");
        let (reader, largest) = (Bench::new(set, bench.p.clone()), sets::INTRINSICS.last().expect("a format"));
        let mut table = table::<ANY_LENGTH, _>(&constants, largest, Fused::UNFUSED, |_, _, _, _| unreachable!());
        (table.header.kernels, table.header.digits) = (set.kernels, reader.modulus);
        table.header.scans = &crate::backend::neon::intrinsics::SCANS;
        Self { table, reader }
    }

    /// The very same limbs, if both sides have the same Montgomery radix.
    fn pair(&self, bench: &Bench, limbs: &[[i32; 2]]) -> Pair<MAX_LIMBS> {
        let limbs =
            if bench.radix == self.reader.radix { limbs.to_vec() } else { self.reader.encode(bench.values(limbs)) };
        Pair(from_fn(|index| limbs.get(index).copied().map_or(0, super::super::limbs::both)))
    }

    fn values(&self, pair: &Pair<MAX_LIMBS>) -> [BigInt; 2] {
        let limbs: Limbs =
            pair.0[..self.reader.set.limbs].iter().map(|&both| [both as i32, (both >> 32) as i32]).collect();
        self.reader.assert_within_format(&limbs);
        self.reader.values(&limbs)
    }
}

#[cfg(target_arch = "arm")]
impl Reference {
    fn new(bench: &Bench) -> Self {
        let constants = Constants::new(&bench.p.magnitude().to_u64_digits());
        Self { table: crate::backend::portable::field::table::<ANY_LENGTH, _>(&constants) }
    }

    fn pair(&self, bench: &Bench, limbs: &[[i32; 2]]) -> Pair<MAX_LIMBS> {
        let words = |value: BigInt| crate::words::public::resize::<MAX_LIMBS>(&value.magnitude().to_u64_digits());
        let [first, second] = bench.values(limbs).map(words);
        self.table.load(&first, &second)
    }

    fn values(&self, pair: &Pair<MAX_LIMBS>) -> [BigInt; 2] {
        let [mut first, mut second] = [[0; MAX_LIMBS]; 2];
        self.table.store(pair, &mut first, &mut second);
        [first, second].map(|words| super::integer(&words))
    }
}

/// One set of generated kernels and the reference, with one modulus.
struct Comparison {
    bench: Bench,
    reference: Reference,
    is_extreme: bool,
}

impl Comparison {
    /// Runs `check` for each round and modulus.
    fn each(benches: Vec<Bench>, check: &mut dyn FnMut(&mut Self)) {
        for bench in benches {
            let mut comparison = Self { reference: Reference::new(&bench), bench, is_extreme: false };
            for _ in 0..ROUNDS {
                check(&mut comparison);
                comparison.is_extreme ^= true;
            }
        }
    }

    /// The same pairs for either side.
    fn operands(&mut self, pairs: usize) -> (Limbs, Vec<Pair<MAX_LIMBS>>) {
        let limbs = if self.is_extreme { self.bench.extreme(pairs) } else { self.bench.uniform(pairs) };
        let converted = limbs.chunks(self.bench.set.limbs).map(|pair| self.reference.pair(&self.bench, pair)).collect();
        (limbs, converted)
    }

    /// `call` finds `initial` in its output.
    fn expect(&self, name: &str, expected: &[Pair<MAX_LIMBS>], initial: &[[i32; 2]], call: &dyn Fn(Out, In)) {
        let found = self.bench.run(expected.len(), |out, p| {
            assert!(initial.len() <= expected.len() * self.bench.set.limbs);
            // SAFETY: it fits.
            unsafe { out.copy_from(pointer(initial), 2 * initial.len()) };
            call(out, p);
        });
        let mut found: Vec<_> = found.chunks(self.bench.set.limbs).map(|pair| self.bench.values(pair)).collect();
        let expected: Vec<_> = expected.iter().map(|pair| self.reference.values(pair)).collect();
        if name == "jacobian_double_a0" {
            // W holds anything.
            found[1][0].clone_from(&expected[1][0]);
        }
        assert_eq!(found, expected, "{name} of {} limbs, modulo {:#x}", self.bench.set.limbs, self.bench.p);
    }

    /// Both beside its first operand, `a`, and over it if the result is as long.
    fn expect_twice(&self, name: &str, expected: &[Pair<MAX_LIMBS>], a: &[[i32; 2]], call: &dyn Fn(Out, In, In)) {
        self.expect(name, expected, &[], &|out, p| call(out, pointer(a), p));
        if a.len() == expected.len() * self.bench.set.limbs {
            self.expect(name, expected, a, &|out, p| call(out, out, p));
        }
    }

    fn products(&mut self) {
        let (limbs, x) = self.operands(6);
        let (set, table, pairs) = (self.bench.set.kernels, &self.reference.table, limbs.chunks(self.bench.set.limbs));
        let pairs: Vec<_> = pairs.collect();
        let ([a, b, c, d, e, f], term) =
            (from_fn(|index| pointer(pairs[index])), |i: usize| (&x[2 * i], &x[2 * i + 1]));
        let two = table.sum_of_products([term(0), term(1)]);
        // SAFETY: the test has seen NEON, and every buffer is one pair of the set's format.
        unsafe {
            self.expect_twice("mul", &[table.mul(&x[0], &x[1])], pairs[0], &|out, a, p| (set.mul)(out, a, b, p));
            self.expect_twice("square", &[table.square(&x[0])], pairs[0], &|out, a, p| (set.square)(out, a, a, p));
            if let Some(kernel) = set.two_products {
                self.expect("two_products", &[two], &[], &|out, p| kernel(out, a, b, p, c, d));
            }
            if let Some(kernel) = set.complex1 {
                self.expect("complex1", &[table.sum_of_complex_products([term(0)])], &[], &|out, p| {
                    kernel(out, a, b, p)
                });
            }
            if let Some(kernel) = set.complex2 {
                let expected = table.sum_of_complex_products([term(0), term(1)]);
                self.expect("complex2", &[expected], &[], &|out, p| kernel(out, a, b, p, c, d));
            }
            if let Some(kernel) = set.complex3 {
                let expected = table.sum_of_complex_products([term(0), term(1), term(2)]);
                self.expect("complex3", &[expected], &[], &|out, p| kernel(out, a, b, p, c, d, e, f));
            }
        }
    }

    fn combination<const K: usize>(&mut self) {
        let (limbs, x) = self.operands(K);
        let most = MAX_WEIGHT / K as i32;
        let mut factor = |_| {
            let random = self.bench.random();
            (if self.is_extreme { most } else { (random / 2) as i32 % most }) * [1, -1][random % 2]
        };
        let factors: [[i32; 2]; K] = from_fn(|_| from_fn(&mut factor));
        let expected = self.reference.table.combine::<K>(from_fn(|index| (&x[index], factors[index])));
        let (set, pairs): (_, Vec<_>) = (self.bench.set.kernels, limbs.chunks(self.bench.set.limbs).collect());
        let (factors, term) = (pointer(&factors), |index: usize| pointer(pairs[index]));
        // SAFETY: as above, with a pair of factors for each term.
        self.expect_twice("combine", &[expected], pairs[0], &|out, a, p| unsafe {
            match K {
                1 => (set.combine1)(out, factors, p, a),
                2 => (set.combine2)(out, factors, p, a, term(1)),
                3 => (set.combine3)(out, factors, p, a, term(1), term(2)),
                _ => (set.combine4)(out, factors, p, a, term(1), term(2), term(3)),
            }
        });
    }

    fn moves(&mut self) {
        let ((a, x), (b, y), set) = (self.operands(1), self.operands(1), self.bench.set.kernels);
        let table = &self.reference.table;
        for (index, bits) in [[0u32, 0], [0, 1], [1, 0], [1, 1]].into_iter().enumerate() {
            let (lanes, masks) = (bits.map(|bit| [Lane::First, Lane::Second][bit as usize]), bits.map(Mask::from_bit));
            let (picked, mut assigned, mut negated) = (table.pick((&x[0], lanes[0]), (&y[0], lanes[1])), x[0], x[0]);
            table.assign_one(&mut assigned, &y[0], masks);
            table.negate(&mut negated, masks);
            let ([first, second], signs) =
                (masks.map(|mask| mask.word() as usize), [bits.map(|bit| 1 - 2 * bit as i32)]);
            // SAFETY: as above.
            unsafe {
                self.expect("pick", &[picked], &[], &|out, _| set.pick[index](out, pointer(&a), pointer(&b)));
                self.expect("assign", &[assigned], &a, &|out, _| (set.assign)(out, pointer(&b), first, second));
                self.expect_twice("negate", &[negated], &a, &|out, a, p| (set.negate)(out, pointer(&signs), p, a));
            }
        }
    }

    /// If the formula has a kernel, compares it with the formula run one operation at a time, and returns it.
    fn formula<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &mut self,
        fused: &Fused,
        formula: F,
    ) -> Option<&'static str> {
        let kernel: Binary = formula.slot(fused).kernel()?;
        let name = formula.slot(&formulas::Slots::NAMES).kernel()?;
        let ((a, x), (b, y)) = (self.operands(A), self.operands(B));
        let expected = self.reference.table.apply(formula, &from_fn(|index| x[index]), &from_fn(|index| y[index]));
        // SAFETY: the buffers have the sizes of the slot.
        self.expect_twice(name, &expected, &a, &|out, a, p| unsafe { kernel(out, a, pointer(&b), p) });
        Some(name)
    }

    /// The formulas that depend on no constant of a tower.
    fn common_formulas(&mut self, fused: &Fused) -> Vec<Option<&'static str>> {
        let compared = vec![self.formula(fused, formulas::fp2::Square)];
        #[cfg(feature = "curve")]
        let compared = {
            use formulas::{jacobian, projective, twist, xyzz};
            let mut compared = compared;
            for a_is_zero in [false, true] {
                compared.push(self.formula(fused, jacobian::Double { a_is_zero }));
                compared.push(self.formula(fused, jacobian::AddAffine { a_is_zero }));
                compared.push(self.formula(fused, projective::Add { a_is_zero }));
            }
            compared.extend([self.formula(fused, jacobian::AddSharingZ), self.formula(fused, xyzz::AddAffine)]);
            compared.extend([self.formula(fused, twist::Double), self.formula(fused, twist::AddAffine)]);
            compared
        };
        #[cfg(feature = "curve25519")]
        let compared = {
            use formulas::edwards::{Add, Double, LadderStep};
            let mut compared = compared;
            compared.extend([self.formula(fused, Double { gives_t: true }), self.formula(fused, LadderStep)]);
            compared.push(self.formula(fused, Add { is_affine: false }));
            // Without kernels of their own these stand for the general ones, which agree only on points.
            if fused.edwards_add_affine.kernel().is_some() {
                compared.push(self.formula(fused, Double { gives_t: false }));
                compared.push(self.formula(fused, Add { is_affine: true }));
            }
            compared
        };
        compared
    }
}

/// Fails if a slot has a kernel that was not compared. Without the feature `curve`, most formulas do not exist.
fn assert_all_compared(fused: &Fused, compared: &[Option<&str>]) {
    for (name, ..) in fused.entries().filter(|(.., kernel)| kernel.is_some()) {
        assert!(compared.contains(&Some(name)) || !cfg!(feature = "curve"), "{name} is compared with nothing");
    }
}

#[test]
fn each_set_agrees_with_the_other_backend() {
    let Some(_) = Neon::detect() else { return };
    let sets = SETS.iter().chain(GENERAL_SETS);
    #[cfg(target_arch = "aarch64")]
    let sets = sets.chain(super::super::generated::WIDE_SETS);
    for set in sets {
        Comparison::each(Bench::all(set, set.modulus), &mut |comparison| {
            comparison.products();
            comparison.combination::<1>();
            comparison.combination::<2>();
            comparison.combination::<3>();
            comparison.combination::<4>();
            comparison.moves();
            assert_all_compared(&set.fused, &comparison.common_formulas(&set.fused));
        });
    }
}

#[test]
fn each_scan_agrees_with_the_other_backend() {
    const ENTRIES: usize = 5;
    let Some(_) = Neon::detect() else { return };
    let mut bench = Bench::new(&GENERAL_SETS[0], 13.into());
    let other = Reference::new(&bench).table.header.scans;
    for (strip, width) in SCAN_WIDTHS.into_iter().enumerate() {
        for stride in [width, width + 3] {
            let table: Limbs = (0..ENTRIES * stride).map(|_| from_fn(|_| (bench.random() << 8) as i32)).collect();
            for index in (0..=ENTRIES).chain([u32::MAX as usize]) {
                let [found, expected] = [SCANS[strip], other[strip]].map(|scan| {
                    let mut out = vec![u64::MAX; width];
                    // SAFETY: NEON is present, and each entry is at least as wide as the strip.
                    unsafe { scan(out.as_mut_ptr().cast(), pointer(&table), ENTRIES, index, 8 * stride) };
                    out
                });
                assert_eq!(found, expected, "entry {index}, {width} wide");
                assert_eq!(found.iter().any(|&word| word != 0), index < ENTRIES);
            }
        }
    }
}

#[cfg(feature = "pairing")]
#[test]
fn each_tower_agrees_with_the_other_backend() {
    use crate::backend::neon::tower::Towers;
    use formulas::{cyclotomic, fp12, lines};
    /// Each prime's lowest word, the real part of its ξ, and its twist's coefficient if that is small.
    const SHAPES: [(u64, i32, Option<[i32; 2]>); 6] = [
        (0x3c20_8c16_d87c_fd47, 9, None),
        (0xb9fe_ffff_ffff_aaab, 1, Some([4, 4])),
        (0xa700_0000_0000_0013, 1, Some([1, -1])),
        (0x1320_0000_0067, 16, Some([16, -1])),
        (0x2401_b008_4013_8013, 2, Some([2, -1])),
        (0x67, 16, Some([16, -1])),
    ];
    let Some(_) = Neon::detect() else { return };
    let wide = if cfg!(target_arch = "aarch64") { Towers::<true>::ALL } else { &[] };
    for (prime, fused) in Towers::<false>::ALL.iter().chain(wide) {
        let &(_, xi, small_b) = SHAPES.iter().find(|shape| shape.0 == prime[0]).expect("every tower is listed");
        Comparison::each(Bench::all(super::super::best_set(&Constants::new(prime)), prime), &mut |comparison| {
            let mut compared = comparison.common_formulas(fused);
            compared.push(comparison.formula(fused, fp12::Square { xi }));
            compared.push(comparison.formula(fused, fp12::Product { xi }));
            compared.push(comparison.formula(fused, cyclotomic::SquareHead { xi }));
            compared.push(comparison.formula(fused, cyclotomic::SquareTail { xi }));
            let shapes = [false, true].map(|is_divisive| lines::Shape { xi, is_divisive, small_b });
            compared.push(comparison.formula(fused, lines::Double(shapes[0])));
            for shape in shapes {
                compared.push(comparison.formula(fused, lines::TimesLine(shape)));
                compared.push(comparison.formula(fused, lines::TimesMonicLine(shape)));
            }
            assert_all_compared(fused, &compared);
        });
    }
}
