//! Proc, Method and UnboundMethod.

use dlr_core::Closure;
use dlr_core::protocol::CallShape;

use crate::binders::arguments::RUBY2_KEYWORDS;
use crate::binders::blocks::bind_yield;
use crate::binders::calls::{Call, Target, bind_method};
use crate::binders::natives::arity_range;
use crate::model::function::{BINDING_FIELD, Function, Kind, SELF_FIELD};
use crate::model::lookup::Search;
use crate::model::method::{Body, BoundMethod, Intrinsic, Method};
use crate::model::module::display_name;
use crate::model::values::name_of;
use crate::prelude::*;

pub const PROC_INTRINSICS: &[(&str, Intrinsic)] =
    &[("call", bind_yield), ("()", bind_yield), ("yield", bind_yield), ("[]", bind_yield), ("===", bind_yield)];
pub const METHOD_INTRINSICS: &[(&str, Intrinsic)] = &[("call", call_method), ("[]", call_method), ("===", call_method)];

fn call_method(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    // Rules are found by what their arguments are, so where there are many, the method must be one.
    if rule.is_megamorphic() {
        let parts = [BoundMethod::METHOD, BoundMethod::RECEIVER].map(|field| args[0].expr.clone().load(field));
        let call = Call { target: Target::Given, shape: shape.clone() };
        return Ok(Expr::dynamic(call, parts.into_iter().chain(Operand::exprs(&args[1..]))));
    }
    let bound = args[0].value.downcast::<BoundMethod>(cx).expect("only Methods have this method").get(cx);
    let (method, receiver) = (bound.method(cx), bound.receiver);
    rule.require_same(&Operand { expr: args[0].expr.clone().load(BoundMethod::METHOD), value: method.into() });
    let mut args = args.to_vec();
    args[0] = Operand { expr: args[0].expr.clone().load(BoundMethod::RECEIVER), value: receiver };
    rule.require_shape(&args[0]);
    bind_method(cx, rule, method, shape, &args)
}

fn describe_parameters(cx: &Context, closure: Gc<Closure>, is_strict: bool) -> Array {
    let describe = |(role, name): &(&str, Option<Name>)| {
        let role = if *role == "req" && !is_strict { "opt" } else { role };
        Array::collect(
            cx,
            [role]
                .into_iter()
                .chain(name.as_deref().filter(|name| !name.starts_with('.')))
                .map(|word| symbol(cx, word)),
        )
    };
    Array::collect(cx, Function::of(cx, closure).signature.description.iter().map(describe))
}

/// Makes `closure` pass the keywords that its `*` takes on as keywords. Returns false if its parameters do not suit.
pub fn mark_ruby2_keywords(cx: &mut Context, closure: Gc<Closure>) -> bool {
    let signature = &Function::of(cx, closure).signature;
    let is_suitable = signature.has_rest && signature.post == 0 && !signature.takes_keywords();
    if is_suitable {
        closure.value().set_property(cx, RUBY2_KEYWORDS, Value::TRUE);
        state(cx).globals(cx).set(cx, RUBY2_KEYWORDS, Value::TRUE);
    }
    is_suitable
}

fn locate(cx: &Context, closure: Gc<Closure>) -> Option<Array> {
    let lambda = Some(closure.lambda(cx)).filter(|lambda| !lambda.is_hidden())?;
    Some(Array::new(cx, &[string(cx, &*lambda.source()?.name).into(), Value::int(lambda.line().into())]))
}

#[natives]
pub mod proc_methods {
    #[native(name = "lambda?")]
    fn is_lambda(cx: &Context, this: Gc<Closure>) -> bool {
        Function::of(cx, this).kind == Kind::Lambda
    }

    #[native(name = "__arity")]
    fn arity(cx: &Context, this: Gc<Closure>) -> i64 {
        Function::of(cx, this).signature.arity(is_lambda(cx, this))
    }

    #[native(name = "__parameters")]
    fn parameters(cx: &Context, this: Gc<Closure>, lambda: OrNil<bool>) -> Array {
        describe_parameters(cx, this, lambda.0.unwrap_or_else(|| is_lambda(cx, this)))
    }

    #[native]
    fn __mark_ruby2_keywords(cx: &mut Context, this: Gc<Closure>) -> bool {
        mark_ruby2_keywords(cx, this)
    }

    /// The method that it calls, if it is a Symbol's.
    #[native]
    fn __symbol(cx: &Context, this: Gc<Closure>) -> Option<Value> {
        Function::of(cx, this).symbol.as_ref().map(|name| symbol(cx, name))
    }

    #[native(name = "__source_location")]
    fn source_location(cx: &Context, this: Gc<Closure>) -> Option<Array> {
        locate(cx, this)
    }

    /// It has the block's locals only if the block's source file mentions `.binding`.
    #[native(name = "__binding")]
    fn binding(cx: &mut Context, this: Gc<Closure>) -> Result<Value> {
        let accessor = if Function::of(cx, this).has_binding { this.field(cx, BINDING_FIELD) } else { Value::NIL };
        crate::support::binding::new(cx, &[this.field(cx, SELF_FIELD), Value::NIL, this.environment(cx), accessor])
    }

    /// The block as an instance of `class`.
    #[native(singleton)]
    fn __adopt(cx: &mut Context, class: Gc<Module>, block: Block) -> Result<Value> {
        let block = block.0.and_then(|block| block.downcast::<Closure>(cx));
        let block = block.ok_or_else(|| argument_error(cx, "tried to create Proc object without a block"))?;
        if real_class(cx, block.into()) == class {
            return Ok(block.into());
        }
        let copy = block.with_field(cx, SELF_FIELD, block.field(cx, SELF_FIELD)).value();
        copy.set_class(cx, class);
        Ok(copy)
    }
}

#[natives]
pub mod method_methods {
    fn method_of(cx: &Context, this: Gc<BoundMethod>) -> &Method {
        this.get(cx).method(cx).get(cx)
    }

    #[native]
    fn name(cx: &Context, this: Gc<BoundMethod>) -> Value {
        this.get(cx).name
    }

    #[native]
    fn original_name(cx: &Context, this: Gc<BoundMethod>) -> Value {
        symbol(cx, &method_of(cx, this).name)
    }

    #[native(name = "__owner")]
    fn owner(cx: &Context, this: Gc<BoundMethod>) -> Gc<Module> {
        method_of(cx, this).owner
    }

    #[native]
    fn __receiver(cx: &Context, this: Gc<BoundMethod>) -> Option<Value> {
        this.get(cx).receiver.present()
    }

    #[native]
    fn arity(cx: &Context, this: Gc<BoundMethod>) -> i64 {
        match &method_of(cx, this).body {
            Body::Closure(closure) => match Function::of(cx, *closure).signature.arity(true) {
                ..0 if method_of(cx, this).is_builtin => -1,
                arity => arity,
            },
            Body::Natives(overloads) => match arity_range(overloads) {
                (least, most) if most == Some(least) => least as i64,
                _ => -1,
            },
            Body::Reader(_) => 0,
            Body::Writer(_) => 1,
            Body::Intrinsic(_) | Body::Inherited | Body::Undefined => -1,
        }
    }

    #[native]
    fn parameters(cx: &Context, this: Gc<BoundMethod>) -> Array {
        let unnamed = |role, count| Array::collect(cx, (0..count).map(|_| Array::new(cx, &[symbol(cx, role)])));
        match (&method_of(cx, this).body, arity(cx, this)) {
            (Body::Closure(closure), _) if !method_of(cx, this).is_builtin => describe_parameters(cx, *closure, true),
            (_, ..0) => unnamed("rest", 1),
            (_, count) => unnamed("req", count),
        }
    }

    #[native]
    fn source_location(cx: &Context, this: Gc<BoundMethod>) -> Option<Array> {
        if let Body::Closure(closure) = method_of(cx, this).body { locate(cx, closure) } else { None }
    }

    #[native(name = "__same_method?")]
    fn equals(cx: &Context, this: Gc<BoundMethod>, other: Value) -> bool {
        other.downcast::<BoundMethod>(cx).is_some_and(|other| {
            let (own, theirs) = (method_of(cx, this), method_of(cx, other));
            let is_same_code = match (&own.body, &theirs.body) {
                (Body::Closure(a), Body::Closure(b)) if !own.is_builtin => a == b,
                (Body::Natives(a), Body::Natives(b)) => std::ptr::eq(a[0], b[0]),
                (Body::Intrinsic(a), Body::Intrinsic(b)) => std::ptr::fn_addr_eq(*a, *b),
                (Body::Reader(a), Body::Reader(b)) | (Body::Writer(a), Body::Writer(b)) => {
                    a == b && own.owner == theirs.owner
                }
                _ => own.owner == theirs.owner && own.name == theirs.name,
            };
            is_same_code && this.get(cx).receiver == other.get(cx).receiver
        })
    }

    fn rebound(cx: &Context, this: Gc<BoundMethod>, receiver: Value, method: Gc<Method>) -> Gc<BoundMethod> {
        BoundMethod::new(cx, receiver, method, &name_of(cx, this.get(cx).name))
    }

    #[native]
    fn __unbind(cx: &Context, this: Gc<BoundMethod>) -> Gc<BoundMethod> {
        rebound(cx, this, Value::MISSING, this.get(cx).method(cx))
    }

    #[native]
    fn __bind(cx: &mut Context, this: Gc<BoundMethod>, receiver: Value) -> Result<Gc<BoundMethod>> {
        let owner = owner(cx, this);
        if owner.get(cx).is_class && !is_a(cx, receiver, owner) {
            return Err(type_error(cx, format!("bind argument must be an instance of {}", display_name(cx, owner))));
        }
        Ok(rebound(cx, this, receiver, this.get(cx).method(cx)))
    }

    #[native]
    fn super_method(cx: &mut Context, this: Gc<BoundMethod>) -> Result<Option<Gc<BoundMethod>>> {
        let (Method { owner, name, .. }, receiver) = (method_of(cx, this).clone(), this.get(cx).receiver);
        let class = receiver.present().map_or(owner, |receiver| class_of(cx, receiver));
        Ok(Search::once().method_above(cx, class, owner, &name)?.map(|method| rebound(cx, this, receiver, method)))
    }
}
