//! FourQ's points, keys and signatures, against num-bigint and against the plain group law.

use crate::input::Input;
use crate::reference::constant;
use num_bigint::BigUint;
use std::sync::LazyLock;
use twinlane::field::FieldElement;
use twinlane::fourq::group::{Group, GroupEncoding, UncompressedEncoding};
use twinlane::fourq::schnorrq::{Signature, SigningKey, VerifyingKey};
use twinlane::fourq::signature::{Keypair, Signer, Verifier};
use twinlane::fourq::{Point, Scalar, SubgroupPoint, ecdh};

type Fp2 = [BigUint; 2];

struct Curve {
    p: BigUint,
    d: Fp2,
    order: BigUint,
}

static CURVE: LazyLock<Curve> = LazyLock::new(|| {
    let all: serde_json::Value = serde_json::from_str(include_str!("../../generator/params/fourq.json")).unwrap();
    Curve { p: constant(&all["p"]), d: [0, 1].map(|part| constant(&all["d"][part])), order: constant(&all["N"]) }
});

impl Curve {
    fn mul(&self, [a, b]: &Fp2, [c, d]: &Fp2) -> Fp2 {
        [(a * c + (&self.p - b) * d) % &self.p, (a * d + b * c) % &self.p]
    }

    /// The numerator and the denominator of x^2, if y is reduced.
    fn ratio(&self, y: &Fp2) -> Option<[Fp2; 2]> {
        let [real, imaginary] = y.iter().all(|part| part < &self.p).then(|| self.mul(y, y))?;
        let [scaled_real, scaled_imaginary] = self.mul(&self.d, &[real.clone(), imaginary.clone()]);
        Some([[(real + &self.p - 1u8) % &self.p, imaginary], [(scaled_real + 1u8) % &self.p, scaled_imaginary]])
    }

    fn is_point(&self, bytes: &[u8]) -> bool {
        let element = |bytes: &[u8]| [&bytes[..16], &bytes[16..32]].map(BigUint::from_bytes_le);
        match bytes.len() {
            32 => {
                let mut y = element(bytes);
                y[1].set_bit(127, false);
                self.ratio(&y).is_some_and(|[numerator, denominator]| {
                    // An element is a square exactly when its norm is. Zero has no negative.
                    let [a, b] = self.mul(&numerator, &denominator);
                    let symbol = (&a * &a + &b * &b).modpow(&(&self.p >> 1), &self.p);
                    symbol == 1u8.into() || symbol == BigUint::ZERO && bytes[31] < 0x80
                })
            }
            64 => {
                let x = element(bytes);
                let fits = |[numerator, denominator]: [Fp2; 2]| self.mul(&self.mul(&x, &x), &denominator) == numerator;
                x.iter().all(|part| part < &self.p) && self.ratio(&element(&bytes[32..])).is_some_and(fits)
            }
            _ => false,
        }
    }
}

pub fn check(bytes: &[u8]) {
    let input = &mut Input(bytes);
    input.pick(&[point, point, signature])(input);
}

/// Double and add, which uses no endomorphism and no table.
fn times(point: Point, scalar: &BigUint) -> Point {
    let step = |sum: Point, bit| if scalar.bit(bit) { sum.double() + point } else { sum.double() };
    (0..scalar.bits()).rev().fold(Point::identity(), step)
}

fn point(input: &mut Input) {
    let (start, integer) = (input.integer(32), input.integer(32));
    let [k, scalar] = [&start, &integer].map(|integer| Scalar::reduce_be_bytes(&integer.to_bytes_be()));
    let valid = Point::from(SubgroupPoint::mul_by_generator(&k));
    assert_eq!(valid, times(SubgroupPoint::generator().into(), &start));
    let forms = [valid.to_bytes().as_ref().to_vec(), valid.to_uncompressed().as_ref().to_vec()];
    let form = input.pick(&forms);
    let bytes = input.near(form);

    let decoded = Point::from_slice(&bytes).ok();
    assert_eq!(decoded.is_some(), CURVE.is_point(&bytes));
    let in_subgroup = decoded.is_some_and(|point| times(point, &CURVE.order) == Point::identity());
    let large_order = decoded.is_some_and(|point| times(point, &392u16.into()) != Point::identity());
    assert_eq!(ecdh::PublicKey::from_slice(&bytes).is_ok(), large_order);
    if let Ok(compressed) = bytes[..].try_into() {
        assert_eq!(<VerifyingKey>::from_bytes(compressed).is_ok(), in_subgroup && large_order);
    }
    assert_eq!(SubgroupPoint::from_slice(&bytes).is_ok(), in_subgroup);
    if let Some(point) = decoded {
        assert!(point.to_bytes()[..] == bytes || *point.to_uncompressed().as_ref() == bytes);
    }
    if let Ok(point) = SubgroupPoint::from_slice(&bytes) {
        let expected = times(point.into(), &integer);
        assert_eq!(Point::from(point * scalar), expected);
        assert_eq!(Point::from(SubgroupPoint::mul_by_generator_and_add_vartime(&k, &scalar, &point)), valid + expected);
    }
}

fn signature(input: &mut Input) {
    let key = <SigningKey>::from_bytes(&[input.byte(); 32]);
    let valid = Signer::<Signature>::sign(&key, b"message").to_bytes();
    let Ok(bytes) = input.near(&valid).try_into() else { return };
    let signature = Signature::from_bytes(&bytes).inspect(|signature| assert_eq!(signature.to_bytes(), bytes));
    let verifies = |signature| Keypair::verifying_key(&key).verify(b"message", &signature).is_ok();
    assert_eq!(signature.is_ok_and(verifies), bytes == valid);
}
