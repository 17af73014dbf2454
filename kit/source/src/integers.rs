//! Finds arithmetic whose width is lost with `.index()` and `.to_bits()`.
//!
//! `x.val().index() + 1 > 3` and `x.val() + 1 > 3` have one syntax tree, but only the second wraps.
//! What reads the tree takes all arithmetic to wrap, except in a bit's position.

use syn::{BinOp, Expr, UnOp};

const LOST: &str = "rust-hdl drops `.index()`, so this arithmetic would wrap as that on `Bits` does; \
    do it on `Bits`, widened by `bit_cast`";
const RESIZED: &str = "rust-hdl drops `.index()` and `.to_bits()`, so the new width is lost; \
    use `bit_cast`";

/// The methods whose first argument is a bit's position.
const POSITIONED: [&str; 4] = ["get_bit", "get_bits", "replace_bit", "set_bit"];

/// Each fault in a whole expression, such as a test or the right side of an assignment.
pub fn find<'a>(expression: &'a Expr, found: &mut Vec<(&'a Expr, &'static str)>) {
    match expression {
        Expr::Binary(binary) => {
            let grows = match binary.op {
                BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) => is_index(expression),
                BinOp::Shl(_) => is_index(&binary.left),
                _ => false,
            };
            if grows {
                return found.push((expression, LOST));
            }
            find(&binary.left, found);
            find(&binary.right, found);
        }
        Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) && is_index(&unary.expr) => {
            found.push((expression, LOST));
        }
        Expr::Unary(unary) => find(&unary.expr, found),
        Expr::Paren(inner) => find(&inner.expr, found),
        Expr::Call(call) => call.args.iter().for_each(|argument| find(argument, found)),
        Expr::MethodCall(call) if call.method == "to_bits" && is_index(&call.receiver) => {
            found.push((expression, RESIZED));
        }
        Expr::MethodCall(call) => {
            find(&call.receiver, found);
            let mut arguments = call.args.iter();
            if POSITIONED.iter().any(|name| call.method == name) {
                arguments
                    .next()
                    .into_iter()
                    .for_each(|first| position(first, found));
            }
            arguments.for_each(|argument| find(argument, found));
        }
        _ => {}
    }
}

/// The right side of an assignment, which may change a width by way of a `usize`: the signal that
/// it is stored in tells the new one.
pub fn find_in_stored<'a>(value: &'a Expr, found: &mut Vec<(&'a Expr, &'static str)>) {
    match value {
        Expr::MethodCall(call) if call.method == "to_bits" => find(&call.receiver, found),
        _ => find(value, found),
    }
}

/// Here the tree is read as arithmetic on `usize`, down to the first brackets.
fn position<'a>(expression: &'a Expr, found: &mut Vec<(&'a Expr, &'static str)>) {
    match expression {
        Expr::Binary(binary) => {
            position(&binary.left, found);
            position(&binary.right, found);
        }
        _ => find(expression, found),
    }
}

/// Whether it is a `usize` that comes from a signal.
fn is_index(expression: &Expr) -> bool {
    match expression {
        Expr::MethodCall(call) => call.method == "index",
        Expr::Paren(inner) => is_index(&inner.expr),
        Expr::Unary(unary) => is_index(&unary.expr),
        Expr::Binary(binary) => match binary.op {
            BinOp::Add(_)
            | BinOp::Sub(_)
            | BinOp::Mul(_)
            | BinOp::BitAnd(_)
            | BinOp::BitOr(_)
            | BinOp::BitXor(_) => is_index(&binary.left) || is_index(&binary.right),
            BinOp::Shl(_) | BinOp::Shr(_) => is_index(&binary.left),
            _ => false,
        },
        _ => false,
    }
}
