//! Class.

use dlr_core::protocol::CallShape;
use dlr_core::{Native, Variable, rules};

use crate::binders::calls::{Access, Call, Target, bind_closure};
use crate::builtins::records::new_data;
use crate::model::lookup::Search;
use crate::model::method::{Body, Intrinsic};
use crate::model::module::{Layout, allocate, dependents, display_name, instance_shape};
use crate::prelude::*;
use crate::support::definitions::as_superclass;
use crate::support::exceptions::{Absence, no_method_error};

pub const INTRINSICS: &[(&str, Intrinsic)] = &[("new", new), ("__new", new), ("__new_data", new_data)];

fn allocation(cx: &mut Context, class: Gc<Module>) -> Expr {
    match class.get(cx).layout {
        _ if class.get(cx).attached.is_some() => {}
        Layout::Instance => return Expr::prim(Prim::Allocate(instance_shape(cx, class)), []),
        Layout::List => return Expr::prim(Prim::NewList(instance_shape(cx, class)), []),
        _ => {}
    }
    let allocate = Native::leaf("allocate", |cx, args| allocate(cx, args[0].downcast(cx).expect("it is a constant")));
    allocate.call([Expr::constant(class)])
}

fn new(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let class = args[0].value.downcast::<Module>(cx).expect("only classes have this method");
    if matches!(class.get(cx).layout, Layout::None | Layout::Special(_)) {
        return Err(no_method_error(cx, class.into(), "new", Absence::Method, &[]));
    }
    let (object, allocation) = (Variable::readonly(), allocation(cx, class));
    let mut operands = args.to_vec();
    operands[0].expr = object.get();
    let initializer = Search(Some(rule)).method(cx, class, &"initialize".into())?.map(|method| method.get(cx).clone());
    if initializer
        .as_ref()
        .is_some_and(|method| method.is_builtin && method.owner.get(cx).builtin == Some(Builtin::Array))
        && let Some(array) = new_array(cx, rule, class, shape, args)?
    {
        return Ok(array);
    }
    let initialize = match initializer {
        Some(method) if let Body::Closure(closure) = method.body => bind_closure(cx, rule, closure, shape, &operands)?,
        Some(method) if method.is_builtin && method.owner == Builtin::BasicObject.module(cx) && args.len() == 1 => {
            return Ok(allocation);
        }
        _ => {
            let target = Target::Method("initialize".into(), Access::Private);
            Expr::dynamic(Call { target, shape: shape.clone() }, Operand::exprs(&operands))
        }
    };
    Ok(Expr::let_in(object.clone(), allocation, Expr::sequence([initialize, object.get()])))
}

/// `Array.new(count)`, with a value or a block, in one allocation.
fn new_array(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    class: Gc<Module>,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Option<Expr>> {
    let (count, value, block) = match (&args[1..], shape.positional) {
        ([count], 1) => (count, Expr::nil(), None),
        ([count, value], 2) => (count, value.expr.clone(), None),
        ([count, block], 1) if shape.has_block => (count, Expr::nil(), Some(block)),
        _ => return Ok(None),
    };
    let list = rules::filled_list(rule, instance_shape(cx, class), count, value);
    let (Some(list), Some(block)) = (list.clone(), block) else { return Ok(list) };
    let generate = Search(Some(rule)).method(cx, class, &"__generate".into())?;
    let Some(Body::Closure(generate)) = generate.map(|method| method.get(cx).body.clone()) else { return Ok(None) };
    let operands = [Operand { expr: list, value: Value::NIL }, block.clone()];
    bind_closure(cx, rule, generate, &CallShape { has_block: true, ..CallShape::default() }, &operands).map(Some)
}

#[natives]
pub mod methods {
    #[native(name = "allocate", inline = |cx, _, args| Ok(args[0].value.downcast(cx).map(|class| allocation(cx, class))))]
    fn allocate_instance(cx: &Context, this: Gc<Module>) -> Result<Value> {
        allocate(cx, this)
    }

    #[native]
    fn superclass(cx: &Context, this: Gc<Module>) -> Option<Gc<Module>> {
        let superclass = this.get(cx).superclass?;
        if superclass.get(cx).builtin == Some(Builtin::Main) { superclass.get(cx).superclass } else { Some(superclass) }
    }

    #[native]
    fn subclasses(cx: &Context, this: Gc<Module>) -> Array {
        Array::collect(
            cx,
            dependents(cx, this).into_iter().rev().filter(|class| class.get(cx).builtin != Some(Builtin::Main)),
        )
    }

    #[native]
    fn attached_object(cx: &Context, this: Gc<Module>) -> Result<Value> {
        this.get(cx)
            .attached
            .ok_or_else(|| type_error(cx, format!("'{}' is not a singleton class", display_name(cx, this))))
    }

    #[native(singleton)]
    fn __subclass(cx: &mut Context, _this: Value, superclass: Value) -> Result<Gc<Module>> {
        as_superclass(cx, superclass).map(|superclass| Module::new_class(cx, superclass))
    }
}
