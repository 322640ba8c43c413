//! A folder's `schedules.txt`, which saves searching again for a kernel that has not changed.
//!
//! A line holds the winning strategy and what came of it: a digest of the assembly, and the modelled cycles. The
//! generator describes, proves and schedules the kernel by that strategy, and searches only if the outcome is another.

use super::score::saturating_links;
use super::search::{Attempt, Search};
use super::spelling::spell;
use super::strategy::{COLUMNS, Strategy};
use crate::files::BANNER;

pub struct Records {
    old: String,
    new: String,
}

/// FNV-1a, which no release of Rust can change.
fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// An attempt with its assembly and its line.
fn spell_out(search: &Search, attempt: Attempt) -> (Attempt, String, String) {
    let Search { name, target, variants, .. } = *search;
    let instructions = &attempt.assembly.instructions;
    let text: String = instructions.iter().map(|&instruction| spell(target.arch, instruction) + "\n").collect();
    let cores = target.cores().into_iter().zip(&attempt.cycles);
    let cycles: Vec<String> = cores.map(|(core, cycles)| format!("{}={cycles}", core.name)).collect();
    let (folder, strategy, digest, size) = (target.folder(), attempt.strategy, digest(&text), instructions.len());
    let line = format!("{name:40} {folder:7} {strategy}  {variants:2} {digest:016x} {size:5}  {}", cycles.join(" "));
    (attempt, text, line)
}

impl Records {
    pub fn new(old: String) -> Self {
        let new = format!("{BANNER}\n// kernel architecture  {COLUMNS}  variants digest lines  modelled cycles\n");
        Self { old, new }
    }

    /// The kernel's best attempt and its assembly.
    pub fn settle(&mut self, search: &mut Search) -> (Attempt, String) {
        let key = [search.name, search.target.folder()];
        let replay = |old: &str| {
            let attempt = search.replay(Strategy::parse(old.split_whitespace().skip(2))?)?;
            Some(spell_out(search, attempt)).filter(|(.., line)| line == old)
        };
        let replayed = self.old.lines().filter(|line| line.split_whitespace().take(2).eq(key)).find_map(replay);
        let (attempt, text, line) = replayed.unwrap_or_else(|| {
            let best = search.best();
            spell_out(search, best)
        });
        if std::env::var_os("GENERATOR_VERBOSE").is_some() {
            println!("{line} links={}", saturating_links(&attempt.assembly));
        }
        self.new += &(line + "\n");
        (attempt, text)
    }

    pub fn into_text(self) -> String {
        self.new
    }
}
