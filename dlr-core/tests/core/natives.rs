//! Calling typed Rust functions through rules.

use dlr_core::natives::{Block, Keywords, Plain, Rest, natives};
use dlr_core::protocol::{BinaryOp, CallShape};
use dlr_core::{Binder, Context, Error, Expr, Operand, Options, Result, RuleBuilder, Value, rules};

use crate::support::*;

#[natives]
mod library {
    /// Scales a number.
    #[native(alias = "times")]
    fn scale(
        value: i32,
        #[named]
        #[default(10)]
        by: i32,
    ) -> i32 {
        value * by
    }

    #[native(name = "scale")]
    fn scale_float(value: f64) -> f64 {
        value * 0.5
    }

    #[native]
    fn count(
        cx: &mut Context,
        rest: Rest,
        #[keyword] extra: Option<usize>,
        others: Keywords,
        block: Block,
    ) -> Result<usize> {
        Ok(rest.0.len(cx) * 1000
            + extra.unwrap_or(0) * 100
            + others.0.len(cx) / 2 * 10
            + usize::from(block.0.is_some()))
    }

    #[native(inline = inline_sum)]
    fn sum(_a: Value, _b: Value) -> i32 {
        -1
    }

    fn inline_sum(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(rules::arithmetic(rule, BinaryOp::Add, &args[0], &args[1]))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Call(&'static str, CallShape);

impl Binder for Call {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        let overloads: Vec<_> = dlr_core::natives::find(&[library::NATIVES], self.0).collect();
        dlr_core::natives::bind(cx, rule, &overloads, &self.1, args, &Plain)
    }
}

fn call(name: &'static str, args: &[Value], keywords: &[&str], has_block: bool) -> String {
    let positional = args.len() - keywords.len() - usize::from(has_block);
    let shape = CallShape { positional, keywords: keywords.iter().map(|&name| name.into()).collect(), has_block };
    in_scope(Options::default(), |cx| match cx.dispatch(&Call(name, shape), args) {
        Err(Error::Fault(fault)) => Ok(fault.message),
        result => Ok(format!("{:?}", result?)),
    })
}

#[test]
fn the_signature_gives_names_defaults_and_documentation() {
    assert_eq!(call("scale", &[Value::int(3)], &[], false), "30");
    assert_eq!(call("times", &[3, 4].map(Value::int), &["by"], false), "12");
    assert_eq!(
        (library::NATIVES[0].doc, library::NATIVES[0].is_leaf, library::NATIVES[2].is_leaf),
        ("Scales a number.", true, false)
    );
}

#[test]
fn overloads_are_chosen_by_type() {
    assert_eq!(call("scale", &[Value::inline_float(3.0).unwrap()], &[], false), "1.5");
}

#[test]
fn leftover_arguments_and_the_block_are_gathered() {
    assert_eq!(call("count", &[1, 1, 1, 4, 1, 1].map(Value::int), &["a", "extra", "b"], true), "2421");
}

#[test]
fn an_inline_rule_serves_only_what_it_accepts() {
    assert_eq!(call("sum", &[1, 2].map(Value::int), &[], false), "3");
    assert_eq!(call("sum", &[Value::int(1), Value::NIL], &[], false), "-1");
}

#[test]
fn a_call_that_does_not_fit_says_why() {
    assert_eq!(call("scale", &[], &[], false), "wrong arguments for scale");
    assert_eq!(call("scale", &[Value::NIL], &[], false), "scale: wrong type for value (expected integer)");
    assert_eq!(call("scale", &[Value::int(1 << 40)], &[], false), "integer 1099511627776 is out of range");
}
