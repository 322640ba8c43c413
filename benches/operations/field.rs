//! Operations on canonical field elements.

#[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
#[path = "../study/mod.rs"]
mod study;

use super::Runner;
use num_bigint::BigUint;
use std::hint::black_box;
use twinlane::field::{Arithmetic, FieldElement, RuntimeField, WorkingPair};
use twinlane::internals::field::dual_sos;

macro_rules! fields {
    ($($element:ident $marker:ident $generator:literal $hex:literal,)*) => {
        $(twinlane::declare_field! {
            check_builtin type $element = Fp<$marker>; modulus = $hex; generator = $generator;
        })*
    };
}
fields! {
    P192 P192Modulus 11 "0xfffffffffffffffffffffffffffffffeffffffffffffffff",
    P256 P256Modulus 6 "0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
    Secp256k1 Secp256k1Modulus 3 "0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f",
    P384 P384Modulus 19 "0xffffffffffffffff\
        fffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff",
    Bn254 Bn254Modulus 3 "0x2523648240000001ba344d80000000086121000000000013a700000000000013",
    Bls12381 Bls12381Modulus 2 "0x1a0111ea397fe69a\
        4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    Bn446 Bn446Modulus 3 "0x2400000000000000002400000002d000\
        00000d800000021c0000001800000000870000000b0400000057c00000015c000000132000000067",
    Bn462 Bn462Modulus 2 "0x240480360120023ffffffffff6ff0cf6b7d9\
        bfca0000000000d812908f41c8020ffffffffff6ff66fc6ff687f640000000002401b00840138013",
    Bn638 Bn638Modulus 3 "0x23fffffdc000000d7fffffb8000001d3fffff942d000165e3fff94870000d52ffffdd0e00008de55\
        c00086520021e55bfffff51ffff4eb800000004c80015acdffffffffffffece00000000000000067",
    Numsp256d1 Numsp256d1Modulus 2 "0xffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff43",
}

/// The largest prime of some lengths, as (bits, distance below the power of two). None has a spare bit.
const RUNTIME_PRIMES: [(usize, u32); 7] =
    [(64, 59), (128, 159), (192, 237), (256, 189), (384, 317), (512, 569), (640, 305)];

pub fn run(runner: &mut dyn Runner) {
    product_chain::<P192>(runner, "p192");
    product_chain::<P256>(runner, "p256");
    product_chain::<P384>(runner, "p384");
    product_chain::<Secp256k1>(runner, "secp256k1");
    product_chain::<Numsp256d1>(runner, "numsp256d1");
    product_chain::<Bn254>(runner, "bn254");
    product_chain::<Bls12381>(runner, "bls12_381");
    product_chain::<Bn446>(runner, "bn446");
    product_chain::<Bn462>(runner, "bn462");
    product_chain::<Bn638>(runner, "bn638");
    for (bits, distance) in RUNTIME_PRIMES {
        runtime_field(runner, bits, &((BigUint::from(1u8) << bits) - distance));
    }
    trace_all::<P256>(runner);
    #[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
    study::sizes().iter().for_each(|size| multipliers(runner, size));
}

#[cfg(any(target_arch = "arm", target_arch = "aarch64"))]
fn multipliers(runner: &mut dyn Runner, size: &study::Size) {
    let (p, bits) = (&size.p, size.p.bits());
    let operands = || [3u8, 5].map(|base| BigUint::from(base).pow(1000) % p);
    for (method, multiply) in study::MULTIPLIERS {
        let name = format!("study/{method}/{bits}");
        if runner.wants(&name) {
            let [a, b] = operands();
            let (limbs, mut product) = ([size.limbs(&a), size.limbs(&b)], vec![0; 2 * size.len()]);
            runner.measure(&name, 20, &mut || multiply(size, &mut product, &limbs[0], &limbs[1]));
            assert_eq!(BigUint::new(product), a * b);
        }
    }
    let name = format!("study/dual-cios/{bits}");
    if runner.wants(&name) {
        let [a, b] = operands();
        let (pairs, mut products) = ([size.interleave([&a, &b]), size.interleave([&b, &b])], vec![[0; 2]; size.len()]);
        runner.measure(&name, 20, &mut || size.dual_cios(&mut products, &pairs[0], &pairs[1]));
        let times_radix = study::deinterleave(&products).map(|product| (product << (32 * size.len())) % p);
        assert_eq!(times_radix, [&a * &b % p, &b * &b % p]);
    }
}

fn secrets<F: FieldElement>() -> [F; 5] {
    [F::ZERO, F::ONE, -F::ONE, F::MULTIPLICATIVE_GENERATOR, F::reduce_be_bytes(&[0x5c; 40])]
}

fn product_chain<F: FieldElement>(runner: &mut dyn Runner, curve: &str) {
    let integer = |element: F| BigUint::from_bytes_be(element.to_repr().as_ref());
    let name = format!("{curve}/fp-mul");
    if runner.wants(&name) {
        let factor = F::reduce_be_bytes(&[0xa7; 40]);
        let (mut product, mut count) = (factor, 1u64);
        runner.measure(&name, 200, &mut || {
            product *= &factor;
            count += 1;
        });
        assert_eq!(integer(product), integer(factor).modpow(&count.into(), &(integer(-F::ONE) + 1u8)));
    }
    type Step<F> = fn(&[F; 2], &[F; 2]) -> [F; 2];
    let steps: [(&str, bool, Step<F>); 4] = [
        ("mul-twice", false, |[a, b], [c, d]| [*a * c, *b * d]),
        ("mul-dual", false, |a, b| F::mul_dual(a.each_ref(), b.each_ref())),
        ("square-twice", true, |[a, b], _| [a.square(), b.square()]),
        ("square-dual", true, |a, _| F::square_dual(a.each_ref())),
    ];
    for (operation, squares, step) in steps {
        let name = format!("field/{operation}/{curve}");
        if runner.wants(&name) {
            let factors = [0xa7, 0x3b].map(|byte| F::reduce_be_bytes(&[byte; 90]));
            let (mut products, mut count) = (factors, 0u64);
            runner.measure(&name, 20, &mut || (products, count) = (step(&products, &factors), count + 1));
            let p = integer(-F::ONE) + 1u8;
            let power =
                if squares { BigUint::from(2u8).modpow(&count.into(), &(&p - 1u8)) } else { (count + 1).into() };
            assert_eq!(products.map(integer), factors.map(|factor| integer(factor).modpow(&power, &p)));
        }
    }
    working_loop::<F>(runner, curve);
    let name = format!("ct/{curve}/fp-mul");
    if runner.wants(&name) {
        let mut product;
        for value in secrets::<F>() {
            product = value;
            runner.measure(&name, 1, &mut || product *= -F::mul_dual([&product; 2], [&F::ONE, &product])[0]);
            assert_eq!(product, -value.square().square());
        }
    }
}

/// A hundred steps of x -> x^2 * b + c in two lanes: on elements, and in the working form with its way in and out.
fn working_loop<F: FieldElement>(runner: &mut dyn Runner, curve: &str) {
    const STEPS: usize = 100;
    type Loop<F> = fn(&[[F; 2]; 3]) -> [F; 2];
    let on_elements: Loop<F> = |[x, b, c]| {
        let step = |x: [F; 2], _| {
            let [first, second] = F::mul_dual(F::square_dual(x.each_ref()).each_ref(), b.each_ref());
            [first + c[0], second + c[1]]
        };
        (0..STEPS).fold(*x, step)
    };
    let in_working_form: Loop<F> = |inputs| {
        let [mut x, b, c] = inputs.each_ref().map(|pair| WorkingPair::new(pair.each_ref()));
        for _ in 0..STEPS {
            x.square_assign();
            x *= &b;
            x += &c;
        }
        x.to_elements()
    };
    for (form, compute, other) in [("plain", on_elements, in_working_form), ("working", in_working_form, on_elements)] {
        let name = format!("field/loop-{form}/{curve}");
        if runner.wants(&name) {
            let inputs =
                [[0xa7, 0x3b], [0x11, 0xc5], [0x6e, 0x92]].map(|pair| pair.map(|byte| F::reduce_be_bytes(&[byte; 90])));
            let mut result = inputs[0];
            runner.measure(&name, 1, &mut || result = compute(black_box(&inputs)));
            assert_eq!(result, other(&inputs));
        }
    }
}

fn runtime_field(runner: &mut dyn Runner, bits: usize, p: &BigUint) {
    type Element = <RuntimeField as Arithmetic>::Element;
    type Operation = fn(&RuntimeField, [&Element; 2]) -> Element;
    type Expected = fn(&BigUint, &BigUint, &BigUint) -> BigUint;
    let operations: [(&str, u32, Operation, Expected); 8] = [
        ("mul", 20, |field, [a, b]| field.mul(a, b), |a, b, _| a * b),
        ("mul-twice", 20, |field, [a, b]| black_box([field.mul(a, b), field.mul(b, b)])[0], |a, b, _| a * b),
        ("mul-dual", 20, |field, [a, b]| black_box(field.mul_dual([a, b], [b, b]))[0], |a, b, _| a * b),
        ("square-twice", 20, |field, [a, b]| black_box([field.square(a), field.square(b)])[0], |a, _, _| a * a),
        ("square-dual", 20, |field, both| black_box(field.square_dual(both))[0], |a, _, _| a * a),
        ("invert", 4, |field, [a, _]| field.invert(a).unwrap(), |a, _, p| a.modinv(p).unwrap()),
        ("invert-vartime", 1, |field, [a, _]| field.invert_vartime(a).unwrap(), |a, _, p| a.modinv(p).unwrap()),
        ("sqrt", 1, |field, [a, _]| field.square(&field.sqrt(a).unwrap()), |a, _, _| a.clone()),
    ];
    let by_paper: [(&str, u32, Operation, Expected); 2] = [
        ("dual-sos-mul", 20, |field, [a, b]| dual_sos(field, [a, b], Some([b, b])).unwrap()[0], |a, b, _| a * b),
        ("dual-sos-square", 20, |field, both| dual_sos(field, both, None).unwrap()[0], |a, _, _| a * a),
    ];
    let on_neon = by_paper.into_iter().filter(|_| twinlane::backend_name() != "portable");
    for (operation, repeats, compute, expected) in operations.into_iter().chain(on_neon) {
        let name = format!("field/{operation}/{bits}");
        if runner.wants(&name) {
            let field = RuntimeField::new(&p.to_bytes_be()).unwrap();
            let element = |value: &BigUint| field.reduce_be_bytes(&value.to_bytes_be());
            let [a, b] = [3u8, 5].map(|base| BigUint::from(base).pow(1000) % p);
            let (operands, mut result) = ([element(&a), element(&b)], field.zero());
            runner.measure(&name, repeats, &mut || result = compute(&field, black_box(operands.each_ref())));
            assert_eq!(result, element(&expected(&a, &b, p)));
        }
    }
}

/// Every constant-time operation, on secrets that include zero, a square and a non-square.
fn trace_all<F: FieldElement>(runner: &mut dyn Runner) {
    let name = "ct/field/all";
    if !runner.wants(name) {
        return;
    }
    let (mut secret, mut result) = ([F::ZERO], F::ZERO);
    for value in secrets() {
        secret[0] = value;
        runner.measure(name, 1, &mut || {
            let a = black_box(&secret)[0];
            let mut batch = [F::mul_dual([&a; 2], [&a, &-a])[1], F::square_dual([&a; 2])[0], a + a];
            F::batch_invert(&mut batch);
            let pair = WorkingPair::new([&a, &batch[0]]);
            black_box((&(&(&pair * &pair) + &pair) - &pair).to_elements());
            black_box((a.sqrt(), a.is_high(), a.pow([3]), F::reduce_be_bytes(a.to_repr().as_ref())));
            result = F::sum_of_products([(&batch[0], &a), (&batch[2], &a)]) * a.invert().unwrap_or(F::ZERO);
        });
        assert_eq!(result * value.square(), F::TWO_INV * value - F::from(u64::from(value != F::ZERO)));
    }
}
