use super::Argument;
use crate::ir::{Arch, Doubling, Kernel, Range, Shape, Sign};

/// The sum of `turns` products of 29-bit limbs, shifted right.
fn dot(sign: Sign, turns: i64, limbs: usize) -> (Kernel, Result<Range, String>) {
    let mut k = Kernel::new("dot", Arch::Armv7, Doubling::Factor);
    k.set_sign(sign);
    let (out, a, n) = (k.output("out"), k.input("a"), k.number("n"));
    let zero = k.constant(Shape::Wide, 0);
    let sum = k.repeat(n, &[zero], |k, sum| {
        let limb = k.load_next(Shape::Narrow, a);
        vec![k.mul_add(sum[0], limb, limb)]
    });
    let carry = k.shift_right(sum[0], 29);
    k.store(carry, out, 0);
    let arguments = [Argument::Blank(16), Argument::words(vec![Range::bits(29); 2 * limbs]), Argument::Number(turns)];
    let result = k.try_prove(arguments).map(|after| after.double_word(out, 0));
    (k, result)
}

#[test]
fn proof_holds_up_to_the_last_product_that_fits() {
    assert_eq!(dot(Sign::Unsigned, 64, 64).1, Ok(Range::new(0, (64 * ((1 << 29) - 1i128).pow(2)) >> 29)));
    assert!(dot(Sign::Signed, 32, 64).1.is_ok());
}

#[test]
fn proof_fails_on_one_product_too_many() {
    assert!(dot(Sign::Unsigned, 65, 65).1.unwrap_err().contains("overflows 64 bits"));
    assert!(dot(Sign::Signed, 33, 64).1.unwrap_err().contains("overflows 64 bits"));
}

#[test]
fn proof_fails_on_a_read_past_the_buffer() {
    assert!(dot(Sign::Unsigned, 5, 4).1.unwrap_err().contains("outside argument"));
}
