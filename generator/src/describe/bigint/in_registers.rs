//! A Montgomery product of 512 bits in full words, which never leaves the registers.

use crate::describe::wide::LEADS;
use crate::describe::wide::integers::{Integer, Integers, Word, radix};
use crate::emit::Kernels;
use crate::ir::{Kernel, Range, Scalar, Shape};
use crate::prove::Argument;

const WORDS: usize = 8;

fn load(k: &mut Kernel, pointer: Scalar, count: usize) -> Integer {
    let words = (0..count as i64).map(|word| Word::any(k.load(Shape::DoubleWord, pointer, 8 * word)));
    Integer::new(words.collect(), radix(count) - 1u8)
}

fn multiply(k: &mut Kernel, lead: usize) {
    let (out, a, b) = (k.output("out"), k.input("a"), k.input("b"));
    let (modulus, inverse) = (k.input("modulus"), k.input("inverse"));
    k.may_alias(out, a);
    k.may_alias(out, b);
    let [a, b, digits] = [a, b, modulus].map(|pointer| load(k, pointer, WORDS));
    let neg_inverse = load(k, inverse, 1).words[0];
    let z = &mut Integers::new(k, inverse, &[]);
    let product = z.mul(&a, &b);
    let [low, high] = product.split(WORDS);
    let cleared = (0..WORDS).fold(low.words, |window, _| z.clear_word(window, &digits.words, neg_inverse));
    let sum = z.add(&high, &Integer::new(cleared, radix(WORDS) - 1u8));
    let differences = z.sub_to_flag(&sum, &digits, WORDS + 1);
    for (word, place) in z.select_on_carry(&differences[..WORDS], &sum.words).into_iter().zip((0..).step_by(8)) {
        let word = z.value(word);
        z.k.store(word, out, place);
    }
    k.lead_products_by(lead);
    let any = |words: usize| Argument::Lanes(vec![Range::bits(64); words], 64);
    k.prove([Argument::Blank(8 * WORDS), any(WORDS), any(WORDS), any(WORDS), any(1)]).words(out);
}

pub fn add(kernels: &mut Kernels) {
    let contract = "`out = a * b / 2^512 mod modulus`, for 8 words each and one factor below the modulus.

        `inverse` is `-1 / modulus mod 2^64`. `out` may be either factor.";
    kernels.add_best("montgomery_512", contract, &LEADS, multiply);
}
