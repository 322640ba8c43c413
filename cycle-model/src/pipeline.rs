//! A scoreboard that gives each executed instruction the cycle in which it issues.

use crate::cores::{Core, Cost, Order, PIPE_COUNT};
use crate::memory::{Cache, Predictor};
use crate::op::{Class, Op, REG_COUNT};

const HORIZON: usize = 4096;
const STORE_SLOTS: usize = 4096;

/// One execution of an instruction.
pub struct Step<'a> {
    pub op: &'a Op,
    /// Start address and length of each memory access.
    pub accesses: &'a [(u64, u64)],
    pub jumped: bool,
}

#[derive(Clone, Copy, Default)]
struct Value {
    ready: u64,
    /// When an accumulating instruction of the producer's class can have it.
    forwarded: u64,
    producer: Option<Class>,
}

#[derive(Clone, Copy, Default)]
struct StoredWord {
    word: u64,
    ready: u64,
    from_vector: bool,
}

/// The pipes that are taken in one cycle.
#[derive(Clone, Copy, Default)]
struct Booking {
    cycle: u64,
    pipes: u16,
}

/// The last few times at which something left a queue.
struct Queue {
    times: Vec<u64>,
    next: usize,
}

impl Queue {
    fn new(capacity: usize) -> Self {
        Self { times: vec![0; capacity], next: 0 }
    }

    fn has_room_at(&self) -> u64 {
        self.times[self.next]
    }

    fn push(&mut self, time: u64) {
        self.times[self.next] = time;
        self.next = if self.next + 1 == self.times.len() { 0 } else { self.next + 1 };
    }
}

pub struct Pipeline {
    pub core: &'static Core,
    /// The front end's position, in issue slots.
    slot: u64,
    retired: u64,
    last_vector_issue: u64,
    values: [Value; REG_COUNT],
    bookings: Vec<Booking>,
    window: Queue,
    issue_queues: Vec<Queue>,
    /// The slot in which an instruction was last steered to each pipe.
    last_turn: [u64; PIPE_COUNT],
    stores: Vec<StoredWord>,
    code: Cache,
    data: Cache,
    predictor: Predictor,
}

impl Pipeline {
    pub fn new(core: &'static Core) -> Self {
        Self {
            core,
            slot: core.width,
            retired: 0,
            last_vector_issue: 0,
            values: [Value::default(); REG_COUNT],
            bookings: vec![Booking::default(); HORIZON],
            window: Queue::new(core.window),
            issue_queues: (0..PIPE_COUNT).map(|_| Queue::new(core.issue_queue)).collect(),
            last_turn: [0; PIPE_COUNT],
            stores: vec![StoredWord::default(); STORE_SLOTS],
            code: Cache::new(core.l1_kib),
            data: Cache::new(core.l1_kib),
            predictor: Predictor::new(),
        }
    }

    /// Lets everything in flight finish, and returns the cycle count so far.
    pub fn drain(&mut self) -> u64 {
        self.stall_until(self.retired);
        self.slot / self.core.width
    }

    /// The cycle by which everything issued so far is complete.
    pub fn retired(&self) -> u64 {
        self.retired
    }

    /// Trains the caches and the predictor on an instruction that is not timed.
    pub fn warm(&mut self, step: &Step) {
        self.code.misses(step.op.address);
        for &(address, _) in step.accesses {
            self.data.misses(address);
        }
        if step.op.class == Class::Branch {
            self.predictor.mispredicts(step.op.address, step.jumped);
        }
    }

    /// On an in-order core, the issue slot that the instruction would get if it came next.
    pub fn slot_for(&self, step: &Step, cost: &Cost) -> u64 {
        let width = self.core.width;
        let slot = if cost.first_in_cycle { self.slot.next_multiple_of(width) } else { self.slot };
        let earliest = self.after_missed_forwarding(step.op, cost, (slot / width).max(self.inputs_ready(step, cost)));
        slot.max(self.first_vacancy(earliest, cost).0 * width)
    }

    /// `cost` is what this core's table says of the instruction.
    pub fn run(&mut self, step: &Step, mut cost: Cost) {
        let (core, op) = (self.core, step.op);
        if op.is_load() && straddles(step, core.load_boundary) {
            cost.busy += 1;
            cost.latency += 1;
            cost.slots += if core.order == Order::InOrder { core.width } else { 0 };
        }
        if op.writeback.is_some() && matches!(core.order, Order::OutOfOrder | Order::Steered) {
            cost.slots += 1;
        }
        self.dispatch(op, &mut cost);

        let mut earliest = (self.slot / core.width).max(self.inputs_ready(step, &cost));
        let in_vector_order = core.order == Order::VectorsInOrder && op.is_vector();
        if in_vector_order {
            earliest = earliest.max(self.last_vector_issue);
        }
        if in_vector_order || core.order == Order::InOrder {
            earliest = self.after_missed_forwarding(op, &cost, earliest);
        }
        let (issue, pipe) = self.reserve(earliest, &cost);
        if in_vector_order {
            self.last_vector_issue = issue + cost.busy;
        }
        if core.order == Order::InOrder {
            self.stall_until(issue);
        }
        self.slot += cost.slots;
        self.issue_queues[pipe].push(issue);

        let done = issue + cost.latency + self.touch_memory(step, issue);
        self.publish(op, &cost, issue, done);
        self.retired = self.retired.max(done);
        self.window.push(self.retired);

        if op.class == Class::Branch && self.predictor.mispredicts(op.address, step.jumped) {
            self.stall_until(issue + core.mispredict);
        } else if step.jumped {
            self.slot = self.slot.next_multiple_of(core.width);
        }
    }

    fn stall_until(&mut self, cycle: u64) {
        self.slot = self.slot.max(cycle * self.core.width);
    }

    fn dispatch(&mut self, op: &Op, cost: &mut Cost) {
        let core = self.core;
        if self.code.misses(op.address) {
            self.slot += core.cache_miss * core.width;
        }
        if cost.first_in_cycle {
            self.slot = self.slot.next_multiple_of(core.width);
        }
        if core.order == Order::Steered {
            let pipe = cost.pipe_indices().min_by_key(|&pipe| self.last_turn[pipe]).expect("a pipe");
            self.last_turn[pipe] = self.slot;
            cost.pipes = 1 << pipe;
        }
        if core.order != Order::InOrder {
            let queue = cost.pipe_indices().map(|pipe| self.issue_queues[pipe].has_room_at()).min();
            self.stall_until(self.window.has_room_at().max(queue.unwrap_or(0)));
        }
    }

    fn inputs_ready(&self, step: &Step, cost: &Cost) -> u64 {
        let op = step.op;
        let early = op.reads.iter().map(|&reg| self.values[reg as usize].ready);
        let late = op.late_reads.iter().map(|&reg| {
            let value = self.values[reg as usize];
            let is_forwarded = cost.takes_forwarded && value.producer == Some(op.class);
            if is_forwarded { value.forwarded } else { value.ready.saturating_sub(cost.late_by) }
        });
        let loaded = op.is_load().then(|| {
            let stored = words(step).map(|word| (word, self.stores[word as usize % STORE_SLOTS]));
            let ready = stored.filter(|(word, store)| store.word == *word).map(|(_, store)| {
                store.ready + if store.from_vector == op.is_vector() { 0 } else { self.core.domain_crossing }
            });
            ready.max().unwrap_or(0)
        });
        early.chain(late).chain(loaded).max().unwrap_or(0)
    }

    /// In-order pipes forward an accumulator only to the instruction right behind its producer.
    fn after_missed_forwarding(&self, op: &Op, cost: &Cost, earliest: u64) -> u64 {
        let inputs = op.late_reads.iter().map(|&reg| self.values[reg as usize]);
        let missed = inputs.filter(|value| value.producer == Some(op.class) && earliest > value.forwarded);
        missed.map(|value| value.ready.saturating_sub(cost.late_by)).fold(earliest, u64::max)
    }

    /// The first cycle in which a pipe is free for long enough, or all of them for a full-width operation, and those pipes.
    fn first_vacancy(&self, earliest: u64, cost: &Cost) -> (u64, u16) {
        let free = |start: u64| (start..start + cost.busy).fold(cost.pipes, |free, cycle| free & !self.taken_in(cycle));
        let suffices = |&(_, free): &(u64, u16)| if cost.all_pipes { free == cost.pipes } else { free != 0 };
        (earliest..).map(|cycle| (cycle, free(cycle))).find(suffices).expect("time goes on")
    }

    fn reserve(&mut self, earliest: u64, cost: &Cost) -> (u64, usize) {
        let (start, free) = self.first_vacancy(earliest, cost);
        let pipe = free.trailing_zeros() as usize;
        for cycle in start..start + cost.busy {
            let pipes = self.taken_in(cycle) | if cost.all_pipes { free } else { 1 << pipe };
            self.bookings[cycle as usize % HORIZON] = Booking { cycle, pipes };
        }
        (start, pipe)
    }

    fn taken_in(&self, cycle: u64) -> u16 {
        let booking = self.bookings[cycle as usize % HORIZON];
        if booking.cycle == cycle { booking.pipes } else { 0 }
    }

    /// Records stores, and returns the extra latency of a cache miss.
    fn touch_memory(&mut self, step: &Step, issue: u64) -> u64 {
        let op = step.op;
        let mut missed = false;
        for &(address, _) in step.accesses {
            missed |= self.data.misses(address);
        }
        if matches!(op.class, Class::Store | Class::VStore) {
            for word in words(step) {
                let ready = issue + self.core.store_to_load;
                self.stores[word as usize % STORE_SLOTS] = StoredWord { word, ready, from_vector: op.is_vector() };
            }
            return 0;
        }
        if missed { self.core.cache_miss } else { 0 }
    }

    fn publish(&mut self, op: &Op, cost: &Cost, issue: u64, done: u64) {
        // Address arithmetic waits for the address registers alone, not for the data or the vector unit.
        let updated = op.writeback.map(|base| {
            let dispatched = if self.core.order == Order::InOrder { issue } else { self.slot / self.core.width };
            (base, op.reads.iter().map(|&reg| self.values[reg as usize].ready).fold(dispatched, u64::max) + 1)
        });
        let count = op.writes.len() as u64;
        for (index, &reg) in op.writes.iter().enumerate() {
            // A transfer of several registers delivers the first ones sooner, as umaal does its low half.
            let lead = if op.is_load() || op.class == Class::Umaal {
                (count - 1 - index as u64) * cost.busy / count
            } else {
                0
            };
            let ready = done - lead;
            self.values[reg as usize] =
                Value { ready, forwarded: ready.min(issue + cost.forward), producer: Some(op.class) };
        }
        if let Some((base, ready)) = updated {
            self.values[base as usize] = Value { ready, forwarded: ready, producer: None };
        }
    }
}

/// Whether misalignment makes the transfer touch one more block of this size than it needs.
fn straddles(step: &Step, block: u64) -> bool {
    let start = step.accesses.iter().map(|&(address, _)| address).min().unwrap_or(0);
    let length: u64 = step.accesses.iter().map(|&(_, length)| length).sum();
    let spare = length.wrapping_neg() & (block - 1);
    start & (block - 1) > spare
}

fn words<'a>(step: &'a Step) -> impl Iterator<Item = u64> + 'a {
    step.accesses.iter().flat_map(|&(address, length)| address / 4..(address + length).div_ceil(4))
}
