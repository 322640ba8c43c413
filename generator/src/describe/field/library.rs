//! Names field kernels, and writes the tables by which the library finds them.

use super::format::{Field, Reduction};
use super::trace::{Graph, Symbol, Tracer};
use crate::backend::lanes::{Formula, Lanes};
use crate::emit::Kernels;
use crate::files::Files;
use std::array::from_fn;

/// The numbers of columns side by side that are tried.
const BLOCKS: [usize; 6] = [1, 2, 3, 4, 6, 8];

const BOUNDS: &str = "Takes and leaves pairs within the format's bounds. `out` may be `a`.";

/// One family's field kernels. Its module exports `SETS`, of whole sets of kernels, and `FUSED`, of formulas.
pub struct FieldKernels {
    pub kernels: Kernels,
    sets: Vec<String>,
    fused: Vec<String>,
}

fn modulus_words(field: &Field) -> String {
    let words = field.modulus.iter().flat_map(|modulus| modulus.magnitude().to_u64_digits());
    format!("&[{}]", words.map(|word| format!("{word:#x}")).collect::<Vec<_>>().join(", "))
}

/// Operands 2t and 2t + 1 are the factors of term t.
fn sum<const K: usize>(is_complex: bool) -> Graph {
    Graph::new(&vec![1; 2 * K], |f| {
        let factors: [[Symbol; 2]; K] = from_fn(|term| [f.input(2 * term, 0), f.input(2 * term + 1, 0)]);
        let terms = factors.each_ref().map(|[a, b]| (a, b));
        vec![if is_complex { f.sum_of_complex_products(terms) } else { f.sum_of_products(terms) }]
    })
}

impl FieldKernels {
    pub fn new(family: &str) -> Self {
        let mut kernels = Kernels::new(family);
        kernels.rust("use crate::backend::neon::field::kernel_set::{Fused, KernelSet};\n");
        Self { kernels, sets: Vec::new(), fused: Vec::new() }
    }

    /// Returns the kernel's name.
    pub fn add_graph(&mut self, field: &Field, operation: &str, formula: &str, graph: &Graph) -> String {
        let name = format!("{}_{operation}", field.name);
        let contract = format!("{formula}\n\n{BOUNDS}");
        self.kernels.add_best(&name, &contract, &BLOCKS, |k, block| graph.describe(k, field, block));
        name
    }

    /// Generates a field's plain products, and returns them as members of a `KernelSet`.
    pub fn products(&mut self, field: &Field) -> String {
        let square = Graph::new(&[1, 0], |f| vec![f.square(&f.input(0, 0))]);
        let mul = self.add_graph(field, "mul", "`a * b`", &sum::<1>(false));
        let square = self.add_graph(field, "square", "`a * a`", &square);
        let two = self.add_graph(field, "two_products", "`a * b + c * d`", &sum::<2>(false));
        format!("mul: {mul}, square: {square}, two_products: {two}")
    }

    /// Likewise for the sums of up to `most` products in Fp2.
    pub fn complex_products(&mut self, field: &Field, most: usize) -> String {
        let graphs = [sum::<1>(true), sum::<2>(true), sum::<3>(true)];
        let member = |(count, graph): (usize, &Graph)| {
            let (operation, formula) = (format!("complex{count}"), format!("A sum of {count} products in Fp2."));
            match count <= most {
                true => format!("{operation}: Some({})", self.add_graph(field, &operation, &formula, graph)),
                false => format!("{operation}: None"),
            }
        };
        (1..).zip(&graphs).map(member).collect::<Vec<_>>().join(", ")
    }

    /// Adds the constant `NAME: KernelSet`. That of a known modulus goes in `SETS`, where the library looks first.
    pub fn set(&mut self, field: &Field, members: &[String]) {
        let (name, is_montgomery) = (field.name.to_uppercase(), field.reduction != Reduction::Fold);
        let (modulus, members) = (modulus_words(field), members.join(",\n    "));
        self.kernels.rust(&format!(
            "pub(crate) const {name}: KernelSet = KernelSet {{\n    modulus: {modulus},\n    is_montgomery: {is_montgomery},\n    {members}\n}};\n"
        ));
        self.sets.extend(field.modulus.is_some().then_some(name));
    }

    /// Makes one kernel of a formula. That of [`Field::any`] serves every Montgomery field of its format.
    pub fn fuse<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(&mut self, field: &Field, _: F) {
        let evaluate = |f: &Tracer| F::evaluate(f, &from_fn(|i| f.input(0, i)), &from_fn(|i| f.input(1, i))).to_vec();
        let formula = format!("The formula `{}`, from {A} and {B} pairs to {O}.", F::NAME);
        let kernel = self.add_graph(field, F::NAME, &formula, &Graph::new(&[A, B], evaluate));
        let (modulus, limbs) = (modulus_words(field), field.format.limbs);
        self.fused.push(format!(
            "    Fused {{ name: {:?}, pairs: [{A}, {B}, {O}], kernel: {kernel}, limbs: {limbs}, modulus: {modulus} }},\n",
            F::NAME
        ));
    }

    pub fn write(mut self, files: &mut Files) {
        self.kernels.rust(&format!("pub(crate) const SETS: &[KernelSet] = &[{}];\n", self.sets.join(", ")));
        self.kernels.rust(&format!("pub(crate) const FUSED: &[Fused] = &[\n{}];", self.fused.concat()));
        self.kernels.write(files);
    }
}
