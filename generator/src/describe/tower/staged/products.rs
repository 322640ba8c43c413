//! The kernels that multiply. All formulas of one format share them.

use super::table::{Digits, FRIENDLY_LIMBS, Row};
use super::third_lane;
use crate::describe::field::Format;
use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Sign, Value};

/// What one kernel adds up, and what it does with the sum.
#[derive(Clone, PartialEq, Eq)]
pub struct Recipe {
    pub format: Format,
    pub products: usize,
    /// Whether the products are in Fp2. Then i times each left factor lies one slot after it.
    pub is_complex: bool,
    /// For each unreduced addend, whether it is subtracted.
    pub addends: Vec<bool>,
    pub ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The columns are stored as they are.
    Unreduced,
    Reduced,
    /// Reduced and brought near zero.
    Trimmed,
}

/// An order of the work. The fastest on each architecture is kept.
#[derive(Clone, Copy)]
pub struct Order {
    /// How many columns are summed side by side.
    pub block: usize,
    /// Whether the reduction finishes one column at a time, rather than one quotient.
    pub by_columns: bool,
    /// How many columns the scalar multiplier takes.
    pub third_lane: usize,
    /// Whether those are added last, which costs an addition each, rather than being what the reduction adds to.
    pub waits: bool,
}

/// The bytes from one pair to the next in scratch space.
pub fn slot_bytes(format: Format) -> usize {
    format.bytes().next_multiple_of(16)
}

pub fn columns(format: Format) -> usize {
    2 * format.limbs - 1
}

/// A multiple of a row of the table, to be added from some column up.
struct Multiple {
    factor: Value,
    row: Row,
    column: usize,
}

struct Emitter<'a> {
    k: &'a mut Kernel,
    format: Format,
    /// For each product: the limbs of its left factors, with those by which each is multiplied.
    products: Vec<Vec<(Vec<Value>, Vec<Value>)>>,
    addends: Vec<Addend>,
    /// The columns that the scalar multiplier sums, and the buffer in which it leaves them.
    third_lane: Option<(std::ops::Range<usize>, Scalar)>,
}

/// An unreduced product in memory.
struct Addend {
    pointer: Scalar,
    is_subtracted: bool,
    /// The column to which the pointer has moved.
    next: usize,
}

impl Addend {
    /// Only a moving pointer loads a whole column at once on armv7.
    fn load(&mut self, k: &mut Kernel, column: usize) -> Value {
        if k.arch() == Arch::Armv7 && column == self.next {
            self.next += 1;
            return k.load_next(Shape::Wide, self.pointer);
        }
        k.load(Shape::Wide, self.pointer, 16 * (column as i64 - self.next as i64))
    }
}

impl Recipe {
    pub fn name(&self) -> String {
        let kind = match (self.products, self.is_complex) {
            (0, _) => "zero".to_owned(),
            (count, true) => format!("complex{count}"),
            (count, false) => format!("lanewise{count}"),
        };
        let addends: String = self.addends.iter().map(|&minus| if minus { "_minus" } else { "_plus" }).collect();
        let ending = ["_unreduced", "", "_trimmed"][self.ending as usize];
        format!("limbs{}_{kind}{addends}{ending}", self.format.limbs)
    }

    pub fn contract(&self) -> String {
        let products: Vec<String> = (0..self.products).map(|index| format!("left{index} * right{index}")).collect();
        let addend = |(index, &minus): (usize, &bool)| format!(" {} addend{index}", if minus { '-' } else { '+' });
        let sum = products.join(" + ") + &self.addends.iter().enumerate().map(addend).collect::<String>();
        let sum = sum.trim_start_matches(" + ");
        let kind = if self.is_complex { "in Fp2, where i times a left factor follows it" } else { "in each lane" };
        let ending = ["left as 64-bit columns", "reduced", "reduced to within twice the modulus"][self.ending as usize];
        format!("`out = {sum}` {kind}, {ending}. Its bounds are proved for each call.")
    }

    /// The orders to try: on every core, on narrow aarch64 cores as well, and on wide ones.
    pub fn orders(&self) -> [Vec<Order>; 3] {
        let (limbs, is_reduced) = (self.format.limbs, self.ending != Ending::Unreduced);
        let ways: &[bool] = if is_reduced { &[false, true] } else { &[false] };
        let blocks = [4, 6, 8, 10, limbs.next_multiple_of(2), 2 * limbs].into_iter().filter(|&block| block <= 18);
        let order =
            |block| ways.iter().map(move |&by_columns| Order { block, by_columns, third_lane: 0, waits: false });
        let common: Vec<Order> = blocks.flat_map(order).collect();
        let sharing = |percentages: &[usize], blocks: &[usize]| {
            let mut orders = Vec::new();
            for order in common.iter().filter(|order| self.products > 0 && blocks.contains(&order.block)) {
                for percentage in percentages {
                    orders.push(Order { third_lane: limbs * percentage / 100, waits: order.by_columns, ..*order });
                }
            }
            orders
        };
        let (narrow, wide) = (sharing(&[57, 67, 79], &[4, 6, 10]), sharing(&[23, 30, 36, 45], &[8, 10, 14]));
        let wide = common.iter().copied().filter(|order| order.block >= 8).chain(wide).collect();
        [common, narrow, wide]
    }

    /// Describes `kernel(out, factors and addends, table)`, and returns `out`. The top limb of a trimmed sum is
    /// known to be within `trimmed_top`.
    pub fn describe(&self, k: &mut Kernel, order: Order, trimmed_top: Range) -> Scalar {
        let (format, out) = (self.format, k.output("out"));
        let factors: Vec<[Scalar; 2]> =
            (0..self.products).map(|index| ["left", "right"].map(|side| k.input(&format!("{side}{index}")))).collect();
        let addend = |(index, &is_subtracted): (usize, &bool)| Addend {
            pointer: k.input(&format!("addend{index}")),
            is_subtracted,
            next: 0,
        };
        let addends: Vec<Addend> = self.addends.iter().enumerate().map(addend).collect();
        let table = (self.ending != Ending::Unreduced).then(|| k.input("table"));
        k.set_sign(Sign::Signed);

        // Trimming needs the last column early.
        let end = columns(format) - usize::from(table.is_some());
        let taken = end - order.third_lane..end;
        let buffer = (table.is_some() && !taken.is_empty()).then(|| k.buffer(16 * taken.len()));
        if !taken.is_empty() {
            let addends: Vec<_> = addends.iter().map(|addend| (addend.pointer, addend.is_subtracted)).collect();
            let (target, origin) = buffer.map_or((out, 0), |buffer| (buffer, -16 * taken.start as i64));
            let sum = third_lane::Sum { format, factors: &factors, is_complex: self.is_complex, addends: &addends };
            sum.store(k, taken.clone(), target, origin);
        }

        let third_lane = buffer.map(|buffer| (taken.clone(), buffer));
        let mut emitter = Emitter { k, format, products: Vec::new(), addends, third_lane };
        emitter.products = factors.into_iter().map(|factors| emitter.load_factors(factors, self.is_complex)).collect();
        match table {
            Some(table) => emitter.reduce(out, table, order, (self.ending == Ending::Trimmed).then_some(trimmed_top)),
            None => emitter.store_unreduced(out, taken.start, order.block),
        }
        if !taken.is_empty() {
            k.weave_third_lane();
        }
        out
    }
}

impl Emitter<'_> {
    /// Stores the first `count` columns.
    fn store_unreduced(&mut self, out: Scalar, count: usize, block: usize) {
        for block in (0..count).collect::<Vec<_>>().chunks(block) {
            for (sum, column) in self.sums(block).into_iter().zip(block) {
                match self.k.arch() {
                    Arch::Armv7 => self.k.store_next(sum, out),
                    Arch::Aarch64 => self.k.store(sum, out, 16 * *column as i64),
                }
            }
        }
    }

    /// On aarch64 two limbs can share a register, if the other factor is a single lane.
    fn load_limbs(&mut self, pointer: Scalar, offset: usize, is_by_lane: bool) -> Vec<Value> {
        let mut limbs = Vec::new();
        while limbs.len() < self.format.limbs {
            let offset = (offset + 8 * limbs.len()) as i64;
            if is_by_lane && self.k.arch() == Arch::Aarch64 && limbs.len() + 1 < self.format.limbs {
                let both = self.k.load(Shape::Quad, pointer, offset);
                limbs.extend([both.low(), both.high()]);
            } else {
                limbs.push(self.k.load(Shape::Narrow, pointer, offset));
            }
        }
        limbs
    }

    /// In Fp2, a b = a b.0 + (i a) b.1.
    fn load_factors(&mut self, [left, right]: [Scalar; 2], is_complex: bool) -> Vec<(Vec<Value>, Vec<Value>)> {
        let right = self.load_limbs(right, 0, is_complex);
        if !is_complex {
            return vec![(self.load_limbs(left, 0, false), right)];
        }
        let part = |lane: usize| {
            let left = self.load_limbs(left, lane * slot_bytes(self.format), true);
            (left, right.iter().map(|limb| limb.lane(lane)).collect())
        };
        [0, 1].map(part).to_vec()
    }

    /// These columns of the unreduced sum.
    fn sums(&mut self, block: &[usize]) -> Vec<Value> {
        let Self { k, products, addends, format, .. } = self;
        let (mut start, rest) = match &mut addends[..] {
            [first @ Addend { is_subtracted: false, .. }, rest @ ..] => (Some(first), rest),
            all => (None, all),
        };
        let mut sums: Vec<Option<Value>> =
            block.iter().map(|&column| start.as_mut().map(|addend| addend.load(k, column))).collect();
        for parts in products {
            for (i, (left, right)) in (0..format.limbs).flat_map(|i| parts.iter().map(move |part| (i, part))) {
                for (sum, column) in sums.iter_mut().zip(block) {
                    if let Some(&factor) = column.checked_sub(i).and_then(|j| right.get(j)) {
                        *sum = Some(k.accumulate(*sum, left[i], factor));
                    }
                }
            }
        }
        let finish = |(sum, &column): (Option<Value>, &usize)| {
            rest.iter_mut().fold(sum.expect("a term in every column"), |sum, addend| {
                let term = addend.load(k, column);
                if addend.is_subtracted { k.sub(sum, term) } else { k.add(sum, term) }
            })
        };
        sums.into_iter().zip(block).map(finish).collect()
    }

    fn is_taken(&self, column: usize) -> bool {
        self.third_lane.as_ref().is_some_and(|(taken, _)| taken.contains(&column))
    }

    fn load_taken(&mut self, column: usize) -> Value {
        let (taken, buffer) = self.third_lane.as_ref().expect("a third lane");
        self.k.load(Shape::Wide, *buffer, 16 * (column - taken.start) as i64)
    }

    /// The low bits of one or two columns.
    fn low_bits(&mut self, columns: &[Value]) -> Value {
        let narrow = match *columns {
            [low, high] => self.k.narrow_both(low, high),
            _ => self.k.narrow(columns[0]),
        };
        self.k.keep_low(narrow, self.format.limb_bits)
    }

    /// Montgomery's reduction, interleaved with the products. All but the last quotients use the friendly multiple.
    fn reduce(&mut self, out: Scalar, table: Scalar, order: Order, trimmed_top: Option<Range>) {
        let Format { limbs, limb_bits, .. } = self.format;
        let (digits, last) = (Digits::load(self.k, self.format, table), columns(self.format) - 1);
        let mut sums: Vec<Option<Value>> = vec![None; last + 2];
        let (mut multiples, mut applied) = (Vec::<Multiple>::new(), vec![0; last + 2]);
        // Finished columns whose low bits are still to be taken.
        let (mut waiting, mut previous) = (Vec::new(), None);

        for block in (0..=last + 1).collect::<Vec<_>>().chunks(order.block) {
            let mut fresh: Vec<usize> = block.iter().copied().filter(|&at| at <= last && sums[at].is_none()).collect();
            let starts_trim = trimmed_top.is_some() && block.contains(&limbs);
            fresh.extend((starts_trim && !block.contains(&last)).then_some(last));
            for column in fresh.extract_if(.., |at| self.is_taken(*at)).collect::<Vec<_>>() {
                sums[column] = (!order.waits).then(|| self.load_taken(column));
            }
            for (sum, column) in self.sums(&fresh).into_iter().zip(fresh) {
                sums[column] = Some(sum);
            }
            if starts_trim {
                let ratio = digits.trim_ratio(self.k, sums[last].expect("the last column"), limb_bits);
                multiples.push(Multiple { factor: self.k.shift_narrow(ratio, 32), row: Row::Trim, column: limbs });
            }

            for (place, &column) in block.iter().enumerate() {
                let due = if order.by_columns { &block[place..=place] } else { &block[place..] };
                for (index, multiple) in multiples.iter().enumerate() {
                    for &at in due.iter().filter(|&&at| applied[at] <= index) {
                        if let Some(digit) = at.checked_sub(multiple.column).filter(|&digit| digit < limbs) {
                            sums[at] =
                                Some(self.k.accumulate(sums[at], multiple.factor, digits.get(multiple.row, digit)));
                        }
                    }
                }
                due.iter().for_each(|&at| applied[at] = multiples.len());

                if order.waits && self.is_taken(column) {
                    let products = self.load_taken(column);
                    sums[column] = Some(sums[column].map_or(products, |multiples| self.k.add(multiples, products)));
                }
                let mut sum = match (sums[column], previous) {
                    (Some(sum), Some(previous)) => self.k.shift_add(sum, previous, limb_bits),
                    (None, Some(previous)) => self.k.shift_right(previous, limb_bits),
                    (sum, None) => sum.expect("a first column"),
                };
                if column == last + 1 {
                    let top = trimmed_top.map_or(sum, |range| self.k.hint(sum, range));
                    let top = self.k.narrow(top);
                    self.k.store(top, out, 8 * (limbs - 1) as i64);
                } else if (limbs - FRIENDLY_LIMBS..limbs).contains(&column) {
                    let low = self.k.narrow(sum);
                    let quotient = self.k.mul_low(low, digits.get(Row::Plain, limbs));
                    let factor = self.k.keep_low(quotient, limb_bits);
                    sum = self.k.mul_add(sum, factor, digits.get(Row::Plain, 0));
                    multiples.push(Multiple { factor, row: Row::Plain, column });
                } else {
                    waiting.push(sum);
                }
                previous = Some(sum);

                if waiting.len() == 2
                    || column == limbs - FRIENDLY_LIMBS - 1 && !waiting.is_empty()
                    || column == last && !waiting.is_empty()
                {
                    let (first, bits) = (column + 1 - waiting.len(), self.low_bits(&waiting));
                    if first >= limbs {
                        self.k.store(bits, out, 8 * (first - limbs) as i64);
                    } else {
                        let quotients = bits.halves().into_iter().zip(first + FRIENDLY_LIMBS..);
                        multiples.extend(quotients.map(|(factor, column)| Multiple {
                            factor,
                            row: Row::Friendly,
                            column,
                        }));
                    }
                    waiting.clear();
                }
            }
        }
    }
}
