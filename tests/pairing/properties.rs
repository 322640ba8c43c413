//! Generated elements of the towers, of G1, G2 and GT, and their pairings, against num-bigint.

use super::model::{Complex, Dodecic, one};
use super::subjects::{Subject, subjects};
use crate::common::cases::for_integers_below;
use num_bigint::BigUint;
use std::array::from_fn;
use twinlane::field::{Arithmetic, Fp2, RuntimeField, RuntimeFp2};

fn complex(parts: &[BigUint]) -> Complex {
    from_fn(|part| parts[part].clone())
}

fn dodecic(parts: &[BigUint]) -> Dodecic {
    from_fn(|index| complex(&parts[2 * index..]))
}

#[test]
fn fp2_agrees_with_integers_declared_and_at_run_time() {
    for Subject { model, in_fp2, .. } in subjects() {
        let base = RuntimeField::new(&model.p.to_bytes_be()).unwrap();
        let field = RuntimeFp2::new(&base).unwrap();
        let element = |parts: &Complex| {
            let [c0, c1] = parts.each_ref().map(|part| base.reduce_be_bytes(&part.to_bytes_be()));
            Fp2 { c0, c1 }
        };
        for_integers_below(&[&model.p; 4], 32, &|parts| {
            let (a, b) = (&complex(parts), &complex(&parts[2..]));
            let expected = [model.add(a, b), model.sub(a, b), model.mul(a, b), model.mul(a, a)];
            let (x, y) = (&element(a), &element(b));
            let found = [field.add(x, y), field.sub(x, y), field.mul(x, y), field.square(x)];
            let split = |element: Fp2<_>| [element.c0, element.c1];
            assert_eq!(found.map(split), expected.each_ref().map(element).map(split));
            assert_eq!(in_fp2(a, b), (expected, model.invert(a)));
        });
    }
}

#[test]
fn fp12_agrees_with_polynomials() {
    for Subject { model, in_fp12, .. } in subjects() {
        for_integers_below(&[&model.p; 24], 24, &|parts| {
            let (a, b) = (&dodecic(parts), &dodecic(&parts[12..]));
            let [product, square, inverse] = in_fp12(a, b);
            assert_eq!([product, square], [model.mul_dodecic(a, b), model.mul_dodecic(a, a)]);
            assert_eq!(model.mul_dodecic(a, &inverse) == one(), *a != Dodecic::default());
        });
    }
}

#[test]
fn multiples_in_g1_and_g2_agree_with_integers() {
    for Subject { name, model, multiples, .. } in subjects() {
        for (generator, multiples) in model.generators.iter().zip(multiples) {
            for_integers_below(&[&model.r; 2], 4, &|scalars| {
                let (a, b) = (&scalars[0], &scalars[1]);
                let p = model.times(generator, a);
                let (q, sum) = (model.times(&p, b), model.times(generator, &((a + a * b) % &model.r)));
                assert_eq!(multiples(&p, a, b), [p, q, sum.clone(), sum], "{name}");
            });
        }
    }
}

/// The vectors pin the pairing of the generators. Short factors keep the model's power quick.
#[test]
fn the_pairing_is_bilinear_over_the_models_points_and_powers() {
    for Subject { name, model, pairing, .. } in subjects() {
        let [g1, g2] = &model.generators;
        let base = pairing(g1, g2);
        assert_ne!(base, one());
        for_integers_below(&[&BigUint::from(1u32 << 20); 2], 8, &|factors| {
            let (a, b) = (&factors[0], &factors[1]);
            assert_eq!(pairing(&model.times(g1, a), &model.times(g2, b)), model.pow(&base, &(a * b)), "{name}");
        });
    }
}

#[test]
fn powers_in_gt_agree_with_polynomials() {
    for Subject { name, model, power_in_gt, .. } in subjects() {
        for_integers_below(&[&model.r], 4, &|exponent| {
            let [generator, power] = power_in_gt(&exponent[0]);
            assert_eq!(power, model.pow(&generator, &exponent[0]), "{name}");
        });
    }
}
