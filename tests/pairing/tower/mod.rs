//! The extension fields against integer arithmetic, and the laws of the pairing's arithmetic.

mod extensions;
#[path = "../../../benches/operations/tower/methods.rs"]
mod methods;
mod pairings;
mod runtime;

/// Runs the generic checks on every curve that is built in.
macro_rules! for_each_curve {
    ($($feature:literal $curve:ident $marker:ident),*) => {$(
        #[cfg(feature = $feature)]
        mod $curve {
            use twinlane::internals::tower::curves::$curve::$marker as Curve;

            for_each_curve! {
                @tests
                extensions::fp2_agrees_with_integers,
                extensions::fp12_products_agree_with_polynomials,
                extensions::fp6_is_the_even_half_of_fp12,
                extensions::only_zero_has_no_inverse,
                extensions::frobenius_is_the_pth_power,
                pairings::identity_pairs_to_one_and_leaves_other_terms_alone,
                pairings::opposite_points_cancel_through_compressed_squaring,
                pairings::long_mixed_product_is_the_product_of_its_pairings,
                pairings::power_in_gt_agrees_with_repeated_squaring,
                pairings::only_elements_of_order_r_are_in_gt
            }
        }
    )*};
    (@tests $($module:ident::$check:ident),*) => {$(
        #[test]
        fn $check() {
            crate::common::assert_expected_backend();
            super::$module::$check::<Curve>();
        }
    )*};
}

for_each_curve! {
    "alt_bn128" alt_bn128 AltBn128,
    "bls12_381" bls12_381 Bls12381,
    "bn254" bn254 Bn254,
    "bn446" bn446 Bn446,
    "bn462" bn462 Bn462,
    "bn638" bn638 Bn638
}
