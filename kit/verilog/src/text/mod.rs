//! The words and the layout of a module.

mod expression;
mod instances;
mod items;
mod layout;
mod module;
mod naming;
mod primitive;
mod statement;
mod unused;

pub use layout::{comment, unlinked};
pub use module::logic;
pub use primitive::primitive;
