//! Sums of multiples of public points, by interleaved non-adjacent forms.

use super::generated::ODD_MULTIPLES;
use super::point::Affine;
use super::secret::{Extended, Stored, add_stored, identity};
use super::{Base, D, Words};
use crate::backend::field::{Field, Formulas, Job};
use crate::curve::digits::{Digit, Signed, bit_length};
use crate::field::PlainWords;
use crate::field::inversion::invert_words_vartime;
use crate::formulas::edwards::{Add, Double, reversed_difference_and_sum};
use crate::words::Mask;

/// The width for a table that is built on the spot, and the entries of that table.
const WIDTH: usize = 5;
const COUNT: usize = 1 << (WIDTH - 2);
const STORED_WIDTH: usize = (size_of_val(&ODD_MULTIPLES) / size_of::<Stored>()).ilog2() as usize + 2;

/// The digits of a scalar that are yet to be added.
#[derive(Clone, Copy)]
struct Form {
    digits: [Digit; 256 / WIDTH + 1],
    count: usize,
}

impl Form {
    #[inline]
    fn new(scalar: &Words, width: usize) -> Self {
        let mut digits = [Digit::default(); _];
        Self { count: Signed::from_words(scalar).write_wnaf_vartime(bit_length(scalar), width, &mut digits), digits }
    }

    #[inline]
    fn highest(&self) -> Option<u16> {
        self.digits[..self.count].last().map(|digit| digit.position)
    }

    /// The place in a table of the digit at this position, and whether it is negative.
    #[inline]
    fn take(&mut self, position: u16) -> Option<(usize, bool)> {
        (self.highest() == Some(position)).then(|| {
            self.count -= 1;
            let value = self.digits[self.count].value;
            (usize::from(value.unsigned_abs() / 2), value < 0)
        })
    }
}

/// `base` times the base point, plus each point times its scalar. The scalars are below the order.
pub(super) struct Sum<'a, const N: usize> {
    pub base: &'a Words,
    pub terms: &'a [(Affine, Words); N],
}

impl<const N: usize> Job for Sum<'_, N> {
    type Output = Affine;

    const FORMULAS: Formulas = Formulas::Curve;

    fn run<F: Field>(self, f: &F) -> Affine {
        let (mut base, mut forms) =
            (Form::new(self.base, STORED_WIDTH), self.terms.map(|term| Form::new(&term.1, WIDTH)));
        let mut tables = [[[f.zero(); 2]; COUNT]; N];
        for ((table, (point, _)), _) in tables.iter_mut().zip(self.terms).zip(&forms).filter(|(_, form)| form.count > 0)
        {
            odd_multiples(f, point, table);
        }

        let highest = |base: &Form, forms: &[Form; N]| forms.iter().map(Form::highest).fold(base.highest(), Ord::max);
        let (mut sum, mut addend, mut next) = (identity(f), [f.zero(); 2], highest(&base, &forms));
        while let Some(position) = next {
            if let Some((index, is_negative)) = base.take(position) {
                let mut entry = ODD_MULTIPLES.as_chunks().0.as_chunks().0[index];
                add_stored(f, [&mut sum, &mut addend], &mut entry, Mask::from_bit(is_negative));
            }
            for (form, table) in forms.iter_mut().zip(&tables) {
                let entry = match form.take(position) {
                    None => continue,
                    Some((index, false)) => &table[index],
                    Some((index, true)) => &[f.swap(&table[index][0]), f.scale(&table[index][1], [-1, 1])],
                };
                f.update(Add { is_affine: false }, &mut sum, entry);
            }
            next = highest(&base, &forms);
            for left in (0..position - next.unwrap_or(0)).rev() {
                f.update(Double { gives_t: left == 0 }, &mut sum, &[]);
            }
        }

        let [mut z, mut inverse] = [Words::default(); 2];
        f.store(&sum[1], &mut inverse, &mut z);
        invert_words_vartime(&mut inverse, &z, Base::MODULUS_WORDS);
        Affine::store(f, &f.mul(&sum[0], &f.load(&inverse, &inverse)))
    }
}

/// Each in the form for adding.
fn odd_multiples<F: Field>(f: &F, point: &Affine, table: &mut [Extended<F>; COUNT]) {
    let factors = f.scale(&f.load(&D, &[1, 0, 0, 0]), [2, 2]);
    let for_adding = |[x_y, t_z]: &Extended<F>| [reversed_difference_and_sum(f, x_y), f.mul(t_z, &factors)];
    let x_y = f.load(point.x.words(), point.y.words());
    let mut multiple = [x_y, f.blend(&f.mul(&x_y, &f.swap(&x_y)), &f.one())];
    let twice = for_adding(&f.apply(Double { gives_t: true }, &multiple, &[]));
    table[0] = for_adding(&multiple);
    for entry in &mut table[1..] {
        f.update(Add { is_affine: false }, &mut multiple, &twice);
        *entry = for_adding(&multiple);
    }
}
