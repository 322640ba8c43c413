//! One interface to declared and run-time fields, so that a test's body is compiled once.

use crate::common::unhex;
use num_bigint::BigUint;
use twinlane::field::{Arithmetic, FieldElement, RuntimeField};

/// What a field makes of the elements a, b, c and d.
#[derive(PartialEq, Debug)]
pub struct Results<E> {
    /// a + b, a - b and -a
    pub linear: [E; 3],
    /// ab and c²
    pub single: [E; 2],
    /// ab and cd
    pub dual_products: [E; 2],
    /// a² and d²
    pub dual_squares: [E; 2],
    /// ab + cd
    pub sum_of_products: E,
    /// 1/a in constant time, and 1/b in variable time
    pub inverses: [Option<E>; 2],
}

impl<E> Results<E> {
    fn map(self, convert: &dyn Fn(E) -> BigUint) -> Results<BigUint> {
        Results {
            linear: self.linear.map(convert),
            single: self.single.map(convert),
            dual_products: self.dual_products.map(convert),
            dual_squares: self.dual_squares.map(convert),
            sum_of_products: convert(self.sum_of_products),
            inverses: self.inverses.map(|inverse| inverse.map(convert)),
        }
    }
}

type Compute = dyn Fn(&[BigUint]) -> Results<BigUint>;

pub struct Subject {
    pub p: BigUint,
    pub compute: Box<Compute>,
}

pub fn declared<F: FieldElement>() -> Subject {
    let compute = |integers: &[BigUint]| {
        let [a, b, c, d] = std::array::from_fn(|index| F::reduce_be_bytes(&integers[index].to_bytes_be()));
        let results = Results {
            linear: [a + b, a - b, -a],
            single: [a * b, c.square()],
            dual_products: F::mul_dual([&a, &c], [&b, &d]),
            dual_squares: F::square_dual([&a, &d]),
            sum_of_products: F::sum_of_products([(&a, &b), (&c, &d)]),
            inverses: [a.invert().into(), b.invert_vartime()],
        };
        results.map(&|element| BigUint::from_bytes_be(element.to_repr().as_ref()))
    };
    Subject { p: BigUint::from_bytes_be(&unhex(F::MODULUS)), compute: Box::new(compute) }
}

pub fn at_run_time(p: BigUint) -> Subject {
    let field = RuntimeField::new(&p.to_bytes_be()).unwrap();
    let compute = move |integers: &[BigUint]| {
        let [a, b, c, d] = std::array::from_fn(|index| field.reduce_be_bytes(&integers[index].to_bytes_be()));
        let results = Results {
            linear: [field.add(&a, &b), field.sub(&a, &b), field.neg(&a)],
            single: [field.mul(&a, &b), field.square(&c)],
            dual_products: field.mul_dual([&a, &c], [&b, &d]),
            dual_squares: field.square_dual([&a, &d]),
            sum_of_products: field.sum_of_products([(&a, &b), (&c, &d)]),
            inverses: [field.invert(&a).into(), field.invert_vartime(&b)],
        };
        results.map(&|element| {
            let mut bytes = vec![0; field.byte_len()];
            field.write_be_bytes(&element, &mut bytes);
            BigUint::from_bytes_be(&bytes)
        })
    };
    Subject { p, compute: Box::new(compute) }
}
