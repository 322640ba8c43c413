//! Generated elements, scalars and points, against num-bigint.

use super::field;
use super::model::{Complex, Model, N, P};
use super::points::{assert_is, point, scalar};
use crate::common::cases::for_integers_below;
use num_bigint::BigInt;
use twinlane::fourq::SubgroupPoint;

#[test]
fn field_operations_agree_with_integers() {
    for_integers_below(&[P.magnitude(); 8], 256, &|parts| {
        let [a, b, c, d] = [0, 2, 4, 6].map(|at| Complex::new(parts[at].clone(), parts[at + 1].clone()));
        field::check([&a, &b], [&c, &d], [[1, -1], [-1, 2]]);
    });
}

#[test]
fn sums_and_multiples_agree_with_integers() {
    for_integers_below(&[N.magnitude(); 2], 12, &|scalars| {
        let [k, l] = [0, 1].map(|index| BigInt::from(scalars[index].clone()));
        let p = Model::generator().times(&k);
        let q = p.times(&l);
        let (k, l, sum) = (scalar(&k), scalar(&l), p.plus(&q));
        let base = <SubgroupPoint as twinlane::fourq::group::Group>::mul_by_generator(&k);
        assert_is(base, &p);
        assert_is(base * l, &q);
        assert_is(point(&p) + point(&q), &sum);
        assert_is(SubgroupPoint::mul_by_generator_and_add_vartime(&k, &l, &base), &sum);
    });
}
