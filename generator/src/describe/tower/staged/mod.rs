//! Compiles formulas that are too large for one kernel.
//!
//! A product in Fp12 takes thousands of multiplications, and unrolled it would not fit the instruction cache. So a
//! formula becomes a Rust function that calls a few shared product kernels, with one kernel of its own before each
//! round of products for the linear work. Values pass between them in scratch space, carried no more than they must be.
//!
//! Where a formula adds or subtracts plain products in Fp2, they are summed unreduced. A product that two sums share
//! is computed once, which is how Karatsuba's method gets lazy reduction.

mod bounds;
mod graph;
mod linear;
mod products;
mod schedule;
mod table;
mod third_lane;

pub use graph::Graph;

use crate::describe::field::{Format, FusedTable, modulus_words};
use crate::emit::Kernels;
use crate::ir::Range;
use crate::prove::Argument;
use graph::{Node, Product};
use num_bigint::BigInt;
use products::{Ending, Recipe, columns, slot_bytes};
use schedule::{Place, Region, Schedule};
use table::Table;

/// How many of a sum's products the kernel that reduces it makes itself. The others come unreduced from a shared kernel.
///
/// That costs a few percent, which a large format wins back because its kernels then fit the instruction cache.
fn products_with_reduction(format: Format, terms: usize) -> usize {
    match (format.limbs, terms) {
        (..=9, _) => 2,
        (..=14, _) | (..=17, 1) => 1,
        _ => 0,
    }
}

/// One call of a product kernel.
struct Call {
    arguments: Vec<Argument>,
    /// The ranges of the result's lanes.
    promise: Vec<Range>,
}

/// A product kernel, and what needs it.
struct Shared {
    recipe: Recipe,
    features: Vec<&'static str>,
    calls: Vec<Call>,
}

/// The staged formulas of all curves.
#[derive(Default)]
pub struct Library {
    shared: Vec<Shared>,
    /// Each prime, with its fused formulas.
    entries: String,
}

/// One formula in the making.
struct Routine<'a> {
    library: &'a mut Library,
    feature: &'static str,
    schedule: &'a Schedule<'a>,
    /// The unreduced products that sums are still to take, and the places that those before them have left.
    unreduced: Vec<(Product, Place)>,
    vacant: Vec<Place>,
    /// The products of the sums that are not yet made, once for each use.
    pending: Vec<Product>,
    scratch_bytes: usize,
    lines: Vec<String>,
}

fn pointer(Place(region, offset): Place) -> String {
    let name = ["out", "a", "b", "scratch"][region as usize];
    if offset == 0 { name.to_owned() } else { format!("{name}.add({})", offset / 4) }
}

impl Routine<'_> {
    fn column_ranges(&self, product: Product) -> Vec<Range> {
        let format = self.schedule.table.format;
        (0..columns(format)).flat_map(|column| bounds::column(format, &self.schedule.bounds, product, column)).collect()
    }

    fn factors(&self, product: Product) -> [Argument; 2] {
        let (format, [left, right]) =
            (self.schedule.table.format, [product.left, product.right].map(|at| self.schedule.bounds[at]));
        let mut words = bounds::words(format, left);
        if product.is_complex {
            words.resize(slot_bytes(format) / 4, Range::exactly(0));
            words.extend(bounds::words(format, bounds::rotated(left)));
        }
        [words, bounds::words(format, right)].map(Argument::words)
    }

    fn call(&mut self, out: Place, own: &[Product], addends: &[(Product, bool)], ending: Ending, promise: Vec<Range>) {
        let (schedule, is_complex) = (self.schedule, own.iter().any(|product| product.is_complex));
        let (format, lane_bytes) = (schedule.table.format, if ending == Ending::Unreduced { 8 } else { 4 });
        let (mut places, mut arguments) = (vec![out], vec![Argument::Blank(lane_bytes * promise.len())]);
        for &product in own {
            places.extend([product.left, product.right].map(|factor| schedule.place(factor)));
            arguments.extend(self.factors(product));
        }
        for &(product, _) in addends {
            places.push(self.unreduced(product));
            arguments.push(Argument::Lanes(self.column_ranges(product), 64));
        }
        let mut pointers: Vec<String> = places.into_iter().map(pointer).collect();
        if ending != Ending::Unreduced {
            pointers.push("table".to_owned());
            arguments.push(schedule.table.argument());
        }

        let addends = addends.iter().map(|addend| addend.1).collect();
        let recipe = Recipe { format, products: own.len(), is_complex, addends, ending };
        self.lines.push(format!("tiered!({})({});", recipe.name(), pointers.join(", ")));
        self.library.record(recipe, self.feature, Call { arguments, promise });
    }

    /// Computes a product into scratch space, unless it is there already.
    fn unreduced(&mut self, product: Product) -> Place {
        if let Some(&(_, place)) = self.unreduced.iter().find(|(known, _)| *known == product) {
            return place;
        }
        let place = self.vacant.pop().unwrap_or_else(|| {
            let start = self.scratch_bytes;
            self.scratch_bytes += 16 * columns(self.schedule.table.format);
            Place(Region::Scratch, start)
        });
        self.call(place, &[product], &[], Ending::Unreduced, self.column_ranges(product));
        self.unreduced.push((product, place));
        place
    }

    fn sum(&mut self, symbol: usize, terms: &[(Product, bool)]) {
        let (schedule, format) = (self.schedule, self.schedule.table.format);
        let room = products_with_reduction(format, terms.len());
        let (mut own, mut addends) = (Vec::new(), Vec::new());
        for &(product, minus) in terms {
            let is_shared = terms.len() > 1 && schedule.graph.products().filter(|other| *other == product).count() > 1;
            if is_shared || minus || own.len() == room { addends.push((product, minus)) } else { own.push(product) }
        }
        addends.sort_by_key(|addend| addend.1);
        let ending = if bounds::is_trimmed(terms) { Ending::Trimmed } else { Ending::Reduced };
        let out = schedule.place(symbol);
        self.call(out, &own, &addends, ending, bounds::words(format, schedule.bounds[symbol]));

        for (product, _) in terms {
            let position = self.pending.iter().position(|pending| pending == product);
            self.pending.swap_remove(position.expect("a product of the graph"));
        }
        let spent = self.unreduced.extract_if(.., |(product, _)| !self.pending.contains(product));
        self.vacant.extend(spent.map(|(_, place)| place));
    }
}

impl Library {
    fn record(&mut self, recipe: Recipe, feature: &'static str, call: Call) {
        let index = self.shared.iter().position(|shared| shared.recipe == recipe).unwrap_or_else(|| {
            self.shared.push(Shared { recipe, features: Vec::new(), calls: Vec::new() });
            self.shared.len() - 1
        });
        let shared = &mut self.shared[index];
        shared.features.extend((!shared.features.contains(&feature)).then_some(feature));
        shared.calls.push(call);
    }

    /// Compiles formulas for the prime of the curve whose feature this is.
    pub fn add(&mut self, kernels: &mut Kernels, feature: &'static str, p: &BigInt, graphs: &[Graph]) {
        let (table, constant) = (Table::new(p), feature.to_uppercase());
        let gate = format!("#[cfg(feature = \"{feature}\")]");
        kernels.rust(&format!(
            "{gate}\nstatic {constant}: Aligned<[i32; {}]> = Aligned({:?});\n",
            table.words.len(),
            table.words
        ));
        let mut fused = FusedTable::default();
        for graph in graphs {
            let (name, schedule) = (format!("{feature}_{}", graph.name), Schedule::new(&table, graph));
            let scratch_bytes = schedule.scratch_bytes;
            let mut routine = Routine {
                library: self,
                feature,
                schedule: &schedule,
                unreduced: Vec::new(),
                vacant: Vec::new(),
                pending: graph.products().collect(),
                scratch_bytes,
                lines: Vec::new(),
            };
            for stage in 0..=schedule.last_stage {
                if !schedule.targets(stage).is_empty() {
                    let kernel = format!("{name}{stage}");
                    let contract = format!("The linear work of stage {stage} of [`{name}`].");
                    kernels.rust(&gate);
                    kernels.add_best(&kernel, &contract, &linear::BUDGETS, |k, budget| {
                        linear::describe(k, &schedule, stage, budget)
                    });
                    routine.lines.push(format!("{kernel}(out, a, b, scratch, table);"));
                }
                for &symbol in graph.live.iter().filter(|&&symbol| schedule.stages[symbol] == stage) {
                    if let Node::Sum(terms) = &graph.nodes[symbol] {
                        routine.sum(symbol, terms);
                    }
                }
            }
            let (words, calls) = (routine.scratch_bytes / 4, routine.lines.join("\n    "));
            kernels.rust(&format!(
                "{gate} routine! {{ fn {name}(out, a, b, scratch: [u32; {words}], table = {constant}) {{\n    {calls}\n}} }}\n"
            ));
            fused.insert(graph.name, format!("{name}::<WIDE>"), None);
        }
        self.entries += &format!("    {gate}\n    ({}, {}),\n", modulus_words(Some(p)), fused.literal());
    }

    /// Generates the product kernels, and the table `Towers::ALL`.
    pub fn finish(self, kernels: &mut Kernels) {
        for Shared { recipe, features, calls } in self.shared {
            let features: Vec<String> = features.iter().map(|feature| format!("feature = \"{feature}\"")).collect();
            let condition =
                if let [only] = &features[..] { only.clone() } else { format!("any({})", features.join(", ")) };
            kernels.rust(&format!("#[cfg({condition})]"));
            let top =
                calls.iter().filter_map(|call| call.promise.last().copied()).reduce(Range::union).expect("a call");
            let orders = recipe.orders();
            kernels.add_tiered(&recipe.name(), &recipe.contract(), orders.each_ref().map(Vec::as_slice), |k, order| {
                let out = recipe.describe(k, order, top);
                for Call { arguments, promise } in &calls {
                    let after = k.prove(arguments.clone());
                    // A trimmed top limb is within its own curve's promise for the reason given there.
                    let checked = promise.len() - if recipe.ending == Ending::Trimmed { 2 } else { 0 };
                    for (index, promise) in promise[..checked].iter().enumerate() {
                        let lane = match recipe.ending {
                            Ending::Unreduced => after.double_word(out, 8 * index),
                            _ => after.word(out, 4 * index),
                        };
                        assert!(promise.contains(lane), "{}: {lane:?} is outside {promise:?}", recipe.name());
                    }
                }
            });
        }
        let list = format!("pub(crate) const ALL: &[(&[u64], Fused)] = &[\n{}];", self.entries);
        kernels.rust(&format!("impl<const WIDE: bool> super::Towers<WIDE> {{\n{list}\n}}\n"));
    }
}
