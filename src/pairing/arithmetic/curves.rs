//! The pairing-friendly curves, and their prime fields. The generator writes their other constants.
//!
//! Where p - 1 or r - 1 has a part too large to factor, the declared generator is the first non-residue that no small
//! prime factor rules out as a primitive root.

/// The marker and fields of `bn254`.
#[cfg(feature = "bn254")]
pub mod bn254 {
    /// The 254-bit BN curve of Nogami et al., y² = x³ + 2. It is not Ethereum's curve.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct Bn254;

    crate::declare_field! {
        check_builtin
        /// The field of the coordinates. Its `MULTIPLICATIVE_GENERATOR` is only known to be a non-residue.
        pub type Fp = Fp<BaseModulus>;
        modulus = "0x2523648240000001ba344d80000000086121000000000013a700000000000013";
        generator = 3;
    }

    crate::declare_field! {
        check_builtin
        /// The integers modulo the groups' order. Its `MULTIPLICATIVE_GENERATOR` is only known to be a non-residue.
        pub type Scalar = Fp<ScalarModulus>;
        modulus = "0x2523648240000001ba344d8000000007ff9f800000000010a10000000000000d";
        generator = 2;
    }
}

/// The marker and fields of `alt_bn128`.
#[cfg(feature = "alt_bn128")]
pub mod alt_bn128 {
    /// Ethereum's 254-bit BN curve, y² = x³ + 3.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct AltBn128;

    crate::declare_field! {
        check_builtin
        /// The field of the coordinates.
        pub type Fp = Fp<BaseModulus>;
        modulus = "0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47";
        generator = 3;
    }

    crate::declare_field! {
        check_builtin
        /// The integers modulo the groups' order.
        pub type Scalar = Fp<ScalarModulus>;
        modulus = "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";
        generator = 5;
    }
}

/// The marker and fields of `bn446`.
#[cfg(feature = "bn446")]
pub mod bn446 {
    /// The 446-bit BN curve of Pereira et al., y² = x³ + 257.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct Bn446;

    crate::declare_field! {
        check_builtin
        /// The field of the coordinates. Its `MULTIPLICATIVE_GENERATOR` is only known to be a non-residue.
        pub type Fp = Fp<BaseModulus>;
        modulus = "0x2400000000000000002400000002d00000000d800000021c0000001800000000870000000b04000000\
                   57c00000015c000000132000000067";
        generator = 3;
    }

    crate::declare_field! {
        check_builtin
        /// The integers modulo the groups' order.
        pub type Scalar = Fp<ScalarModulus>;
        modulus = "0x2400000000000000002400000002d00000000d800000021c00000017a0000000870000000ad4000000\
                   54c000000156000000126000000061";
        generator = 7;
    }
}

/// The marker and fields of `bn462`.
#[cfg(feature = "bn462")]
pub mod bn462 {
    /// The 462-bit BN curve of the CFRG's draft on pairing-friendly curves, y² = x³ + 5.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct Bn462;

    crate::declare_field! {
        check_builtin
        /// The field of the coordinates. Its `MULTIPLICATIVE_GENERATOR` is only known to be a non-residue.
        pub type Fp = Fp<BaseModulus>;
        modulus = "0x240480360120023ffffffffff6ff0cf6b7d9bfca0000000000d812908f41c8020ffffffffff6ff66fc\
                   6ff687f640000000002401b00840138013";
        generator = 2;
    }

    crate::declare_field! {
        check_builtin
        /// The integers modulo the groups' order. Its `MULTIPLICATIVE_GENERATOR` is only known to be a non-residue.
        pub type Scalar = Fp<ScalarModulus>;
        modulus = "0x240480360120023ffffffffff6ff0cf6b7d9bfca0000000000d812908ee1c201f7fffffffff6ff66fc\
                   7bf717f7c0000000002401b007e010800d";
        generator = 5;
    }
}

/// The marker and fields of `bn638`.
#[cfg(feature = "bn638")]
pub mod bn638 {
    /// The 638-bit BN curve y² = x³ + 257.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct Bn638;

    crate::declare_field! {
        check_builtin
        /// The field of the coordinates. Its `MULTIPLICATIVE_GENERATOR` is only known to be a non-residue.
        pub type Fp = Fp<BaseModulus>;
        modulus = "0x23fffffdc000000d7fffffb8000001d3fffff942d000165e3fff94870000d52ffffdd0e00008de55c0\
                   0086520021e55bfffff51ffff4eb800000004c80015acdffffffffffffece00000000000000067";
        generator = 5;
    }

    crate::declare_field! {
        check_builtin
        /// The integers modulo the groups' order. Its `MULTIPLICATIVE_GENERATOR` is only known to be a non-residue.
        pub type Scalar = Fp<ScalarModulus>;
        modulus = "0x23fffffdc000000d7fffffb8000001d3fffff942d000165e3fff94870000d52ffffdd0e00008de5560\
                   0086550021e555fffff54ffff4eac000000049800154d9ffffffffffffeda00000000000000061";
        generator = 7;
    }
}

/// The marker and fields of `bls12_381`.
#[cfg(feature = "bls12_381")]
pub mod bls12_381 {
    /// BLS12-381, y² = x³ + 4.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
    pub struct Bls12381;

    crate::declare_field! {
        check_builtin
        /// The field of the coordinates.
        pub type Fp = Fp<BaseModulus>;
        modulus = "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9\
                   feffffffffaaab";
        generator = 2;
    }

    crate::declare_field! {
        check_builtin
        /// The integers modulo the groups' order.
        ///
        /// **`from_repr` and `to_repr` are big-endian, where the `bls12_381` crate's are little-endian.** For its bytes,
        /// use `from_le_bytes` and `to_le_bytes`.
        pub type Scalar = Fp<ScalarModulus>;
        modulus = "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
        generator = 7;
    }
}
