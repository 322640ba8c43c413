//! What tells the curves, and the two groups of a curve, apart.

use super::arithmetic::Parameters;
use super::working::{GroupConstants, Map};
use crate::backend::field::{Field, Formulas, Job};
use crate::curve::weierstrass::arithmetic::Lattice;
use crate::field::tower::{OverFp2, Tower};
use crate::field::{FieldElement, PlainWords, Power};
use crate::words::MAX_WORDS;
use crate::words::public::from_hex;
use core::fmt::Debug;
use core::marker::PhantomData;
use rand_core::TryRng;
use zeroize::{Zeroize, Zeroizing};

pub(super) type BaseField<G> = <<G as Subgroup>::Curve as Tower>::Fp;
pub(super) type ScalarField<G> = <<G as Subgroup>::Curve as Parameters>::Scalar;

/// A scalar for `Group::try_random`, which must not give the identity.
pub(super) fn random_nonzero<S: FieldElement, R: TryRng + ?Sized>(rng: &mut R) -> Result<Zeroizing<S>, R::Error> {
    let mut scalar = Zeroizing::new(S::try_random(rng)?);
    let is_zero = scalar.is_zero();
    scalar.conditional_assign(&S::ONE, is_zero);
    Ok(scalar)
}

/// An array of a length that generic code cannot name.
pub trait Array<T>: Copy + Default + Eq + Debug + Send + Sync + Zeroize + AsRef<[T]> + AsMut<[T]> + 'static {}

impl<T, A: Copy + Default + Eq + Debug + Send + Sync + Zeroize + AsRef<[T]> + AsMut<[T]> + 'static> Array<T> for A {}

/// The hash function of a curve's suites, with RFC 9380's target security.
pub enum SuiteHash {
    /// 128 bits.
    Sha256,
    /// 192 bits.
    #[allow(dead_code, reason = "only BN638 uses it")]
    Sha384,
}

/// A curve's constants beyond those of the pairing. Arrays of two describe G1 and then G2.
pub trait GroupParameters: Parameters + Copy + Eq + Debug + Send + Sync + 'static {
    type FpWords: Array<u64>;
    type Fp2Words: Array<u64>;
    type ScalarBytes: Array<u8>;
    type FpBytes: Array<u8>;
    type Fp2Bytes: Array<u8>;
    type Fp4Bytes: Array<u8>;
    type Fp12Bytes: Array<u8>;

    /// The cube root of one for which G1's lattice was reduced.
    const BETA: &'static [u64];
    const LATTICES: [&'static Lattice; 2];
    const MAPS: [&'static Map; 2];
    const SUITES: [&'static str; 2];
    const SUITE_HASH: SuiteHash;
}

/// One of this crate's pairing-friendly curves. The trait is sealed.
pub trait PairingCurve: GroupParameters {}

impl<C: GroupParameters> PairingCurve for C {}

/// The crate's own view of a group. It seals [`Subgroup`]. Constants are plain words, the real part first.
pub trait GroupData: Copy + Eq + Debug + Send + Sync + 'static {
    /// One coordinate.
    type Words: Array<u64>;
    type Compressed: Array<u8>;
    type Uncompressed: Array<u8>;

    /// That of the coordinates' field over Fp.
    const DEGREE: usize;
    const B: &'static [u64];
    const GENERATOR: &'static [u64];
    /// What the endomorphism multiplies x and y by.
    const FACTORS: [&'static [u64]; 2];

    /// Runs a job in the coordinates' field.
    fn run<J: Job>(job: J) -> J::Output;
}

fn power<F: FieldElement>(out: [&mut [u64]; 2], bases: [&[u64]; 2], exponent: &[u64]) {
    F::run(Power { out, bases, exponent });
}

/// The constants of a group, as a value.
pub(super) fn constants<G: Subgroup>() -> &'static GroupConstants {
    &const {
        GroupConstants {
            family: G::Curve::FAMILY,
            x: G::Curve::X,
            x_is_negative: G::Curve::X_IS_NEGATIVE,
            b: G::B,
            order: ScalarField::<G>::MODULUS_WORDS,
            factors: G::FACTORS,
            lattice: G::Curve::LATTICES[G::DEGREE - 1],
            power: power::<BaseField<G>>,
        }
    }
}

/// [`G1`] or [`G2`] of some curve. The trait is sealed.
pub trait Subgroup: GroupData {
    /// The curve.
    type Curve: PairingCurve;

    /// The group that this one is paired with.
    type Partner: Subgroup<Curve = Self::Curve, Partner = Self>;

    /// The identifier, in RFC 9380's form, of the suite that hashes to this group. A domain tag should end with it.
    const SUITE: &'static str = <Self::Curve as GroupParameters>::SUITES[Self::DEGREE - 1];
}

/// Names the group of prime order over Fp.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct G1<C>(PhantomData<C>);

/// Names the group of the same order on the twist, over Fp2.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct G2<C>(PhantomData<C>);

/// Says of a job that serves both groups that this time it needs no tower.
struct OverFp<J>(J);

impl<J: Job> Job for OverFp<J> {
    type Output = J::Output;

    const FORMULAS: Formulas = Formulas::Curve;

    #[inline(always)]
    fn run<F: Field>(self, field: &F) -> J::Output {
        self.0.run(field)
    }
}

const ONE: [u64; MAX_WORDS] = from_hex("0x1");

impl<C: PairingCurve> GroupData for G1<C> {
    type Words = C::FpWords;
    type Compressed = C::FpBytes;
    type Uncompressed = C::Fp2Bytes;

    const DEGREE: usize = 1;
    const B: &'static [u64] = C::B;
    const GENERATOR: &'static [u64] = C::G1;
    const FACTORS: [&'static [u64]; 2] = [C::BETA, ONE.split_at(C::BETA.len()).0];

    fn run<J: Job>(job: J) -> J::Output {
        <C::Fp as PlainWords>::run(OverFp(job))
    }
}

impl<C: PairingCurve> GroupData for G2<C> {
    type Words = C::Fp2Words;
    type Compressed = C::Fp2Bytes;
    type Uncompressed = C::Fp4Bytes;

    const DEGREE: usize = 2;
    const B: &'static [u64] = C::TWIST_B;
    const GENERATOR: &'static [u64] = C::G2;
    const FACTORS: [&'static [u64]; 2] = {
        let (x, y) = C::PSI.split_at(C::PSI.len() / 2);
        [x, y]
    };

    fn run<J: Job>(job: J) -> J::Output {
        <C::Fp as PlainWords>::run(OverFp2(job))
    }
}

impl<C: PairingCurve> Subgroup for G1<C> {
    type Curve = C;
    type Partner = G2<C>;
}

impl<C: PairingCurve> Subgroup for G2<C> {
    type Curve = C;
    type Partner = G1<C>;
}
