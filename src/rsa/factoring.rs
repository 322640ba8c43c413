//! Finds the primes of a key that has only n, e and d (NIST SP 800-56B, appendix C.2).
//!
//! `de - 1` is a multiple of λ = φ / g, and g divides it and `n - 1` too. So its product with any multiple of their
//! common divisor is `Kφ = Kn - K(p + q - 1)`. The last term is below n unless one prime is tiny, and so a division by n
//! gives K. Then φ gives `p + q`, and a square root `p - q`.

use super::PublicKey;
use crate::backend::bigint::Scratch;
use crate::words::Mask;
use crate::words::long::{self, Divisor, WORD_BITS, Word, take};

/// Writes the primes, each as long as n, or nonsense if `d` is wrong. Of the secrets, time shows only the words of K.
#[inline(never)]
pub(super) fn find_primes([p, q]: [&mut [Word]; 2], public: &PublicKey, d: &[Word], scratch: Scratch) {
    let (n, e) = (public.n(), long::from_u64(public.exponent()));
    let len = d.len() + e.len();
    scratch.lend(9 * len + 2, &mut |mut space| {
        let (multiple, sum) = (take(&mut space, len + n.len() + 1), take(&mut space, n.len()));
        multiple_of_phi(multiple, n, d, &e, space);
        sum_of_primes(sum, multiple, n, space);

        let (square, root) = (take(&mut space, 2 * n.len()), take(&mut space, 2 * n.len()));
        long::mul(square, sum, sum);
        (0..4).for_each(|_| _ = long::sub(square, n));
        square_root(root, square, &mut space[..2 * n.len()]);
        long::copy(p, sum);
        let carry = long::add(p, &root[..n.len()]);
        long::shift_right_one_if(p, carry, Mask::TRUE);
        long::copy(q, sum);
        long::sub(q, p);
    });
}

fn multiple_of_phi(out: &mut [Word], n: &[Word], d: &[Word], e: &[Word], mut space: &mut [Word]) {
    let [de, common, other] = [(); 3].map(|()| take(&mut space, d.len() + e.len()));
    long::mul(de, d, e);
    long::sub(de, &[1]);
    // The divisor takes all the twos of `n - 1`, which are public.
    long::copy(common, n);
    common[0] ^= 1;
    let mut twos = 0;
    while common[0] & 1 == 0 {
        long::shift_right_one_if(common, 0, Mask::TRUE);
        twos += 1;
    }
    long::copy(other, de);
    long::gcd(common, other);
    (0..twos).for_each(|_| _ = crate::words::shift_left_one(common, 0));
    long::mul(out, de, &common[..n.len()]);
}

/// `multiple` ends in a zero word, and is spoiled.
fn sum_of_primes(out: &mut [Word], multiple: &mut [Word], n: &[Word], mut space: &mut [Word]) {
    let (divisor, number) = (take(&mut space, n.len()), take(&mut space, multiple.len()));
    long::copy(divisor, n);
    long::copy(number, multiple);
    let factor = take(&mut space, multiple.len() - n.len());
    long::copy(factor, Divisor::new(divisor).divide(number).0);
    long::add(factor, &[1]);
    let words = long::trim_vartime(factor).len();
    let phi = Divisor::new(&mut factor[..words]).divide(multiple).0;
    long::copy(out, n);
    long::add(out, &[1]);
    long::sub(out, &phi[..n.len()]);
}

/// The floor of the root, a bit at a time. All three have one length, and `rest` is spoiled.
fn square_root(root: &mut [Word], rest: &mut [Word], trial: &mut [Word]) {
    root.fill(0);
    for place in (0..rest.len() * WORD_BITS).step_by(2).rev() {
        let (word, bit) = (place / WORD_BITS, 1 << (place % WORD_BITS));
        long::copy(trial, root);
        trial[word] |= bit;
        let fits = !long::less(rest, trial);
        long::sub_if(rest, trial, fits);
        long::shift_right_one_if(root, 0, Mask::TRUE);
        root[word] |= bit & fits.word();
    }
}
