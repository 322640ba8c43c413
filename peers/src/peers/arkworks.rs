//! arkworks. Unlike twinlane's, its multiplications and pairings run in variable time.

use super::{Runner, measured, wants_any};
use ark_ec::pairing::Pairing;
use ark_ec::{CurveGroup, PrimeGroup, VariableBaseMSM};
use ark_ff::PrimeField;
use std::hint::black_box;
use std::iter::successors;

fn curve<E: Pairing>(runner: &mut dyn Runner, name: &str) {
    let scalar = E::ScalarField::from_be_bytes_mod_order(&[0x5a; 64]);
    if wants_any(runner, name, &["g1-mul", "g2-mul", "pairing"]) {
        let p = measured(runner, name, "g1-mul", || black_box(E::G1::generator()) * scalar).into_affine();
        let q = measured(runner, name, "g2-mul", || black_box(E::G2::generator()) * scalar).into_affine();
        let pairing = measured(runner, name, "pairing", || E::pairing(black_box(p), q));
        assert_eq!(pairing, E::pairing(p * scalar, E::G2::generator()));
    }
    if name == "bls12_381" && wants_any(runner, name, &["g1-msm256"]) {
        let points: Vec<_> = successors(Some(E::G1::generator()), |&point| Some(point + point)).take(256).collect();
        let points = E::G1::normalize_batch(&points);
        let scalars: Vec<_> = successors(Some(scalar), |&power| Some(power * scalar)).take(256).collect();
        let _ = measured(runner, name, "g1-msm256", || E::G1::msm(&points, &scalars).unwrap());
    }
}

pub fn run(runner: &mut dyn Runner) {
    curve::<ark_bn254::Bn254>(runner, "alt_bn128");
    curve::<ark_bls12_381::Bls12_381>(runner, "bls12_381");
}
