//! Host functions as rules see them: choosing an overload and matching arguments happen once, when a site is bound.

use dlr_core::interface::Type;
use dlr_core::protocol::CallShape;
use dlr_core::signature::{Argument, Mismatch, Parameter, ParameterKind, match_arguments, positional_range};
use dlr_core::{
    Context, Error, Expr, FaultKind, Name, Native, Operand, Prim, Result, RuleBuilder, Shape, Value, closest_name,
};

use super::catalog::Describe;
use crate::messages::suggestion;

pub(super) type Accepts = fn(&mut Context, Value) -> bool;

/// One function. A receiver is its first parameter.
#[derive(Clone)]
pub struct Signature {
    pub(super) name: Name,
    pub(super) parameters: Vec<Parameter>,
    pub(super) accepts: Vec<Accepts>,
    pub(super) types: Vec<Describe>,
    pub(super) result: Describe,
    pub(super) doc: &'static str,
    pub(super) has_receiver: bool,
    /// Takes one value for each parameter, with nil for one that is omitted.
    pub(super) native: Native,
}

/// The functions of one name, in order of preference.
#[derive(Clone, Default)]
pub(super) struct Overloads(pub Vec<Signature>);

impl Signature {
    /// A method over raw values, which takes from `required` to `total` arguments after its receiver.
    pub(super) fn raw(
        name: &'static str,
        (required, total): (usize, usize),
        function: impl Fn(&mut Context, &[Value]) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        let parameter =
            |index| Parameter { name: Name::default(), kind: ParameterKind::Positional, is_optional: index > required };
        let (parameters, accepts) = ((0..=total).map(parameter).collect(), vec![(|_, _| true) as Accepts; total + 1]);
        let (anything, native): (Describe, _) = (|_| Type::Any, Native::new(name, function));
        let types = vec![anything; total + 1];
        Self { name: name.into(), parameters, accepts, types, result: anything, doc: "", has_receiver: true, native }
    }

    fn accepts(&self, cx: &mut Context, rule: &mut RuleBuilder, matched: &[Argument], args: &[Operand]) -> bool {
        matched.iter().zip(&self.accepts).all(|(argument, accepts)| match *argument {
            Argument::Given(position) => {
                rule.require_shape(&args[position]);
                accepts(cx, args[position].value)
            }
            _ => true,
        })
    }

    fn call(&self, matched: Vec<Argument>, args: &[Operand]) -> Expr {
        self.native.call(matched.into_iter().map(|argument| match argument {
            Argument::Given(position) => args[position].expr.clone(),
            Argument::Rest(positions) => Expr::prim(Prim::NewList(Shape::LIST), Operand::exprs(&args[positions])),
            Argument::Omitted | Argument::Keywords(_) => Expr::nil(),
        }))
    }

    fn complaint(&self, call: &CallShape, mismatch: &Mismatch) -> Error {
        let receiver = usize::from(self.has_receiver);
        let problem = if let Some(keyword) = mismatch.unknown_keywords.first() {
            let advice = suggestion(closest_name(keyword, self.parameters.iter().map(|parameter| &parameter.name)));
            format!("has no parameter '{keyword}'{advice}")
        } else if let Some(keyword) = mismatch.repeated_keywords.first() {
            format!("got two values for '{keyword}'")
        } else if let Some(name) = mismatch.missing_positional.first().filter(|name| !name.is_empty()) {
            format!("is missing the argument '{name}'")
        } else {
            let expected = match positional_range(&self.parameters[receiver..]) {
                (1, Some(1)) => "1 argument".into(),
                (least, Some(most)) if least == most => format!("{least} arguments"),
                (least, Some(most)) => format!("{least} to {most} arguments"),
                (least, None) => format!("{least} or more arguments"),
            };
            format!("takes {expected}, but got {}", call.positional - receiver)
        };
        FaultKind::Arguments.error(format!("{}() {problem}", self.name))
    }
}

impl Overloads {
    pub fn push(&mut self, signature: Signature) {
        self.0.push(signature);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn name(&self) -> &Name {
        &self.0[0].name
    }

    /// A call of the first function that accepts the types of `args`, if one does.
    pub fn select(&self, cx: &mut Context, rule: &mut RuleBuilder, call: &CallShape, args: &[Operand]) -> Option<Expr> {
        self.0.iter().find_map(|signature| {
            let matched = match_arguments(&signature.parameters, call).ok()?;
            signature.accepts(cx, rule, &matched, args).then(|| signature.call(matched, args))
        })
    }

    /// A call of the function that accepts `args`, or else of the first that they fit in number, which will then say
    /// what is wrong with them. `call` lays out `args` after `receiver`, and a block counts as the last positional one.
    pub fn bind(
        &self,
        cx: &mut Context,
        rule: &mut RuleBuilder,
        receiver: Option<&Operand>,
        call: &CallShape,
        args: &[Operand],
    ) -> Result<Expr> {
        let (positional, rest) = args.split_at(call.positional);
        let (keywords, block) = rest.split_at(call.keywords.len());
        let args: Vec<Operand> = receiver.into_iter().chain(positional).chain(block).chain(keywords).cloned().collect();
        let call =
            CallShape { positional: args.len() - keywords.len(), keywords: call.keywords.clone(), has_block: false };
        if self.0.len() > 1
            && let Some(target) = self.select(cx, rule, &call, &args)
        {
            return Ok(target);
        }
        let mut first_error = None;
        for signature in &self.0 {
            match match_arguments(&signature.parameters, &call) {
                Ok(matched) => return Ok(signature.call(matched, &args)),
                Err(mismatch) => _ = first_error.get_or_insert_with(|| signature.complaint(&call, &mismatch)),
            }
        }
        Err(first_error.expect("a name has at least one function"))
    }
}

impl dlr_core::Trace for Overloads {
    fn trace(&self, _: &mut dlr_core::Tracer) {}
}
