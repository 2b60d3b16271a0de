//! Source files as people save them. What runs, and what it prints, is as in CPython and CRuby.

use crate::support::Folder;

const PYTHON: &str = "if True:\n\tcafé = '''é\n'''\nprint(len(café))\n";
const RUBY: &str = "café = <<~TEXT\n\té\nTEXT\nputs café.size\n";

fn run(name: &str, text: impl AsRef<[u8]>) -> crate::support::Outcome {
    Folder::with(&[(name, text)]).run(&[name])
}

#[test]
fn marks_line_endings_and_names_make_no_difference() {
    for (extension, program) in [("py", PYTHON), ("rb", RUBY)] {
        let variants = [
            format!("\u{feff}{}", program.replace('\n', "\r\n")),
            format!("#!/usr/bin/env -S dlr\n{}", program.trim_end()),
            format!("# -*- coding: utf-8 -*-\n{program}"),
        ];
        variants.iter().for_each(|variant| run(&format!("a.{extension}"), variant).prints("2\n"));
        run(&format!("mes données/Été.{}", extension.to_uppercase()), program).prints("2\n");
    }
}

#[test]
fn an_encoding_comment_is_obeyed() {
    run("a.py", b"# coding: latin-1\nprint('\xe9')").prints("é\n");
    run("a.py", b"# coding: cp1252\nprint('\x80')").prints("€\n");
    run("a.rb", b"# encoding: iso-8859-1\nputs '\xe9'.encode('UTF-8')").prints("é\n");
}

#[test]
fn what_cannot_be_read_is_named() {
    for (name, program) in [("a.py", PYTHON), ("a.rb", RUBY)] {
        for mark in ["\u{feff}", ""] {
            let units: Vec<u16> = format!("{mark}{program}").encode_utf16().collect();
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                run(name, units.iter().copied().flat_map(to_bytes).collect::<Vec<_>>()).ends(1, "UTF-16");
            }
        }
    }
    run("a.py", b"\nprint('\xe9')").ends(1, "a.py:2");
    run("a.py", b"print('\xe9')").ends(1, "UTF-8");
    run("a.rb", "# A comment.\rputs 1\r").ends(1, "carriage returns");
    run("a.rb", b"puts '\xe9'").ends(1, "invalid multibyte");
}
