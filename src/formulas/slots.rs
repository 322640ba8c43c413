//! The formulas that a prime field may have fused kernels for.

/// The place for a kernel `K` of a formula from `A` and `B` pairs to `O` pairs.
#[derive(Clone, Copy)]
pub enum Slot<K, const A: usize, const B: usize, const O: usize> {
    Fused(K),
    /// The formula runs one operation at a time.
    Unfused,
}

macro_rules! slots {
    ($($name:ident: $a:literal, $b:literal => $o:literal;)*) => {
        /// One slot for each formula. A generated table names them all, so that it misses none by accident.
        #[derive(Clone, Copy)]
        pub struct Slots<K> {
            $(pub $name: Slot<K, $a, $b, $o>,)*
        }

        impl<K: Copy> Slots<K> {
            pub const UNFUSED: Self = Self { $($name: Slot::Unfused,)* };

            /// Fills the empty slots from `other`.
            #[must_use]
            pub const fn or(self, other: Self) -> Self {
                Self { $($name: self.$name.or(other.$name),)* }
            }

            /// Each slot's name, its numbers of pairs, and its kernel.
            pub fn entries(self) -> impl Iterator<Item = (&'static str, [usize; 3], Option<K>)> {
                [$((stringify!($name), [$a, $b, $o], self.$name.kernel())),*].into_iter()
            }
        }

        impl Slots<&'static str> {
            /// Each slot holds its own name, after which the generator calls its kernels.
            pub const NAMES: Self = Self { $($name: Slot::Fused(stringify!($name)),)* };
        }
    };
}

slots! {
    jacobian_double: 2, 0 => 2;
    jacobian_double_a0: 2, 0 => 2;
    jacobian_add: 2, 1 => 2;
    jacobian_add_a0: 2, 1 => 2;
    jacobian_add_sharing_z: 1, 1 => 3;
    xyzz_add: 2, 1 => 2;
    projective_add: 2, 4 => 2;
    projective_add_a0: 2, 4 => 2;
    edwards_double: 2, 0 => 2;
    edwards_double_without_t: 2, 0 => 2;
    edwards_add: 2, 2 => 2;
    edwards_add_affine: 2, 2 => 2;
    ladder_step: 2, 2 => 2;
    five_squarings: 1, 0 => 1;
    fp2_square: 1, 0 => 1;
    twist_double: 3, 0 => 3;
    twist_add: 3, 2 => 3;
    fp12_square: 6, 0 => 6;
    fp12_product: 6, 6 => 6;
    square_head: 2, 0 => 2;
    square_tail: 4, 0 => 4;
    double: 6, 3 => 6;
    double_small_b: 6, 3 => 6;
    times_d_line: 6, 3 => 6;
    times_m_line: 6, 3 => 6;
    times_monic_d_line: 6, 2 => 6;
    times_monic_m_line: 6, 2 => 6;
}

impl<K: Copy, const A: usize, const B: usize, const O: usize> Slot<K, A, B, O> {
    /// This slot, unless it is empty.
    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        if let Self::Unfused = self { other } else { self }
    }

    #[inline(always)]
    pub fn kernel(self) -> Option<K> {
        if let Self::Fused(kernel) = self { Some(kernel) } else { None }
    }
}
