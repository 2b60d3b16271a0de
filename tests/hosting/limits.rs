//! Timeouts, interrupts and memory.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use dlr::{ErrorKind, Host, Limits, OutputBuffer, ScriptValue, Serde, all_languages};

use crate::support::{Code, Session, assert_says, in_each_language_of};

const SPIN: (&str, &str) = ("while True: pass", "loop {}");

/// Runs `code`, which never ends by itself, under a timeout, and checks that the scope still works.
#[track_caller]
fn times_out(s: &Session, code: impl Code) {
    s.check("1 == 1");
    s.scope.set_limits(Limits::default().timeout(Duration::from_millis(100)));
    assert_eq!(s.fail(code).kind(), ErrorKind::Timeout);
    s.scope.set_limits(Limits::default());
    s.check("1 == 1");
}

#[test]
fn a_loop_times_out() {
    in_each_language_of(all_languages(), |s| {
        times_out(s, SPIN);
    });
}

#[test]
fn a_timeout_cannot_be_caught_or_prolonged() {
    in_each_language_of(all_languages(), |s| {
        times_out(
            s,
            (
                "while True:\n  try:\n    while True: pass\n  except BaseException: pass\n  finally:\n    while True: pass",
                "loop do\n  loop {}\nrescue Exception\n  retry\nensure\n  loop {}\nend",
            ),
        );
    });
}

#[test]
fn a_host_function_cannot_swallow_a_timeout() {
    in_each_language_of(all_languages(), |s| {
        s.scope.set_function("quietly", |callback: ScriptValue| _ = callback.invoke::<()>(())).unwrap();
        times_out(s, ("def spin():\n  while True: pass\nquietly(spin)", "quietly { loop {} }"));
    });
}

#[test]
fn a_stop_during_a_host_function_is_not_lost() {
    in_each_language_of(all_languages(), |s| {
        let (stop, calls) = (s.scope.interrupt_handle(), Host::new(vec![0]));
        let log = calls.clone();
        s.scope.set_function("interrupt", move || stop.interrupt()).unwrap();
        s.scope.set_function("record", move || log.write().push(1)).unwrap();
        for code in ["interrupt()", "interrupt(); record()"] {
            assert_eq!(s.fail(code).kind(), ErrorKind::Interrupted);
        }
        assert_eq!(*calls.read(), [0]);
    });
}

#[test]
fn waiting_times_out() {
    in_each_language_of(all_languages(), |s| {
        times_out(s, ("import time\ntime.sleep(10000)", "sleep 10_000"));
        let numbers = Host::new(vec![1]);
        s.set("numbers", &numbers);
        let _guard = numbers.write();
        thread::scope(|threads| _ = threads.spawn(|| times_out(s, "numbers[0]")));
    });
}

#[test]
fn describing_an_exception_times_out() {
    in_each_language_of(all_languages(), |s| {
        times_out(
            s,
            (
                "class Slow(Exception):\n  def __str__(self):\n    while True: pass\nraise Slow()",
                "class Slow < StandardError\n  def message = loop {}\nend\nraise Slow",
            ),
        );
    });
}

#[test]
fn an_interrupt_comes_from_another_thread() {
    in_each_language_of(all_languages(), |s| {
        let (handle, (started, has_started)) = (s.scope.interrupt_handle(), mpsc::channel());
        // With no script running, it does nothing.
        handle.interrupt();
        s.scope.set_function("start", move || started.send(()).is_ok()).unwrap();
        let interrupter = thread::spawn(move || has_started.recv().map(|()| handle.interrupt()));
        let error = s.fail(("start()\nwhile True: pass", "start()\nloop {}"));
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        assert_eq!(error.frames().last().unwrap().source_name(), "<string>");
        interrupter.join().unwrap().unwrap();
        s.check("1 == 1");
    });
}

#[test]
fn growth_stops_at_the_memory_limit() {
    in_each_language_of(all_languages(), |s| {
        s.scope.set_limits(Limits::default().memory(16 << 20));
        s.run((
            "def hoard():\n  kept = []\n  while True: kept.append('x' * 1000)",
            "def hoard\n  kept = []\n  loop { kept << 'x' * 1000 }\nend",
        ));
        assert_eq!(s.fail("hoard()").kind(), ErrorKind::MemoryLimit);
        s.run(("for _ in range(50000): 'x' * 1000", "50_000.times { 'x' * 1000 }"));
    });
}

#[test]
fn the_default_memory_limit_refuses_a_huge_request() {
    in_each_language_of(all_languages(), |s| {
        for code in ["'x' * 2_000_000_000", "[0] * 1_000_000_000", "1 << 20_000_000_000"] {
            assert_eq!(s.fail(code).kind(), ErrorKind::MemoryLimit, "{code}");
        }
    });
}

#[test]
fn captured_output_has_a_limit() {
    in_each_language_of(all_languages(), |s| {
        let output = OutputBuffer::with_limit(100_000);
        s.scope.set_output(output.clone()).unwrap();
        assert_says(&s.fail(("while True: print('spam')", "loop { puts 'spam' }")), "exceeds its limit");
        assert!(output.take().len() <= 100_000);
    });
}

#[test]
fn depth_does_not_depend_on_the_host_s_stack() {
    in_each_language_of(all_languages(), |s| {
        s.run(("def down(n): return n and 1 + down(n - 1)", "def down(n) = n == 0 ? 0 : 1 + down(n - 1)"));
        thread::scope(|threads| {
            let work = || (s.eval::<i64>("down(900)"), s.fail("down(-1)").type_name().to_owned());
            let outcome =
                thread::Builder::new().stack_size(128 << 10).spawn_scoped(threads, work).unwrap().join().unwrap();
            assert_eq!(outcome, (900, s.pick(("RecursionError", "SystemStackError")).into()));
        });
    });
}

#[test]
fn memory_is_flat_when_only_the_host_allocates() {
    in_each_language_of(all_languages(), |s| {
        s.scope.set_limits(Limits::default().memory(16 << 20));
        let text = "x".repeat(10_000);
        (0..10_000).for_each(|_| s.set("text", &text));
        assert!(s.scope.memory_used().unwrap() < 32 << 20);
    });
}

#[test]
fn the_host_s_copy_of_repeated_parts_is_limited() {
    in_each_language_of(all_languages(), |s| {
        s.scope.set_limits(Limits::default().memory(16 << 20));
        s.scope.set_function("texts", |texts: Vec<String>| texts.len()).unwrap();
        s.scope.set_function("rows", |rows: Vec<Vec<i64>>| rows.len()).unwrap();
        s.scope.set_function("data", |data: Serde<Vec<Vec<String>>>| data.0.len()).unwrap();
        for call in ["texts(['x' * 100_000] * n)", "rows([[0] * 10_000] * n)", "data([['x' * 1000] * 100] * n)"] {
            s.set("n", 10);
            assert_eq!(s.eval::<usize>(call), 10);
            s.set("n", 1000);
            assert_eq!(s.fail(call).kind(), ErrorKind::MemoryLimit, "{call}");
        }
    });
}
