//! Describes a NEON kernel once, for armv7 and aarch64.
//!
//! A description is a closure that calls the methods of [`Kernel`]. It runs once for each architecture.
//!
//! ```text
//! let mut kernels = Kernels::new("example");
//! kernels.add("dot", "`out = sum of a[i] * b[i]` in each lane, for `n` limbs below 2^29.", |k| {
//!     let (out, a, b, n) = (k.output("out"), k.input("a"), k.input("b"), k.number("n"));
//!     let zero = k.constant(Shape::Wide, 0);
//!     let sum = k.repeat(n, &[zero], |k, sum| {
//!         let (x, y) = (k.load(Shape::Narrow, a, 0), k.load(Shape::Narrow, b, 0));
//!         k.advance(a, 8);
//!         k.advance(b, 8);
//!         vec![k.mul_add(sum[0], x, y)]
//!     });
//!     k.store(sum[0], out, 0);
//!
//!     let limbs = || Argument::words(vec![Range::bits(29); 2 * 64]);
//!     let after = k.prove([Argument::Blank(16), limbs(), limbs(), Argument::Number(64)]);
//!     assert!(Range::bits(64).contains(after.double_word(out, 0)));
//! });
//! kernels.write(files);
//! ```
//!
//! That gives `unsafe fn dot(out: *mut u32, a: *const u32, b: *const u32, n: usize)` in
//! `src/backend/neon/example/generated/mod.rs`.
//!
//! Write the code in a sensible sequential order. The scheduler stays near that order, and looks ahead only to fill
//! stalls. Loads and constants are lazy: they happen shortly before their use, and again if the register was needed in
//! between. A value that is made outside a loop and used inside keeps its register for the whole loop.

mod arithmetic;
mod carries;
mod memory;
mod operation;
mod program;
mod range;
mod reorder;
mod shuffles;

pub use operation::{Chain, Operation, Unit};
pub use program::{
    Annotation, Arch, Computation, Count, Doubling, Kernel, Parameter, Place, Scalar, Shape, Sign, Step, Transfer,
    Update, Value,
};
pub use range::Range;
