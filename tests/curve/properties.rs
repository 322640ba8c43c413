//! Generated scalars and points on every declared and run-time curve, against num-bigint.

use super::subjects::SUBJECTS;
use crate::common::cases::for_integers_below;

#[test]
fn sums_and_multiples_agree_with_integers() {
    for curve in SUBJECTS.iter() {
        for_integers_below(&[&curve.n; 2], 8, &|scalars| {
            let (a, b, library) = (&scalars[0], &scalars[1], &curve.library);
            let p = curve.mul(&curve.g, a);
            let q = curve.mul(&p, b);
            let [sum, p, q] = [curve.add(&p, &q), p, q].map(|point| curve.sec1(&point));
            let [a, b] = [a, b].map(|scalar| curve.scalar_bytes(scalar));
            assert_eq!(library.mul_generator(&a), p, "{}", curve.name);
            assert_eq!(library.mul(&p, &b, true), q, "{}", curve.name);
            assert_eq!(library.mul(&p, &b, false), q, "{}", curve.name);
            assert_eq!(library.add(&p, &q), sum, "{}", curve.name);
            assert_eq!(library.mul_add(&a, &b, &p), sum, "{}", curve.name);
        });
    }
}

#[test]
fn an_x_decompresses_exactly_when_it_has_a_y() {
    for curve in SUBJECTS.iter() {
        for_integers_below(&[&curve.p], 12, &|integers| {
            let (x, p) = (&integers[0], &curve.p);
            let (square, tag) = (curve.y_squared(x), 2 + u8::from(x.bit(1)));
            let compressed = [vec![tag], curve.coordinate_bytes(x)].concat();
            match curve.library.recode_public_key(&compressed, false).and_then(|sec1| curve.point(&sec1)) {
                Some((found, y)) => assert_eq!((&found, &y * &y % p, y.bit(0)), (x, square, x.bit(1))),
                None => assert_eq!(square.modpow(&(p >> 1), p), p - 1u8, "{}", curve.name),
            }
        });
    }
}
