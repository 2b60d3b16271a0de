//! Suspending, resuming and abandoning fibers.

use std::sync::Arc;

use dlr_core::{
    Cell, Closure, Context, Error, Expr, Fiber, FiberState, Native, Options, Result, Trace, Value, Variable,
};

use crate::support::*;

fn call_data(cx: &mut Context, closure: Value, first: Value) -> Result<Value> {
    cx.call(closure.downcast::<Closure>(cx).unwrap(), &[first])
}

fn suspend(value: Expr) -> Expr {
    Native::new("suspend", |cx, args| cx.suspend_fiber(args[0])).call([value])
}

#[test]
fn a_hot_fiber_keeps_its_frames_and_objects_and_can_be_raised_in() {
    let unwrap = |cell: Expr| cell.load(Cell::VALUE);
    let body = function("sum", ["cell"], |[cell]| {
        accumulate(Expr::int(0), |total| {
            let turns = Expr::repeat(total.set(add(add(total.get(), unwrap(cell.get())), suspend(total.get()))));
            turns.catch(Variable::temporary(), Expr::nil())
        })
    });
    in_each_mode(|cx| {
        let closure = instantiate(cx, &body)?;
        let fiber = Fiber::new(cx, call_data, closure.into());
        assert_eq!(fiber.resume(cx, Ok(Cell::new(cx, Value::int(1)).into()))?, Value::int(0));
        for turn in 1..3000 {
            Cell::new(cx, Value::NIL);
            if turn % 1000 == 0 { cx.collect_garbage() } else { cx.poll() }?;
            assert_eq!(fiber.resume(cx, Ok(Value::int(2)))?, Value::int(turn * 3));
        }
        assert_eq!(fiber.state(cx), FiberState::Suspended);
        assert_eq!(fiber.resume(cx, Err(Error::Raise(Value::NIL)))?, Value::int(2999 * 3));
        assert_eq!(fiber.state(cx), FiberState::Finished);
        assert!(fiber.resume(cx, Ok(Value::NIL)).is_err() && cx.suspend_fiber(Value::NIL).is_err());
        Ok(())
    });
}

#[derive(Trace)]
struct Counter(#[trace(skip)] Arc<()>);

#[test]
fn abandoned_fibers_drop_what_their_frames_own() {
    let count = Arc::new(());
    in_scope(Options::default(), |cx| {
        let counter = cx.alloc_internal(Counter(count.clone()));
        for _ in 0..100 {
            let hold = |cx: &mut Context, counter: Value, _| {
                let _held = counter.downcast::<Counter>(cx).unwrap().get(cx).0.clone();
                cx.suspend_fiber(Value::NIL)
            };
            Fiber::new(cx, hold, counter.into()).resume(cx, Ok(Value::NIL))?;
        }
        cx.collect_garbage()?;
        assert!(Arc::strong_count(&counter.get(cx).0) < 20);
        Ok(())
    });
    assert_eq!(Arc::strong_count(&count), 1);
}

#[test]
fn a_fiber_cannot_suspend_across_the_host() {
    in_scope(Options::default(), |cx| {
        let reenter = |cx: &mut Context, _, _| {
            let scope = cx.scope();
            cx.call_host(|| scope.enter(|cx| cx.suspend_fiber(Value::NIL)))
        };
        let outcome = Fiber::new(cx, reenter, Value::NIL).resume(cx, Ok(Value::NIL));
        assert!(matches!(outcome, Err(Error::Fault(fault)) if fault.message.contains("across a call from the host")));
        Ok(())
    });
}
