//! Declares an operator for values and references alike, for every field and group of the crate.

/// The body sees both operands as references.
macro_rules! by_reference {
    ($(impl[$($generics:tt)*] $trait:ident::$method:ident($a:ident: $left:ty, $b:ident: $right:ty) -> $output:ty $body:block)*) => {$(
        impl<$($generics)*> core::ops::$trait<&$right> for &$left {
            type Output = $output;

            #[inline]
            fn $method(self, $b: &$right) -> $output {
                let $a = self;
                $body
            }
        }
        by_reference!(@forward [$($generics)*] $trait::$method(&$left, $right) -> $output, $left, $right);
        by_reference!(@forward [$($generics)*] $trait::$method($left, &$right) -> $output, $left, $right);
        by_reference!(@forward [$($generics)*] $trait::$method($left, $right) -> $output, $left, $right);
    )*};
    (@forward [$($generics:tt)*] $trait:ident::$method:ident($self:ty, $other:ty) -> $output:ty, $left:ty, $right:ty) => {
        impl<$($generics)*> core::ops::$trait<$other> for $self {
            type Output = $output;

            #[inline]
            fn $method(self, other: $other) -> $output {
                <&$left as core::ops::$trait<&$right>>::$method(&self, &other)
            }
        }
    };
}

/// The assigning forms of an operator that is declared already.
macro_rules! assigning {
    ($(impl[$($generics:tt)*] $trait:ident::$method:ident($left:ty, $right:ty) = $operator:ident::$operation:ident;)*) => {$(
        impl<$($generics)*> core::ops::$trait<&$right> for $left {
            #[inline]
            fn $method(&mut self, other: &$right) {
                *self = <&$left as core::ops::$operator<&$right>>::$operation(self, other);
            }
        }

        impl<$($generics)*> core::ops::$trait<$right> for $left {
            #[inline]
            fn $method(&mut self, other: $right) {
                <Self as core::ops::$trait<&$right>>::$method(self, &other);
            }
        }
    )*};
}

macro_rules! negation {
    (impl[$($generics:tt)*] ($a:ident: $type:ty) $body:block) => {
        impl<$($generics)*> core::ops::Neg for &$type {
            type Output = $type;

            fn neg(self) -> $type {
                let $a = self;
                $body
            }
        }

        impl<$($generics)*> core::ops::Neg for $type {
            type Output = Self;

            fn neg(self) -> Self {
                -&self
            }
        }
    };
}

/// `Sum` or `Product`, over values or references.
macro_rules! folding {
    ($(impl[$($generics:tt)*] $trait:ident::$method:ident($type:ty) = $operator:ident::$operation:ident from $neutral:expr;)*) => {$(
        impl<Item: core::borrow::Borrow<Self>, $($generics)*> core::iter::$trait<Item> for $type {
            fn $method<I: Iterator<Item = Item>>(items: I) -> Self {
                let step = |result: Self, item: Item| core::ops::$operator::$operation(result, *item.borrow());
                items.fold($neutral, step)
            }
        }
    )*};
}

/// Gives a type some methods of its traits as its own, as other crates' types have them, so that they need no import.
macro_rules! inherent {
    (impl[$($generics:tt)*] $type:ty { $($trait:ident::$method:ident($($argument:tt)*) -> $output:ty;)* }) => {
        impl<$($generics)*> $type {
            $(inherent!(@method $trait::$method($($argument)*) -> $output);)*
        }
    };
    (@method $trait:ident::$method:ident(&self) -> $output:ty) => {
        #[doc = concat!("The same as [`", stringify!($trait), "::", stringify!($method), "`].")]
        #[inline]
        pub fn $method(&self) -> $output {
            <Self as $trait>::$method(self)
        }
    };
    (@method $trait:ident::$method:ident($($argument:ident: $kind:ty),*) -> $output:ty) => {
        #[doc = concat!("The same as [`", stringify!($trait), "::", stringify!($method), "`].")]
        #[inline]
        pub fn $method($($argument: $kind),*) -> $output {
            <Self as $trait>::$method($($argument),*)
        }
    };
}

pub(crate) use {assigning, by_reference, folding, inherent, negation};
