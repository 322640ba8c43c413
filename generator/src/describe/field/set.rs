//! Generates and names the kernels of one field.

use super::format::Field;
use super::table::{FusedTable, Gate, attribute, gated, kernel_set};
use super::{fused, looped, moves};
use crate::describe::trace::{Symbol, Trace, slot_name};
use crate::emit::Kernels;
use crate::formulas::{Formula, Lanes};
use crate::ir::Kernel;
use std::array::from_fn;

/// The numbers of columns side by side that are tried.
const BLOCKS: [usize; 6] = [1, 2, 3, 4, 6, 8];

const BOUNDS: &str = "Takes and leaves pairs within the format's bounds. `out` may be `a`.";

/// A field's `KernelSet` in the making.
pub struct Set<'a> {
    kernels: &'a mut Kernels,
    field: &'a Field,
    /// That of the whole set. Its kernels then need none of their own.
    gate: Gate,
    /// Those of the library's `Kernels`.
    members: Vec<String>,
    fused: FusedTable,
}

/// Operands 2t and 2t + 1 are the factors of term t.
fn sum<const K: usize>(is_complex: bool) -> Trace {
    Trace::new(&vec![1; 2 * K], |f| {
        let factors: [[Symbol; 2]; K] = from_fn(|term| [2 * term, 2 * term + 1].map(|at| f.operand::<1>(at)[0]));
        let terms = factors.each_ref().map(|[a, b]| (a, b));
        vec![if is_complex { f.sum_of_complex_products(terms) } else { f.sum_of_products(terms) }]
    })
}

impl<'a> Set<'a> {
    pub fn new(kernels: &'a mut Kernels, field: &'a Field, gate: Gate) -> Self {
        Self { kernels, field, gate, members: Vec::new(), fused: FusedTable::default() }
    }

    /// Starts the declaration of a kernel, and returns its name.
    fn declare(&mut self, operation: &str, gate: Gate) -> String {
        if let gate @ Some(_) = self.gate.or(gate) {
            self.kernels.rust(&attribute(gate));
        }
        format!("{}_{operation}", self.field.name)
    }

    fn add(&mut self, operation: &str, contract: &str, describe: impl Fn(&mut Kernel, &Field)) -> String {
        let name = self.declare(operation, None);
        self.kernels.add(&name, contract, |k| describe(k, self.field));
        name
    }

    fn add_trace(&mut self, operation: &str, formula: &str, trace: &Trace, gate: Gate) -> String {
        let (name, contract) = (self.declare(operation, gate), format!("{formula}\n\n{BOUNDS}"));
        self.kernels.add_best(&name, &contract, &BLOCKS, |k, block| fused::describe(k, self.field, trace, block));
        name
    }

    pub fn products(&mut self) {
        let sums = [("mul", "`a * b`", sum::<1>(false)), ("two_products", "`a * b + c * d`", sum::<2>(false))];
        let is_looped = self.field.format.is_looped();
        let [mul, two] = sums.map(|(operation, formula, trace)| match is_looped {
            true => self.add(operation, &format!("{formula}\n\n{BOUNDS}"), |k, field| {
                looped::sum_of_products(k, field, trace.operands.len() / 2);
            }),
            false => self.add_trace(operation, formula, &trace, None),
        });
        let square = Trace::new(&[1, 0], |f| vec![f.square(&f.operand::<1>(0)[0])]);
        let square = if is_looped { mul.clone() } else { self.add_trace("square", "`a * a`", &square, None) };
        self.members.push(format!("mul: {mul}, square: {square}, two_products: {two}"));
    }

    /// The sums of up to `most` products in Fp2. Any field may be given a tower, but only pairings add products there.
    pub fn complex_products(&mut self, most: usize) {
        for (count, (trace, gate)) in (1..).zip([(sum::<1>(true), None), (sum::<2>(true), Some("pairing"))]) {
            let (operation, formula) = (format!("complex{count}"), format!("A sum of {count} products in Fp2."));
            let kernel = (count <= most).then(|| self.add_trace(&operation, &formula, &trace, gate));
            let kernel = kernel.map_or("None".to_owned(), |kernel| gated(gate, format!("Some({kernel})"), "None"));
            self.members.push(format!("{operation}: {kernel}"));
        }
        self.members.push("complex3: None".to_owned());
    }

    /// The kernels that multiply no elements, and so depend on nothing but the format.
    pub fn moves(&mut self) {
        for count in 1..=4 {
            let contract = format!(
                "The sum of {count} multiples, by the pairs of 32-bit `factors`. Within the format's bounds. `out` may be `a`."
            );
            let kernel = self.add(&format!("combine{count}"), &contract, |k, field| moves::combine(k, field, count));
            self.members.extend((count == 1).then(|| format!("negate: {kernel}")));
            self.members.push(format!("combine{count}: {kernel}"));
        }
        let picks = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|lanes @ [first, second]| {
            let contract = format!("`out = (a.{first}, b.{second})`");
            self.add(&format!("pick{first}{second}"), &contract, |k, field| moves::pick(k, field.format, lanes))
        });
        let contract = "Copies `source` over `target` in the lanes whose mask is all ones. The other masks are zero.";
        let assign = self.add("assign", contract, |k, field| moves::assign(k, field.format));
        self.members.extend([format!("pick: [{}]", picks.join(", ")), format!("assign: {assign}")]);
    }

    /// Takes the kernels that it lacks from the general set of its format.
    pub fn inherit(&mut self) {
        self.members.push(format!("..{}.kernels", Field::any(self.field.format).name.to_uppercase()));
    }

    /// Makes one kernel of a formula.
    pub fn fuse<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &mut self,
        formula: F,
        gate: Gate,
    ) {
        let (slot, gate) = (slot_name(formula), gate.filter(|_| self.gate.is_none()));
        let contract = format!("The formula `{slot}`, from {A} and {B} pairs to {O}.");
        let kernel = self.add_trace(slot, &contract, &Trace::of(formula), gate);
        self.fused.insert(slot, kernel, gate);
    }

    /// Declares the set, and returns it as a line of a list.
    pub fn finish(self) -> String {
        let gate = self.gate.map_or_else(String::new, |_| attribute(self.gate) + " ");
        self.kernels.rust(&format!("{gate}{}", kernel_set(self.field, &self.members, &self.fused)));
        format!("    {gate}{},\n", self.field.name.to_uppercase())
    }
}
