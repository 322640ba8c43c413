//! The library's formulas, evaluated on residues.

use crate::formulas::{Formula, Lane, Lanes};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::modular::Reduced;
use std::cell::RefCell;

/// A real and an imaginary part. Only FourQ's elements have the second.
pub type Element<'a> = [Reduced<'a>; 2];

/// A pair is its place in a list.
pub struct Residues<'a> {
    ring: &'a ConstDivisor,
    pairs: RefCell<Vec<[Element<'a>; 2]>>,
}

impl<'a> Residues<'a> {
    pub fn new(ring: &'a ConstDivisor) -> Self {
        Self { ring, pairs: RefCell::default() }
    }

    pub fn pair(&self, elements: [Element<'a>; 2]) -> usize {
        self.pairs.borrow_mut().push(elements);
        self.pairs.borrow().len() - 1
    }

    pub fn elements(&self, pair: usize) -> [Element<'a>; 2] {
        self.pairs.borrow()[pair].clone()
    }

    /// The pair whose every lane is the sum of its terms.
    fn sum(&self, count: usize, term: impl Fn(usize, usize) -> Element<'a>) -> usize {
        let add = |[a, b]: Element<'a>, [c, d]: Element<'a>| [a + c, b + d];
        self.pair([0, 1].map(|lane| (0..count).map(|index| term(index, lane)).reduce(add).expect("a term")))
    }
}

impl Lanes for Residues<'_> {
    type Pair = usize;

    fn mul(&self, a: &usize, b: &usize) -> usize {
        self.sum_of_products([(a, b)])
    }

    fn square(&self, a: &usize) -> usize {
        self.mul(a, a)
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&usize, &usize); K]) -> usize {
        self.sum(K, |index, lane| {
            let [[a, b], [c, d]] = [terms[index].0, terms[index].1].map(|&pair| self.elements(pair)[lane].clone());
            [&a * &c - &b * &d, a * d + b * c]
        })
    }

    fn combine<const K: usize>(&self, terms: [(&usize, [i32; 2]); K]) -> usize {
        self.sum(K, |index, lane| {
            self.elements(*terms[index].0)[lane].clone().map(|part| part * self.ring.reduce(terms[index].1[lane]))
        })
    }

    fn pick(&self, first: (&usize, Lane), second: (&usize, Lane)) -> usize {
        self.pair([first, second].map(|(&pair, lane)| self.elements(pair)[lane as usize].clone()))
    }
}

type Evaluate = dyn Fn(&Residues, &[Vec<usize>]) -> Vec<usize>;

/// What a kernel computes, from operands of some pairs each.
pub struct Function {
    pub operands: Vec<usize>,
    pub outputs: usize,
    /// The pair and lane of a result that may hold any element.
    pub unspecified: Option<(usize, usize)>,
    pub evaluate: Box<Evaluate>,
}

impl Function {
    /// With one pair for a result.
    pub fn new(operands: &[usize], evaluate: impl Fn(&Residues, &[Vec<usize>]) -> usize + 'static) -> Self {
        let evaluate = Box::new(move |f: &Residues, operands: &[Vec<usize>]| vec![evaluate(f, operands)]);
        Self { operands: operands.to_vec(), outputs: 1, unspecified: None, evaluate }
    }

    pub fn of<const A: usize, const B: usize, const O: usize>(formula: impl Formula<A, B, O> + 'static) -> Self {
        let evaluate = move |f: &Residues, operands: &[Vec<usize>]| {
            let (a, b) = (operands[0].first_chunk(), operands[1].first_chunk());
            formula.evaluate(f, a.expect("the first operand"), b.expect("the second operand")).to_vec()
        };
        Self { operands: vec![A, B], outputs: O, unspecified: None, evaluate: Box::new(evaluate) }
    }

    pub fn identity(pairs: usize) -> Self {
        Self { operands: vec![pairs], outputs: pairs, unspecified: None, evaluate: Box::new(|_, x| x[0].clone()) }
    }

    /// The products and shuffles that every field has.
    pub fn basic(name: &str) -> Option<Self> {
        let pick = |first, second| Self::new(&[1, 1], move |f, x| f.pick((&x[0][0], first), (&x[1][0], second)));
        Some(match name {
            "mul" => Self::new(&[1, 1], |f, x| f.mul(&x[0][0], &x[1][0])),
            "square" => Self::new(&[1, 0], |f, x| f.square(&x[0][0])),
            "two_products" => {
                Self::new(&[1; 4], |f, x| f.sum_of_products([(&x[0][0], &x[1][0]), (&x[2][0], &x[3][0])]))
            }
            "complex1" => Self::new(&[1, 1], |f, x| f.sum_of_complex_products([(&x[0][0], &x[1][0])])),
            "complex2" => {
                Self::new(&[1; 4], |f, x| f.sum_of_complex_products([(&x[0][0], &x[1][0]), (&x[2][0], &x[3][0])]))
            }
            "pick00" | "firsts" => pick(Lane::First, Lane::First),
            "pick01" | "blend" => pick(Lane::First, Lane::Second),
            "pick10" | "cross" => pick(Lane::Second, Lane::First),
            "pick11" | "seconds" => pick(Lane::Second, Lane::Second),
            _ => return None,
        })
    }
}
