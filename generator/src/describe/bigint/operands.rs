//! Rewrites straight-line aarch64 code so that a Cortex-A53 fetches two 64-bit operands in one cycle.
//!
//! There a vector load takes a cycle from the multiplier, while a load into a core register issues beside a product. A
//! move from a core register issues beside a vector load. So loads go in twos, and one of each two takes that detour.

use std::ops::Range;

/// Core registers that every kernel may change, and that one with no loop or cursor does not use.
const DETOURS: Range<usize> = 9..16;
/// How many lines a load may move to meet another.
const REACH: usize = 12;
/// The lines that cover the latency of a load.
const LEAD: usize = 3;

#[derive(Clone)]
struct Line {
    text: String,
    /// The load into a core register that issues beside it.
    companion: Option<String>,
    is_paired: bool,
}

/// The bytes that a load or store touches, if its base is an argument.
struct Span {
    base: String,
    bytes: Range<i64>,
}

impl Line {
    fn new(text: String) -> Self {
        Self { text, companion: None, is_paired: false }
    }

    fn tokens(&self) -> impl Iterator<Item = &str> {
        self.text.split([' ', ',', '[', ']', '#', '.']).filter(|token| !token.is_empty()).skip(1)
    }

    fn vectors(&self) -> impl Iterator<Item = usize> {
        self.tokens().filter_map(|token| token.strip_prefix(['v', 'd', 'q'])?.parse().ok())
    }

    fn span(&self) -> Option<Span> {
        let base = self.tokens().find(|token| token.len() == 2 && token.starts_with('x'))?.to_owned();
        let start = self.tokens().find_map(|token| token.parse().ok()).unwrap_or(0);
        let bytes = self.vectors().count() as i64 * if self.text.contains(" q") { 16 } else { 8 };
        Some(Span { base, bytes: start..start + bytes })
    }

    fn is_free_load(&self) -> bool {
        self.text.starts_with("ldr d") && !self.is_paired && self.span().is_some()
    }

    fn is_full_width(&self) -> bool {
        let is_narrowing = self.text.starts_with("xtn");
        !is_narrowing && [".2d", ".4s", ".16b"].iter().any(|shape| self.text.contains(shape))
    }

    fn may_overwrite(&self, load: &Self) -> bool {
        let overlap = |a: Span, b: Span| a.base == b.base && a.bytes.start < b.bytes.end && b.bytes.start < a.bytes.end;
        self.text.starts_with("st") && self.span().zip(load.span()).is_none_or(|(a, b)| overlap(a, b))
    }

    /// Whether `load` cannot move past this line.
    fn blocks(&self, load: &Self) -> bool {
        self.may_overwrite(load) || self.vectors().any(|vector| load.vectors().any(|loaded| loaded == vector))
    }
}

/// An `ldp` of two 64-bit vectors takes two cycles, so it becomes two loads.
fn split(text: String) -> Vec<Line> {
    let line = Line::new(text);
    match line.span().filter(|_| line.text.starts_with("ldp d")) {
        Some(Span { base, bytes }) => (line.vectors().zip(bytes.step_by(8)))
            .map(|(vector, offset)| Line::new(format!("ldr d{vector}, [{base}, #{offset}]")))
            .collect(),
        None => vec![line],
    }
}

/// Brings the next load that can come next to the one at `first`. Returns the position of the earlier of the two.
fn meet(lines: &mut [Line], first: usize) -> Option<usize> {
    for second in first + 1..lines.len().min(first + REACH) {
        let between = &lines[first + 1..second];
        if !lines[second].is_free_load() {
            continue;
        }
        if !lines[first..second].iter().any(|line| line.blocks(&lines[second])) {
            lines[first + 1..=second].rotate_right(1);
            return Some(first);
        }
        if !between.iter().chain(lines[second..].iter().take(2)).any(|line| line.blocks(&lines[first])) {
            lines[first..second].rotate_left(1);
            return Some(second - 1);
        }
    }
    None
}

/// The pointer arguments must never move, nor alias each other.
pub fn pair_loads(body: &mut Vec<String>) {
    let mut lines: Vec<Line> = body.drain(..).flat_map(split).collect();
    // For each core register, the position of the move that last read it.
    let mut busy_until = vec![0; DETOURS.len()];
    let mut position = 0;
    while position < lines.len() {
        let Some(at) = lines[position].is_free_load().then(|| meet(&mut lines, position)).flatten() else {
            position += 1;
            continue;
        };
        let (register, free_from) = DETOURS.zip(&mut busy_until).min_by_key(|(_, until)| **until).expect("a register");
        let reachable = (*free_from..at).rev().take_while(|&host| !lines[host].may_overwrite(&lines[at]));
        let host = reachable.skip(LEAD).find(|&host| lines[host].is_full_width() && lines[host].companion.is_none());
        if let Some(host) = host {
            let (vector, address) = lines[at].text["ldr ".len()..].split_once(", ").expect("a load");
            let (load, fetch) = (format!("ldr x{register}, {address}"), format!("fmov {vector}, x{register}"));
            (lines[host].companion, lines[at].text) = (Some(load), fetch);
            // A later pair may still push this move down by a line or two.
            *free_from = at + REACH;
        }
        lines[at..at + 2].iter_mut().for_each(|line| line.is_paired = true);
    }
    body.extend(lines.into_iter().flat_map(|line| [Some(line.text), line.companion]).flatten());
}
