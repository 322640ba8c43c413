//! The point formulas, arranged so that some products lie off the longest path and can go to the third lane.
//!
//! Each gives the very values of the library's formula, with which the tests compare its kernel, but for a W that holds
//! anything.

use crate::describe::trace::{Node, Symbol, Trace};
use crate::formulas::{Formula, Lanes, edwards, jacobian, xyzz};

pub trait ThreeLanes<const A: usize, const B: usize>: Formula<A, B, A> {
    /// The arrangement, and its products for the scalar multiplier.
    fn on_three_lanes(self) -> (Trace, Vec<Symbol>);
}

/// A trace with the products of these rounds, counted from one.
fn with_rounds(trace: Trace, rounds: &[usize]) -> (Trace, Vec<Symbol>) {
    let is_product = |&symbol: &Symbol| matches!(trace.nodes[symbol], Node::Products { .. });
    let products: Vec<Symbol> = (0..trace.nodes.len()).filter(is_product).collect();
    (trace, rounds.iter().map(|round| products[round - 1]).collect())
}

impl ThreeLanes<2, 0> for jacobian::Double {
    /// S, and YZ unless a = 0.
    fn on_three_lanes(self) -> (Trace, Vec<Symbol>) {
        if !self.a_is_zero {
            return with_rounds(Trace::of(self), &[3]);
        }
        let trace = Trace::new(&[2, 0], |f| {
            let [x_y, w_z] = &f.operand(0);
            let xx_yy = f.square(x_y);
            let s_s = f.mul(&f.firsts(x_y, x_y), &f.seconds(&xx_yy, &xx_yy));
            let l_yy = f.scale(&xx_yy, [3, 1]);
            let ll_e = f.square(&l_yy);
            let d_y = f.combine([(&f.blend(&ll_e, x_y), [1, 1]), (&s_s, [-3, 0])]);
            let ld_z3 = f.mul(&f.scale(&f.blend(&l_yy, w_z), [2, -1]), &d_y);
            let x3_y3 = f.combine([(&ll_e, [1, 1]), (&f.firsts(&s_s, &ld_z3), [-2, 1])]);
            vec![x3_y3, ld_z3]
        });
        with_rounds(trace, &[2])
    }
}

impl ThreeLanes<2, 1> for jacobian::AddAffine {
    /// 2HZ, and 2HW unless a = 0.
    fn on_three_lanes(self) -> (Trace, Vec<Symbol>) {
        if !self.a_is_zero {
            return with_rounds(Trace::of(self), &[5]);
        }
        let trace = Trace::new(&[2, 1], |f| {
            let ([x_y, w_z], [affine]) = (&f.operand(0), &f.operand(1));
            let [h_r, h2_r, j_v, rr_rr] = jacobian::first_rounds_of_addition(f, [x_y, w_z], affine);
            let z3_z3 = f.mul(&f.firsts(&h2_r, &h2_r), &f.seconds(w_z, w_z));
            let d_x3 = f.combine([(&rr_rr, [-1, 1]), (&j_v, [1, -2]), (&f.swap(&j_v), [3, -1])]);
            let rd_yj = f.mul(&f.seconds(&h_r, x_y), &f.firsts(&d_x3, &j_v));
            let y3_y3 = f.combine([(&rd_yj, [2, -2]), (&f.swap(&rd_yj), [-2, 2])]);
            vec![f.cross(&d_x3, &y3_y3), f.blend(&y3_y3, &z3_z3)]
        });
        with_rounds(trace, &[5])
    }
}

impl ThreeLanes<2, 1> for xyzz::AddAffine {
    /// The new Z^2 and Z^3.
    fn on_three_lanes(self) -> (Trace, Vec<Symbol>) {
        with_rounds(Trace::of(self), &[4])
    }
}

impl ThreeLanes<2, 0> for edwards::Double {
    /// Z.
    fn on_three_lanes(self) -> (Trace, Vec<Symbol>) {
        with_rounds(Trace::of(self), &[4])
    }
}

impl ThreeLanes<2, 2> for edwards::Add {
    /// 2dT T'.
    fn on_three_lanes(self) -> (Trace, Vec<Symbol>) {
        with_rounds(Trace::of(self), &[2])
    }
}
