//! Everything that the search chooses for one kernel, and its form in a family's `schedules.txt`.

use crate::ir::Doubling;
use crate::schedule::Tuning;

/// The names of the numbers that a strategy is written as.
pub const COLUMNS: &str = "variant doubling window horizon margin reserve spacing preempt detours packing";

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Strategy {
    /// Which of the kernel's descriptions.
    pub variant: usize,
    pub doubling: Doubling,
    pub tuning: Tuning,
    /// Whether loads go by way of core registers.
    pub detours: bool,
    /// How far the finished instructions may move for a Cortex-A53.
    pub packing: usize,
}

impl Strategy {
    pub fn parse<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut next = || words.next()?.parse::<usize>().ok();
        Some(Self {
            variant: next()?,
            doubling: *Doubling::ALL.get(next()?)?,
            tuning: Tuning {
                window: next()?,
                horizon: next()?,
                margin: next()?,
                reserve: next()?,
                spacing: next()?,
                preempt: next()? == 1,
            },
            detours: next()? == 1,
            packing: next()?,
        })
    }
}

impl std::fmt::Display for Strategy {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Tuning { window, horizon, margin, reserve, spacing, preempt } = self.tuning;
        let (variant, doubling, [preempt, detours]) =
            (self.variant, self.doubling as u8, [preempt, self.detours].map(u8::from));
        write!(
            f,
            "{variant:2} {doubling} {window:3} {horizon:2} {margin:2} {reserve} {spacing} {preempt} {detours} {:2}",
            self.packing
        )
    }
}
