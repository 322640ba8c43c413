//! Registers and buffers, as cells of 32 bits.

use super::{Line, Machine};
use crate::algebra::{Range, Value};
use anyhow::{Result, bail, ensure};
use dashu_int::IBig;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Buffer(pub(super) usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    /// Bits 0 to 31 of a value.
    Low(Value),
    /// Bits 32 to 63.
    High(Value),
    /// A byte of a buffer. On aarch64 two such cells make a pointer, the second with `true`.
    Address(Buffer, i64, bool),
    /// What the register with this cell held when the kernel began.
    Saved(usize),
    Unknown,
}

pub(super) struct Contents<'a> {
    /// Each with the line that stored it.
    pub cells: Vec<(Cell, Option<Line<'a>>)>,
    pub is_writable: bool,
}

impl Machine<'_> {
    fn buffer(&mut self, cells: impl Iterator<Item = Cell>, is_writable: bool) -> Buffer {
        self.buffers.push(Contents { cells: cells.map(|cell| (cell, None)).collect(), is_writable });
        Buffer(self.buffers.len() - 1)
    }

    /// A buffer of lanes of 32 or 64 bits, which a kernel may only read.
    pub fn input(&mut self, lanes: &[Value], bits: usize) -> Buffer {
        let cells = |&lane: &Value| [Cell::Low(lane), Cell::High(lane)].into_iter().take(bits / 32);
        self.buffer(lanes.iter().flat_map(cells), false)
    }

    /// The same, which it may write too, and which goes on for `more_bytes` that hold anything.
    pub fn in_out(&mut self, lanes: &[Value], bits: usize, more_bytes: usize) -> Buffer {
        let buffer = self.input(lanes, bits);
        self.buffers[buffer.0].cells.extend(vec![(Cell::Unknown, None); more_bytes / 4]);
        self.buffers[buffer.0].is_writable = true;
        buffer
    }

    pub fn output(&mut self, bytes: usize) -> Buffer {
        self.in_out(&[], 32, bytes)
    }

    /// A value that is congruent to the lane in these one or two cells. A constant is the one nearest to zero.
    pub(super) fn lane(&mut self, cells: &[Cell]) -> Result<Value> {
        let value = match *cells {
            [Cell::Low(value)] => value,
            [Cell::High(value)] => self.high(value, 32),
            [Cell::Address(..)] => bail!("a pointer is used as a number"),
            [_] => self.any(&Range::bits(32)),
            [Cell::Low(low), Cell::High(high)] if low == high => low,
            _ => {
                let [low, high] = [self.lane(&cells[..1])?, self.lane(&cells[1..])?];
                let low = self.as_number(low, 32, false);
                self.add_shifted(low, high, 32)
            }
        };
        Ok(if self.known(value).is_some() { self.as_number(value, 32 * cells.len(), true) } else { value })
    }

    /// The lanes of a buffer from this byte on, each only congruent to what it holds.
    pub fn raw_results(&mut self, buffer: Buffer, start: usize, count: usize, bits: usize) -> Result<Vec<Value>> {
        let stored = self.buffers[buffer.0].cells[start / 4..][..count * bits / 32].to_vec();
        let lane = |stored: &[(Cell, Option<_>)]| {
            self.line = stored[0].1.or(self.line);
            let cells: Vec<Cell> = stored.iter().map(|(cell, _)| *cell).collect();
            let is_written = cells.iter().all(|cell| matches!(cell, Cell::Low(_) | Cell::High(_)));
            self.require(is_written, "a part of the result is never written")?;
            self.lane(&cells)
        };
        stored.chunks(bits / 32).map(lane).collect()
    }

    /// The numbers in those lanes, each of which must keep to its range. It is signed if that is.
    pub fn results(&mut self, buffer: Buffer, start: usize, ranges: &[Range], bits: usize) -> Result<Vec<Value>> {
        let result = |(index, range): (usize, &Range)| {
            let raw = self.raw_results(buffer, start + index * bits / 8, 1, bits)?[0];
            let number = self.as_number(raw, bits, range.min < IBig::ZERO);
            self.require_range(number, range).map(|()| number)
        };
        ranges.iter().enumerate().map(result).collect()
    }

    /// The buffer and byte at which these registers point.
    pub(super) fn address(&self, cells: &[Cell]) -> Option<(Buffer, i64)> {
        let &[Cell::Address(buffer, byte, false), ref upper @ ..] = cells else { return None };
        upper.iter().all(|&cell| cell == Cell::Address(buffer, byte, true)).then_some((buffer, byte))
    }

    /// The place of a word in its buffer. Words need no more alignment than their own.
    pub(super) fn word_at(&self, buffer: Buffer, byte: i64) -> Result<usize> {
        let word =
            usize::try_from(byte / 4).ok().filter(|&word| byte % 4 == 0 && word < self.buffers[buffer.0].cells.len());
        ensure!(word.is_some(), "an access at byte {byte} leaves its buffer");
        Ok(word.unwrap_or_default())
    }
}
