//! Fingerprints a region without timing it, which is many times faster.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

const NO_THREAD: u32 = u32::MAX;

pub fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Follows one thread at a time. Only that thread writes the hashes, so they need no locking.
pub struct Trace {
    name: Mutex<String>,
    thread: AtomicU32,
    path: AtomicU64,
    addresses: AtomicU64,
    wide_multiplies: AtomicU64,
}

impl Default for Trace {
    fn default() -> Self {
        Self::new()
    }
}

impl Trace {
    pub const fn new() -> Self {
        Self {
            name: Mutex::new(String::new()),
            thread: AtomicU32::new(NO_THREAD),
            path: AtomicU64::new(0),
            addresses: AtomicU64::new(0),
            wide_multiplies: AtomicU64::new(0),
        }
    }

    pub fn begin(&self, thread: u32, name: &str) {
        name.clone_into(&mut self.name.lock().unwrap());
        self.path.store(0, Relaxed);
        self.addresses.store(0, Relaxed);
        self.wide_multiplies.store(0, Relaxed);
        self.thread.store(thread, Relaxed);
    }

    /// A block has no branch inside it, so the sequence of blocks gives the sequence of instructions.
    #[inline]
    pub fn enter_block(&self, thread: u32, address: u64) {
        if self.thread.load(Relaxed) == thread {
            self.path.store(mix(self.path.load(Relaxed), address), Relaxed);
        }
    }

    #[inline]
    pub fn access(&self, thread: u32, instruction: u64, address: u64) {
        if self.thread.load(Relaxed) == thread {
            self.addresses.store(mix(mix(self.addresses.load(Relaxed), instruction), address), Relaxed);
        }
    }

    #[inline]
    pub fn wide_multiply(&self, thread: u32) {
        if self.thread.load(Relaxed) == thread {
            self.wide_multiplies.store(self.wide_multiplies.load(Relaxed) + 1, Relaxed);
        }
    }

    /// Closes the thread's open region, and returns its line of JSON.
    pub fn end(&self, thread: u32) -> Option<String> {
        self.thread.compare_exchange(thread, NO_THREAD, Relaxed, Relaxed).ok()?;
        Some(format!(
            "{{\"name\":{:?},\"wide_mul\":{},\"path\":\"{:016x}\",\"addresses\":\"{:016x}\"}}",
            self.name.lock().unwrap(),
            self.wide_multiplies.load(Relaxed),
            self.path.load(Relaxed),
            self.addresses.load(Relaxed),
        ))
    }
}
