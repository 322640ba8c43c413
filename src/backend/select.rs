//! The one place that asks what the processor is, and chooses kernels for it.

#[cfg(twinlane_neon)]
use super::neon::Neon;

/// A way to do the arithmetic. All give the same results, on any thread.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub enum Backend {
    /// Plain Rust.
    Portable = 1,
    /// Generated NEON kernels.
    Neon,
    /// The same, but for the kernels that suit aarch64 cores with a fast 64-bit multiplier that never ends early.
    Wide,
    /// The same, but for prime fields, which use `core::arch`. It runs only when it is forced.
    Intrinsics,
}

impl Backend {
    /// The name that benchmarks show.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon if cfg!(target_arch = "arm") => "armv7-neon",
            Self::Neon => "aarch64-neon",
            Self::Wide => "aarch64-wide",
            Self::Intrinsics => "aarch64-intrinsics",
        }
    }
}

#[cfg(feature = "backend-switch")]
static FORCED: core::sync::atomic::AtomicU8 = core::sync::atomic::AtomicU8::new(0);

#[cfg(feature = "backend-switch")]
impl Backend {
    /// Those that this build can run on this processor, with the default first.
    pub fn available() -> impl Iterator<Item = Self> {
        let default = detect();
        let others: &[Self] = match default {
            Self::Portable => &[],
            _ if cfg!(target_arch = "arm") => &[Self::Portable],
            _ => &[Self::Neon, Self::Wide, Self::Intrinsics, Self::Portable],
        };
        core::iter::once(default).chain(others.iter().copied().filter(move |&other| other != default))
    }

    /// Makes the whole process use this backend. Keys and run-time fields keep the one that they were made with.
    ///
    /// # Panics
    ///
    /// Unless it is [available](Self::available).
    pub fn force(self) {
        assert!(Self::available().any(|other| other == self), "this build cannot run {} here", self.name());
        FORCED.store(self as u8, core::sync::atomic::Ordering::Relaxed);
    }
}

/// The backend for an operation that starts now. What a build can never choose is not linked.
#[inline(always)]
pub(crate) fn backend() -> Backend {
    #[cfg(feature = "backend-switch")]
    match FORCED.load(core::sync::atomic::Ordering::Relaxed) {
        0 => {}
        1 => return Backend::Portable,
        2 => return Backend::Neon,
        3 => return Backend::Wide,
        _ => return Backend::Intrinsics,
    }
    detect()
}

/// The backend that runs on this processor: `"armv7-neon"`, `"aarch64-neon"` or `"portable"`; or `"aarch64-wide"` on a
/// core such as the Neoverse V1 or Apple's, where NEON shares the work with the 64-bit multiplier.
///
/// It is `"aarch64-intrinsics"` only in a build with `--cfg twinlane_backend="intrinsics"`.
pub fn backend_name() -> &'static str {
    backend().name()
}

#[cfg(twinlane_neon)]
#[allow(dead_code, reason = "the families are features")]
impl Neon {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        Self::of(backend())
    }

    /// Takes only what [`backend`] has returned.
    #[inline(always)]
    fn of(chosen: Backend) -> Option<Self> {
        // SAFETY: every other backend is chosen only where the processor has NEON.
        (chosen != Backend::Portable).then(|| unsafe { Self::assume() })
    }
}

/// An arm for the portable backend. A build that cannot choose that does not even name its code, and so compiles none.
#[allow(unused_macros, reason = "the families are features")]
macro_rules! portable {
    ($arm:expr) => {
        core::cfg_select! {
            twinlane_portable => { $arm }
            _ => { unreachable!() }
        }
    };
}

/// Evaluates the arm for an operation that starts now, in a family that has no kernels in `core::arch`.
#[allow(unused_macros, reason = "the families are features")]
macro_rules! on_tier {
    ($neon:ident: Portable => $portable:expr, Wide => $wide:expr, Neon => $narrow:expr $(,)?) => {
        core::cfg_select! {
            twinlane_neon => {{
                let chosen = backend();
                match Neon::of(chosen) {
                    None => portable!($portable),
                    #[cfg(target_arch = "aarch64")]
                    Some($neon) if chosen == Backend::Wide => $wide,
                    Some($neon) => $narrow,
                }
            }}
            _ => { $portable }
        }
    };
}

/// The kernels for full products of long integers.
#[cfg(feature = "bigint")]
#[inline(always)]
pub(crate) fn long_products() -> &'static super::bigint::Products {
    on_tier! { neon:
        Portable => &super::portable::bigint::PRODUCTS,
        Wide => super::wide::bigint::products(neon),
        Neon => super::neon::bigint::products(neon),
    }
}

/// The kernels for one long modulus. They are apart from those for two, which a program that only verifies never links.
#[cfg(feature = "bigint")]
#[inline(always)]
pub(crate) fn one_modulus() -> &'static super::bigint::Montgomery {
    on_tier! { neon:
        Portable => &super::portable::bigint::ONE_MODULUS,
        Wide => super::wide::bigint::one_modulus(neon),
        Neon => super::neon::bigint::one_modulus(neon),
    }
}

/// The kernels for two long moduli at once.
#[cfg(feature = "bigint")]
#[inline(always)]
pub(crate) fn two_moduli() -> &'static super::bigint::Montgomery {
    on_tier! { neon:
        Portable => &super::portable::bigint::TWO_MODULI,
        Wide => super::wide::bigint::two_moduli(neon),
        Neon => super::neon::bigint::two_moduli(neon),
    }
}

/// The kernels for ChaCha20 and Poly1305.
#[cfg(feature = "chacha20poly1305")]
#[inline(always)]
pub(crate) fn cipher() -> &'static super::cipher::Cipher {
    on_tier! { neon:
        Portable => &super::portable::cipher::CIPHER,
        Wide => super::neon::cipher::cipher::<true>(neon),
        Neon => super::neon::cipher::cipher::<false>(neon),
    }
}

/// `(changes, u)` to the Z and X of X25519's product. A bit of `changes` says whether the scalar's differs from the one above.
#[cfg(feature = "curve25519")]
pub(crate) type Ladder = fn(&[u64; 4], &[u64; 4]) -> [[u64; 4]; 2];

/// X25519's ladder as one kernel, which only aarch64 has.
#[cfg(feature = "curve25519")]
#[inline(always)]
pub(crate) fn ladder() -> Option<Ladder> {
    #[cfg(all(twinlane_neon, target_arch = "aarch64"))]
    if let chosen @ (Backend::Neon | Backend::Wide) = backend() {
        use super::neon::ladder::ladder;
        return Neon::of(chosen).map(if chosen == Backend::Wide { ladder::<true> } else { ladder::<false> });
    }
    None
}

/// The kernels for FourQ.
#[cfg(feature = "fourq")]
#[inline(always)]
pub(crate) fn fourq() -> &'static super::fourq::Table {
    on_tier! { neon:
        Portable => &super::portable::fourq::TABLE,
        Wide => super::neon::fourq::table::<true>(neon),
        Neon => super::neon::fourq::table::<false>(neon),
    }
}

/// FourQ's product with ARM and NEON multiplications mixed, which only NEON has.
#[cfg(feature = "fourq")]
#[inline]
pub(crate) fn fourq_mixed_product() -> Option<fn(&super::fourq::Pair, &super::fourq::Pair) -> super::fourq::Pair> {
    core::cfg_select! {
        twinlane_neon => { Neon::detect().map(super::neon::fourq::mixed_product) }
        _ => { None }
    }
}

#[cfg(feature = "field")]
pub(crate) use fields::{RuntimeTable, any_table, inversion, run};

/// The tables of prime fields.
#[cfg(feature = "field")]
mod fields {
    use super::Backend;
    use crate::backend::field::{Formulas, Job, Prime};
    #[cfg(twinlane_neon)]
    use crate::backend::neon;
    #[cfg(twinlane_portable)]
    use crate::backend::portable;
    use crate::backend::table::{Inversion, MAX_LIMBS, Table, limbs_for};
    #[cfg(all(twinlane_neon, target_arch = "aarch64"))]
    use crate::backend::wide;
    use crate::backend::working::AnyTable;
    use crate::words::{ANY_LENGTH, Constants};

    #[cfg(all(twinlane_neon, target_arch = "aarch64"))]
    const MAY_BE_INTRINSICS: bool = cfg!(any(feature = "backend-switch", twinlane_backend = "intrinsics"));

    /// Evaluates the arm of the backend for an operation that starts now.
    macro_rules! choose {
        (Portable => $portable:expr, Intrinsics => $intrinsics:expr, Wide => $wide:expr, Neon => $neon:expr $(,)?) => {
            match super::backend() {
                Backend::Portable => portable!($portable),
                #[cfg(all(twinlane_neon, target_arch = "aarch64"))]
                Backend::Intrinsics => {
                    if const { MAY_BE_INTRINSICS } {
                        $intrinsics
                    } else {
                        unreachable!()
                    }
                }
                #[cfg(all(twinlane_neon, target_arch = "aarch64"))]
                Backend::Wide => $wide,
                #[cfg(twinlane_neon)]
                _ => $neon,
                #[cfg(not(twinlane_neon))]
                _ => unreachable!(),
            }
        };
    }

    /// The instance of a function for the limbs of `P`. The compiler would check it for every size that a branch names,
    /// even one that is never taken.
    macro_rules! for_limbs {
        ($function:ident<$prime:ident, $words:ident $(, $job:ident)?>) => {
            const {
                match limbs_for($prime::DERIVED.bits) {
                    7 => $function::<$prime, $words, 7 $(, $job)?>,
                    9 => $function::<$prime, $words, 9 $(, $job)?>,
                    14 => $function::<$prime, $words, 14 $(, $job)?>,
                    17 => $function::<$prime, $words, 17 $(, $job)?>,
                    19 => $function::<$prime, $words, 19 $(, $job)?>,
                    23 => $function::<$prime, $words, 23 $(, $job)?>,
                    MAX_LIMBS => $function::<$prime, $words, MAX_LIMBS $(, $job)?>,
                    _ => panic!("every size is listed"),
                }
            }
        };
    }

    /// Runs a job in the field of a prime of `N` words that is known at compile time.
    #[inline(always)]
    pub(crate) fn run<P: Prime, const N: usize, J: Job>(job: J) -> J::Output {
        let run: fn(J) -> J::Output = for_limbs!(run_with_limbs<P, N, J>);
        run(job)
    }

    /// The table of such a prime, without its formulas.
    pub(crate) fn any_table<P: Prime, const N: usize>() -> &'static dyn AnyTable {
        fn with_limbs<P: Prime, const N: usize, const L: usize>() -> &'static dyn AnyTable {
            table::<P, N, L, { Formulas::None as u8 }>()
        }
        let table: fn() -> _ = for_limbs!(with_limbs<P, N>);
        table()
    }

    #[inline(always)]
    fn run_with_limbs<P: Prime, const N: usize, const L: usize, J: Job>(job: J) -> J::Output {
        let table: fn() -> _ = const {
            match J::FORMULAS {
                Formulas::None => table::<P, N, L, { Formulas::None as u8 }>,
                // Only on 32-bit boards is a verifier's size worth a table of its own.
                Formulas::DoubleAndAdd if cfg!(target_arch = "arm") => {
                    table::<P, N, L, { Formulas::DoubleAndAdd as u8 }>
                }
                Formulas::DoubleAndAdd | Formulas::Curve => table::<P, N, L, { Formulas::Curve as u8 }>,
                Formulas::Tower => table::<P, N, L, { Formulas::Tower as u8 }>,
            }
        };
        job.run(table())
    }

    /// Not inlined, so that a program holds one copy of each table.
    #[inline(never)]
    fn table<P: Prime, const N: usize, const L: usize, const FORMULAS: u8>() -> &'static Table<L> {
        choose! {
            Portable => portable_table::<P, N, L>(),
            Intrinsics => intrinsics_table::<P, N, L>(),
            Wide => &const { wide::field::declared::<N, L>(P::DERIVED, Formulas::ALL[FORMULAS as usize]) },
            Neon => &const { neon::tables::declared::<N, L, false>(P::DERIVED, Formulas::ALL[FORMULAS as usize]) },
        }
    }

    /// It fuses nothing, so one copy serves every job.
    #[cfg(twinlane_portable)]
    #[cfg_attr(twinlane_neon, inline(never))]
    fn portable_table<P: Prime, const N: usize, const L: usize>() -> &'static Table<L> {
        &const { portable::field::table::<N, L>(P::DERIVED) }
    }

    /// A function of its own, so that a build that cannot choose this table does not compute it.
    #[cfg(all(twinlane_neon, target_arch = "aarch64"))]
    fn intrinsics_table<P: Prime, const N: usize, const L: usize>() -> &'static Table<L> {
        &const { neon::tables::intrinsics::<N, L>(P::DERIVED, P::DERIVED.bits) }
    }

    /// Inversion of plain words, as an operation of its own.
    #[inline]
    pub(crate) fn inversion() -> Inversion {
        choose! {
            Portable => portable::field::invert,
            Intrinsics => neon::tables::invert,
            Wide => neon::tables::invert,
            Neon => neon::tables::invert,
        }
    }

    /// The table of a modulus chosen at run time. Each job is compiled for the common size, and for all larger ones.
    #[derive(Clone)]
    #[allow(clippy::large_enum_variant, reason = "there is no allocator")]
    pub(crate) enum RuntimeTable {
        #[cfg(twinlane_neon)]
        Common(Table<9>),
        Large(Table<MAX_LIMBS>),
    }

    impl RuntimeTable {
        #[inline]
        pub(crate) fn new(constants: &Constants) -> Self {
            choose! {
                Portable => Self::Large(portable::field::table::<ANY_LENGTH, _>(constants)),
                Intrinsics => match constants.bits {
                    ..=256 => Self::Common(neon::tables::intrinsics::<ANY_LENGTH, _>(constants, 256)),
                    bits => Self::Large(neon::tables::intrinsics::<ANY_LENGTH, _>(constants, bits)),
                },
                Wide => Self::on_neon::<true>(constants),
                Neon => Self::on_neon::<false>(constants),
            }
        }

        #[cfg(twinlane_neon)]
        #[inline]
        fn on_neon<const WIDE: bool>(constants: &Constants) -> Self {
            match constants.bits {
                ..=256 => Self::Common(neon::tables::common::<WIDE>(constants)),
                _ => Self::Large(neon::tables::large(constants)),
            }
        }

        #[inline]
        pub(crate) fn constants(&self) -> &Constants {
            match self {
                #[cfg(twinlane_neon)]
                Self::Common(table) => table.constants(),
                Self::Large(table) => table.constants(),
            }
        }

        #[inline]
        pub(crate) fn any_table(&self) -> &dyn AnyTable {
            match self {
                #[cfg(twinlane_neon)]
                Self::Common(table) => table,
                Self::Large(table) => table,
            }
        }

        #[inline]
        pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
            match self {
                #[cfg(twinlane_neon)]
                Self::Common(table) => job.run(table),
                Self::Large(table) => job.run(table),
            }
        }
    }
}

/// Products of canonical elements of `N` words.
///
/// Where the 64-bit multiplier may end early, they use NEON and 32-bit products only.
#[cfg(feature = "field")]
pub(crate) mod products {
    use crate::backend::field::Prime;
    use crate::backend::reducer::Reducer;
    use crate::words::{Constants, SparsePrime, Word};
    #[cfg(twinlane_neon)]
    use {
        super::{Backend, Neon, backend},
        crate::backend::neon::canonical::{self, barrett::MAX_WORDS as SHORT},
    };

    /// NEON, unless the core's own multiplier is the better one.
    #[cfg(twinlane_neon)]
    #[inline(always)]
    fn neon() -> Option<Neon> {
        // SAFETY: those backends are chosen only where the processor has NEON.
        matches!(backend(), Backend::Neon | Backend::Intrinsics).then(|| unsafe { Neon::assume() })
    }

    #[inline(always)]
    fn sparse_prime<P: Prime>() -> SparsePrime {
        const { SparsePrime::of(P::WORDS) }.expect("the caller has recognised it")
    }

    /// Out of line, so that NEON's path saves no registers for it.
    #[cfg_attr(twinlane_neon, inline(never))]
    fn sparse_in_words<P: Prime, const N: usize>(a: &mut [u64; N], b: &[u64; N]) {
        *a = sparse_prime::<P>().mul(a, b);
    }

    /// `a *= b` modulo a sparse prime.
    #[inline(always)]
    pub(crate) fn sparse<P: Prime, const N: usize>(a: &mut [u64; N], b: &[u64; N]) {
        #[cfg(twinlane_neon)]
        if let Some(neon) = neon() {
            *a = canonical::sparse::mul(neon, sparse_prime::<P>(), a, b);
            return;
        }
        sparse_in_words::<P, N>(a, b);
    }

    /// Two products modulo a sparse prime.
    #[inline(always)]
    pub(crate) fn sparse_dual<P: Prime, const N: usize>(a: [&[u64; N]; 2], b: [&[u64; N]; 2]) -> [[u64; N]; 2] {
        #[cfg(twinlane_neon)]
        if let Some(neon) = neon() {
            return canonical::sparse::mul_dual(neon, sparse_prime::<P>(), a, b);
        }
        // With 64-bit words there are registers enough to overlap the two.
        if const { Word::BITS == 64 } {
            return [sparse_prime::<P>().mul(a[0], b[0]), sparse_prime::<P>().mul(a[1], b[1])];
        }
        let mut products = [*a[0], *a[1]];
        products.iter_mut().zip(b).for_each(|(a, b)| sparse_in_words::<P, N>(a, b));
        products
    }

    /// `a * b` modulo any prime.
    #[inline(always)]
    pub(crate) fn general<const N: usize>(reducer: &Reducer, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        #[cfg(all(twinlane_neon, target_arch = "aarch64"))]
        if let Some(neon) = neon() {
            return if const { N <= SHORT } {
                reducer.words.mul::<u32, N>(a, b)
            } else {
                reducer.blocks.mul(neon, [a], [b])[0]
            };
        }
        reducer.words.mul::<u64, N>(a, b)
    }

    /// Two products modulo any prime.
    #[inline(always)]
    pub(crate) fn general_dual<const N: usize>(
        reducer: &Reducer,
        a: [&[u64; N]; 2],
        b: [&[u64; N]; 2],
    ) -> [[u64; N]; 2] {
        #[cfg(twinlane_neon)]
        if let Some(neon) = neon() {
            return if const { N <= SHORT } {
                canonical::barrett::mul_dual(neon, &reducer.words, a, b)
            } else {
                reducer.blocks.mul(neon, a, b)
            };
        }
        [reducer.words.mul::<u64, N>(a[0], b[0]), reducer.words.mul::<u64, N>(a[1], b[1])]
    }

    /// `(modulus, out, a, b)`: two products, or two squares if there is no `b`.
    type DualSos = fn(&Constants, [&mut [u64]; 2], [&[u64]; 2], Option<[&[u64]; 2]>);

    /// The dual SOS method, which only NEON has. The methods above are faster.
    #[inline]
    pub(crate) fn dual_sos() -> Option<DualSos> {
        #[cfg(twinlane_neon)]
        if Neon::detect().is_some() {
            // SAFETY: it has just been seen.
            return Some(|modulus, out, a, b| canonical::dual_sos::mul(unsafe { Neon::assume() }, modulus, out, a, b));
        }
        None
    }
}

/// Asks a question about the processor, once.
#[allow(unused_macros, reason = "some builds have none")]
macro_rules! remembered {
    ($question:expr) => {{
        use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
        const UNKNOWN: u8 = 2;
        static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);

        let mut answer = ANSWER.load(Relaxed);
        if answer == UNKNOWN {
            answer = $question.into();
            ANSWER.store(answer, Relaxed);
        }
        answer != 0
    }};
}

#[inline(always)]
fn detect() -> Backend {
    core::cfg_select! {
        not(twinlane_neon) => { Backend::Portable }
        twinlane_backend = "neon" => { Backend::Neon }
        target_arch = "arm" => { if remembered!(has_neon()) { Backend::Neon } else { Backend::Portable } }
        twinlane_backend = "intrinsics" => { Backend::Intrinsics }
        any(twinlane_backend = "wide", target_vendor = "apple") => { Backend::Wide }
        any(target_os = "linux", target_os = "android") => { if remembered!(is_wide()) { Backend::Wide } else { Backend::Neon } }
        _ => { Backend::Neon }
    }
}

/// Whether every core has the mode of data-independent timing.
#[cfg(all(target_arch = "aarch64", target_pointer_width = "64"))]
#[inline(always)]
pub(super) fn has_dit() -> bool {
    core::cfg_select! {
        target_feature = "dit" => { true }
        all(twinlane_neon, any(target_os = "linux", target_os = "android")) => {
            const DIT: u32 = 24;
            remembered!(has_capability(DIT))
        }
        _ => { false }
    }
}

#[cfg(all(twinlane_neon, any(target_os = "linux", target_os = "android")))]
#[allow(dead_code, reason = "a build with a forced backend may have no question")]
#[cold]
fn has_capability(bit: u32) -> bool {
    use core::ffi::c_ulong;
    const AT_HWCAP: c_ulong = 16;
    unsafe extern "C" {
        safe fn getauxval(key: c_ulong) -> c_ulong;
    }
    getauxval(AT_HWCAP) >> bit & 1 == 1
}

core::cfg_select! {
    any(
        not(twinlane_neon),
        not(any(target_os = "linux", target_os = "android")),
        twinlane_backend = "neon",
        all(target_arch = "aarch64", any(twinlane_backend = "wide", twinlane_backend = "intrinsics")),
    ) => {}
    _ => {
        #[cfg(target_arch = "arm")]
        #[cold]
        #[inline(never)]
        fn has_neon() -> bool {
            const NEON: u32 = 12;
            has_capability(NEON)
        }

        #[cfg(target_arch = "aarch64")]
        #[cold]
        #[inline(never)]
        fn is_wide() -> bool {
            const CPUID: u32 = 11;
            let midr = has_capability(CPUID).then(|| {
                let midr: u64;
                // SAFETY: that capability says that the kernel answers for this register.
                unsafe { core::arch::asm!("mrs {}, midr_el1", out(reg) midr, options(nomem, nostack, preserves_flags)) };
                midr
            });
            is_wide_part(midr, has_dit())
        }

        /// A thread may move to any core of the machine, so a part counts only if it never shares a chip with a
        /// Cortex-A53 or A55, whose multiplier ends early. Those lack DIT, which Linux reports only if all cores have it.
        #[cfg(target_arch = "aarch64")]
        fn is_wide_part(midr: Option<u64>, all_have_dit: bool) -> bool {
            const EMULATOR: u64 = 0;
            const ARM: u64 = 0x41;
            const APPLE: u64 = 0x61;
            const NEOVERSE_V1_N2_V2: [u64; 3] = [0xd40, 0xd49, 0xd4f];
            match midr.map(|midr| (midr >> 24 & 0xff, midr >> 4 & 0xfff)) {
                Some((EMULATOR, _)) => false,
                Some((APPLE, _)) => true,
                Some((ARM, part)) if NEOVERSE_V1_N2_V2.contains(&part) => true,
                _ => all_have_dit,
            }
        }

        #[cfg(target_arch = "aarch64")]
        #[test]
        fn no_core_is_wide_beside_an_early_ending_multiplier() {
            let [a53, a55, a72, a76, x1] = [0x410f_d034, 0x412f_d050, 0x410f_d083, 0x414f_d0b1, 0x411f_d440];
            assert!([a53, a55, a72, a76, x1].iter().all(|&midr| !is_wide_part(Some(midr), false)));
            let [v1, m1, x2] = [0x411f_d401, 0x611f_0231, 0x412f_d480];
            assert!(is_wide_part(Some(v1), false) && is_wide_part(Some(m1), false) && is_wide_part(Some(x2), true));
            assert!(!is_wide_part(None, false));
        }
    }
}
