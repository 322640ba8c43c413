//! Long integers in native words.

mod montgomery;

use crate::backend::bigint::{Montgomery, Products, Scratch};
use crate::words::product;

pub(crate) const PRODUCTS: Products = Products {
    scratch: Scratch::PORTABLE,
    add_strip: |sum, strip, rows| product::add_product(sum, rows, strip),
    product_512: None,
    shortest_product: 0,
    product: |product, a, b| match b {
        Some(b) => product::mul(product, a, b),
        None => product::square(product, a),
    },
};

pub(crate) const ONE_MODULUS: Montgomery = Montgomery {
    scratch: Scratch::PORTABLE,
    shape: |len| montgomery::shape(1, len),
    prepare: montgomery::prepare,
    load: montgomery::load,
    store: montgomery::store,
    mul: montgomery::mul,
    square: montgomery::square,
    mul_alone: Montgomery::mul_in_lent_scratch,
    add: montgomery::add,
    insert: montgomery::insert,
    select: montgomery::select,
};

pub(crate) const TWO_MODULI: Montgomery = Montgomery { shape: |len| montgomery::shape(2, len), ..ONE_MODULUS };
