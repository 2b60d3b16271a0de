//! The patterns of `match` that rules can take apart. Each yields a list with a value for each subpattern, or nil.

use std::sync::Arc;

use dlr_core::{Binder, Variable};

use super::{TryGetAttr, native, require_class, site};
use crate::objects::class::{TYPE, is_foreign};
use crate::objects::{Tuple, list, tuple};
use crate::prelude::*;
use crate::runtime::patterns;

/// The argument is the subject.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatchSequence {
    /// Which subpatterns look at their values.
    pub wanted: Arc<[bool]>,
    pub star: Option<usize>,
}

impl Binder for MatchSequence {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let (Self { wanted, star }, subject) = (self.clone(), &args[0].expr);
        let class = require_class(cx, rule, &args[0]);
        if star.is_none() && (class.is_exactly(cx, &tuple::TUPLE) || class.is_exactly(cx, &list::LIST)) {
            let count = wanted.len() as i64;
            let elements = (0..count).map(|index| Expr::prim(Prim::ListGet, [subject.clone(), Expr::int(index)]));
            let has_count = subject.clone().load(List::LENGTH).same(Expr::int(count));
            return Ok(Expr::if_else(has_count, Expr::prim(Prim::NewList(Shape::LIST), elements), Expr::nil()));
        }
        Ok(native("match_sequence", move |cx, args| patterns::sequence(cx, args[0], &wanted, star), [subject.clone()]))
    }
}

/// The arguments are the subject and the class.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatchClass {
    pub positional: usize,
    pub keywords: Arc<[Name]>,
}

impl Binder for MatchClass {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let Self { positional, keywords } = self.clone();
        Ok(self.in_line(cx, rule, &args[0], &args[1])?.unwrap_or_else(|| {
            let take_apart =
                move |cx: &mut Context, args: &[Value]| patterns::class(cx, args[0], args[1], positional, &keywords);
            native("match_class", take_apart, Operand::exprs(args))
        }))
    }
}

impl MatchClass {
    fn in_line(
        &self,
        cx: &mut Context,
        rule: &mut RuleBuilder,
        subject: &Operand,
        class: &Operand,
    ) -> Result<Option<Expr>> {
        rule.require_shape(class);
        let Some(plain) = class.value.downcast::<Type>(cx).filter(|_| !is_foreign(cx, class.value)) else {
            return Ok(None);
        };
        match crate::builtins::settle_instance(cx, rule, subject, class) {
            Some(true) => {}
            other => return Ok(other.map(|_| Expr::nil())),
        }
        let mut declared = Some(Vec::new());
        if self.positional > 0 {
            // A metaclass or a descriptor might give another answer each time.
            let is_fixed = match plain.lookup(cx, rule, "__match_args__") {
                Some(names) => Tuple::exact(cx, rule.require_same(&names)).is_some(),
                None => true,
            };
            if !is_fixed || class.value.shape() != TYPE.shape(cx) {
                return Ok(None);
            }
            declared = patterns::positional_names(cx, class.value, subject.value, self.positional)?;
        }
        let names: Vec<&Name> = declared.iter().flatten().chain(&*self.keywords).collect();
        if (1..names.len()).any(|index| names[..index].contains(&names[index])) {
            return Ok(None);
        }
        let values: Vec<Variable> = names.iter().map(|_| Variable::readonly()).collect();
        let parts =
            declared.is_none().then(|| subject.expr.clone()).into_iter().chain(values.iter().map(Variable::get));
        let all = Expr::prim(Prim::NewList(Shape::LIST), parts);
        Ok(Some(names.into_iter().zip(values).rfold(all, |rest, (name, value)| {
            let rest = Expr::if_else(value.get().is_missing(), Expr::nil(), rest);
            Expr::let_in(value, site(TryGetAttr(name.clone()), [subject.expr.clone()]), rest)
        })))
    }
}
