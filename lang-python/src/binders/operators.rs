//! Arithmetic and comparison.

use dlr_core::protocol::{BinaryOp, CallShape, Message, UnaryOp};
use dlr_core::{Binder, rules};

use super::instantiate::is_objects;
use super::special::{call_attribute, is_builtin_method, special};
use super::{Truth, ask_owner, binder, native, require_class, site};
use crate::objects::{number, sequence, str};
use crate::prelude::*;

macro_rules! operators {
    ($($name:ident $symbol:literal $stem:literal $($shared:ident)?;)*) => {
        /// An arithmetic or bitwise operator.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Operator { $($name),* }

        impl Operator {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

            fn symbol(self) -> &'static str {
                match self { $(Self::$name => $symbol),* }
            }

            /// The special methods: plain, reflected and in place.
            pub(crate) fn methods(self) -> [&'static str; 3] {
                match self { $(Self::$name => [concat!("__", $stem, "__"), concat!("__r", $stem, "__"), concat!("__i", $stem, "__")]),* }
            }

            /// The same operator in the protocol.
            pub(crate) fn shared(self) -> Option<BinaryOp> {
                match self { $(Self::$name => None$(.or(Some(BinaryOp::$shared)))?),* }
            }
        }
    };
}

operators! {
    Add "+" "add" Add;
    Subtract "-" "sub" Subtract;
    Multiply "*" "mul" Multiply;
    MatrixMultiply "@" "matmul";
    Divide "/" "truediv" Divide;
    FloorDivide "//" "floordiv" FloorDivide;
    Modulo "%" "mod" Modulo;
    DivMod "divmod()" "divmod";
    Power "**" "pow" Power;
    ShiftLeft "<<" "lshift" ShiftLeft;
    ShiftRight ">>" "rshift" ShiftRight;
    And "&" "and" And;
    Or "|" "or" Or;
    Xor "^" "xor" Xor;
}

binder! {
    /// `left op right`.
    Binary(Operator), |&Self(op), cx, rule, args| arithmetic(cx, rule, op, args, false)
}

binder! {
    /// The new value of `left op= right`.
    InPlace(Operator), |&Self(op), cx, rule, args| arithmetic(cx, rule, op, args, true)
}

binder! {
    /// `op operand`.
    Unary(UnaryOp), |&Self(op), cx, rule, args| {
        if let Some(target) = rules::unary(rule, op, &args[0]) {
            return Ok(target);
        }
        let (method, title) = match op {
            UnaryOp::Negate => ("__neg__", "unary -"),
            UnaryOp::Plus => ("__pos__", "unary +"),
            UnaryOp::Invert => ("__invert__", "unary ~"),
            UnaryOp::Absolute => ("__abs__", "abs()"),
        };
        let target = special(cx, rule, method, args)?;
        target.ok_or_else(|| type_error(format!("bad operand type for {title}: '{}'", ops::describe_type(cx, args[0].value))))
    }
}

fn arithmetic(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    op: Operator,
    args: &[Operand],
    is_in_place: bool,
) -> Result<Expr> {
    let [left, right] = args else { unreachable!("an operator has two operands") };
    if let Some(target) = plain_arithmetic(rule, op, left, right).or_else(|| number::bind(cx, rule, op, args)) {
        return Ok(target);
    }
    let [plain, reflected, in_place] = op.methods();
    if is_in_place && let Some(method) = crate::interop::dialect_method(cx, rule, left, in_place)? {
        return super::bind_call(cx, rule, &method, &CallShape::positional(2), args);
    }
    if args.iter().any(|operand| crate::interop::dialect(cx, operand.value).is_some()) {
        let copies = Operand::exprs(args)
            .map(|operand| native("snapshot", |cx, args| crate::interop::snapshot(cx, args[0]), [operand]));
        return Ok(if is_in_place { site(InPlace(op), copies) } else { site(Binary(op), copies) });
    }
    if let Some(answer) = op.shared().map(|op| ask_owner(cx, rule, || Message::Binary(op), args)).transpose()?.flatten()
    {
        return Ok(answer);
    }

    let [left_class, right_class] = [left, right].map(|operand| require_class(cx, rule, operand));
    let mut attempts = Vec::new();
    attempts.extend(is_in_place.then(|| Attempt::find(cx, rule, left, right, in_place)).flatten());
    let forward = Attempt::find(cx, rule, left, right, plain);
    let backward = (left_class != right_class).then(|| Attempt::find(cx, rule, right, left, reflected)).flatten();
    let overrides = right_class.is_subclass(cx, left_class)
        && backward.as_ref().map(|it| it.method.value) != left_class.lookup(cx, rule, reflected).map(|it| it.value);
    attempts.extend(if overrides { [backward, forward] } else { [forward, backward] }.into_iter().flatten());
    if let Some(first) = attempts
        .first()
        .filter(|it| is_builtin_method(cx, rule, &it.method) && sequence::settles(cx, op, left_class, right_class))
    {
        return first.call(cx, rule);
    }
    let fail = move |cx: &mut Context, args: &[Value]| {
        let symbol = match (op, is_in_place) {
            (Operator::Power, false) => "** or pow()".into(),
            _ => format!("{}{}", op.symbol(), if is_in_place { "=" } else { "" }),
        };
        let [left, right] = [args[0], args[1]].map(|operand| ops::describe_type(cx, operand));
        let general = || format!("unsupported operand type(s) for {symbol}: '{left}' and '{right}'");
        Err(type_error(sequence::operand_problem(cx, op, args[0], args[1]).unwrap_or_else(general)))
    };
    let foreign = op.shared().map(|op| crate::interop::bind_reflected(cx, rule, op, args)).transpose()?.flatten();
    first_answer(cx, rule, &attempts, foreign.unwrap_or_else(|| native("unsupported", fail, Operand::exprs(args))))
}

/// Primitives for `op`. One of the operands may be a boolean, as when a condition is counted.
fn plain_arithmetic(rule: &mut RuleBuilder, op: Operator, left: &Operand, right: &Operand) -> Option<Expr> {
    let op = op.shared()?;
    let mut counted = |operand: &Operand, other: &Operand| match operand.value.as_bool() {
        Some(truth) if other.value.is_int() || other.value.as_float().is_some() => {
            rule.require(Expr::prim(Prim::IsBool, [operand.expr.clone()]));
            let expr = Expr::if_else(operand.expr.clone(), Expr::int(1), Expr::int(0));
            Operand { expr, value: Value::int(truth.into()) }
        }
        _ => operand.clone(),
    };
    let (left, right) = (counted(left, right), counted(right, left));
    rules::arithmetic(rule, op, &left, &right)
}

/// A special method to try, with its receiver and argument.
struct Attempt {
    method: Operand,
    args: [Operand; 2],
}

impl Attempt {
    fn find(cx: &mut Context, rule: &mut RuleBuilder, receiver: &Operand, other: &Operand, name: &str) -> Option<Self> {
        let method = class_of(cx, receiver.value).lookup(cx, rule, name)?;
        Some(Self { method, args: [receiver.clone(), other.clone()] })
    }

    fn call(&self, cx: &mut Context, rule: &mut RuleBuilder) -> Result<Expr> {
        call_attribute(cx, rule, &self.method, class_of(cx, self.args[0].value), &CallShape::positional(1), &self.args)
    }
}

/// The first result that is not `NotImplemented`, or else `fallback`.
fn first_answer(cx: &mut Context, rule: &mut RuleBuilder, attempts: &[Attempt], fallback: Expr) -> Result<Expr> {
    attempts.iter().try_rfold(fallback, |rest, attempt| {
        let (call, declined) = (super::deferred(attempt.call(cx, rule))?, Expr::constant(not_implemented(cx)));
        Ok(call.bind(|result| Expr::if_else(result.clone().same(declined), rest, result)))
    })
}

/// A rich comparison. In a condition, it yields the truth of the result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Compare {
    pub comparison: Comparison,
    pub is_condition: bool,
}

/// The operator in the protocol, its symbol, its method and the reflected method.
fn describe(comparison: Comparison) -> (BinaryOp, &'static str, &'static str, &'static str) {
    match comparison {
        Comparison::Equal => (BinaryOp::Equal, "==", "__eq__", "__eq__"),
        Comparison::NotEqual => (BinaryOp::NotEqual, "!=", "__ne__", "__ne__"),
        Comparison::Less => (BinaryOp::Less, "<", "__lt__", "__gt__"),
        Comparison::LessOrEqual => (BinaryOp::LessOrEqual, "<=", "__le__", "__ge__"),
        Comparison::Greater => (BinaryOp::Greater, ">", "__gt__", "__lt__"),
        Comparison::GreaterOrEqual => (BinaryOp::GreaterOrEqual, ">=", "__ge__", "__le__"),
    }
}

impl Binder for Compare {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        self.resolve(cx, rule, args, true)
    }
}

impl Compare {
    /// For another language, which must not be asked in turn about its own operand.
    pub(crate) fn answer(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        self.resolve(cx, rule, args, false)
    }

    fn resolve(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand], asks_right: bool) -> Result<Expr> {
        let [left, right] = args else { unreachable!("a comparison has two operands") };
        let comparison = self.comparison;
        let (op, symbol, plain, reflected) = describe(comparison);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let signed = |equal: Expr| if comparison == Comparison::Equal { equal } else { !equal };
        let finish = |result: Expr| if self.is_condition { site(Truth, [result]) } else { result };
        if let Some(target) = rules::arithmetic(rule, op, left, right) {
            return Ok(target);
        }
        let [left_class, right_class] = [left, right].map(|operand| require_class(cx, rule, operand));
        if is_equality && left_class == right_class && left_class.is_exactly(cx, &str::STR) {
            return Ok(signed(rules::texts_equal(cx, rule, left, right).expect("both are texts")));
        }
        if let Some(answer) = crate::interop::compare_collections(cx, comparison, args) {
            return Ok(answer);
        }
        if let Some(answer) = ask_owner(cx, rule, || Message::Binary(op), args)? {
            return Ok(finish(answer));
        }
        let forward = Attempt::find(cx, rule, left, right, plain);
        let backward = Attempt::find(cx, rule, right, left, reflected);
        let is_reversed = left_class != right_class && right_class.is_subclass(cx, left_class);
        let mut attempts: Vec<_> =
            if is_reversed { [backward, forward] } else { [forward, backward] }.into_iter().flatten().collect();
        // What `object` does comes to the same as the fallback, unless its `__ne__` has an `__eq__` to ask.
        attempts.retain(|attempt| {
            let class = class_of(cx, attempt.args[0].value);
            let asks_equal = comparison == Comparison::NotEqual
                && class.lookup(cx, rule, "__eq__").is_some_and(|it| !is_objects(cx, rule, &it));
            let meets_none = attempt.args[1].value.is_nil() && class.get(cx).definition.is_some();
            !meets_none && (asks_equal || !is_objects(cx, rule, &attempt.method))
        });
        if asks_right && let Some(answer) = crate::interop::bind_reflected(cx, rule, op, args)? {
            return first_answer(cx, rule, &attempts, answer).map(finish);
        }
        let fail = move |cx: &mut Context, args: &[Value]| {
            let [left, right] = [args[0], args[1]].map(|operand| ops::describe_type(cx, operand));
            Err(type_error(format!("'{symbol}' not supported between instances of '{left}' and '{right}'")))
        };
        let fallback = if is_equality {
            signed(left.expr.clone().same(right.expr.clone()))
        } else {
            native("unordered", fail, Operand::exprs(args))
        };
        match attempts.first() {
            None => Ok(fallback),
            Some(first) if left_class == right_class && sequence::compares_fully(cx, left_class) => {
                first.call(cx, rule)
            }
            Some(_) => first_answer(cx, rule, &attempts, fallback).map(finish),
        }
    }
}
