//! One interface to every pairing-friendly curve, in big integers, so that a test's body is compiled once.

use super::model::{Complex, Dodecic, Model, Point};
use super::support::Scalar;
use crate::common::be_bytes;
use ff::{Field, PrimeField};
use group::{Curve, Group, UncompressedEncoding};
use num_bigint::BigUint;
use twinlane::field::{FieldElement, Fp2, Fp12};
use twinlane::pairing::{self, Affine, G1, G2, Gt, PairingCurve, Projective, Subgroup};

/// Given P, a and b: aG, then bP in constant time, and aG + bP in variable time and by an addition.
type Multiples = fn(&Point, &BigUint, &BigUint) -> [Point; 4];

/// a + b, a - b, ab and a², then 1/a.
type InFp2 = fn(&Complex, &Complex) -> ([Complex; 4], Option<Complex>);

pub struct Subject {
    pub name: &'static str,
    pub model: Model,
    pub in_fp2: InFp2,
    /// ab, a² and 1/a, with zero for no inverse.
    pub in_fp12: fn(&Dodecic, &Dodecic) -> [Dodecic; 3],
    /// In G1 and in G2.
    pub multiples: [Multiples; 2],
    pub pairing: fn(&Point, &Point) -> Dodecic,
    /// GT's generator, and its power.
    pub power_in_gt: fn(&BigUint) -> [Dodecic; 2],
}

pub fn subjects() -> Vec<Subject> {
    vec![
        #[cfg(feature = "alt_bn128")]
        subject::<pairing::alt_bn128::AltBn128>("alt_bn128"),
        #[cfg(feature = "bls12_381")]
        subject::<pairing::bls12_381::Bls12381>("bls12_381"),
        #[cfg(feature = "bn254")]
        subject::<pairing::bn254::Bn254>("bn254"),
        #[cfg(feature = "bn446")]
        subject::<pairing::bn446::Bn446>("bn446"),
        #[cfg(feature = "bn462")]
        subject::<pairing::bn462::Bn462>("bn462"),
        #[cfg(feature = "bn638")]
        subject::<pairing::bn638::Bn638>("bn638"),
    ]
}

fn subject<C: PairingCurve>(name: &'static str) -> Subject {
    Subject {
        name,
        model: Model::named(name),
        in_fp2: |a, b| {
            let (a, b) = (fp2::<C::Fp>(a), fp2(b));
            ([a + b, a - b, a * b, a.square()].map(complex), a.invert().into_option().map(complex))
        },
        in_fp12: |a, b| {
            let [a, b] = [a, b].map(|parts| Fp12::<C>::from_coefficients(parts.each_ref().map(fp2)));
            [a * b, a.square(), a.invert().unwrap_or(Fp12::ZERO)].map(dodecic)
        },
        multiples: [multiples::<G1<C>>, multiples::<G2<C>>],
        pairing: |p, q| dodecic(Gt::<C>::product_of_pairings([(affine(p), affine(q))]).into()),
        power_in_gt: |k| {
            let generator = Gt::<C>::generator();
            [generator, generator * element::<C::Scalar>(k)].map(|value| dodecic(value.into()))
        },
    }
}

fn element<F: FieldElement>(integer: &BigUint) -> F {
    F::reduce_be_bytes(&integer.to_bytes_be())
}

fn fp2<F: FieldElement>([real, imaginary]: &Complex) -> Fp2<F> {
    Fp2::new(element(real), element(imaginary))
}

fn complex<F: FieldElement>(element: Fp2<F>) -> Complex {
    [element.c0, element.c1].map(|part| BigUint::from_bytes_be(PrimeField::to_repr(&part).as_ref()))
}

fn dodecic<C: PairingCurve>(element: Fp12<C>) -> Dodecic {
    element.coefficients().map(complex)
}

/// The length of an uncompressed point, and how many parts each coordinate has.
fn layout<G: Subgroup>() -> (usize, usize) {
    let length = |bytes: &dyn AsRef<[u8]>| bytes.as_ref().len();
    let own = length(&Affine::<G>::generator().to_uncompressed());
    (own, own / length(&Affine::<G1<G::Curve>>::generator().to_uncompressed()))
}

fn encode(coordinates: &[Complex; 2], (length, degree): (usize, usize)) -> Vec<u8> {
    let parts = coordinates.iter().flat_map(|coordinate| coordinate[..degree].iter().rev());
    parts.flat_map(|part| be_bytes(part, length / degree / 2)).collect()
}

fn decode(bytes: &[u8], (length, degree): (usize, usize)) -> [Complex; 2] {
    let (x, y) = bytes.split_at(length / 2);
    [x, y].map(|coordinate| {
        let mut parts = coordinate.rchunks(length / degree / 2).map(BigUint::from_bytes_be);
        [(); 2].map(|()| parts.next().unwrap_or_default())
    })
}

fn affine<G: Subgroup>(point: &Point) -> Affine<G> {
    match point {
        Some(coordinates) => Affine::decode_uncompressed(&encode(coordinates, layout::<G>())).unwrap(),
        None => Affine::identity(),
    }
}

fn multiples<G: Subgroup>(base: &Point, a: &BigUint, b: &BigUint) -> [Point; 4] {
    let (base, [a, b]) = (affine::<G>(base), [a, b].map(element::<Scalar<G>>));
    let (fixed, variable) = (Projective::mul_by_generator(&a), base * b);
    let sum = Projective::sum_of_multiples_vartime(&[Affine::generator(), base], &[a, b]).unwrap();
    [fixed, variable, sum, fixed + variable].map(|point| {
        (!bool::from(point.is_identity())).then(|| decode(point.to_affine().to_uncompressed().as_ref(), layout::<G>()))
    })
}
