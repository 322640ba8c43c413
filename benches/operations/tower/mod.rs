//! Products in Fp2, by each of the papers' methods. A region holds 100 of them, in two dependent chains.

mod methods;

use super::Runner;
use twinlane::field::ff::Field;
use twinlane::field::{FieldElement, Fp2};

const CHAIN: u64 = 50;

twinlane::declare_field! {
    check_builtin type Bn254 = Fp<Bn254Modulus>;
    modulus = "0x2523648240000001ba344d80000000086121000000000013a700000000000013";
    generator = 3;
}

pub fn run(runner: &mut dyn Runner) {
    for (method_name, method) in methods::METHODS {
        let name = format!("study/fp2-{method_name}-x100/254");
        if runner.wants(&name) {
            let part = |byte: u8| Bn254::reduce_be_bytes(&[byte; 40]);
            let factors = [Fp2::new(part(0x35), part(0x6b)), Fp2::new(part(0xa7), part(0xd1))];
            let mut products = factors;
            runner.measure(&name, 1, &mut || products = methods::chain(method, factors, factors, CHAIN));
            assert_eq!(products, factors.map(|factor| factor.pow_vartime([CHAIN + 1])));
        }
    }
}
