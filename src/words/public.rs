//! Public integers, in time that depends on their values. All of it can run at compile time.

/// The most 64-bit words of a field's modulus.
pub const MAX_WORDS: usize = 10;

/// An integer of up to 640 bits.
pub type Words = [u64; MAX_WORDS];

/// The inverse of an odd word modulo 2^64, by Newton's iteration.
pub const fn invert_word(word: u64) -> u64 {
    let (mut inverse, mut correct_bits) = (word.wrapping_mul(3) ^ 2, 5);
    while correct_bits < 64 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(word.wrapping_mul(inverse)));
        correct_bits *= 2;
    }
    inverse
}

/// The low `N` words, padded with zeros.
pub const fn resize<const N: usize>(words: &[u64]) -> [u64; N] {
    let (mut resized, mut index) = ([0; N], 0);
    while index < N && index < words.len() {
        resized[index] = words[index];
        index += 1;
    }
    resized
}

/// Parses big-endian hexadecimal, with an optional `0x` and underscores, into little-endian words.
#[inline]
pub const fn from_hex<const N: usize>(hex: &str) -> [u64; N] {
    let mut digits = match hex.as_bytes() {
        [b'0', b'x', digits @ ..] | digits => digits,
    };
    let (mut words, mut position) = ([0; N], 0);
    while let [rest @ .., last] = digits {
        digits = rest;
        let digit = match *last {
            b'0'..=b'9' => *last - b'0',
            b'a'..=b'f' => *last - b'a' + 10,
            b'A'..=b'F' => *last - b'A' + 10,
            b'_' => continue,
            _ => panic!("the constant has a character that is not a hexadecimal digit"),
        };
        if digit != 0 {
            assert!(position / 16 < N, "the constant is too long");
            words[position / 16] |= (digit as u64) << (4 * (position % 16));
        }
        position += 1;
    }
    assert!(position > 0, "the constant has no digits");
    words
}

pub const fn bit(words: &[u64], index: u32) -> bool {
    words[index as usize / 64] >> (index % 64) & 1 == 1
}

#[inline]
pub const fn bit_length(mut words: &[u64]) -> u32 {
    while let [rest @ .., last] = words {
        if *last != 0 {
            return 64 * words.len() as u32 - last.leading_zeros();
        }
        words = rest;
    }
    0
}

/// Of an integer that is not zero.
pub const fn trailing_zeros(words: &[u64]) -> u32 {
    let mut index = 0;
    while words[index] == 0 {
        index += 1;
    }
    64 * index as u32 + words[index].trailing_zeros()
}

#[inline]
pub const fn shift_right(words: &Words, count: u32) -> Words {
    let (mut shifted, mut index, skipped) = ([0; MAX_WORDS], 0, count as usize / 64);
    while index + skipped < MAX_WORDS {
        let next = if index + skipped + 1 < MAX_WORDS { words[index + skipped + 1] } else { 0 };
        shifted[index] = words[index + skipped] >> (count % 64) | next << 1 << (63 - count % 64);
        index += 1;
    }
    shifted
}

/// Adds one, wrapping.
pub const fn increment(mut words: Words) -> Words {
    let (mut index, mut carry) = (0, true);
    while carry && index < MAX_WORDS {
        (words[index], carry) = words[index].overflowing_add(1);
        index += 1;
    }
    words
}

/// `a - b` modulo 2^640.
pub const fn wrapping_sub(mut a: Words, b: &Words) -> Words {
    let (mut index, mut borrow) = (0, 0);
    while index < MAX_WORDS {
        let difference = a[index] as i128 - b[index] as i128 + borrow;
        (a[index], borrow) = (difference as u64, difference >> 64);
        index += 1;
    }
    a
}

/// For any lengths.
#[inline]
pub const fn is_equal(a: &[u64], b: &[u64]) -> bool {
    match (a, b) {
        ([], []) => true,
        ([0, rest @ ..], []) | ([], [0, rest @ ..]) => is_equal(rest, &[]),
        ([x, a @ ..], [y, b @ ..]) => *x == *y && is_equal(a, b),
        _ => false,
    }
}

/// Compares integers of the same length.
pub const fn is_less(a: &[u64], b: &[u64]) -> bool {
    let mut index = a.len() - 1;
    while index > 0 && a[index] == b[index] {
        index -= 1;
    }
    a[index] < b[index]
}

/// The Jacobi symbol of a small positive number over an odd one.
#[inline]
pub const fn jacobi(small: u32, odd: &[u64]) -> i32 {
    // Reciprocity and the rule for 2 look at the lower number only modulo 8 * small.
    let period = 8 * small as u64;
    let (mut lower, mut index) = (0, 4 * odd.len());
    while index > 0 {
        index -= 1;
        lower = (lower << 16 | odd[index / 4] >> (16 * (index % 4)) & 0xffff) % period;
    }

    let (mut upper, mut symbol) = (small as u64 % lower, 1);
    while upper != 0 {
        let twos = upper.trailing_zeros();
        upper >>= twos;
        if (twos % 2 == 1 && matches!(lower % 8, 3 | 5)) != (upper % 4 == 3 && lower % 4 == 3) {
            symbol = -symbol;
        }
        (upper, lower) = (lower % upper, upper);
    }
    if lower == 1 { symbol } else { 0 }
}

#[test]
fn equality_ignores_leading_zeros_alone() {
    let integers: [(&[u64], u128); 7] =
        [(&[], 0), (&[0, 0], 0), (&[5], 5), (&[5, 0, 0], 5), (&[6], 6), (&[5, 1], 1 << 64 | 5), (&[0, 5], 5 << 64)];
    for ((a, x), (b, y)) in integers.iter().flat_map(|a| integers.iter().map(move |b| (a, b))) {
        assert_eq!(is_equal(a, b), x == y, "{a:?}, {b:?}");
    }
}
