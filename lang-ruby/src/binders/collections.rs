//! Literals that need the scope's shapes, and the conversions that syntax implies.

use dlr_core::{Binder, Native};

use super::MayAnswer;
use super::arguments::new_array;
use super::calls::{Access, Call, bind_named};
use crate::builtins::range::Range;
use crate::interop;
use crate::model::lookup::Search;
use crate::prelude::*;
use crate::support::convert;

/// `[a, b]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NewArray {
    /// Equal binders share rules, so it must tell sites of different lengths apart.
    length: usize,
}

impl NewArray {
    pub fn of(elements: Vec<Expr>) -> Expr {
        Expr::dynamic(Self { length: elements.len() }, elements)
    }
}

impl Binder for NewArray {
    fn bind(&self, cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(new_array(cx, Operand::exprs(args)))
    }
}

/// `a..b` or `a...b`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NewRange {
    pub excludes_end: bool,
}

impl Binder for NewRange {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let fields = Operand::exprs(args).chain([Expr::constant(self.excludes_end)]);
        let shapes = [rule.require_shape(&args[0]), rule.require_shape(&args[1])];
        Ok(if shapes.contains(&Shape::NIL) || shapes.iter().all(|shape| [Shape::INT, Shape::FLOAT].contains(shape)) {
            Expr::prim(Prim::Allocate(Builtin::Range.shape(cx).frozen(cx)), fields)
        } else {
            Native::new("range", |cx, args| Range::checked(cx, args[0], args[1], args[2].is_truthy())).call(fields)
        })
    }
}

/// The Array that `a, b = value` takes its values from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Destructure;

impl Binder for Destructure {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        rule.require_shape(&args[0]);
        Ok(if Array::of(cx, args[0].value).is_some() {
            args[0].expr.clone()
        } else if may_convert(cx, rule, &args[0], "to_ary")? {
            let convert = Native::new("destructure", |cx, args| {
                Ok(convert::try_array(cx, args[0], "to_ary")?.unwrap_or_else(|| Array::new(cx, args)).into())
            });
            convert.call(Operand::exprs(args))
        } else {
            new_array(cx, Operand::exprs(args))
        })
    }
}

/// What a pattern looks into: the Array or Hash that the subject gives, or nil if it has no such form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deconstruct {
    Elements,
    /// The keys that the pattern wants follow the subject.
    Keys,
}

impl Binder for Deconstruct {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let (name, class) = match self {
            Self::Elements => ("deconstruct", Builtin::Array),
            Self::Keys => ("deconstruct_keys", Builtin::Hash),
        };
        let checked = move |cx: &mut Context, parts: Value| {
            let is_fit = if class == Builtin::Array {
                Array::of(cx, parts).is_some()
            } else {
                is_a(cx, parts, class.module(cx))
            };
            if is_fit { Ok(parts) } else { Err(type_error(cx, format!("{name} must return {class:?}"))) }
        };
        let subject = args[0].value;
        Ok(match MayAnswer(name.into()).bind(cx, rule, &args[..1])?.as_constant() {
            Some(Value::FALSE) => Expr::nil(),
            Some(Value::TRUE)
                if subject.shape() == class.shape(cx) && !Search(Some(rule)).is_overridden(cx, subject, name)? =>
            {
                args[0].expr.clone()
            }
            Some(Value::TRUE) => {
                let parts = Expr::dynamic(Call::private(name, args.len() - 1), Operand::exprs(args));
                Native::new("deconstructed", move |cx, args| checked(cx, args[0])).call([parts])
            }
            _ => Native::new("deconstruct", move |cx, args| {
                try_send(cx, args[0], name, &args[1..])?.map_or(Ok(Value::NIL), |parts| checked(cx, parts))
            })
            .call(Operand::exprs(args)),
        })
    }
}

/// Whether `value` might answer `method`.
pub fn may_convert(cx: &mut Context, rule: &mut RuleBuilder, value: &Operand, method: &str) -> Result<bool> {
    let answer = MayAnswer(method.into()).bind(cx, rule, std::slice::from_ref(value))?;
    Ok(answer.as_constant() != Some(Value::FALSE))
}

/// The String for `#{value}`, or else a Symbol or small Integer that stands for its own text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Interpolate;

impl Binder for Interpolate {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        rule.require_shape(&args[0]);
        let value = args[0].value;
        if Str::of(cx, value).is_some() {
            Ok(args[0].expr.clone())
        } else if interop::is_foreign(cx, value)
            || value.is_object() && !is_symbol(cx, value)
            || Search(Some(rule)).is_overridden(cx, value, "to_s")?
        {
            Ok(Native::new("to_s", |cx, args| to_s(cx, args[0]).map(Into::into)).call(Operand::exprs(args)))
        } else if value.is_int()
            || value
                .downcast::<Text>(cx)
                .is_some_and(|name| rule.branch_on(args[0].expr.clone().load(Text::IS_ASCII), name.is_ascii(cx)))
        {
            Ok(args[0].expr.clone())
        } else {
            bind_named(cx, rule, &"to_s".into(), Access::Private, &Default::default(), args)
        }
    }
}
