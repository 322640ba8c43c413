//! Curve25519 on num-bigint, and the inputs that no honest party makes.

use crate::common::rng::{random_bytes, seeded};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use sha2::{Digest, Sha512};
use std::sync::LazyLock;

pub static P: LazyLock<BigInt> = LazyLock::new(|| (BigInt::from(1) << 255) - 19);
pub static ORDER: LazyLock<BigInt> =
    LazyLock::new(|| (BigInt::from(1) << 252) + 27742317777372353535851937790883648493_u128);
static D: LazyLock<BigInt> = LazyLock::new(|| ratio(&(-121665).into(), &121666.into()));
pub static BASE: LazyLock<Point> = LazyLock::new(|| Point::with_y(ratio(&4.into(), &5.into())).unwrap());

/// The multiples of a point of order 8.
static TORSION: LazyLock<Vec<Point>> = LazyLock::new(|| {
    let mut candidates = (2..).filter_map(|y| Point::with_y(y.into())).map(|point| point.times(&ORDER));
    let first = candidates.find(|point| point.times(&4.into()).affine()[1] != 1.into()).unwrap();
    (0..8).map(|factor| first.times(&factor.into())).collect()
});

fn ratio(above: &BigInt, below: &BigInt) -> BigInt {
    (above * below.modinv(&P).unwrap_or_default()).mod_floor(&P)
}

pub fn integer(bytes: &[u8]) -> BigInt {
    BigUint::from_bytes_le(bytes).into()
}

pub fn bytes(integer: &BigInt) -> [u8; 32] {
    let digits = integer.magnitude().to_bytes_le();
    std::array::from_fn(|index| digits.get(index).copied().unwrap_or(0))
}

pub fn clamped(bytes: &[u8]) -> BigInt {
    (integer(&bytes[..32]) % (BigInt::from(1) << 254)) / 8 * 8 + (BigInt::from(1) << 254)
}

/// Projective, on the Edwards curve.
#[derive(Clone)]
pub struct Point([BigInt; 3]);

impl Point {
    /// The one whose x is even.
    pub fn with_y(y: BigInt) -> Option<Self> {
        let square = ratio(&(&y * &y - 1), &(&*D * &y * &y + 1));
        let root = square.modpow(&((&*P + 3) / 8), &P);
        let turned = &root * BigInt::from(2).modpow(&((&*P - 1) / 4), &P) % &*P;
        let x = [root, turned].into_iter().find(|x| x * x % &*P == square)?;
        Some(Self([if x.is_odd() { &*P - x } else { x }, y, 1.into()]))
    }

    fn plus(&self, other: &Self) -> Self {
        let ([x1, y1, z1], [x2, y2, z2]) = (&self.0, &other.0);
        let (z, xx, yy) = (z1 * z2 % &*P, x1 * x2, y1 * y2);
        let product = &*D * &xx * &yy % &*P;
        let (above, below) = (&z * &z + &product, &z * &z - &product);
        Self([&z * (x1 * y2 + y1 * x2) * &below, &z * (xx + yy) * &above, above * below].map(|it| it.mod_floor(&P)))
    }

    pub fn times(&self, factor: &BigInt) -> Self {
        (0..factor.bits()).rev().fold(Self([0, 1, 1].map(BigInt::from)), |sum, bit| {
            let twice = sum.plus(&sum);
            if factor.bit(bit) { twice.plus(self) } else { twice }
        })
    }

    fn affine(&self) -> [BigInt; 2] {
        [0, 1].map(|index| ratio(&self.0[index], &self.0[2]))
    }

    /// The canonical one comes first. A small y may have p added, and x = 0 may have a sign.
    pub fn encodings(&self) -> Vec<[u8; 32]> {
        let [x, y] = self.affine();
        let signs = if x == BigInt::ZERO { vec![false, true] } else { vec![x.is_odd()] };
        let ys = [y.clone(), y + &*P].into_iter().filter(|y| y.bits() <= 255);
        ys.flat_map(|y| signs.iter().map(move |&sign| bytes(&(&y + (BigInt::from(sign) << 255))))).collect()
    }
}

/// RFC 7748's ladder.
pub fn x25519(k: &[u8; 32], u: &[u8; 32]) -> [u8; 32] {
    let (k, u): (_, BigInt) = (clamped(k), integer(u) % (BigInt::from(1) << 255));
    let mut points = [[1.into(), 0.into()], [u.clone(), 1.into()]];
    for bit in (0..255).rev().map(|position| usize::from(k.bit(position))) {
        let ([x, z], [other_x, other_z]): (&[BigInt; 2], _) = (&points[bit], &points[1 - bit]);
        let sum = [(x * other_x - z * other_z).pow(2), &u * (x * other_z - z * other_x).pow(2)];
        let double = [(x * x - z * z).pow(2), 4 * x * z * (x * x + 486662 * x * z + z * z)];
        [points[bit], points[1 - bit]] = [double, sum].map(|point| point.map(|it: BigInt| it % &*P));
    }
    bytes(&ratio(&points[0][0], &points[0][1]))
}

/// The u of each point of small order, each u from p up, and random ones, half of which lie on the twist. Some of each
/// have bit 255 set.
pub fn odd_coordinates() -> Vec<[u8; 32]> {
    let small = TORSION.iter().map(|point| point.affine()).map(|[_, y]| ratio(&(1 + &y), &(1 - y)));
    let (large, mut rng) = ((-1..19).map(|excess| &*P + excess), seeded(25519));
    let mut all: Vec<_> = small.chain(large).map(|u| bytes(&u)).collect();
    all.iter_mut().step_by(3).for_each(|u| u[31] |= 0x80);
    all.extend((0..8).map(|_| <[u8; 32]>::try_from(random_bytes(&mut rng, 32)).unwrap()));
    all
}

pub struct Case {
    pub key: [u8; 32],
    pub message: [u8; 1],
    pub signature: [u8; 64],
    /// Of `verify`, `verify_strict` and `verify_batch`.
    pub verdicts: [bool; 3],
}

/// Signatures whose key and R have a small or a mixed order, in each of their encodings, and some with s + L.
pub fn odd_signatures() -> Vec<Case> {
    let mut points = Vec::new();
    for (secret, torsion) in (0..8).map(|torsion| (0, torsion)).chain([(5, 0), (5, 1), (5, 2), (5, 4)]) {
        let encodings = BASE.times(&secret.into()).plus(&TORSION[torsion]).encodings();
        points.extend((0..).zip(encodings).map(|(variant, bytes)| (secret, torsion, variant == 0, bytes)));
    }
    let mut cases = Vec::new();
    for &(a, key_torsion, _, key) in &points {
        for &(r, r_torsion, is_canonical, r_bytes) in &points {
            let k = |message| integer(&Sha512::digest([&r_bytes[..], &key, &[message]].concat())) % &*ORDER;
            let holds = |message| (k(message) * key_torsion + r_torsion) % 8 == BigInt::ZERO;
            // Two cases in three hold without the factor 8, if they can.
            let message = (0..32).find(|&message| holds(message) == (cases.len() % 3 > 0)).unwrap_or(0);
            let is_reduced = cases.len() % 7 > 0;
            let s = (k(message) * a + r) % &*ORDER + &*ORDER * u8::from(!is_reduced);
            let (is_tidy, signature) = (is_reduced && is_canonical, [r_bytes, bytes(&s)].concat().try_into().unwrap());
            let verdicts = [is_tidy && holds(message), is_tidy && holds(message) && a > 0 && r > 0, is_tidy];
            cases.push(Case { key, message: [message], signature, verdicts });
        }
    }
    cases
}
