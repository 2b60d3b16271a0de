//! BasicObject.

use dlr_core::protocol::CallShape;
use dlr_core::{Binder, Closure, Comparison, Native, Node};

use crate::binders::arguments::arity_error;
use crate::binders::blocks::{as_proc, bind_with_self};
use crate::binders::calls::{Access, Call, Target, bind_named};
use crate::model::function::{Function, SELF_FIELD};
use crate::model::lexical::{Definee, Lexical};
use crate::model::method::Intrinsic;
use crate::model::module::singleton_class;
use crate::model::values::name_of;
use crate::prelude::*;
use crate::support::binding;
use crate::support::convert::to_symbol;
use crate::support::exceptions::{Absence, no_method_error};

/// The property that holds an object's id, once that has been asked for.
pub const OBJECT_ID: &str = "object_id";

pub const INTRINSICS: &[(&str, Intrinsic)] = &[
    ("!=", not_equal),
    ("__send__", |cx, rule, shape, args| send_by_name(cx, rule, Access::Private, shape, args)),
    ("instance_exec", |cx, rule, shape, args| {
        run_block_in(cx, rule, |_, object| Definee::SingletonOf(object), shape, args)
    }),
];

fn not_equal(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let equal = bind_named(cx, rule, &"==".into(), Access::Private, shape, args)?;
    let operands = || equal.children().iter().cloned();
    Ok(match equal.node() {
        Node::Prim(Prim::IntCompare(Comparison::Equal)) => {
            Expr::prim(Prim::IntCompare(Comparison::NotEqual), operands())
        }
        Node::Prim(Prim::FloatCompare(Comparison::Equal)) => {
            Expr::prim(Prim::FloatCompare(Comparison::NotEqual), operands())
        }
        Node::Prim(Prim::Same) => !equal,
        _ => !equal.is_truthy(),
    })
}

pub fn send_by_name(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    access: Access,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let positional = shape.positional.checked_sub(1).ok_or_else(|| argument_error(cx, "no method name given"))?;
    let (shape, mut others) = (CallShape { positional, ..shape.clone() }, args.to_vec());
    let name = others.remove(1);
    if is_symbol(cx, name.value) && !rule.is_megamorphic() {
        let name = name_of(cx, rule.require_same(&name));
        return bind_named(cx, rule, &name, access, &shape, &others);
    }
    rule.require_shape(&name);
    rule.keep_private();
    let intern = Native::new("to_sym", |cx, args| to_symbol(cx, args[0]));
    let name = if is_symbol(cx, name.value) { name.expr } else { intern.call([name.expr]) };
    Ok(Expr::dynamic(ByName { access, shape }, [name].into_iter().chain(Operand::exprs(&others))))
}

/// A call whose first argument is the Symbol of its method, so that its many rules are found by that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct ByName {
    access: Access,
    shape: CallShape,
}

impl Binder for ByName {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let target = Target::Method(name_of(cx, rule.require_same(&args[0])), self.access);
        crate::binders::calls::bind(cx, rule, &target, &self.shape, &args[1..])
    }
}

/// Calls the block with the receiver as its self, and with `def` defining in `definee(receiver)`.
pub fn run_block_in(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    definee: fn(&Context, Value) -> Definee,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let ([receiver, passed @ .., block], true) = (args, shape.has_block) else {
        return Err(Builtin::LocalJumpError.error(cx, "no block given (yield)"));
    };
    let shape = CallShape { has_block: false, ..shape.clone() };
    rule.require_shape(block);
    if !as_proc(cx, block.value).is_some_and(|block| Function::of(cx, block).defines_methods) {
        let operands: Vec<_> = std::iter::once(block).chain(passed).cloned().collect();
        return bind_with_self(cx, rule, receiver.expr.clone(), &shape, &operands);
    }
    let call = Call { target: Target::Block, shape };
    let run = Native::new("run_block_in", move |cx, args| {
        let block = args[1].downcast::<Closure>(cx).expect("the rule required its shape");
        let lexical = Lexical::of(cx, block.environment(cx)).get(cx).with_definee(cx, definee(cx, args[0]));
        let mut values = args[1..].to_vec();
        values[0] = block.with_environment(cx, lexical.into())?.with_field(cx, SELF_FIELD, args[0]).into();
        cx.dispatch(&call, &values)
    });
    Ok(run.call([receiver, block].into_iter().chain(passed).map(|operand| operand.expr.clone())))
}

/// Runs `code` with `this` as self, in `lexical`.
pub fn eval_in(
    cx: &mut Context,
    this: Value,
    lexical: Gc<Lexical>,
    code: Str,
    file: Option<Str>,
    line: Option<i64>,
) -> Result<Value> {
    let locals = std::mem::take(&mut state(cx).pending_locals(cx).get_mut(cx).value);
    let place = binding::new(cx, &[this, Value::NIL, lexical.into(), locals])?;
    binding::eval(cx, place.downcast(cx).expect("it is a Binding"), code, file, line)
}

/// For the `==` of a class that equals no number, nil or boolean.
pub fn unequal_to_immediates(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok((rule.require_shape(&args[1]) <= Shape::FLOAT).then(|| Expr::constant(false)))
}

pub fn same(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(Some(args[0].expr.clone().same(args[1].expr.clone())))
}

#[natives]
pub mod methods {
    #[native(private, inline = |_, _, args| Ok((args.len() == 1).then(Expr::nil)))]
    fn initialize(cx: &Context, _this: Value, extra: Rest) -> Result<()> {
        if extra.0.is_empty(cx) { Ok(()) } else { Err(arity_error(cx, extra.0.len(cx), 0, Some(0))) }
    }

    #[native(name = "equal?", alias = "==", alias = "__same?", inline = same)]
    fn is_same(this: Value, other: Value) -> bool {
        this == other
    }

    #[native(name = "!", inline = |_, _, args| Ok(Some(Expr::constant(!args[0].value.is_truthy()))))]
    fn not(this: Value) -> bool {
        !this.is_truthy()
    }

    #[native(name = "__id__")]
    fn id(cx: &mut Context, this: Value) -> Value {
        if !this.is_object() || this.owner(cx) != state(cx).id {
            return if this == Value::FALSE { Value::int(0) } else { cx.integer(this.bits() as i64) };
        }
        // An address would be used again once its object had died.
        this.property(cx, OBJECT_ID).unwrap_or_else(|| {
            let id = Value::int(state(cx).next_object_id());
            this.set_property(cx, OBJECT_ID, id);
            id
        })
    }

    #[native(private)]
    fn method_missing(cx: &mut Context, this: Value, name: Name, args: Rest) -> Result<()> {
        let args = args.0.items(cx).to_vec();
        Err(no_method_error(cx, this, &name, Absence::Method, &args))
    }

    #[native]
    fn __instance_eval(cx: &mut Context, this: Value, code: Str, file: OrNil<Str>, line: OrNil<i64>) -> Result<Value> {
        let class = singleton_class(cx, this).unwrap_or_else(|_| real_class(cx, this));
        let lexical = Lexical::nested(cx, Lexical::of_caller(cx), class);
        lexical.get_mut(cx).definee = Definee::SingletonOf(this);
        eval_in(cx, this, lexical, code, file.0, line.0)
    }
}
