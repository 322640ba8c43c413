//! The multipliers kept for study.

#[path = "../../benches/study/mod.rs"]
mod study;

use crate::common::backend::expected_backends;
use crate::common::rng::seeded;
use crate::field::moduli::{extreme_limbs, named_primes, operands, power_of_two, solved_products};
use num_bigint::BigUint;

#[test]
fn the_multipliers_are_right_with_neon_and_withheld_without() {
    let sizes = study::sizes();
    if expected_backends() == ["portable"] {
        return assert!(sizes.is_empty(), "NEON code is offered to a processor without NEON");
    }
    assert_eq!(sizes.iter().map(|size| size.p.bits()).collect::<Vec<_>>(), [254, 446, 638]);
    for size in &sizes {
        assert!(named_primes().contains(&size.p));
        check_products_of_extreme_limbs(size);
        check_dual_cios(size);
    }
}

fn check_products_of_extreme_limbs(size: &study::Size) {
    let (rng, bits) = (&mut seeded(1), 32 * size.len() as u64);
    let mut values = operands(&(power_of_two(bits) - 1u8));
    values.push(power_of_two(bits) - 1u8);
    values.extend([(); 8].map(|()| extreme_limbs(rng, bits, 32)));
    for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        for (name, multiply) in study::MULTIPLIERS {
            let mut product = vec![u32::MAX; 2 * size.len()];
            multiply(size, &mut product, &size.limbs(a), &size.limbs(b));
            assert_eq!(BigUint::new(product), a * b, "{name} of {a:#x} and {b:#x}");
        }
    }
}

fn check_dual_cios(size: &study::Size) {
    let (p, values) = (&size.p, operands(&size.p));
    let mut pairs = solved_products(p);
    pairs.extend(values.iter().flat_map(|a| values.iter().step_by(3).map(move |b| [a.clone(), b.clone()])));
    let inverse_radix = power_of_two(32 * size.len() as u64).modinv(p).unwrap();
    for ([a, b], [c, d]) in pairs.iter().zip(pairs.iter().rev()) {
        let mut products = vec![[u32::MAX; 2]; size.len()];
        size.dual_cios(&mut products, &size.interleave([a, c]), &size.interleave([b, d]));
        assert_eq!(study::deinterleave(&products), [a * b, c * d].map(|product| product * &inverse_radix % p));
    }
}
