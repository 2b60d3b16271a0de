//! A few binders, and a way to run a test in each execution mode.

use dlr_core::protocol::BinaryOp;
use dlr_core::{
    Binder, Closure, Context, Expr, FaultKind, Gc, Label, Lambda, Name, Operand, Options, Result, RuleBuilder, Runtime,
    Scope, Tier, Value, Variable, rules,
};

pub fn modes() -> [Options; 6] {
    let eager = Options { compile_threshold: 2, background_compile: false, ..Options::default() };
    [
        Options { tier: Tier::Interpret, ..Options::default() },
        // At the default threshold, few tests run long enough to start the compiler thread.
        Options { compile_threshold: 1, ..Options::default() },
        Options { tier: Tier::Compile, ..Options::default() },
        Options { gc_stress: true, ..eager.clone() },
        Options { deopt_stress: true, ..eager.clone() },
        eager,
    ]
}

pub fn in_scope<R>(options: Options, test: impl FnOnce(&mut Context) -> Result<R>) -> R {
    Scope::new(&Runtime::new(Vec::new(), options.clone()))
        .enter(test)
        .unwrap_or_else(|error| panic!("{error:?} with {options:?}"))
}

pub fn in_each_mode(test: impl Fn(&mut Context) -> Result<()>) {
    modes().into_iter().for_each(|options| in_scope(options, &test));
}

pub fn function<const N: usize>(name: &str, parameters: [&str; N], body: impl FnOnce([Variable; N]) -> Expr) -> Lambda {
    let parameters = parameters.map(Variable::new);
    Lambda::builder(name).parameters(parameters.clone()).body(body(parameters))
}

pub fn instantiate(cx: &mut Context, lambda: &Lambda) -> Result<Gc<Closure>> {
    cx.instantiate(&lambda.clone().into(), Value::NIL)
}

pub fn run(cx: &mut Context, lambda: &Lambda, args: &[Value]) -> Result<Value> {
    let closure = instantiate(cx, lambda)?;
    cx.call(closure, args)
}

/// Runs `body` with each integer from zero up to `count`.
pub fn count_to(count: Expr, body: impl FnOnce(Expr) -> Expr) -> Expr {
    let (i, done) = (Variable::new("i"), Label::new("done"));
    let turn = Expr::sequence([
        Expr::if_then(op(i.get(), BinaryOp::GreaterOrEqual, count), done.goto(Expr::nil())),
        body(i.get()),
        i.set(add(i.get(), Expr::int(1))),
    ]);
    Expr::let_in(i, Expr::int(0), done.around(Expr::repeat(turn)))
}

/// Declares a variable `total`, runs `body`, and yields the variable.
pub fn accumulate(first: Expr, body: impl FnOnce(&Variable) -> Expr) -> Expr {
    let total = Variable::new("total");
    Expr::let_in(total.clone(), first, Expr::sequence([body(&total), total.get()]))
}

pub fn op(a: Expr, op: BinaryOp, b: Expr) -> Expr {
    Expr::dynamic(Arithmetic(op), [a, b])
}

pub fn add(a: Expr, b: Expr) -> Expr {
    op(a, BinaryOp::Add, b)
}

/// Raises a fault for whatever the shared rules decline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arithmetic(pub BinaryOp);

impl Binder for Arithmetic {
    fn bind(&self, _: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        rules::arithmetic(rule, self.0, &args[0], &args[1]).ok_or_else(|| FaultKind::Overflow.error("declined"))
    }
}

/// Calls a closure.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Invoke;

impl Binder for Invoke {
    fn bind(&self, _: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        rule.require_shape(&args[0]);
        Ok(args[0].expr.clone().call(Operand::exprs(&args[1..])))
    }
}

/// Reads a property, or nil; with a second argument, sets it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Property(pub &'static str);

impl Binder for Property {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Expr> {
        Ok(match args {
            [object, value] => rule.set_property(cx, object, &Name::new(self.0), value.expr.clone()),
            _ => rule.property(cx, &args[0], self.0).map_or_else(Expr::nil, |property| property.expr),
        })
    }
}

/// Reads a variable of the scope, or nil.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Global(pub &'static str);

impl Binder for Global {
    fn bind(&self, cx: &mut Context, rule: &mut RuleBuilder, _: &[Operand]) -> Result<Expr> {
        Ok(cx.variables().lookup(cx, rule, &Name::new(self.0)).map_or_else(Expr::nil, |global| global.expr))
    }
}

#[derive(dlr_core::Record)]
#[repr(C)]
pub struct Instance {}
