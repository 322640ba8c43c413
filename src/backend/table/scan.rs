//! Table look-ups that read every entry, a strip of columns at a time.

use super::{In, Out};

/// The widths of the strips, in 8-byte units, widest first.
pub(crate) const SCAN_WIDTHS: [usize; 8] = [18, 14, 12, 9, 8, 7, 6, 2];

const WIDEST: usize = SCAN_WIDTHS[0];

/// A kernel `(out, table, entries, index, stride)` for each width.
pub(crate) type Scans = [unsafe extern "C" fn(Out, In, usize, usize, usize); SCAN_WIDTHS.len()];

/// For each number of units, the narrowest strip that covers it and the widest that fits in it.
const STRIPS: [[u8; 2]; WIDEST + 1] = {
    let (mut strips, mut units) = ([[0; 2]; _], 0);
    while units <= WIDEST {
        let mut strip = 0;
        while strip + 1 < SCAN_WIDTHS.len() {
            strips[units][0] += (SCAN_WIDTHS[strip + 1] >= units) as u8;
            strips[units][1] += (SCAN_WIDTHS[strip] > units) as u8;
            strip += 1;
        }
        units += 1;
    }
    strips
};

/// Copies entry `index` of a table of entries as long as `out`, or zeros if there is none.
///
/// # Safety
/// The processor can run the kernels. `T` is made of `u64`s.
#[inline(always)]
pub(super) unsafe fn scan<T>(kernels: &Scans, out: &mut [T], table: &[T], entries: usize, index: u32) {
    let units = size_of_val(out) / 8;
    let fits = |count: usize| u32::try_from(count).map(u64::from).expect("a small table");
    assert!(units >= 2 && fits(entries) * fits(out.len()) <= table.len() as u64);
    let (out, table) = (out.as_mut_ptr().cast::<u64>(), table.as_ptr().cast::<u64>());
    let fitting = STRIPS[units.min(WIDEST)][1];
    let mut done = 0;
    while done < units {
        let strip = usize::from(STRIPS[(units - done).min(WIDEST)][0].max(fitting)) % SCAN_WIDTHS.len();
        let start = done.min(units - SCAN_WIDTHS[strip]);
        // SAFETY: the strip lies within `out` and within each entry.
        unsafe {
            kernels[strip](out.add(start).cast(), table.wrapping_add(start).cast(), entries, index as usize, 8 * units)
        };
        done = start + SCAN_WIDTHS[strip];
    }
}
