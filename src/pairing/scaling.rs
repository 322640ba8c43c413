//! The operator that multiplies an element of G1, G2 or GT by a scalar.

/// Multiplies by a scalar or by a reference to one, which the body sees.
macro_rules! scaling {
    (impl[$($generics:tt)*] ($a:ident: $type:ty, $k:ident: $scalar:ty) -> $output:ty $body:block) => {
        impl<$($generics)*, K: core::borrow::Borrow<$scalar>> core::ops::Mul<K> for &$type {
            type Output = $output;

            fn mul(self, scalar: K) -> $output {
                let ($a, $k): (&$type, &$scalar) = (self, scalar.borrow());
                $body
            }
        }

        impl<$($generics)*, K: core::borrow::Borrow<$scalar>> core::ops::Mul<K> for $type {
            type Output = $output;

            fn mul(self, scalar: K) -> $output {
                core::ops::Mul::mul(&self, scalar)
            }
        }
    };
    (impl[$($generics:tt)*] ($a:ident: $type:ty, $k:ident: $scalar:ty) $body:block) => {
        scaling!(impl[$($generics)*] ($a: $type, $k: $scalar) -> $type $body);

        impl<$($generics)*, K: core::borrow::Borrow<$scalar>> core::ops::MulAssign<K> for $type {
            fn mul_assign(&mut self, scalar: K) {
                *self = core::ops::Mul::mul(&*self, scalar);
            }
        }
    };
}

pub(super) use scaling;
