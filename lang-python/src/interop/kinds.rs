//! What Python's exceptions are to other languages.

use dlr_core::protocol::ExceptionKind;

use crate::prelude::*;

/// Each comes before any whose class is a base of its own.
const KINDS: [ExceptionKind; 17] = {
    use ExceptionKind::{Exceptional, Exit, Like, Ordinary};
    use FaultKind::*;
    [
        Like(Type),
        Like(Value),
        Like(Index),
        Like(Key),
        Like(Member),
        Like(ZeroDivision),
        Like(Overflow),
        Like(Recursion),
        Like(Memory),
        Like(Syntax),
        Like(Permission),
        Like(Io),
        Like(NotImplemented),
        Like(Runtime),
        Ordinary,
        Exit,
        Exceptional,
    ]
};

fn counterpart(kind: ExceptionKind) -> &'static TypeDef {
    match kind {
        ExceptionKind::Like(kind) => errors::for_fault(kind),
        ExceptionKind::Ordinary => &errors::EXCEPTION,
        ExceptionKind::Exit => &errors::SYSTEM_EXIT,
        ExceptionKind::Exceptional => &errors::BASE_EXCEPTION,
    }
}

/// What other languages should take instances of `class` for, if they are exceptions.
pub(super) fn kind(cx: &mut Context, rule: &mut RuleBuilder, class: Gc<Type>) -> Option<Expr> {
    class.assume_hierarchy(cx, rule);
    let kind = KINDS.into_iter().find(|&kind| class.extends(cx, counterpart(kind)))?;
    Some(Expr::constant(cx.alloc_internal(kind)))
}
