//! Displays. They are sites because shapes belong to a scope, and trees do not.

use dlr_core::Binder;

use crate::objects::{list, slice, tuple};
use crate::prelude::*;

/// Makes an object of the site's arguments. Sites with different numbers of them must not share a rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Build {
    List(usize),
    Tuple(usize),
    Slice,
}

impl Binder for Build {
    fn bind(&self, cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let prim = match self {
            Self::List(_) => Prim::NewList(list::LIST.shape(cx)),
            Self::Tuple(_) => Prim::NewList(tuple::TUPLE.shape(cx)),
            Self::Slice => Prim::Allocate(slice::SLICE.shape(cx)),
        };
        Ok(Expr::prim(prim, Operand::exprs(args)))
    }
}
