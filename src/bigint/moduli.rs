//! Arithmetic modulo one odd modulus, or modulo two at once.

use super::arithmetic::{Arithmetic, Integers, ONES, longest};
use super::power::{binary_vartime, fill_table, fixed_window, window_bits};
use crate::backend::bigint::{Montgomery, Scratch, Shape, Workspace};
use crate::backend::guard::guard_to_depth;
use crate::words::long::{self, Divisor, MAX_WORDS, WORD_BITS, Word, take};
use crate::words::short;
use core::ops::{Deref, DerefMut};

/// The unit of storage: enough for each 64 bits of a single modulus of any size, in any backend.
type Chunk = [Word; 72 / size_of::<Word>()];

/// The chunks that hold this many bytes.
#[inline]
pub(crate) const fn chunks(bytes: usize) -> usize {
    bytes.div_ceil(size_of::<Chunk>())
}

/// Owns [`Moduli`] of a certain capacity, and wipes them on drop. The arithmetic is compiled once for all capacities.
#[derive(Clone)]
pub(crate) struct StoredModuli<const CHUNKS: usize>(Moduli<[Chunk; CHUNKS]>);

impl<const CHUNKS: usize> StoredModuli<CHUNKS> {
    /// All zeros, so that it is made in place. It needs [`choose`](Moduli::choose) and then [`set`](Moduli::set).
    pub(crate) const BLANK: Self =
        Self(Moduli { kernels: None, shape: Shape::EMPTY, lens: [0; 2], storage: Aligned([[0; _]; CHUNKS]) });
}

impl<const CHUNKS: usize> Deref for StoredModuli<CHUNKS> {
    type Target = Moduli;

    #[inline(always)]
    fn deref(&self) -> &Moduli {
        &self.0
    }
}

impl<const CHUNKS: usize> DerefMut for StoredModuli<CHUNKS> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Moduli {
        &mut self.0
    }
}

impl<const CHUNKS: usize> Drop for StoredModuli<CHUNKS> {
    fn drop(&mut self) {
        long::wipe(self.0.storage.0.as_flattened_mut());
    }
}

#[derive(Clone)]
#[repr(align(16))]
struct Aligned<T: ?Sized>(T);

/// One or two odd moduli of up to 8192 bits, with the kernels for which they were prepared.
///
/// Their lengths in words are public and may differ. An output gets the least residues one after the other, each as long
/// as its modulus, and then zeros. Time depends on the lengths of the slices alone.
#[derive(Clone)]
pub(crate) struct Moduli<S: ?Sized = [Chunk]> {
    kernels: Option<&'static Montgomery>,
    shape: Shape,
    /// Without a second modulus, its length is zero.
    lens: [usize; 2],
    /// `R^2` as a value, the backend's constants, then the moduli at the length of the longest.
    storage: Aligned<S>,
}

/// Whether time may depend on the values of moduli while they are prepared.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Secrecy {
    Secret,
    Public,
}

impl Moduli {
    /// Gives the kernels, and with them the number of lanes, for the moduli that are set next.
    #[inline]
    pub(crate) fn choose(&mut self, kernels: &'static Montgomery) {
        self.kernels = Some(kernels);
    }

    #[inline]
    fn kernels(&self) -> &'static Montgomery {
        self.kernels.expect("kernels are chosen first")
    }

    /// Prepares a modulus for each lane, in place so that no copy is left behind. Leading zero words are dropped.
    ///
    /// Returns `false` for a modulus that is even, one, or too long.
    #[must_use]
    #[inline]
    pub(crate) fn set(&mut self, moduli: &[&[Word]]) -> bool {
        self.prepare(moduli, Secrecy::Secret)
    }

    /// The same for moduli that may be public.
    #[must_use]
    #[inline(never)]
    pub(crate) fn prepare(&mut self, moduli: &[&[Word]], secrecy: Secrecy) -> bool {
        let mut lens = [0; 2];
        for (len, modulus) in lens.iter_mut().zip(moduli) {
            *len = long::trim_vartime(modulus).len();
            if *len > MAX_WORDS || !long::is_modulus(&modulus[..*len]) {
                return false;
            }
        }
        let (kernels, shape) = (self.kernels(), (self.kernels().shape)(lens[0].max(lens[1])));
        assert!(moduli.len() == shape.lanes);
        (self.lens, self.shape) = (lens, shape);
        let (radix_squared, rest) = self.storage.0.as_flattened_mut().split_at_mut(shape.width);
        let (constants, padded) = rest.split_at_mut(shape.constants);
        kernels.scratch.lend(3 * shape.width + 2, &mut |space| {
            for (lane, modulus) in moduli.iter().enumerate() {
                long::copy(&mut padded[short(lane) * short(shape.len)..][..shape.len], modulus);
            }
            (kernels.prepare)(&shape, constants, padded, space);
            for (lane, (modulus, len)) in moduli.iter().zip(lens).enumerate() {
                let residue = power_of_two(2 * shape.radix_bits, &modulus[..len], secrecy, space);
                (kernels.load)(&shape, radix_squared, lane, residue, 0);
            }
        });
        true
    }

    /// A lane's modulus, with no leading zero word.
    #[inline(never)]
    pub(crate) fn modulus(&self, lane: usize) -> &[Word] {
        let start = self.shape.width + self.shape.constants + short(lane) * short(self.shape.len);
        &self.storage.0.as_flattened()[start..][..self.lens[lane]]
    }

    /// Stack space, cleared as these moduli's backend does it.
    #[inline]
    pub(crate) fn scratch(&self) -> Scratch {
        self.kernels().scratch
    }

    /// The words of an output.
    #[inline]
    pub(crate) fn residues_len(&self) -> usize {
        self.lens[0] + self.lens[1]
    }

    /// The lanes of an output.
    #[inline(never)]
    pub(crate) fn lanes<'a>(&self, residues: &'a [Word]) -> Integers<'a> {
        [&residues[..self.lens[0]], &residues[self.lens[0]..self.residues_len()]]
    }

    /// `out = a mod modulus`, for an `a` of any length.
    #[inline]
    pub(crate) fn reduce(&self, out: &mut [Word], a: &[Word]) {
        self.mul(out, &[a, a], &ONES);
    }

    /// `out = a * reduced mod modulus`, for an `a` of any length and a second factor below the modulus.
    #[inline(never)]
    pub(crate) fn mul(&self, out: &mut [Word], a: &Integers<'_>, reduced: &Integers<'_>) {
        self.run(0, &mut |arithmetic, [value, spare, _]| {
            arithmetic.enter(value, a, spare);
            arithmetic.leave(out, value, reduced, spare);
        });
    }

    /// `out = base^exponent mod modulus`, for secret bases and exponents of any length.
    #[inline(never)]
    pub(crate) fn pow(&self, out: &mut [Word], bases: &Integers<'_>, exponents: &Integers<'_>) {
        let window = window_bits(longest(exponents), self.shape.width);
        let (more, frames) = (1 + (1 << window), 2560);
        let work = &mut |arithmetic: &mut Arithmetic<'_>, [power, spare, rest]: [&mut [Word]; 3]| {
            let (base, table) = rest.split_at_mut(power.len());
            arithmetic.enter_digit(power, &ONES, 0);
            arithmetic.enter(base, bases, spare);
            fill_table(arithmetic, table, window, [power, base, spare]);
            fixed_window(arithmetic, [power, spare], table, window, exponents);
            arithmetic.leave(out, power, &ONES, spare);
        };
        guard_to_depth(Scratch::stack_bytes(self.space_for(more)) + frames, || self.run(more, work));
    }

    /// `out = reduced^exponent mod modulus`, for bases below their moduli and an exponent of two or more.
    ///
    /// Time depends on the exponent, but not on the bases.
    #[inline(never)]
    pub(crate) fn pow_vartime(&self, out: &mut [Word], reduced: &Integers<'_>, exponent: u64) {
        self.run(0, &mut |arithmetic, [power, base, _]| {
            arithmetic.enter_digit(base, reduced, 0);
            long::copy(power, base);
            // An odd exponent's last product takes the plain base, and so leaves Montgomery form as well.
            binary_vartime(arithmetic, power, base, exponent & !1);
            arithmetic.leave(out, power, if exponent & 1 == 1 { reduced } else { &ONES }, base);
        });
    }

    /// Takes an integer of any length into Montgomery form, at the front of `value`.
    #[inline]
    pub(super) fn enter(&self, value: &mut [Word], integer: &[Word]) {
        self.run(0, &mut |arithmetic, [spare, ..]| arithmetic.enter(&mut value[..spare.len()], &[integer; 2], spare));
    }

    /// Takes the front of `value` out of Montgomery form.
    #[inline]
    pub(super) fn leave(&self, out: &mut [Word], value: &[Word]) {
        self.run(0, &mut |arithmetic, [product, spare, _]| {
            long::copy(product, value);
            arithmetic.leave(out, product, &ONES, spare);
        });
    }

    /// Multiplies the front of `value` by that of `factor`, or else by itself.
    #[inline]
    pub(super) fn mul_values(&self, value: &mut [Word], factor: Option<&[Word]>) {
        let (kernels, width) = (self.kernels(), self.shape.width);
        (kernels.mul_alone)(
            kernels,
            &self.arithmetic(&mut []).workspace,
            &mut value[..width],
            factor.map(|factor| &factor[..width]),
        );
    }

    /// The words that [`run`](Self::run) needs.
    #[inline(always)]
    fn space_for(&self, more: usize) -> usize {
        short(2 + more) * short(self.shape.width) + self.shape.scratch
    }

    /// Lends `work` two values, and room for this many more.
    #[inline(never)]
    fn run(&self, more: usize, work: &mut dyn FnMut(&mut Arithmetic<'_>, [&mut [Word]; 3])) {
        let width = self.shape.width;
        self.scratch().lend(self.space_for(more), &mut |mut space| {
            let values =
                [take(&mut space, width), take(&mut space, width), take(&mut space, short(more) * short(width))];
            work(&mut self.arithmetic(space), values);
        });
    }

    #[inline(always)]
    fn arithmetic<'a>(&'a self, scratch: &'a mut [Word]) -> Arithmetic<'a> {
        let (radix_squared, rest) = self.storage.0.as_flattened().split_at(self.shape.width);
        let (constants, moduli) = rest.split_at(self.shape.constants);
        let workspace = Workspace { shape: &self.shape, moduli, constants, scratch };
        Arithmetic { kernels: self.kernels(), workspace, radix_squared, lens: self.lens }
    }
}

/// `2^exponent mod modulus`, by one long division.
fn power_of_two<'a>(exponent: usize, modulus: &[Word], secrecy: Secrecy, mut space: &'a mut [Word]) -> &'a [Word] {
    let (divisor, number) = (take(&mut space, modulus.len()), take(&mut space, exponent / WORD_BITS + 2));
    long::copy(divisor, modulus);
    number.fill(0);
    number[exponent / WORD_BITS] = 1 << (exponent % WORD_BITS);
    let divisor = Divisor::new(divisor);
    if secrecy == Secrecy::Public { divisor.divide_vartime(number).1 } else { divisor.divide(number).1 }
}
