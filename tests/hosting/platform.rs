//! What scripts can reach outside their scope.

use dlr::{Grants, OutputBuffer, all_languages};

use crate::support::{Session, assert_says, in_each_language_of};

const LIBRARY: &str = "tests/hosting/fixtures/library";
const READ_FILE: (&str, &str) = ("open('Cargo.toml').read()", "File.read('Cargo.toml')");
const READ_VARIABLE: (&str, &str) = ("import os\nos.environ.get('CARGO_PKG_NAME')", "ENV['CARGO_PKG_NAME']");
const READ_LINE: (&str, &str) = ("input()", "$stdin.gets.chomp");
const IMPORT: (&str, &str) = ("from answers import ANSWER\nANSWER", "require 'answers'\nANSWER");

#[test]
fn streams_can_be_redirected() {
    in_each_language_of(all_languages(), |s| {
        let (output, errors) = (OutputBuffer::new(), OutputBuffer::new());
        s.scope.set_output(output.clone()).unwrap();
        s.scope.set_error_output(errors.clone()).unwrap();
        s.scope.set_input(&b"first\nsecond"[..]).unwrap();
        s.run(("import sys\nprint('out', end='')\nprint('err', file=sys.stderr)", "print 'out'\n$stderr.puts 'err'"));
        assert_eq!([output.take(), errors.take()], ["out", "err\n"]);
        assert_eq!([s.eval::<String>(READ_LINE), s.eval(READ_LINE)], ["first", "second"]);
    });
}

#[test]
fn output_is_flushed_before_host_code_runs_and_after_an_error() {
    in_each_language_of(all_languages(), |s| {
        let output = OutputBuffer::new();
        s.scope.set_output(output.clone()).unwrap();
        s.set(
            "printed",
            dlr::Function::new("printed", {
                let output = output.clone();
                move || output.take()
            }),
        );
        s.check(("print('a')\nprinted() == 'a\\n'", "puts 'a'\nprinted == \"a\\n\""));
        s.fail(("print('b')\n1 / 0", "puts 'b'\n1 / 0"));
        assert_eq!(output.take(), "b\n");
    });
}

#[test]
fn by_default_there_are_no_files_environment_or_input() {
    in_each_language_of(all_languages(), |s| {
        assert_says(&s.fail(READ_FILE), "not granted access to files");
        assert_says(&s.fail(READ_LINE), "not granted access to standard input");
        assert_eq!(s.eval::<Option<String>>(READ_VARIABLE), None);
    });
}

#[test]
fn grants_open_them() {
    in_each_language_of(all_languages(), |s| {
        let s = Session::new(all_languages().grants(Grants::ALL), s.engine.name());
        assert!(s.eval::<String>(READ_FILE).starts_with("[package]"));
        assert_eq!(s.eval::<String>(READ_VARIABLE), "dlr");
    });
}

#[test]
fn what_a_script_writes_is_in_the_file_when_the_host_gets_control_back() {
    let directory = tempfile::tempdir().unwrap();
    in_each_language_of(all_languages().grants(Grants::ALL), |s| {
        let path = directory.path().join(s.engine.name());
        s.set("path", path.to_str());
        s.run("file = open(path, 'w')\nfile.write('one')");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "one");
        s.fail("file.write(' two')\n1 / 0");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "one two");
    });
}

#[test]
fn a_search_path_grants_its_code_and_nothing_else() {
    in_each_language_of(all_languages(), |s| {
        s.fail(IMPORT);
        let s = Session::new(all_languages().search_path(LIBRARY), s.engine.name());
        assert_eq!(s.eval::<i64>(IMPORT), 42);
        s.fail(("import sys\nsys.path.append('tests/hosting/fixtures')\nimport objects", "require '../objects'"));
        s.fail((
            "open('tests/hosting/fixtures/library/answers.py')",
            "File.read('tests/hosting/fixtures/library/answers.rb')",
        ));
    });
}

#[test]
fn the_host_can_supply_libraries() {
    let resolver = |path: &str| match path {
        "shop/__init__.py" => Some(""),
        "shop/tax.py" => Some("from .rates import RATE"),
        "shop/tax.rb" => Some("require_relative '../shop/rates'"),
        "shop/rates.py" | "shop/rates.rb" => Some("RATE = 19"),
        _ => path.contains("..").then_some("RATE = 'escaped'"),
    };
    in_each_language_of(all_languages().library_resolver(resolver), |s| {
        assert_eq!(s.eval::<i64>(("from shop.tax import RATE\nRATE", "require 'shop/tax'\nRATE")), 19);
        let error = s.fail(("import shop.absent", "require '../outside'"));
        assert_eq!(error.type_name(), s.pick(("ModuleNotFoundError", "LoadError")));
    });
}
