//! The operators on points.

use super::{Affine, Projective, jobs, negate_if};
use crate::field::operator_macros::{assigning, by_reference, folding, negation};
use crate::pairing::scaling::scaling;
use crate::pairing::subgroup::{ScalarField, Subgroup};
use crate::words::Mask;
use core::ops::Add;
use group::CurveAffine;

by_reference! {
    impl[G: Subgroup] Add::add(p: Projective<G>, q: Projective<G>) -> Projective<G> { G::run(jobs::Add(p, q)) }
    impl[G: Subgroup] Add::add(p: Projective<G>, q: Affine<G>) -> Projective<G> { p + q.to_curve() }
    impl[G: Subgroup] Add::add(p: Affine<G>, q: Projective<G>) -> Projective<G> { q + p }
    impl[G: Subgroup] Sub::sub(p: Affine<G>, q: Projective<G>) -> Projective<G> { p.add(-q) }
    impl[G: Subgroup] Sub::sub(p: Projective<G>, q: Projective<G>) -> Projective<G> { p.add(-q) }
    impl[G: Subgroup] Sub::sub(p: Projective<G>, q: Affine<G>) -> Projective<G> { p.add(-q) }
}

assigning! {
    impl[G: Subgroup] AddAssign::add_assign(Projective<G>, Projective<G>) = Add::add;
    impl[G: Subgroup] AddAssign::add_assign(Projective<G>, Affine<G>) = Add::add;
    impl[G: Subgroup] SubAssign::sub_assign(Projective<G>, Projective<G>) = Sub::sub;
    impl[G: Subgroup] SubAssign::sub_assign(Projective<G>, Affine<G>) = Sub::sub;
}

scaling!(impl[G: Subgroup] (p: Projective<G>, k: ScalarField<G>) { G::run(jobs::Multiply(p, k)) });
scaling!(impl[G: Subgroup] (p: Affine<G>, k: ScalarField<G>) -> Projective<G> { p.to_curve() * k });
negation!(impl[G: Subgroup] (p: Projective<G>) { Projective { y: negated::<G>(p.y), ..*p } });
negation!(impl[G: Subgroup] (p: Affine<G>) { Affine { y: negated::<G>(p.y), ..*p } });
folding!(impl[G: Subgroup] Sum::sum(Projective<G>) = Add::add from Self::default(););

fn negated<G: Subgroup>(mut y: G::Words) -> G::Words {
    negate_if::<G>(&mut y, Mask::TRUE);
    y
}
