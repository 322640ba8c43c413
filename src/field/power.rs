//! Powers and square roots, on two lanes.

use crate::backend::field::{Field, Formulas, Job};
use crate::formulas::Lanes;
use crate::words::Mask;
use crate::words::public::{bit, bit_length, resize, shift_right};
use crate::words::{Constants, MAX_WORDS};
use zeroize::Zeroizing;

/// The table of a window of four bits.
const ODD_POWERS: usize = 8;

/// Raises both lanes to a public power, with a sliding window.
pub(super) fn pow_lanes<F: Field>(f: &F, base: &F::Pair, exponent: &[u64]) -> F::Pair {
    let (mut table, square) = ([*base; ODD_POWERS], f.square(base));
    // Hiding the length keeps the loop rolled, and small programs small.
    for index in 1..core::hint::black_box(ODD_POWERS).min(ODD_POWERS) {
        table[index] = f.mul(&table[index - 1], &square);
    }

    let mut windows = Windows { exponent, remaining: bit_length(exponent) };
    let mut power = windows.next().map_or_else(|| f.one(), |(_, digit)| table[digit / 2]);
    for (squarings, digit) in windows {
        square_repeatedly(f, &mut power, squarings);
        if digit != 0 {
            power = f.mul(&power, &table[digit / 2 % ODD_POWERS]);
        }
    }
    f.wipe(&mut table);
    power
}

/// Cuts an exponent, from the top, into single zeros and odd windows. Gives each one's length and value.
struct Windows<'a> {
    exponent: &'a [u64],
    remaining: u32,
}

impl Iterator for Windows<'_> {
    type Item = (u32, usize);

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        let (mut length, mut digit) = (0, 0);
        while length < self.remaining && digit < ODD_POWERS && (length == 0 || digit != 0) {
            length += 1;
            digit = 2 * digit + usize::from(bit(self.exponent, self.remaining - length));
        }
        let zeros = if digit == 0 { 0 } else { digit.trailing_zeros() };
        self.remaining -= length - zeros;
        (length > 0).then_some((length - zeros, digit >> zeros))
    }
}

pub(crate) fn square_repeatedly<L: Lanes>(f: &L, a: &mut L::Pair, count: u32) {
    for _ in 0..count {
        *a = f.square(a);
    }
}

/// The same small integer, below the modulus, in both lanes.
pub(super) fn load_small<F: Field>(f: &F, value: u32) -> F::Pair {
    let words = &resize::<MAX_WORDS>(&[value.into()])[..f.words()];
    f.load(words, words)
}

pub(crate) struct Power<'a> {
    pub(crate) out: [&'a mut [u64]; 2],
    pub(crate) bases: [&'a [u64]; 2],
    pub(crate) exponent: &'a [u64],
}

impl Job for Power<'_> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::None;

    fn run<F: Field>(self, f: &F) {
        let [first, second] = self.out;
        f.store(&pow_lanes(f, &f.load(self.bases[0], self.bases[1]), self.exponent), first, second);
    }
}

/// Montgomery's ladder for a secret exponent, with its two products in the two lanes.
pub(super) struct Ladder<'a> {
    pub(super) out: &'a mut [u64],
    pub(super) base: &'a [u64],
    pub(super) exponent: &'a [u64],
}

impl Job for Ladder<'_> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::None;

    fn run<F: Field>(self, f: &F) {
        let mut powers = f.blend(&f.one(), &f.load(self.base, self.base));
        for word in self.exponent.iter().rev() {
            for index in (0..64).rev() {
                let (mut factor, bit) = ([powers], Mask::from_bit(word >> index));
                f.assign(&mut factor, &[f.swap(&powers)], [bit, !bit]);
                powers = f.mul(&powers, &factor[0]);
            }
        }
        f.store(&f.firsts(&powers, &powers), self.out, &mut Zeroizing::new([0; MAX_WORDS])[..f.words()]);
        f.wipe(core::slice::from_mut(&mut powers));
    }
}

/// Tonelli and Shanks's method with a fixed number of steps. A lane that holds no square gets a meaningless value.
pub(super) struct SquareRoot<'a> {
    pub(super) out: [&'a mut [u64]; 2],
    pub(super) squares: [&'a [u64]; 2],
    pub(super) constants: &'a Constants,
    pub(super) non_residue: u32,
}

impl Job for SquareRoot<'_> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::None;

    fn run<F: Field>(self, f: &F) {
        let adicity = self.constants.two_adicity();
        let odd_part = shift_right(&self.constants.modulus, adicity);
        let square = f.load(self.squares[0], self.squares[1]);
        let half_power = pow_lanes(f, &square, &shift_right(&odd_part, 1));
        let root = f.mul(&half_power, &square);

        // root^2 = square * error. Each step halves the bound on the error's order.
        let mut root_error = [root; 2];
        if adicity > 1 {
            root_error[1] = f.mul(&root, &half_power);
            let mut unity = pow_lanes(f, &load_small(f, self.non_residue), &odd_part);
            for squarings in (0..adicity - 1).rev() {
                let mut sign = root_error[1];
                square_repeatedly(f, &mut sign, squarings);
                let negative = f.is_zero(&f.add(&sign, &f.one()));
                let corrected_root = f.mul(&root_error[0], &unity);
                unity = f.square(&unity);
                let corrected = [corrected_root, f.mul(&root_error[1], &unity)];
                f.assign(&mut root_error, &corrected, negative);
            }
        }
        let [first, second] = self.out;
        f.store(&root_error[0], first, second);
        f.wipe(&mut root_error);
    }
}
