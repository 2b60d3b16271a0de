//! Global and built-in names.

use super::binder;
use crate::builtins;
use crate::prelude::*;
use crate::runtime::variables::name_error;
use crate::state::state;

binder! {
    /// Reads a global of the site's module, or else a built-in.
    GetGlobal(Name), |Self(name), cx, rule, _args| {
        let globals = globals(cx, rule);
        if let Some(global) = globals.lookup(cx, rule, name) {
            return Ok(adopted(cx, rule, globals, global));
        }
        if name == "__name__" {
            let module = if globals == cx.variables() { "__main__" } else { "builtins" };
            return Ok(Expr::constant(new_str(cx, module)));
        }
        builtins::lookup(cx, rule, name)?.map(|builtin| builtin.expr).ok_or_else(|| name_error(cx, name))
    }
}

binder! {
    /// Sets a global of the site's module.
    SetGlobal(Name), |Self(name), cx, rule, args| Ok(globals(cx, rule).assignment(cx, rule, name, args[0].expr.clone()))
}

fn globals(cx: &Context, rule: &mut RuleBuilder) -> Gc<Namespace> {
    rule.environment().downcast(cx).expect("the environment of Python code is its globals")
}

/// The host and other languages put their own texts among the scope's variables.
fn adopted(cx: &mut Context, rule: &mut RuleBuilder, globals: Gc<Namespace>, global: Operand) -> Expr {
    let id = state(cx).id;
    let is_foreign = global.value.is::<Text>(cx) && global.value.owner(cx) != id;
    if global.expr.as_constant().is_none() && (is_foreign || globals == cx.variables()) {
        rule.branch_on(Expr::prim(Prim::IsForeignText(id), [global.expr.clone()]), is_foreign);
    }
    if is_foreign {
        dlr_core::Native::leaf("adopt", move |cx, args| cx.adopt(id, args[0])).call([global.expr])
    } else {
        global.expr
    }
}
