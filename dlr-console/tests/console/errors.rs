//! What an uncaught error prints.

use crate::support::{Folder, dlr};

fn errors_of(name: &str, program: &str) -> String {
    let outcome = Folder::with(&[(name, program)]).run(&[name]);
    assert_eq!(outcome.status, 1);
    outcome.errors
}

#[test]
fn a_traceback_follows_the_output() {
    let outcome = Folder::with(&[("a.py", "def f():\n    return 1 / 0\nprint('before')\nf()\n")]).run(&["a.py"]);
    let traceback = "Traceback (most recent call last):\n  a.py:4 in <module>\n    f()\n  a.py:2 in f\n    return 1 / 0\n\
                     ZeroDivisionError: division by zero\n";
    assert_eq!((outcome.status, &*outcome.output, &*outcome.errors), (1, "before\n", traceback));
    dlr(&["-l", "ruby", "-e", "raise 'no'"]).ends(1, "RuntimeError: no");
}

#[test]
fn a_syntax_error_has_a_caret() {
    assert!(errors_of("a.py", "x = 'é' +* 2").starts_with("  a.py:1\n    x = 'é' +* 2\n             ^\nSyntaxError"));
    assert!(errors_of("a.rb", "x = 1\ny = )").starts_with("  a.rb:2\n    y = )\n"));
}

#[test]
fn a_misspelling_gets_a_suggestion() {
    let cases = [
        ("a.py", "total = 1\nprint(totl)", "total"),
        ("a.py", "def f(count): return cuont\nf(1)", "count"),
        ("a.py", "pritn(1)", "print"),
        ("a.py", "'a'.uper()", "upper"),
        ("a.rb", "total = 1\nputs totl", "total"),
        ("a.rb", "'a'.upcas", "upcase"),
        ("a.rb", "Strng", "String"),
    ];
    for (name, program, meant) in cases {
        let errors = errors_of(name, program);
        assert!(errors.ends_with(&format!("\nDid you mean '{meant}'?\n")), "{errors}");
    }
}

#[test]
fn a_cause_comes_first() {
    for errors in [
        errors_of("a.py", "try: {}['k']\nexcept KeyError as e: raise ValueError('second') from e"),
        errors_of("a.rb", "begin\n  {}.fetch(:k)\nrescue KeyError\n  raise 'second'\nend"),
    ] {
        let (first, second) = errors.split_once("\n\nThat led to this:\n\n").expect(&errors);
        assert!(first.contains("KeyError") && second.ends_with("second\n"), "{errors}");
    }
    assert!(!errors_of("a.py", "try: {}['k']\nexcept Exception: raise ValueError from None").contains("KeyError"));
}

#[test]
fn a_group_shows_its_members() {
    assert!(errors_of("a.py", "raise ExceptionGroup('g', [ValueError(1)])").ends_with("\n  ValueError: 1\n"));
}

#[test]
fn recursion_is_not_shown_in_full() {
    let errors = errors_of("a.py", "def f():\n    f()\nf()");
    assert!(errors.lines().count() < 15 && errors.contains("more times"), "{errors}");
}
