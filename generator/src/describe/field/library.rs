//! Names field kernels, and writes the tables by which the library finds them.

use super::format::{Field, Format, Reduction};
use super::fused;
use crate::describe::trace::{Symbol, Trace, slot_name};
use crate::emit::Kernels;
use crate::files::Files;
use crate::formulas::{Formula, Lanes, Slots};
use num_bigint::BigInt;
use std::array::from_fn;
use std::collections::BTreeMap;

/// The numbers of columns side by side that are tried.
const BLOCKS: [usize; 6] = [1, 2, 3, 4, 6, 8];

const BOUNDS: &str = "Takes and leaves pairs within the format's bounds. `out` may be `a`.";

/// One field's fused kernels, by slot.
#[derive(Default)]
pub struct FusedTable(BTreeMap<&'static str, String>);

impl FusedTable {
    pub fn insert(&mut self, slot: &'static str, kernel: String) {
        assert!(self.0.insert(slot, kernel).is_none(), "{slot} is fused twice");
    }

    /// The library's `Fused`. It names every slot, and the type of each kernel is checked against its slot's.
    pub fn literal(&self) -> String {
        if self.0.is_empty() {
            return "Fused::UNFUSED".to_owned();
        }
        let member = |(slot, [a, b, out], _): (&str, [usize; 3], _)| match self.0.get(slot) {
            Some(kernel) => format!("        {slot}: Slot::<_, {a}, {b}, {out}>::Fused({kernel}),\n"),
            None => format!("        {slot}: Slot::Unfused,\n"),
        };
        format!("Fused {{\n{}    }}", Slots::NAMES.entries().map(member).collect::<String>())
    }
}

/// The field kernels. Their module exports a `KernelSet` for each field, and `SETS`, of those with a known modulus.
pub struct FieldKernels {
    pub kernels: Kernels,
    sets: Vec<(Field, String)>,
    fused: BTreeMap<String, FusedTable>,
}

pub fn modulus_words(modulus: Option<&BigInt>) -> String {
    let words = modulus.iter().flat_map(|modulus| modulus.magnitude().to_u64_digits());
    format!("&[{}]", words.map(|word| format!("{word:#x}")).collect::<Vec<_>>().join(", "))
}

/// Operands 2t and 2t + 1 are the factors of term t.
fn sum<const K: usize>(is_complex: bool) -> Trace {
    Trace::new(&vec![1; 2 * K], |f| {
        let factors: [[Symbol; 2]; K] = from_fn(|term| [2 * term, 2 * term + 1].map(|at| f.operand::<1>(at)[0]));
        let terms = factors.each_ref().map(|[a, b]| (a, b));
        vec![if is_complex { f.sum_of_complex_products(terms) } else { f.sum_of_products(terms) }]
    })
}

impl FieldKernels {
    pub fn new(family: &str) -> Self {
        let mut kernels = Kernels::new(family);
        kernels.rust("use super::kernel_set::KernelSet;\nuse crate::backend::table::{Fused, Kernels, SCAN_WIDTHS, Scans};\nuse crate::formulas::Slot;\n");
        Self { kernels, sets: Vec::new(), fused: BTreeMap::new() }
    }

    /// Returns the kernel's name.
    pub fn add_trace(&mut self, field: &Field, operation: &str, formula: &str, trace: &Trace) -> String {
        let name = format!("{}_{operation}", field.name);
        let contract = format!("{formula}\n\n{BOUNDS}");
        self.kernels.add_best(&name, &contract, &BLOCKS, |k, block| fused::describe(k, field, trace, block));
        name
    }

    /// Generates a field's plain products, and returns them as members of a `Kernels`.
    pub fn products(&mut self, field: &Field) -> String {
        let square = Trace::new(&[1, 0], |f| vec![f.square(&f.operand::<1>(0)[0])]);
        let mul = self.add_trace(field, "mul", "`a * b`", &sum::<1>(false));
        let square = self.add_trace(field, "square", "`a * a`", &square);
        let two = self.add_trace(field, "two_products", "`a * b + c * d`", &sum::<2>(false));
        format!("mul: {mul}, square: {square}, two_products: {two}")
    }

    /// Likewise for the sums of up to `most` products in Fp2.
    pub fn complex_products(&mut self, field: &Field, most: usize) -> String {
        let traces = [sum::<1>(true), sum::<2>(true), sum::<3>(true)];
        let member = |(count, trace): (usize, &Trace)| {
            let (operation, formula) = (format!("complex{count}"), format!("A sum of {count} products in Fp2."));
            match count <= most {
                true => format!("{operation}: Some({})", self.add_trace(field, &operation, &formula, trace)),
                false => format!("{operation}: None"),
            }
        };
        (1..).zip(&traces).map(member).collect::<Vec<_>>().join(", ")
    }

    /// Gives a field a set, with these members of its `Kernels`.
    pub fn set(&mut self, field: &Field, members: &[String]) {
        self.sets.push((field.clone(), members.join(",\n        ")));
    }

    /// Makes one kernel of a formula, for the field's set.
    pub fn fuse<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &mut self,
        field: &Field,
        formula: F,
    ) {
        let slot = slot_name(formula);
        let contract = format!("The formula `{slot}`, from {A} and {B} pairs to {O}.");
        let kernel = self.add_trace(field, slot, &contract, &Trace::of(formula));
        self.fused.entry(field.name.clone()).or_default().insert(slot, kernel);
    }

    pub fn write(mut self, files: &mut Files) {
        for (field, members) in &self.sets {
            let (name, is_montgomery) = (field.name.to_uppercase(), field.reduction != Reduction::Fold);
            let (modulus, Format { limbs, limb_bits, bound_bits }) =
                (modulus_words(field.modulus.as_ref()), field.format);
            let fused = self.fused.remove(&field.name).unwrap_or_default().literal();
            self.kernels.rust(&format!(
                "pub(crate) const {name}: KernelSet = KernelSet {{
    modulus: {modulus},
    is_montgomery: {is_montgomery}, limbs: {limbs}, limb_bits: {limb_bits}, bound_bits: {bound_bits},
    kernels: Kernels {{
        {members}
    }},
    fused: {fused},
}};
"
            ));
        }
        let known = self.sets.iter().filter(|(field, _)| field.modulus.is_some());
        let known: Vec<String> = known.map(|(field, _)| field.name.to_uppercase()).collect();
        self.kernels.rust(&format!("pub(crate) const SETS: &[KernelSet] = &[{}];", known.join(", ")));
        self.kernels.write(files);
    }
}
