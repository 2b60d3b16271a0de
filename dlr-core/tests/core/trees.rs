//! Building, rewriting, printing and running expression trees.

use dlr_core::protocol::BinaryOp;
use dlr_core::{
    Closure, Error, Escape, Expr, Extension, FaultKind, Label, Lambda, Node, Prim, Prototype, ResumeState, Rewriter,
    Value, Variable,
};

use crate::support::*;

fn int(value: i64) -> Expr {
    Expr::int(value)
}

/// Appends a decimal digit to `log`.
fn note(log: &Variable, digit: i64) -> Expr {
    log.set(add(op(log.get(), BinaryOp::Multiply, int(10)), int(digit)))
}

fn assert_yields(body: Expr, expected: i64) {
    let lambda = Lambda::builder("test").body(body);
    in_each_mode(|cx| {
        let closure = instantiate(cx, &lambda)?;
        for _ in 0..40 {
            assert_eq!(cx.call(closure, &[])?, Value::int(expected));
        }
        Ok(())
    });
}

#[test]
fn loops_add_up() {
    assert_yields(accumulate(int(0), |total| count_to(int(2000), |i| total.set(add(total.get(), i)))), 1_999_000);
}

#[test]
fn an_operand_is_read_before_a_later_one_assigns_it() {
    assert_yields(accumulate(int(1), |x| x.set(add(x.get(), add(x.set(int(5)), x.get())))), 11);
}

#[test]
fn closures_share_the_variables_that_they_assign() {
    let body = accumulate(int(0), |total| {
        let increase = function("increase", ["by"], |[by]| total.set(add(total.get(), by.get())));
        Expr::closure(increase, []).bind(|increase| count_to(int(100), |i| Expr::dynamic(Invoke, [increase, i])))
    });
    assert_yields(body, 4950);
}

#[test]
fn a_scope_in_a_loop_has_fresh_variables() {
    let (own, first) = (Variable::new("own"), Variable::new("first"));
    let reader = Expr::closure(function("read", [], |[]| own.get()), []);
    let turns = count_to(int(3), |i| {
        let keep_first = Expr::if_then(!first.get().is_truthy(), first.set(reader));
        Expr::scope([own.clone()], Expr::sequence([own.set(add(i, int(7))), keep_first]))
    });
    assert_yields(Expr::scope([first.clone()], Expr::sequence([turns, first.get().call([])])), 7);
}

#[test]
fn cleanups_run_once_on_every_way_out() {
    let (out, exception) = (Label::new("out"), Variable::new("exception"));
    let body = accumulate(int(0), |log| {
        Expr::sequence([
            note(log, 1).finally(note(log, 2)),
            out.around(out.goto(Expr::nil()).finally(note(log, 3)).finally(note(log, 4))),
            (int(6).throw().finally(note(log, 5)))
                .catch(exception.clone(), Expr::if_then(exception.get().same(int(6)), note(log, 6))),
            Expr::closure(function("inner", [], |[]| int(0).returned().finally(note(log, 7))), []).call([]),
        ])
    });
    assert_yields(body, 1_234_567);
}

#[test]
fn a_cleanup_can_replace_the_way_out() {
    assert_yields(int(1).throw().finally(int(2).returned()), 2);
}

#[test]
fn an_escape_crosses_calls_and_cleanups_but_not_handlers() {
    let (escape, kept) = (Variable::readonly(), Variable::temporary());
    let body = accumulate(int(0), |log| {
        let leave = function("leave", [], |[]| {
            escape.get().leave(int(3)).catch(Variable::temporary(), note(log, 9)).finally(note(log, 1))
        });
        let call = Expr::sequence([kept.set(escape.get()), Expr::dynamic(Invoke, [Expr::closure(leave, [])]), int(9)]);
        let landed = Expr::landing(escape.clone(), call).bind(|value| Expr::if_then(value.same(int(3)), note(log, 3)));
        let check = Expr::if_then(!kept.get().load(Escape::IS_ACTIVE), note(log, 4));
        Expr::scope([kept.clone()], Expr::sequence([landed, check]))
    });
    assert_yields(body, 134);
}

#[test]
fn a_resumable_lambda_keeps_its_variables_and_temporaries() {
    let sent = Variable::readonly();
    let body = accumulate(int(0), |total| {
        count_to(int(50), |i| total.set(add(add(total.get(), i.clone()), Expr::sequence([i.suspend(), sent.get()]))))
    });
    let generator = Lambda::builder("generator").resumable().parameters([sent]).body(body);
    in_each_mode(|cx| {
        let generator = instantiate(cx, &generator)?;
        assert_eq!(generator.resume_state(cx), Some(ResumeState::Created));
        for i in 0..50 {
            assert_eq!(cx.call(generator, &[Value::int(100)])?, Value::int(i));
            assert_eq!(generator.resume_state(cx), Some(ResumeState::Suspended));
        }
        assert_eq!(cx.call(generator, &[Value::int(100)])?, Value::int(1225 + 5000));
        assert_eq!(generator.resume_state(cx), Some(ResumeState::Finished));
        Ok(())
    });
}

#[test]
fn closures_carry_the_languages_fields() {
    let read = function("read", [], |[]| Expr::callee().load(Closure::field(0)));
    let make = function("make", [], |[]| Expr::closure(read, [int(5)]));
    in_each_mode(|cx| {
        let closure = run(cx, &make, &[])?.downcast::<Closure>(cx).unwrap();
        let other = closure.with_field(cx, 0, Value::int(6));
        assert_eq!([cx.call(closure, &[])?, cx.call(other, &[])?], [5, 6].map(Value::int));
        Ok(())
    });
}

#[test]
fn endless_recursion_is_a_fault() {
    let forever = function("forever", [], |[]| add(Expr::callee().call([]), int(1)));
    in_each_mode(|cx| {
        assert!(matches!(run(cx, &forever, &[]), Err(Error::Fault(fault)) if fault.kind == FaultKind::Recursion));
        Ok(())
    });
}

#[derive(Debug)]
struct Twice;

impl Extension for Twice {
    fn reduce(&self, children: &[Expr]) -> Expr {
        children[0].clone().bind(|value| add(value.clone(), value))
    }
}

#[test]
fn extensions_reduce_until_none_remain() {
    assert_yields(Expr::extension(Twice, [Expr::extension(Twice, [int(3)])]), 12);
}

struct OneToTwo;

impl Rewriter for OneToTwo {
    fn rewrite(&mut self, expr: &Expr) -> Expr {
        if expr.as_constant() == Some(Value::int(1)) { int(2) } else { expr.rewrite_children(self) }
    }
}

#[test]
fn a_rewrite_shares_what_it_leaves_alone() {
    let untouched = add(int(3), int(4));
    let tree = add(untouched.clone(), Expr::closure(function("one", [], |[]| int(1)), []).call([]));
    let rewritten = OneToTwo.rewrite(&tree);
    assert!(matches!(rewritten.node(), Node::Dynamic(_)) && rewritten.children()[0].is(&untouched));
    assert!(OneToTwo.rewrite(&untouched).is(&untouched));
    assert_yields(tree, 8);
    assert_yields(rewritten, 9);
}

#[test]
fn trees_print_as_forms() {
    let lambda = function("f", ["x"], |[x]| x.get().bind(|y| Expr::prim(Prim::FloatAdd, [y, Expr::float(0.5)])));
    assert_eq!(lambda.to_string(), "(lambda f [x] (let $0 x (FloatAdd $0 0.5)))");
}

#[test]
fn a_malformed_tree_is_an_error() {
    let problem = |body| Prototype::from(Lambda::builder("f").body(body)).check().unwrap_err().message;
    assert_eq!(problem(Variable::new("x").get()), "f uses the variable x outside its scope");
    assert_eq!(problem(Label::new("end").goto(int(0))), "f jumps to end from outside it");
    assert_eq!(problem((0..60).fold(int(0), |cleanup, _| int(0).throw().finally(cleanup))), "f is too large");
    assert_eq!(problem(int(0).suspend()), "f suspends, but is not resumable");
}
