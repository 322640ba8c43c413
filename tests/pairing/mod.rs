//! The pairing groups and their protocols, and the tower under them.
#![cfg_attr(
    not(all(feature = "alt_bn128", feature = "bls12_381", feature = "bn254")),
    allow(unused, reason = "each curve uses its own share")
)]

#[cfg(feature = "bls12_381")]
mod eip2537;
mod encodings;
#[cfg(feature = "alt_bn128")]
mod ethereum;
mod groups;
mod hashing;
mod model;
mod pairings;
#[cfg(not(any(target_arch = "arm", target_arch = "aarch64")))]
mod peers;
mod properties;
mod runtime;
mod signatures;
mod subjects;
mod support;
mod tower;

/// Declares a test for each generic check.
macro_rules! tests {
    ($type:ty: $($file:ident::$check:ident),* $(,)?) => {$(
        #[test]
        fn $check() {
            crate::common::assert_expected_backend();
            crate::pairing::$file::$check::<$type>();
        }
    )*};
}

macro_rules! group_tests {
    ($module:ident, $group:ident<$curve:ident>, $($thorough:tt)*) => {
        mod $module {
            tests! {
                twinlane::pairing::$group<super::$curve>:
                encodings::bad_encodings_are_refused_with_their_cause,
                encodings::points_outside_the_subgroup_are_refused,
                groups::addition_is_right_for_equal_opposite_and_identity_operands,
                groups::extreme_scalars_give_the_right_multiples,
                hashing::hashes_equal_the_recorded_ones,
                hashing::exceptional_inputs_of_the_map_give_the_recorded_points,
                $($thorough)*
            }
        }
    };
}

/// What does not depend on a curve's constants is checked only on the curves marked `thoroughly`.
macro_rules! curve_tests {
    ($feature:literal, $module:ident::$curve:ident) => {
        curve_tests!($feature, $module::$curve, [] []);
    };
    ($feature:literal, $module:ident::$curve:ident, thoroughly) => {
        curve_tests!($feature, $module::$curve, [
            groups::batch_normalization_skips_identities,
            groups::sums_of_multiples_are_right_at_every_size,
            hashing::an_empty_tag_is_refused_and_a_long_one_is_hashed,
            signatures::a_signature_verifies_only_for_its_key_and_message,
            signatures::aggregates_verify_only_for_their_signers_and_messages,
            signatures::zero_keys_and_empty_lists_are_refused,
            signatures::a_rogue_key_cannot_be_proven,
            signatures::wrong_signatures_cannot_cancel_in_a_batch,
            signatures::a_bad_random_source_or_seed_gives_no_key,
            signatures::debug_prints_no_secret,
        ] [
            encodings::square_roots_are_found_for_real_and_imaginary_y,
            pairings::long_products_equal_the_sum_of_their_pairings,
            pairings::identity_pair_leaves_a_false_check_false,
        ]);
    };
    ($feature:literal, $module:ident::$curve:ident, [$($of_groups:tt)*] [$($of_curve:tt)*]) => {
        #[cfg(feature = $feature)]
        mod $module {
            use twinlane::pairing::$module::$curve;

            group_tests!(g1, G1<$curve>, $($of_groups)*);
            group_tests!(g2, G2<$curve>, $($of_groups)*);
            tests! {
                $curve:
                pairings::the_pairing_is_bilinear_in_every_loop,
                pairings::identities_and_opposites_pair_to_one,
                pairings::elements_outside_gt_are_refused,
                signatures::keys_and_signatures_equal_the_recorded_ones,
                $($of_curve)*
            }
        }
    };
}

curve_tests!("alt_bn128", alt_bn128::AltBn128, thoroughly);
curve_tests!("bls12_381", bls12_381::Bls12381, thoroughly);
curve_tests!("bn254", bn254::Bn254);
curve_tests!("bn446", bn446::Bn446);
curve_tests!("bn462", bn462::Bn462);
curve_tests!("bn638", bn638::Bn638);
