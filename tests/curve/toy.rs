//! The real formulas and ladders on every point and every scalar of tiny curves.

use crate::curve::reference::{Reference, big};
use twinlane::curve::elliptic_curve::ops::{LinearCombination, MulByGeneratorVartime};
use twinlane::curve::elliptic_curve::sec1::{FromSec1Point, ToSec1Point};
use twinlane::curve::{AffinePoint, DeclaredCurve, ProjectivePoint, Scalar};
use twinlane::internals::curve::Comb;

twinlane::prime_field! { type F787 = Fp<P787>; modulus = "0x313"; generator = 2; }
twinlane::prime_field! { type F773 = Fp<P773>; modulus = "0x305"; generator = 2; }
twinlane::prime_field! { type F823 = Fp<P823>; modulus = "0x337"; generator = 3; }
twinlane::prime_field! { type F829 = Fp<P829>; modulus = "0x33d"; generator = 2; }

twinlane::weierstrass_curve! {
    /// As a user declares it, with no tables.
    struct Plain;
    base = F829; residue = F823; a = "0x0"; b = "0x2"; x = "0x1"; y = "0x190"; digest = sha2::Sha256;
}

// The combs hold 3, 5, 48, 80 and 256 times the generator.
twinlane::declare_curve! {
    struct MinusThree;
    base = F787; residue = F773; a = "0x310"; b = "0x9"; x = "0x0"; y = "0x3"; digest = sha2::Sha256;
    size = twinlane::curve::elliptic_curve::consts::U2;
    compress = false; low_s = false;
    const COMB: Option<&'static Comb> = Some(&Comb { teeth: 2, spacing: 2, entries: &[552, 377, 105, 351, 696, 749, 535, 249, 425, 407] });
    const ODD_MULTIPLES: Option<&'static [u64]> = Some(&[0, 3, 552, 377, 105, 351, 684, 748]);
}

twinlane::declare_curve! {
    struct Zero;
    base = F823; residue = F829; a = "0x0"; b = "0x3"; x = "0x1"; y = "0x2"; digest = sha2::Sha256;
    size = twinlane::curve::elliptic_curve::consts::U2;
    compress = false; low_s = false;
    const COMB: Option<&'static Comb> = Some(&Comb { teeth: 2, spacing: 2, entries: &[650, 248, 604, 359, 728, 271, 259, 455, 821, 337] });
    const ODD_MULTIPLES: Option<&'static [u64]> = Some(&[1, 2, 650, 248, 604, 359, 642, 742]);
}

/// The host adds every two points. Emulation has time for a sample, and for the special cases.
const STRIDE: usize = if cfg!(any(target_arch = "arm", target_arch = "aarch64")) { 97 } else { 1 };

fn check_everything<C: DeclaredCurve>([p, a, b, x, y, n]: [u32; 6]) {
    let curve = Reference { p: big(p), a: big(a), b: big(b), g: Some((big(x), big(y))), n: big(n) };
    let multiples = std::iter::successors(Some(None), |point| Some(curve.add(point, &curve.g)));
    let encodings: Vec<Vec<u8>> = multiples.take(n as usize).map(|point| curve.sec1(&point)).collect();
    let points: Vec<ProjectivePoint<C>> =
        encodings.iter().map(|sec1| ProjectivePoint::from_sec1_bytes(sec1).unwrap()).collect();
    let n = n as usize;
    let scalar = |k: usize| Scalar::<C>::from(k as u64);
    let check = |point: ProjectivePoint<C>, logarithm: usize| {
        assert_eq!(point.to_sec1_point(false).as_bytes(), encodings[logarithm % n], "{:?}", C::default());
        // (0, 0, 0) would pass for the identity above, and be equal to every point.
        assert_ne!(point, points[(logarithm + 1) % n]);
    };

    for i in 0..n {
        for j in (i..n).step_by(STRIDE).chain([0, (n - i) % n]) {
            let sum = points[i] + points[j];
            assert!(sum == points[(i + j) % n] && sum != points[(i + j + 1) % n], "{i} + {j}");
        }
        // The group is cyclic, so whether a ladder meets an exceptional case depends on the scalar alone.
        check(ProjectivePoint::mul_by_generator(&scalar(i)), i);
        let other = (5 * i + 3) % n;
        for (logarithm, k) in [(1, i), (i, other), (0, i)] {
            check(points[logarithm] * scalar(k), logarithm * k);
            check(points[logarithm].mul_vartime(&scalar(k)), logarithm * k);
        }
        for (a, b) in [(other, 77), (i, n - 1), (300, other)] {
            check(ProjectivePoint::mul_by_generator_and_mul_add_vartime(&scalar(a), &scalar(b), &points[i]), a + b * i);
        }
    }

    for count in [2, 7, 20, 60, n] {
        for start in 0..8 {
            let logarithms = (start..start + count).map(|i| (i * i % n, (i * 37 + start) % n));
            let terms: Vec<_> = logarithms.clone().map(|(i, k)| (points[i], scalar(k))).collect();
            check(ProjectivePoint::lincomb_vartime(terms.as_slice()), logarithms.map(|(i, k)| i * k % n).sum());
        }
    }

    let compressed = (0..1024_u16).flat_map(|x| [2, 3].map(|tag| [tag, (x >> 8) as u8, x as u8]));
    assert_eq!(compressed.filter(|sec1| AffinePoint::<C>::from_sec1_bytes(sec1).is_ok()).count(), n - 1);
}

#[test]
fn a_toy_curve_with_a_of_minus_three_is_right_everywhere() {
    check_everything::<MinusThree>([787, 784, 9, 0, 3, 773]);
}

#[test]
fn a_toy_curve_with_a_of_zero_is_right_everywhere() {
    check_everything::<Zero>([823, 0, 3, 1, 2, 829]);
}

#[test]
fn a_toy_curve_without_tables_is_right_everywhere() {
    check_everything::<Plain>([829, 0, 2, 1, 400, 823]);
}
