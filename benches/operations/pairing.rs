//! Pairings, their groups, BLS signatures, and multiplication on curves over Fp2 that are built at run time.

use super::Runner;
use std::hint::black_box;
use twinlane::pairing::runtime::{Curve, Parameters, Point};

pub fn run(runner: &mut dyn Runner) {
    #[cfg(feature = "bn254")]
    built_in::traced::<twinlane::pairing::G1<twinlane::pairing::bn254::Bn254>>(runner, "bn254");
    #[cfg(feature = "alt_bn128")]
    built_in::traced::<twinlane::pairing::G1<twinlane::pairing::alt_bn128::AltBn128>>(runner, "alt_bn128");
    #[cfg(feature = "bls12_381")]
    built_in::traced::<twinlane::pairing::G2<twinlane::pairing::bls12_381::Bls12381>>(runner, "bls12_381");
    #[cfg(feature = "bn446")]
    built_in::arithmetic::<twinlane::pairing::bn446::Bn446>(runner, "bn446");
    #[cfg(feature = "bn462")]
    built_in::arithmetic::<twinlane::pairing::bn462::Bn462>(runner, "bn462");
    #[cfg(feature = "bn638")]
    built_in::arithmetic::<twinlane::pairing::bn638::Bn638>(runner, "bn638");
    for line in include_str!("../curves/twists.txt").lines().skip(1) {
        runtime_multiplication(runner, line);
    }
}

/// If the operation is wanted, measures `work` on each input at one address, and then checks its result.
fn measure<I, O, Inputs: IntoIterator<Item = I>>(
    runner: &mut dyn Runner,
    name: &str,
    inputs: impl FnOnce() -> Inputs,
    work: impl Fn(&I) -> O,
    is_right: impl Fn(&I, O) -> bool,
) {
    if runner.wants(name) {
        for input in inputs() {
            let mut output = None;
            runner.measure(name, 1, &mut || output = Some(work(black_box(&input))));
            assert!(is_right(&input, output.unwrap()), "{name} gave a wrong result");
        }
    }
}

fn runtime_multiplication(runner: &mut dyn Runner, line: &str) {
    let (curve_name, fields) = line.split_once(' ').unwrap();
    let [name, secret_name] = ["", "ct/"].map(|prefix| format!("{prefix}{curve_name}/g2-mul"));
    let chains = super::points::wanted(runner, "g2", curve_name);
    if !runner.wants(&name) && !runner.wants(&secret_name) && chains.is_empty() {
        return;
    }
    let fields: Vec<Vec<u8>> = fields.split(' ').map(|field| hex::decode(field).unwrap()).collect();
    let [p, n, real, imaginary, point, k, multiple] = &fields[..] else { panic!("{name}: expected seven fields") };
    let curve = Curve::new(&Parameters { p, a: [&[], &[]], b: [real, imaginary], n }).unwrap();
    let [point, multiple] = [point, multiple].map(|bytes| Point::from_uncompressed(&curve, bytes).unwrap());
    measure(runner, &name, || [k], |k| point.mul(k), |_, product| product == multiple);
    for (name, steps, factor) in chains {
        let is_right = |_: &_, end| end == point.mul(&factor.to_be_bytes());
        measure(
            runner,
            &name,
            || [steps],
            |&steps| twinlane::internals::points::chain_on_twist(point, steps),
            is_right,
        );
    }

    if let (Ok(k), Ok(n)) = (<[u8; 32]>::try_from(&k[..]), <[u8; 32]>::try_from(&n[..])) {
        let (identity, mut one) = (Point::identity(&curve), [0; 32]);
        one[31] = 1;
        let secrets = || [(k, multiple), ([0; 32], identity), (one, point), (n, identity)];
        measure(runner, &secret_name, secrets, |(k, _)| point.mul(k), |(_, expected), product| product == *expected);
    }
}

#[allow(dead_code, reason = "each curve uses its own share")]
mod built_in {
    use super::{Runner, measure};
    use sha2::{Digest, Sha512};
    use twinlane::field::FieldElement;
    use twinlane::field::ff::{Field, PrimeField};
    use twinlane::pairing::bls::{SecretKey, Signature};
    use twinlane::pairing::group::{Curve, Group};
    use twinlane::pairing::{
        Affine, Coordinates, G1, G2, G2Prepared, Gt, MillerProduct, PairingCurve, PairingCurveAffine, Projective,
        Subgroup,
    };

    const MESSAGE: [u8; 32] = [0x5a; 32];

    type Scalar<G> = <Projective<G> as Group>::Scalar;
    type Operands<C> = (Affine<G1<C>>, Affine<G2<C>>);

    /// A full-size scalar.
    fn scalar<S: FieldElement>(seed: u16) -> S {
        S::reduce_be_bytes(&[0, 1].map(|half: u16| Sha512::digest((2 * seed + half).to_be_bytes())).concat())
    }

    fn extreme_scalars<S: FieldElement>() -> [S; 5] {
        [scalar(0), S::ZERO, S::ONE, -S::ONE, S::TWO_INV]
    }

    fn point<G: Subgroup>() -> Projective<G> {
        Projective::mul_by_generator(&scalar(1))
    }

    fn operands<C: PairingCurve>() -> Operands<C> {
        (point().to_affine(), point().to_affine())
    }

    /// The power of the generator that the pairing of [`operands`] is.
    fn paired<C: PairingCurve>() -> Gt<C> {
        Gt::generator() * scalar::<C::Scalar>(1).square()
    }

    /// Everything, and the operations on secrets too, with signatures in `G`.
    pub fn traced<G: Subgroup>(runner: &mut dyn Runner, curve: &str) {
        arithmetic::<G::Curve>(runner, curve);
        signatures::<G>(runner, curve);
        sum_of_multiples::<G1<G::Curve>>(runner, &format!("{curve}/g1-msm256"));
        multiplication::<G1<G::Curve>>(runner, &format!("ct/{curve}/g1-mul"), &extreme_scalars());
        multiplication::<G2<G::Curve>>(runner, &format!("ct/{curve}/g2-mul"), &extreme_scalars());
        power::<G::Curve>(runner, &format!("ct/{curve}/gt-pow"), &extreme_scalars());

        let secrets = || {
            let ((p, q), one) = (operands::<G::Curve>(), Gt::identity());
            let generators = (Affine::generator(), -Affine::generator(), -Gt::generator());
            [(p, q, paired()), generators, (Affine::identity(), q, one), (p, Affine::identity(), one)]
        };
        let name = format!("ct/{curve}/pairing");
        measure(runner, &name, secrets, |(p, q, _)| p.pairing_with(q), |(.., expected), value| value == *expected);
    }

    pub fn arithmetic<C: PairingCurve>(runner: &mut dyn Runner, curve: &str) {
        let (inputs, is_right) = (|| [operands::<C>()], |_: &Operands<C>, value| value == paired());
        measure(runner, &format!("{curve}/pairing"), inputs, |(p, q)| p.pairing_with(q), is_right);
        let affine = |&pair: &_| MillerProduct::new([pair], Coordinates::Affine).final_exponentiation();
        measure(runner, &format!("{curve}/pairing-affine"), inputs, affine, is_right);
        measure(
            runner,
            &format!("{curve}/pairing-prepared"),
            || inputs().map(|(p, q)| (p, G2Prepared::from(q))),
            |(p, q)| MillerProduct::of_prepared(&[(p, q)]).final_exponentiation(),
            |_, value| value == paired(),
        );
        multiplication::<G1<C>>(runner, &format!("{curve}/g1-mul"), &[scalar(0)]);
        multiplication::<G2<C>>(runner, &format!("{curve}/g2-mul"), &[scalar(0)]);
        power::<C>(runner, &format!("{curve}/gt-pow"), &[scalar(0)]);
    }

    fn multiplication<G: Subgroup>(runner: &mut dyn Runner, name: &str, scalars: &[Scalar<G>]) {
        let inputs = || scalars.iter().map(|&k| (point::<G>(), k));
        let expected = |k| Projective::mul_by_generator(&(scalar::<Scalar<G>>(1) * k));
        measure(runner, name, inputs, |(point, k)| point * k, |&(_, k), product| product == expected(k));
    }

    fn power<C: PairingCurve>(runner: &mut dyn Runner, name: &str, scalars: &[C::Scalar]) {
        let inputs = || scalars.iter().map(|&k| (Gt::<C>::generator(), k));
        let expected = |k| Projective::<G1<C>>::mul_by_generator(&k).to_affine().pairing_with(&Affine::generator());
        measure(runner, name, inputs, |(base, k)| base * k, |&(_, k), power| power == expected(k));
    }

    /// The points are known multiples of one point, so that the sum is easy to check.
    fn sum_of_multiples<G: Subgroup>(runner: &mut dyn Runner, name: &str) {
        const TERMS: u16 = 256;
        let inputs = || {
            let base = point::<G>();
            let multiples = std::iter::successors(Some((base, Scalar::<G>::ONE)), |(multiple, factor)| {
                Some((multiple.double() + base, factor.double() + Scalar::<G>::ONE))
            });
            let (multiples, factors): (Vec<_>, Vec<_>) = multiples.take(TERMS.into()).unzip();
            let mut points = vec![Affine::identity(); TERMS.into()];
            Projective::batch_normalize(&multiples, &mut points);
            let scalars: Vec<Scalar<G>> = (2..TERMS + 2).map(scalar).collect();
            let total: Scalar<G> = scalars.iter().zip(factors).map(|(k, factor)| factor * k).sum();
            [(points, scalars, base * total)]
        };
        let sum = |(points, scalars, _): &(Vec<_>, Vec<_>, _)| Projective::sum_of_multiples_vartime(points, scalars);
        measure(runner, name, inputs, sum, |(.., expected), sum| sum == Ok(*expected));
    }

    fn signatures<G: Subgroup>(runner: &mut dyn Runner, curve: &str) {
        let key = |scalar: &Scalar<G>| SecretKey::<G>::from_bytes(scalar.to_repr().as_ref()).ok();
        let secrets = extreme_scalars();
        for (prefix, secrets) in [("", &secrets[..1]), ("ct/", &secrets[..])] {
            measure(
                runner,
                &format!("{prefix}{curve}/bls-sign"),
                || secrets.iter().filter_map(key),
                |key| key.sign(&MESSAGE),
                |key, signature| key.public_key().verify(&MESSAGE, &signature).is_ok(),
            );
        }
        // Decoding is what checks the signature's subgroup. It also takes a square root.
        measure(
            runner,
            &format!("{curve}/bls-verify"),
            || key(&secrets[0]).map(|key| (key.public_key(), key.sign(&MESSAGE).to_bytes())),
            |(key, bytes)| key.verify(&MESSAGE, &Signature::from_bytes(bytes.as_ref())?),
            |_, verdict| verdict.is_ok(),
        );
    }
}
