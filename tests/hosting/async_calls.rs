//! Async host functions and async entries.

use std::future::pending;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Waker};
use std::time::Duration;

use dlr::{ErrorKind, HostObject, Limits, ScriptValue, all_languages};
use tokio::sync::Barrier;
use tokio::task::yield_now;

use crate::support::{Code, Session, assert_says, in_each_language, in_each_language_of};

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(future)
}

fn eval_async(s: &Session, code: impl Code) -> dlr::Result<i64> {
    block_on(s.engine.execute_async(s.pick(code), &s.scope))
}

async fn double(number: i64) -> i64 {
    yield_now().await;
    number * 2
}

#[test]
fn a_script_waits_at_any_depth() {
    in_each_language(|s| {
        s.scope.set_function("double", double).unwrap();
        assert_eq!(eval_async(s, "double(double(1))").unwrap(), 4);
        let in_a_loop = ("sum(double(n) for n in range(100))", "(0...100).sum { |n| double(n) }");
        assert_eq!(eval_async(s, in_a_loop).unwrap(), 9900);
        let in_a_builtin = ("sorted([2, 1], key=double)[0]", "[2, 1].sort { |a, b| double(a) <=> double(b) }[0]");
        assert_eq!(eval_async(s, in_a_builtin).unwrap(), 1);
        let code = s.engine.create_source("double(4)").compile().unwrap();
        assert_eq!(block_on(code.execute_async::<i64>(&s.scope)).unwrap(), 8);
    });
}

#[test]
fn an_async_entry_is_as_deep_as_any_other() {
    in_each_language_of(all_languages(), |s| {
        s.scope.set_function("double", double).unwrap();
        let python = "def down(n): return down(n - 1) if n else double(1)\ndown(900)";
        assert_eq!(eval_async(s, (python, "def down(n) = n > 0 ? down(n - 1) : double(1)\ndown(10_000)")).unwrap(), 2);
    });
}

#[test]
fn ruby_waits_inside_its_own_fibers_and_does_not_see_the_task() {
    let s = Session::new(crate::support::stressed(), "ruby");
    s.scope.set_function("double", double).unwrap();
    let nested = "inner = Fiber.new { Fiber.yield(double(1)); double(2) }
                  Fiber.new { double(inner.resume) + inner.resume }.resume";
    assert_eq!(eval_async(&s, nested).unwrap(), 8);
    assert_eq!(eval_async(&s, "Fiber.yield").unwrap_err().type_name(), "FiberError");
}

#[test]
fn entries_of_one_scope_interleave_on_any_threads() {
    in_each_language(|s| {
        let barrier = Arc::new(Barrier::new(8));
        let meet = move || {
            let barrier = barrier.clone();
            async move { _ = barrier.wait().await }
        };
        s.scope.set_function("meet", meet).unwrap();
        s.run((
            "def work(n):\n  own = [str(n)]\n  for _ in range(5): meet()\n  return int(own[0])",
            "def work(n)\n  own = [n.to_s]\n  5.times { meet }\n  own[0].to_i\nend",
        ));
        let work: ScriptValue = s.scope.get_variable("work").unwrap();
        let executor = tokio::runtime::Builder::new_multi_thread().worker_threads(3).build().unwrap();
        let spawn = |n: i64| {
            let work = work.clone();
            executor.spawn(async move { work.invoke_async::<i64>((n,)).await })
        };
        let tasks: Vec<_> = (0..8).map(spawn).collect();
        let results: Vec<i64> = tasks.into_iter().map(|task| executor.block_on(task).unwrap().unwrap()).collect();
        assert_eq!(results, Vec::from_iter(0..8));
    });
}

#[test]
fn errors_and_panics_are_exceptions() {
    in_each_language(|s| {
        s.scope.set_function("parse", |text: String| async move { text.parse::<i64>() }).unwrap();
        s.scope.set_function("explode", || async { assert_eq!(1, 2, "the future failed") }).unwrap();
        assert!(eval_async(s, "parse('x')").unwrap_err().downcast_ref::<std::num::ParseIntError>().is_some());
        let caught = ("try: explode()\nexcept Exception: n = 1\nn", "begin; explode; rescue => e; 1; end");
        assert_eq!(eval_async(s, caught).unwrap(), 1);
        assert_says(&eval_async(s, "explode()").unwrap_err(), "the future failed");
    });
}

#[test]
fn waiting_outside_an_async_entry_is_an_error() {
    in_each_language(|s| {
        s.scope.set_function("double", double).unwrap();
        assert_says(&s.fail("double(1)"), "double() is async");
        s.scope.set_function("call", |callback: ScriptValue| callback.invoke::<i64>(())).unwrap();
        assert_says(
            &eval_async(s, ("call(lambda: double(1))", "call { double(1) }")).unwrap_err(),
            "double() is async",
        );
    });
}

const GUARDED_WAIT: (&str, &str) =
    ("\ntry: forever()\nfinally: log.append(1)", "begin\n  forever\nensure\n  log << 1\nend");

#[test]
fn dropping_the_future_stops_the_script() {
    in_each_language(|s| {
        let token = Arc::new(());
        let weak = Arc::downgrade(&token);
        let forever = move || {
            let held = weak.upgrade();
            async move { pending::<Option<()>>().await.or(held.map(drop)) }
        };
        s.scope.set_function("forever", forever).unwrap();
        s.run("log = []");
        {
            let mut entry = pin!(s.engine.execute_async::<()>(s.pick(GUARDED_WAIT), &s.scope));
            assert!(entry.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
            assert_eq!(Arc::strong_count(&token), 2);
            s.check("log == []");
        }
        assert_eq!(Arc::strong_count(&token), 1);
        s.scope.collect_garbage().unwrap();
        s.check("log == []");
    });
}

#[test]
fn limits_reach_a_script_that_waits() {
    in_each_language_of(all_languages(), |s| {
        s.scope.set_function("forever", pending::<()>).unwrap();
        s.scope.set_function("double", double).unwrap();
        s.run("log = []");

        let stop = s.scope.interrupt_handle();
        let interrupted =
            async { tokio::join!(s.engine.execute_async::<()>("forever()", &s.scope), async { stop.interrupt() }) };
        assert_eq!(block_on(interrupted).0.unwrap_err().kind(), ErrorKind::Interrupted);

        s.scope.set_limits(Limits::default().timeout(Duration::from_millis(100)));
        let error = eval_async(s, GUARDED_WAIT).unwrap_err();
        assert_eq!((error.kind(), error.frames().len()), (ErrorKind::Timeout, 1));
        for busy in
            [("while True: double(1)", "loop { double(1) }"), ("double(1)\nwhile True: pass", "double(1); loop {}")]
        {
            assert_eq!(eval_async(s, busy).unwrap_err().kind(), ErrorKind::Timeout);
        }
        s.scope.set_limits(Limits::default());
        s.check("log == []");
    });
}

#[derive(Clone, HostObject)]
struct Client(String);

#[dlr::methods]
impl Client {
    pub async fn connect(address: &str) -> Self {
        yield_now().await;
        Self(address.into())
    }

    pub async fn get(&self, path: &str, #[dlr(default = 1)] times: usize) -> String {
        yield_now().await;
        format!("{}{}", self.0, path.repeat(times))
    }
}

#[test]
fn methods_can_be_async() {
    in_each_language(|s| {
        s.scope.set_type::<Client>().unwrap();
        let client: ScriptValue = block_on(s.engine.execute_async("Client.connect('host')", &s.scope)).unwrap();
        assert_eq!(block_on(client.invoke_member_async::<String>("get", ("/a",))).unwrap(), "host/a");
        assert_eq!(block_on(client.invoke_member_async::<String>("get", ("/a", 2))).unwrap(), "host/a/a");
    });
}
