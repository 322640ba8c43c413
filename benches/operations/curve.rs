//! ECDH and ECDSA on the built-in curves, and multiplication on curves built at run time.

use super::{Runner, measured};
use num_bigint::BigUint;
use std::hint::black_box;
use twinlane::curve::runtime::{Curve, Parameters, Point};
use twinlane::internals::points::chain;

const RUNTIME_CURVES: [(&str, &str); 3] = [
    ("runtime254", include_str!("../curves/runtime254.txt")),
    ("runtime384", include_str!("../curves/runtime384.txt")),
    ("runtime510", include_str!("../curves/runtime510.txt")),
];

pub fn run(runner: &mut dyn Runner) {
    #[cfg(feature = "p192")]
    declared::run::<twinlane::curve::p192::NistP192>(runner, "p192");
    #[cfg(feature = "p256")]
    declared::run::<twinlane::curve::p256::NistP256>(runner, "p256");
    #[cfg(feature = "p384")]
    declared::run::<twinlane::curve::p384::NistP384>(runner, "p384");
    #[cfg(feature = "p521")]
    declared::run::<twinlane::curve::p521::NistP521>(runner, "p521");
    #[cfg(feature = "secp256k1")]
    declared::run::<twinlane::curve::secp256k1::Secp256k1>(runner, "secp256k1");
    #[cfg(feature = "numsp256d1")]
    declared::run::<twinlane::curve::numsp256d1::NumsP256d1>(runner, "numsp256d1");
    #[cfg(feature = "secp256k1")]
    schnorr(runner);
    for (name, constants) in RUNTIME_CURVES {
        runtime_multiplication(runner, name, constants);
    }
}

#[cfg(feature = "secp256k1")]
fn schnorr(runner: &mut dyn Runner) {
    use twinlane::curve::secp256k1::{Scalar, schnorr::SigningKey};
    const MESSAGE: [u8; 32] = [0x5a; 32];
    let secrets = [[0x35; 32].into(), Scalar::ONE.to_bytes(), (-Scalar::ONE).to_bytes(), [0xc9; 32].into()];
    for (name, secrets) in [("secp256k1/schnorr-sign", &secrets[..1]), ("ct/secp256k1/schnorr-sign", &secrets)] {
        for secret in if runner.wants(name) { secrets } else { &[] } {
            let key = SigningKey::from_bytes(secret).unwrap();
            let signature = measured(runner, name, || black_box(&key).sign_raw(&MESSAGE, black_box(&[7; 32])).unwrap());
            key.verifying_key().verify_raw(&MESSAGE, &signature).unwrap();
        }
    }
    if runner.wants("secp256k1/schnorr-verify") {
        let key = SigningKey::from_bytes(&secrets[0]).unwrap();
        let (key, signature) = (key.verifying_key(), key.sign_raw(&MESSAGE, &[7; 32]).unwrap());
        measured(runner, "secp256k1/schnorr-verify", || black_box(key).verify_raw(&MESSAGE, black_box(&signature)))
            .unwrap();
    }
}

fn runtime_multiplication(runner: &mut dyn Runner, curve_name: &str, constants: &str) {
    let [name, secret_name] = ["", "ct/"].map(|prefix| format!("{prefix}{curve_name}/g1-mul"));
    let chains = super::points::wanted(runner, "g1", curve_name);
    if !runner.wants(&name) && !runner.wants(&secret_name) && chains.is_empty() {
        return;
    }
    let integer = |key: &str| {
        let digits = constants.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' ')).unwrap();
        BigUint::parse_bytes(digits.as_bytes(), 16).unwrap()
    };
    let length = integer("p").bits().div_ceil(8) as usize;
    let padded = |value: BigUint| [vec![0; length - value.to_bytes_be().len()], value.to_bytes_be()].concat();
    let [p, b, x, y, n, k, kx, ky] = ["p", "b", "x", "y", "n", "k", "kx", "ky"].map(|key| padded(integer(key)));
    let curve = Curve::new(&Parameters { p: &p, a: &[0], b: &b, x: &x, y: &y, n: &n }).unwrap();
    let point = curve.generator();

    for (name, steps, factor) in chains {
        assert_eq!(measured(runner, &name, || chain(point, steps)), point.mul_vartime(&factor.to_be_bytes()));
    }
    if runner.wants(&name) {
        let product = measured(runner, &name, || black_box(&point).mul(black_box(&k)));
        assert_eq!(product, Point::from_sec1(&curve, &[&[4], &kx[..], &ky].concat()).unwrap());
    }
    if runner.wants(&secret_name) && curve_name == "runtime254" {
        let mut scalar = k.clone();
        for secret in [integer("k"), 0_u8.into(), 1_u8.into(), integer("n") - 1_u8, integer("n") >> 1] {
            scalar.copy_from_slice(&padded(secret));
            let product = measured(runner, &secret_name, || point.mul(black_box(&scalar)));
            assert_eq!(product, point.mul_vartime(&scalar));
        }
    }
}

#[cfg(any(
    feature = "p192",
    feature = "p256",
    feature = "p384",
    feature = "p521",
    feature = "secp256k1",
    feature = "numsp256d1"
))]
mod declared {
    use super::{Runner, black_box, measured};
    use sha2::Digest;
    use twinlane::curve::ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
    use twinlane::curve::ecdsa::{DigestAlgorithm, Signature, SigningKey};
    use twinlane::curve::elliptic_curve::ecdh::diffie_hellman;
    use twinlane::curve::elliptic_curve::point::{AffineCoordinates, DecompressPoint};
    use twinlane::curve::elliptic_curve::{FieldBytes, NonZeroScalar, ops::Reduce};
    use twinlane::curve::{AffinePoint, DeclaredCurve, ProjectivePoint, Scalar};

    pub fn run<C: DeclaredCurve + DigestAlgorithm>(runner: &mut dyn Runner, curve: &str) {
        let [ours, theirs] = ["ours", "theirs"].map(|seed| {
            let digest = sha2::Sha512::digest(seed);
            Scalar::<C>::reduce(&digest.into_iter().cycle().take(size_of::<FieldBytes<C>>()).collect::<FieldBytes<C>>())
        });
        let extremes = [ours, Scalar::ONE, -Scalar::ONE, Scalar::from(2_u32), -Scalar::ONE >> 1, theirs];
        for (prefix, secrets) in [("", &extremes[..1]), ("ct/", &extremes[..])] {
            exchange(runner, &format!("{prefix}{curve}/ecdh"), secrets, theirs);
            sign(runner, &format!("{prefix}{curve}/sign"), secrets);
        }
        verify(runner, &format!("{curve}/verify"), ours);
        decompress::<C>(runner, &format!("{curve}/decompress"), theirs);
    }

    fn decompress<C: DeclaredCurve>(runner: &mut dyn Runner, name: &str, secret: Scalar<C>) {
        if !runner.wants(name) {
            return;
        }
        let point = ProjectivePoint::mul_by_generator(&secret).to_affine();
        let (x, y_is_odd) = (point.x(), point.y_is_odd());
        assert_eq!(measured(runner, name, || AffinePoint::decompress(black_box(&x), y_is_odd)).unwrap(), point);
    }

    fn nonzero<C: DeclaredCurve>(scalar: Scalar<C>) -> NonZeroScalar<C> {
        NonZeroScalar::new(scalar).unwrap()
    }

    fn exchange<C: DeclaredCurve>(runner: &mut dyn Runner, name: &str, secrets: &[Scalar<C>], theirs: Scalar<C>) {
        if !runner.wants(name) {
            return;
        }
        let peer = ProjectivePoint::mul_by_generator(&theirs).to_affine();
        for &secret in secrets {
            let key = nonzero(secret);
            let shared = measured(runner, name, || diffie_hellman::<C>(black_box(&key), black_box(&peer)));
            let expected = ProjectivePoint::mul_by_generator(&(secret * theirs)).to_affine().x();
            assert_eq!(*shared.raw_secret_bytes(), expected);
        }
    }

    fn sign<C: DeclaredCurve + DigestAlgorithm>(runner: &mut dyn Runner, name: &str, secrets: &[Scalar<C>]) {
        if !runner.wants(name) {
            return;
        }
        let digest = C::Digest::digest(b"message");
        for &secret in secrets {
            let key = SigningKey::from(nonzero(secret));
            let signature: Signature<C> =
                measured(runner, name, || black_box(&key).sign_prehash(black_box(&digest)).unwrap());
            key.verifying_key().verify_prehash(&digest, &signature).unwrap();
        }
    }

    fn verify<C: DeclaredCurve + DigestAlgorithm>(runner: &mut dyn Runner, name: &str, secret: Scalar<C>) {
        if !runner.wants(name) {
            return;
        }
        let (key, digest) = (SigningKey::from(nonzero(secret)), C::Digest::digest(b"message"));
        let signature: Signature<C> = key.sign_prehash(&digest).unwrap();
        let key = key.verifying_key();
        measured(runner, name, || black_box(key).verify_prehash(black_box(&digest), black_box(&signature))).unwrap();
        key.verify_prehash(&C::Digest::digest(b"another"), &signature).unwrap_err();
    }
}
