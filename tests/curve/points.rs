//! Encodings of points and keys, and Diffie-Hellman.

use crate::common::rng::seeded;
use crate::curve::reference::big;
use crate::curve::subjects::SUBJECTS;

#[test]
fn points_compress_and_decompress() {
    for curve in SUBJECTS.iter() {
        for point in
            [curve.g.clone(), curve.neg(&curve.g), curve.lift_from(&big(0)), curve.lift_from(&(&curve.p - 40_u8))]
        {
            let (x, y) = point.as_ref().unwrap();
            let compressed = [vec![2 + u8::from(y.bit(0))], curve.coordinate_bytes(x)].concat();
            assert_eq!(curve.library.recode_public_key(&compressed, false), Some(curve.sec1(&point)), "{}", curve.name);
            assert_eq!(curve.library.recode_public_key(&curve.sec1(&point), true), Some(compressed), "{}", curve.name);
        }
    }
}

#[test]
fn bad_points_are_refused() {
    for curve in SUBJECTS.iter() {
        let (x, y) = curve.lift_from(&big(0)).unwrap();
        let valid = curve.sec1(&Some((x.clone(), y.clone())));
        let length = valid.len() / 2;
        let rootless = (0..).map(big).find(|x| curve.lift(x).is_none()).unwrap();

        let mut bad = vec![
            curve.sec1(&Some((&x + &curve.p, y.clone()))),
            [vec![2], curve.coordinate_bytes(&(&x + &curve.p))].concat(),
            curve.sec1(&Some((x.clone(), &y + 1_u8))),
            curve.sec1(&Some((big(0), big(0)))),
            curve.sec1(&None),
            [vec![2], curve.coordinate_bytes(&rootless)].concat(),
            [vec![3], curve.coordinate_bytes(&rootless)].concat(),
        ];
        if (&y + &curve.p).bits() <= 8 * length as u64 {
            bad.push(curve.sec1(&Some((x, y + &curve.p))));
        }
        for tag in 0..=u8::MAX {
            let longer = [&[tag], &valid[1..], &[0; 2]].concat();
            let lengths = if tag < 8 { (0..=longer.len()).collect() } else { vec![1, 1 + length, 1 + 2 * length] };
            let is_valid =
                |end: usize| if tag == 4 { end == 1 + 2 * length } else { tag | 1 == 3 && end == 1 + length };
            bad.extend(lengths.into_iter().filter(|&end| !is_valid(end)).map(|end| longer[..end].to_vec()));
        }
        for bytes in bad {
            assert_eq!(curve.library.recode_public_key(&bytes, false), None, "{}: {bytes:02x?}", curve.name);
        }
    }
}

#[test]
fn secret_keys_keep_their_width_and_their_range() {
    for curve in SUBJECTS.iter() {
        for key in [big(1), &curve.n >> 16, &curve.n - 1_u8].map(|key| curve.scalar_bytes(&key)) {
            assert_eq!(curve.library.recode_secret_key(&key), Some(key), "{}", curve.name);
        }
        let [zero, order, above] = [big(0), curve.n.clone(), &curve.n + 1_u8].map(|key| curve.scalar_bytes(&key));
        for key in [vec![], vec![0xff; zero.len()], vec![1; zero.len() + 1], zero, order, above] {
            assert_eq!(curve.library.recode_secret_key(&key), None, "{}: {key:02x?}", curve.name);
        }
    }
}

#[test]
fn a_shared_secret_is_the_plain_x_even_when_that_is_zero_or_short() {
    let mut rng = seeded(5);
    let mut zeros = 0;
    for curve in SUBJECTS.iter() {
        let (shared, key) = (curve.lift_from(&big(0)), curve.random_scalar(&mut rng));
        let peer = curve.mul(&shared, &key.modinv(&curve.n).unwrap());
        let x = shared.unwrap().0;
        assert_eq!(
            curve.library.diffie_hellman(&curve.scalar_bytes(&key), &curve.sec1(&peer)),
            curve.coordinate_bytes(&x)
        );
        zeros += u32::from(x == big(0));
    }
    assert!(zeros >= 3, "the curves must include some with a point at x = 0");
}
