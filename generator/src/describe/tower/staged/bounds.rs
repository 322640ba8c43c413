//! Chooses the fewest carries with which a formula overflows nowhere.
//!
//! The ranges here are promises. Each kernel's own proof then starts from them, and must end within them.

use super::graph::{Graph, Node, Product};
use super::table::{Row, Table};
use crate::describe::field::Format;
use crate::ir::Range;

/// What a linear node does about its size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Debug)]
pub enum Care {
    None,
    /// Each limb's excess moves one place up, in 32-bit lanes.
    Carry,
    /// It is summed in 64-bit lanes, less a multiple of p that brings it near zero.
    Trim,
}

const CARES: [Care; 3] = [Care::None, Care::Carry, Care::Trim];

/// The ranges of one lane of a pair.
#[derive(Clone, Copy, PartialEq)]
pub struct Limbs {
    lower: Range,
    top: Range,
}

pub type Bounds = [Limbs; 2];

fn within(size: i128) -> Range {
    Range::new(-size, size)
}

impl Limbs {
    fn at(self, format: Format, index: usize) -> Range {
        if index + 1 == format.limbs { self.top } else { self.lower }
    }

    /// With room for a carry.
    fn fits_words(self) -> bool {
        [self.lower, self.top].iter().all(|&range| within((1 << 31) - 16).contains(range))
    }

    fn times(self, factor: i32) -> Self {
        let factor = Range::exactly(factor.into());
        Self { lower: self.lower * factor, top: self.top * factor }
    }
}

/// What any pair of the library may hold.
pub fn stored(format: Format) -> Bounds {
    [Limbs { lower: format.limb_range(0), top: format.limb_range(format.limbs - 1) }; 2]
}

/// The pair's 32-bit words.
pub fn words(format: Format, bounds: Bounds) -> Vec<Range> {
    (0..format.limbs).flat_map(|index| bounds.map(|lane| lane.at(format, index))).collect()
}

/// The product with i.
pub fn rotated([real, imaginary]: Bounds) -> Bounds {
    [imaginary.times(-1), real]
}

/// The two lanes of one column of a product.
pub fn column(format: Format, bounds: &[Bounds], product: Product, column: usize) -> [Range; 2] {
    let (left, right) = (bounds[product.left], bounds[product.right]);
    let convolution = |a: Limbs, b: Limbs| {
        let (top, count) = (format.limbs - 1, column.min(2 * format.limbs - 2 - column) as i128 + 1);
        match column {
            _ if column < top => a.lower * b.lower * Range::exactly(count),
            _ if column < 2 * top => a.lower * b.lower * Range::exactly(count - 2) + a.lower * b.top + a.top * b.lower,
            _ => a.top * b.top,
        }
    };
    [0, 1].map(|lane| match product.is_complex {
        true => convolution(left[lane], right[0]) + convolution(rotated(left)[lane], right[1]),
        false => convolution(left[lane], right[lane]),
    })
}

/// Whether the reduction of a sum also brings it near zero. That of a lone product seldom needs to.
pub fn is_trimmed(terms: &[(Product, bool)]) -> bool {
    terms.len() > 1
}

/// The top limb of a trimmed sum, for any modulus of the format or for that of `table`.
///
/// Trimming leaves it in -t..0, but for an error of t/4. The last Montgomery quotient adds up to p, and the last
/// friendly one up to p/2 either way.
pub fn trimmed_sum_top(table: &Table) -> Range {
    within(7 * table.top(Row::Trim) / 4 + 4)
}

/// The top limb of a trimmed linear node: rounding leaves t/2, and the error t/4.
pub fn trimmed_linear_top(table: &Table) -> Range {
    within(3 * table.top(Row::Trim) / 4 + 4)
}

fn sum_bounds(table: &Table, bounds: &[Bounds], terms: &[(Product, bool)]) -> Option<Bounds> {
    let Format { limbs, limb_bits, .. } = table.format;
    let total = |index: usize| {
        terms.iter().fold([Range::exactly(0); 2], |sum, &(product, is_negative)| {
            let term = column(table.format, bounds, product, index);
            [0, 1].map(|lane| if is_negative { sum[lane] - term[lane] } else { sum[lane] + term[lane] })
        })
    };
    let reduction = within((limbs as i128 + 1) << (2 * limb_bits - 1));
    let fits = |index: usize| total(index).iter().all(|&lane| Range::signed_bits(64).contains(lane + reduction));
    let last = total(2 * limbs - 2);
    let room = if is_trimmed(terms) { Range::signed_bits(63) } else { Range::signed_bits(31 + limb_bits) };
    let quotients = Range::new(0, table.top(Row::Plain)) + within(table.top(Row::Friendly) + 512);
    let top = |lane: Range| if is_trimmed(terms) { trimmed_sum_top(table) } else { (lane >> limb_bits) + quotients };
    (fits(limbs - 2) && fits(limbs - 1) && last.iter().all(|&lane| room.contains(lane)))
        .then(|| last.map(|lane| Limbs { lower: Range::bits(limb_bits), top: top(lane) }))
}

/// One lane of a linear combination, before any carry.
fn combination(bounds: &[Bounds], terms: &[(usize, [i32; 2])], lane: usize) -> Limbs {
    let multiples = terms.iter().map(|(term, factors)| bounds[*term][lane].times(factors[lane]));
    multiples.reduce(|a, b| Limbs { lower: a.lower + b.lower, top: a.top + b.top }).expect("at least one term")
}

/// Whether a linear combination can be made in 32-bit lanes.
pub fn fits_words(bounds: &[Bounds], terms: &[(usize, [i32; 2])]) -> bool {
    (0..2).all(|lane| combination(bounds, terms, lane).fits_words())
}

/// Limbs are centred on zero, but for those of an output.
fn linear_bounds(table: &Table, sum: Limbs, care: Care, is_output: bool) -> Option<Limbs> {
    let bits = table.format.limb_bits;
    let limb = if is_output { Range::bits(bits) } else { Range::signed_bits(bits) };
    let fits = sum.fits_words();
    match care {
        Care::None => fits.then_some(sum),
        Care::Carry => fits.then(|| Limbs { lower: limb + within(8), top: sum.top + within(8) }),
        Care::Trim => (Range::signed_bits(63 - bits).contains(sum.top)
            && Range::signed_bits(bits + 10).contains(sum.lower))
        .then(|| Limbs { lower: limb, top: trimmed_linear_top(table) }),
    }
}

/// The bounds of every node, unless something overflows.
fn propagate(table: &Table, graph: &Graph, cares: &[Care]) -> Option<Vec<Bounds>> {
    let stored = stored(table.format);
    let mut bounds = vec![stored; graph.nodes.len()];
    for &symbol in &graph.live {
        let is_output = graph.outputs.contains(&symbol);
        bounds[symbol] = match &graph.nodes[symbol] {
            Node::Input(..) => stored,
            Node::Sum(terms) => sum_bounds(table, &bounds, terms)?,
            Node::Pick(sources) => sources.map(|(source, lane)| bounds[source][lane as usize]),
            Node::Linear(terms) => {
                let lane =
                    |lane: usize| linear_bounds(table, combination(&bounds, terms, lane), cares[symbol], is_output);
                [lane(0)?, lane(1)?]
            }
        };
        let is_stored = |lane: &Limbs| stored[0].lower.contains(lane.lower) && stored[0].top.contains(lane.top);
        if is_output && !bounds[symbol].iter().all(is_stored) {
            return None;
        }
    }
    Some(bounds)
}

/// Roughly the instructions that a node's care takes for two limbs.
pub fn cost(node: &Node, care: Care) -> usize {
    let for_own_copy = if node.copied().is_some() { 2 } else { 0 };
    match care {
        Care::None => 0,
        Care::Carry => 4 + for_own_copy,
        Care::Trim => 8 + node.operands().len() + for_own_copy,
    }
}

/// A cheap choice of care for each node, with the bounds that follow.
///
/// From trimming everything, it relaxes what it can. Then it tries each node at each level with the rest relaxed anew.
pub fn plan(table: &Table, graph: &Graph) -> (Vec<Care>, Vec<Bounds>) {
    let linear: Vec<usize> =
        graph.live.iter().copied().filter(|&at| matches!(graph.nodes[at], Node::Linear(_))).collect();
    let total = |cares: &[Care]| linear.iter().map(|&symbol| cost(&graph.nodes[symbol], cares[symbol])).sum::<usize>();
    let relax = |mut cares: Vec<Care>, last: usize| {
        for &symbol in linear.iter().filter(|&&symbol| symbol != last).chain([&last]) {
            for care in CARES {
                let before = std::mem::replace(&mut cares[symbol], care);
                if care >= before || propagate(table, graph, &cares).is_some() {
                    break;
                }
                cares[symbol] = before;
            }
        }
        cares
    };
    let mut best = vec![Care::None; graph.nodes.len()];
    linear.iter().for_each(|&symbol| best[symbol] = Care::Trim);
    best = relax(best, linear[0]);
    loop {
        let start = total(&best);
        for &symbol in &linear {
            for care in [Care::Carry, Care::Trim] {
                let mut trial = best.clone();
                trial[symbol] = care;
                trial = relax(trial, symbol);
                if total(&trial) < total(&best) && propagate(table, graph, &trial).is_some() {
                    best = trial;
                }
            }
        }
        if total(&best) == start {
            let bounds = propagate(table, graph, &best).unwrap_or_else(|| panic!("{} overflows", graph.name));
            return (best, bounds);
        }
    }
}
