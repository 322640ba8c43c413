//! ChaCha20 and Poly1305.

mod chacha20;
mod poly1305;

use crate::emit::Kernels;
use crate::files::Files;

pub fn generate(files: &mut Files) {
    let mut kernels = Kernels::new("cipher");
    let contract =
        "Adds `count` batches of key stream to `data`, which may have any alignment, and advances the counters.

        A batch is four blocks, on aarch64 five, and for wide cores six. `state` is ChaCha20's with the fifth block's
        counter, and then the counters of the first four.";
    // Wide cores wait for the lanes' latencies, and have room for a second block meanwhile.
    let [common, wide] = [1, 2].map(|in_core| chacha20::PLANS.map(|plan| (plan, in_core)));
    kernels.add_tiered("chacha20", contract, [&common, &[], &wide], chacha20::describe);
    let contract = "For each of `count` runs of eight blocks, of any alignment: takes each lane of `sums` to
        ((((s r^2 + m0) r^2 + m1) r^2 + m2) r^2 + m3), for its own four of the even or the odd blocks.

        `powers` holds r^2, r^4, r^6 and r^8, each as five limbs and then five times the upper four. Limbs have 26
        bits, and are below 2^26 + 2^10.";
    kernels.add_tiered("poly1305", contract, [&[false, true], &[], &[false, true]], poly1305::describe);
    kernels.write(files);
}
