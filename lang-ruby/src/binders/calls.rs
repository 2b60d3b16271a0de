//! Calls: finding the method, and making the rule for its kind of body.

use dlr_core::protocol::CallShape;
use dlr_core::{Binder, Closure, Native};

use super::arguments::{Passed, RUBY2_KEYWORDS, arity_error};
use super::{blocks, natives, scope, variables};
use crate::builtins::catalog;
use crate::interop;
use crate::model::function::{Function, Kind, RETURN_FIELD};
use crate::model::lexical::{Definee, Lexical};
use crate::model::lookup::Search;
use crate::model::method::{Body, Method, Visibility};
use crate::model::module::inherits;
use crate::model::refinements;
use crate::prelude::*;
use crate::support::exceptions::{Absence, no_method_error};

/// How many copies for one caller may nest, so that recursion does not make one at each level.
const MAX_COPIES: u8 = 5;

/// Which methods a call may reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Public,
    /// `object.name()`, which calls a foreign member that `object.name` would read.
    PublicWithParentheses,
    /// `public_send`, or a call from another language, to which protected methods are closed too.
    Outside,
    Private,
    /// An operator in core source. On a number or a plain Array it means the built-in one, whatever scripts redefine.
    CoreOperator,
    /// A call on `self` in core source. See [`sealed_method`].
    CoreSelf,
    /// With no receiver.
    Implicit {
        is_bare_name: bool,
        sees_scope: bool,
    },
}

/// What a call's first argument is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The receiver of this method.
    Method(Name, Access),
    /// The self of a `super`.
    Super,
    /// A block, or nil.
    Block,
    /// A [`Method`]. Its receiver follows, and the shape does not count that.
    Given,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub target: Target,
    pub shape: CallShape,
}

impl Call {
    /// A call of `count` positional arguments that may reach a private method.
    pub fn private(name: &str, count: usize) -> Self {
        Self { target: Target::Method(name.into(), Access::Private), shape: CallShape::positional(count) }
    }
}

impl Binder for Call {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        bind(cx, rule, &self.target, &self.shape, args)
    }
}

pub fn bind(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    target: &Target,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    if let [others @ .., block] = args
        && shape.has_block
        && rule.branch_on(block.expr.clone().same(Expr::nil()), block.value.is_nil())
    {
        return bind(cx, rule, target, &CallShape { has_block: false, ..shape.clone() }, others);
    }
    match target {
        Target::Method(name, access) => bind_named(cx, rule, name, *access, shape, args),
        Target::Block => blocks::bind_yield(cx, rule, shape, args),
        Target::Super => match find_super(cx, rule, &args[0])? {
            (_, Some(method)) => bind_method(cx, rule, method, shape, args),
            (name, None) => bind_missing(cx, rule, &name, Absence::Super, shape, args),
        },
        Target::Given => {
            let method = rule.require_same(&args[0]).downcast(cx).expect("the caller passes a method");
            rule.require_shape(&args[1]);
            bind_method(cx, rule, method, shape, &args[1..])
        }
    }
}

pub fn find_super(cx: &mut Context, rule: &mut RuleBuilder, this: &Operand) -> Result<(Name, Option<Gc<Method>>)> {
    let Some((owner, name)) = Lexical::of(cx, rule.environment()).get(cx).method.clone() else {
        return Err(Builtin::RuntimeError.error(cx, "super called outside of method"));
    };
    rule.require_shape(this);
    let class = class_of(cx, this.value);
    let method = Search(Some(rule)).method_above(cx, class, owner, &name)?;
    Ok((name, method))
}

pub fn bind_named(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    access: Access,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    rule.require_shape(&args[0]);
    if access == Access::CoreSelf {
        return match sealed_method(cx, rule, args[0].value, name)? {
            Some(original) => bind_method(cx, rule, original, shape, args),
            None => bind_named(cx, rule, name, Access::Private, shape, args),
        };
    }
    if interop::is_foreign(cx, args[0].value) {
        return interop::bind_call(cx, rule, name, access, shape, args);
    }
    let class = class_of(cx, args[0].value);
    if access == Access::CoreOperator
        && matches!(class.get(cx).builtin, Some(Builtin::Integer | Builtin::Float | Builtin::Array))
        && let Some(original) = catalog::native_method(cx, class, name)
    {
        return bind_method(cx, rule, original, shape, args);
    }
    let found = match refinements::find(cx, rule, class, name)? {
        None => Search(Some(rule)).method(cx, class, name)?,
        refined => refined,
    };
    if let Access::Implicit { is_bare_name, sees_scope: true } = access
        && found.is_none_or(|method| method.get(cx).is_builtin && method.get(cx).owner == Builtin::Kernel.module(cx))
        && let Some(variable) = scope::shared_variable(cx, rule, name)
    {
        return scope::bind_use(cx, rule, name, &variable, is_bare_name, shape, &args[1..]);
    }
    if matches!(access, Access::Implicit { sees_scope: true, .. }) && found.is_none() && cx.resolve_variable(name)? {
        let is_bare_name = matches!(access, Access::Implicit { is_bare_name: true, .. });
        if let Some(variable) = scope::shared_variable(cx, rule, name) {
            return scope::bind_use(cx, rule, name, &variable, is_bare_name, shape, &args[1..]);
        }
    }
    let absence = match found {
        None if matches!(access, Access::Implicit { is_bare_name: true, .. }) => Absence::Name,
        None => Absence::Method,
        Some(method) => match (method.get(cx).visibility, access) {
            (Visibility::Public, _) | (_, Access::Private | Access::Implicit { .. }) => {
                return bind_method(cx, rule, method, shape, args);
            }
            (Visibility::Private, _) => Absence::Private,
            (Visibility::Protected, _) if access != Access::Outside && is_within_family(cx, rule, class, method) => {
                return bind_method(cx, rule, method, shape, args);
            }
            (Visibility::Protected, _) => Absence::Protected,
        },
    };
    bind_missing(cx, rule, name, absence, shape, args)
}

/// The built-in method `name`, if a script has overridden it and the site is in a class whose methods do not see that.
///
/// CRuby's methods of these classes reach their storage directly, so an override may call any of them without
/// recursing. Only `each` and `default` are hooks.
fn sealed_method(cx: &mut Context, rule: &mut RuleBuilder, this: Value, name: &Name) -> Result<Option<Gc<Method>>> {
    use Builtin::{Array, BasicObject, Data, Hash, Range, String, Struct, Time};
    if matches!(&**name, "each" | "default") || interop::is_foreign(cx, this) {
        return Ok(None);
    }
    let class = class_of(cx, this);
    if Search(Some(rule)).method(cx, class, name)?.is_some_and(|found| found.get(cx).is_builtin) {
        return Ok(None);
    }
    let Some(lexical) = rule.environment().downcast::<Lexical>(cx) else { return Ok(None) };
    let Definee::Module(home) = lexical.get(cx).definee else { return Ok(None) };
    let is_sealed =
        matches!(home.get(cx).builtin, Some(Array | BasicObject | Data | Hash | Range | String | Struct | Time));
    if !is_sealed || !inherits(cx, class, home) {
        return Ok(None);
    }
    Ok(catalog::original_method(cx, home, name)?.filter(|original| original.get(cx).is_callable()))
}

/// Whether the site is in code of a relative of the class that defines the protected `method`.
fn is_within_family(cx: &mut Context, rule: &mut RuleBuilder, class: Gc<Module>, method: Gc<Method>) -> bool {
    let Some(lexical) = rule.environment().downcast::<Lexical>(cx) else { return true };
    let owner = method.get(cx).owner;
    match lexical.get(cx).definee {
        Definee::Module(caller) if caller == Builtin::Object.module(cx) => owner == caller,
        // In its body and its `def self.name`, the caller itself is `self`.
        Definee::Module(caller) => {
            inherits(cx, caller, owner) || inherits(cx, class, caller) || is_a(cx, caller.into(), owner)
        }
        Definee::SingletonOf(object) => is_a(cx, object, owner),
    }
}

pub fn bind_missing(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    name: &Name,
    absence: Absence,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let handler = Search(Some(rule)).method_of(cx, args[0].value, "method_missing")?;
    let Some(handler) = handler.filter(|handler| !handler.get(cx).is_builtin) else {
        let name = name.clone();
        let fail =
            Native::new("no_method", move |cx, args| Err(no_method_error(cx, args[0], &name, absence, &args[1..])));
        return Ok(fail.call(Operand::exprs(&args[..=shape.positional])));
    };
    let mut args = args.to_vec();
    args.insert(1, Operand::constant(symbol(cx, name)));
    bind_method(cx, rule, handler, &CallShape { positional: shape.positional + 1, ..shape.clone() }, &args)
}

/// Calls `method`, with `args[0]` as its receiver.
pub fn bind_method(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    method: Gc<Method>,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let given = shape.positional + usize::from(!shape.keywords.is_empty());
    match method.get(cx).body.clone() {
        Body::Closure(closure) => bind_closure(cx, rule, closure, shape, args),
        Body::Natives(overloads) => natives::bind(cx, rule, method, &overloads, shape, args),
        Body::Intrinsic(intrinsic) => intrinsic(cx, rule, shape, args),
        Body::Reader(ivar) if given == 0 => Ok(variables::get_ivar(cx, rule, &args[0], &ivar)),
        Body::Reader(_) => Err(arity_error(cx, given, 0, Some(0))),
        Body::Writer(ivar) if given == 1 => {
            let value = Passed::new(shape, &args[1..]).all_positional(cx).remove(0);
            variables::set_ivar(cx, rule, &args[0], &ivar, value)
        }
        Body::Writer(_) => Err(arity_error(cx, given, 1, Some(1))),
        Body::Inherited | Body::Undefined => unreachable!("a search does not return these"),
    }
}

/// Calls a method's closure. It does not look at the receiver's value.
pub fn bind_closure(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    mut closure: Gc<Closure>,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let function = Function::of(cx, closure).clone();
    if let Some(name) = &function.symbol {
        return blocks::bind_symbol(cx, rule, name, shape, &args[1..]);
    }
    let mut passed = Passed::new(shape, &args[1..]);
    if closure.shape().has_property(cx, RUBY2_KEYWORDS) {
        passed.gather_flagged_keywords(cx);
    }
    if function.is_specialized && shape.has_block && !rule.is_megamorphic() {
        let copies = rule.environment().downcast::<Lexical>(cx).map_or(MAX_COPIES, |caller| caller.get(cx).copies);
        if copies < MAX_COPIES {
            let original = Lexical::of(cx, closure.environment(cx)).get(cx).clone();
            closure =
                closure.with_environment(cx, cx.alloc_internal(Lexical { copies: copies + 1, ..original }).into())?;
        }
    }
    let values =
        [args[0].expr.clone(), passed.block()].into_iter().chain(passed.match_strictly(cx, &function.signature)?);
    if function.kind != Kind::Block || !function.has_return {
        return Ok(Expr::constant(closure).call(values));
    }
    // As a method, the block returns from its own call.
    let redirect = Native::leaf("redirect_return", |cx, args| {
        Ok(args[0].downcast::<Closure>(cx).map_or(args[0], |block| block.with_field(cx, RETURN_FIELD, args[1]).into()))
    });
    let escape = dlr_core::Variable::readonly();
    let call = redirect.call([Expr::constant(closure), escape.get()]).call(values);
    Ok(Expr::landing(escape, call))
}
