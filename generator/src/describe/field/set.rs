//! Generates and names the kernels of one field.

use super::format::Field;
use super::fused::{self, Plan};
use super::table::{AARCH64, ARMV7, FusedTable, Gate, attribute, gated, is_architecture, kernel_set, on_architecture};
use super::three_lanes::ThreeLanes;
use super::{looped, moves};
use crate::describe::built_in::CURVE25519;
use crate::describe::trace::{Trace, slot_name};
use crate::emit::Kernels;
use crate::formulas::Formula;
use crate::ir::Kernel;

/// The numbers of columns side by side that are tried.
const BLOCKS: [usize; 6] = [1, 2, 3, 4, 6, 8];

/// The same for NEON and for the scalar multiplier, side by side.
const THREE_LANE_BLOCKS: [(usize, usize); 9] = [(1, 4), (2, 4), (3, 3), (3, 4), (3, 5), (4, 4), (4, 6), (5, 4), (6, 4)];

/// A field's `KernelSet` in the making.
pub struct Set<'a> {
    kernels: &'a mut Kernels,
    field: &'a Field,
    /// That of the whole set. Its kernels then need none of their own.
    gate: Gate,
    /// Those of the library's `Kernels`.
    members: Vec<String>,
    fused: FusedTable,
    /// The members that have other schedules for wide cores.
    wide_members: Vec<String>,
    wide_fused: FusedTable,
}

fn summary(slot: &str, [a, b, out]: [usize; 3]) -> String {
    format!("The formula `{slot}`, from {a} and {b} pairs to {out}.")
}

impl<'a> Set<'a> {
    pub fn new(kernels: &'a mut Kernels, field: &'a Field, gate: Gate) -> Self {
        Self {
            kernels,
            field,
            gate,
            members: Vec::new(),
            fused: FusedTable::default(),
            wide_members: Vec::new(),
            wide_fused: FusedTable::default(),
        }
    }

    /// Starts the declaration of a kernel, and returns its name.
    fn declare(&mut self, operation: &str, gate: Gate) -> String {
        let architecture = gate.filter(|gate| is_architecture(gate));
        let whole = self.gate.map(|feature| architecture.map_or(feature, |only| on_architecture(feature, only)));
        if let gate @ Some(_) = whole.or(gate) {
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
        let name = self.declare(operation, gate);
        self.kernels.add_best(&name, formula, &BLOCKS, |k, block| {
            fused::describe(k, self.field, Plan { trace, block, third_lane: None })
        });
        name
    }

    /// Like [`Self::add_trace`], for a member that pairings call. The common formats have it for wide cores too.
    fn add_member(&mut self, member: &str, formula: &str, trace: &Trace, gate: Gate, wrap: fn(&str) -> String) {
        let present = |kernel: &str| format!("{member}: {}", gated(gate, wrap(kernel), "None"));
        if self.field.modulus.is_some() || !self.field.format.is_common() {
            let name = self.add_trace(member, formula, trace, gate);
            return self.members.push(present(&name));
        }
        let name = self.declare(member, gate);
        self.kernels.add_tiered(&name, formula, [&BLOCKS, &[], &BLOCKS], |k, block| {
            fused::describe(k, self.field, Plan { trace, block, third_lane: None })
        });
        self.members.push(present(&name));
        self.wide_members.push(present(&format!("wide::{name}")));
    }

    pub fn products(&mut self) {
        if self.field.format.is_looped() {
            let [mul, two] =
                [("mul", "`a * b`", 1), ("two_products", "`a * b + c * d`", 2)].map(|(member, formula, count)| {
                    self.add(member, formula, |k, field| looped::sum_of_products(k, field, count))
                });
            return self.members.push(format!("mul: {mul}, square: {mul}, two_products: Some({two})"));
        }
        self.add_member("mul", "`a * b`", &Trace::sum::<1>(false), None, str::to_owned);
        // Curve25519's formulas have no such sum, and on armv7 it would save the other built-in curves at most 1%.
        let gate = self.field.modulus.as_ref().map(|_| AARCH64);
        let two = match self.gate {
            Some(CURVE25519) => "None".to_owned(),
            _ => {
                let two = self.add_trace("two_products", "`a * b + c * d`", &Trace::sum::<2>(false), gate);
                gated(gate, format!("Some({two})"), "None")
            }
        };
        let square = self.add_trace("square", "`a * a`", &Trace::square(), None);
        self.members.push(format!("square: {square}, two_products: {two}"));
    }

    /// The sums of up to `most` products in Fp2. Any field may be given a tower, but only pairings add products there.
    pub fn complex_products(&mut self, most: usize) {
        for (count, trace, gate) in [(1, Trace::sum::<1>(true), None), (2, Trace::sum::<2>(true), Some("pairing"))] {
            let (member, formula) = (format!("complex{count}"), format!("A sum of {count} products in Fp2."));
            match count <= most {
                true => self.add_member(&member, &formula, &trace, gate, |kernel| format!("Some({kernel})")),
                false => self.members.push(format!("{member}: None")),
            }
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

    /// Makes one kernel of a formula that leaves nothing for a third lane.
    pub fn fuse<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(&mut self, formula: F) {
        let slot = slot_name(formula);
        let kernel = self.add_trace(slot, &summary(slot, [A, B, O]), &Trace::of(formula), None);
        self.fused.insert(slot, kernel.clone(), None);
        self.wide_fused.insert(slot, kernel, None);
    }

    /// Makes one kernel of a formula that aarch64 has a whole loop for.
    pub fn fuse_for_armv7<F: Formula<A, B, A>, const A: usize, const B: usize>(&mut self, formula: F) {
        let slot = slot_name(formula);
        let kernel = self.add_trace(slot, &summary(slot, [A, B, A]), &Trace::of(formula), Some(ARMV7));
        self.fused.insert(slot, kernel, Some(ARMV7));
    }

    /// Makes one kernel of a formula that wide cores run in 64-bit words, and that leaves nothing for a third lane.
    pub fn fuse_for_narrow_cores<F: Formula<A, B, A>, const A: usize, const B: usize>(&mut self, formula: F) {
        let (slot, trace) = (slot_name(formula), Trace::of(formula));
        let name = self.declare(slot, None);
        self.kernels.add_narrow(&name, &summary(slot, [A, B, A]), [&BLOCKS, &[]], |k, block| {
            fused::describe(k, self.field, Plan { trace: &trace, block, third_lane: None })
        });
        self.fused.insert(slot, name, None);
    }

    /// Makes one kernel of a point formula for narrow cores. A general set gets another for wide ones.
    pub fn fuse_on_three_lanes<const A: usize, const B: usize>(&mut self, formula: impl ThreeLanes<A, B>, gate: Gate) {
        let (slot, gate) = (slot_name(formula), gate.filter(|&gate| self.gate.is_none() || gate == AARCH64));
        let (name, contract) = (self.declare(slot, gate), summary(slot, [A, B, A]));
        let (two_lanes, (three_lanes, products)) = (Trace::of(formula), formula.on_three_lanes());
        let two = BLOCKS.map(|block| Plan { trace: &two_lanes, block, third_lane: None });
        let three = THREE_LANE_BLOCKS.map(|(block, scalar)| Plan {
            trace: &three_lanes,
            block,
            third_lane: Some((&products, scalar)),
        });
        let describe = |k: &mut Kernel, plan| fused::describe(k, self.field, plan);
        if self.field.modulus.is_none() {
            self.kernels.add_tiered(&name, &contract, [&two, &three, &two], describe);
            self.wide_fused.insert(slot, format!("wide::{name}"), gate);
        } else {
            self.kernels.add_narrow(&name, &contract, [&two, &three], describe);
        }
        self.fused.insert(slot, name, gate);
    }

    /// A general set for wide cores, as a line of a list. They run the special primes in 64-bit words.
    pub fn for_wide_cores(&self) -> String {
        let (name, fused) = (self.field.name.to_uppercase(), self.wide_fused.literal());
        if self.wide_members.is_empty() {
            return format!("    {name},\n");
        }
        let members = self.wide_members.join(", ");
        format!("    KernelSet {{ kernels: Kernels {{ {members}, ..{name}.kernels }}, fused: {fused}, ..{name} }},\n")
    }

    /// Declares the set, and returns it as a line of a list.
    pub fn finish(self) -> String {
        let gate = self.gate.map_or_else(String::new, |_| attribute(self.gate) + " ");
        self.kernels.rust(&format!("{gate}{}", kernel_set(self.field, &self.members, &self.fused)));
        format!("    {gate}{},\n", self.field.name.to_uppercase())
    }
}
