//! One block's logic as a tree in which every width is known and loops are still loops.

mod expression;
mod resize;
mod scope;
mod statement;
mod translate;
mod values;

pub use expression::{Counter, Expr, Op, Place, Variant};
pub use scope::{Kind, Scope, Var, VarId};
pub use statement::{Arm, Statement, VarSet, slice, walk, written};
pub use translate::translate;

/// The logic has no tree, or none in the form that was tried.
#[derive(Debug)]
pub struct Unfit;
