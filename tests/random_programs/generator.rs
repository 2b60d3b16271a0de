//! Programs from a grammar of templates, in which a hole is `$` and a letter:
//! `e` an expression, `t` a test, `b` a block, `v` a variable, `n` a small number, `j` a statement that leaves a loop.

use fastrand::Rng;

/// How many times a program calls its function, and prints the result.
pub const RUNS: usize = 8;

pub struct Dialect {
    pub name: &'static str,
    prelude: &'static str,
    /// Defines and calls a function of the variables `a`, `b` and `c`, with the turn in `i`, a list `items` and an
    /// object `shape`.
    main: &'static str,
    expressions: &'static [&'static str],
    tests: &'static [&'static str],
    simple_statements: &'static [&'static str],
    compound_statements: &'static [&'static str],
    jumps: &'static [&'static str],
}

const LEAVES: [&str; 16] =
    ["a", "a", "b", "b", "c", "c", "i", "i", "0", "1", "2", "(-3)", "0.5", "1e60", "4611686018427387900", "3037000500"];
const EXPRESSIONS: [&str; 11] = [
    "($e + $e)",
    "($e + $e)",
    "($e - $e)",
    "($e * $e)",
    "($e % $e)",
    "($e / $e)",
    "(i << $n)",
    "(-$e)",
    "check($e)",
    "shape.measure($e)",
    "items[$n - 3]",
];
const TESTS: [&str; 5] = ["$e < $e", "$e == $e", "i % 3 == 0", "i > 4$n", "i == 3$n"];
const STATEMENTS: [&str; 6] = [
    "$v = clip($e)",
    "$v = clip($e)",
    "$v = $v + 1",
    "a, b = b, clip($e)",
    "shape.size = clip($e)",
    "items[$n] = clip($e)",
];

pub const PYTHON: Dialect = Dialect {
    name: "python",
    prelude: include_str!("prelude.py"),
    main: "
def run(a, b, c):
  items, shape, errors = [1, 2, 3, 4], Square(2), 0
  for i in range(60):
    try:
      $b
    except Exception:
      errors += 1
    try:
      $b
    except Exception:
      errors += 100
  return [a, b, c, items, shape.size, errors]
for first in range(8):
  print(run(first, 2, 1.5 if first == 5 else -7))
",
    expressions: &[
        "($e // $e)",
        "abs($e)",
        "min($e, $e)",
        "($e if $t else $e)",
        "SCALE",
        "twice(lambda n: n + $e, $e)",
        "sum(n * $e for n in upto($n))",
        "($e, $e)[i % 2]",
    ],
    tests: &["not ($t)", "($t and $t)", "isinstance(shape, Circle)"],
    simple_statements: &["shape = (Square if $t else Circle)(clip($e))", "if i == 5$n: redefine(i % 2, $n)"],
    compound_statements: &[
        "if $t:\n  $b\nelse:\n  $b",
        "for k in range($n):\n  $b\n  if $t: $j",
        "for k in upto($n):\n  $v = clip($v + k)\n  if $t: $j",
        "try:\n  $b\nexcept (ValueError, ZeroDivisionError):\n  $b",
        "try:\n  $b\n  if $t: $j\nfinally:\n  $v = $v + 1",
        "def bump(by):\n  nonlocal a\n  a = clip(a + by)\n  return $e\n$v = clip(twice(bump, $n))",
    ],
    jumps: &["break", "continue", "continue", "raise ValueError"],
};

pub const RUBY: Dialect = Dialect {
    name: "ruby",
    prelude: include_str!("prelude.rb"),
    main: "
def run(a, b, c)
  items, shape, errors = [1, 2, 3, 4], Square.new(2), 0
  60.times do |i|
    begin
      $b
    rescue StandardError
      errors += 1
    end
    $b
  rescue StandardError
    errors += 100
  end
  [a, b, c, items, shape.size, errors]
end
8.times { |first| p run(first, 2, first == 5 ? 1.5 : -7) }
",
    expressions: &[
        "$e.abs",
        "$e.floor",
        "[$e, $e].min",
        "($t ? $e : $e)",
        "$scale",
        "twice($e) { |n| n + $e }",
        "items.sum { |n| n * $e }",
        "items.each { |n| break n if $t; break 0 }",
    ],
    tests: &["!($t)", "($t && $t)", "shape.is_a?(Circle)"],
    simple_statements: &["shape = ($t ? Square : Circle).new(clip($e))", "redefine(i % 2, $n) if i == 5$n"],
    compound_statements: &[
        "if $t\n  $b\nelse\n  $b\nend",
        "$n.times do\n  $b\n  $j if $t\nend",
        "upto($n) do |k|\n  $v = clip($v + k)\n  $j if $t\nend",
        "begin\n  $b\nrescue ArgumentError, ZeroDivisionError\n  $b\nend",
        "begin\n  $b\n  $j if $t\nensure\n  $v = $v + 1\nend",
        "bump = ->(by) { a = clip(a + by); return $e }\n$v = clip(twice($n, &bump))",
    ],
    jumps: &["break", "next", "next", "raise(ArgumentError)", "(return [a, b, i] if i > 55)"],
};

struct Generator<'a> {
    dialect: &'a Dialect,
    rng: Rng,
}

pub fn program(dialect: &Dialect, seed: u64) -> String {
    dialect.prelude.to_owned() + &Generator { dialect, rng: Rng::with_seed(seed) }.fill(dialect.main, 3)
}

impl Generator<'_> {
    fn one_of(&mut self, groups: &[&[&'static str]], depth: u32) -> String {
        let template = self.rng.choice(groups.concat()).unwrap();
        self.fill(template, depth)
    }

    fn fill(&mut self, template: &str, depth: u32) -> String {
        let (dialect, mut parts) = (self.dialect, template.split('$'));
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let filling = match &part[..1] {
                "e" if depth == 0 || self.rng.u8(..3) == 0 => self.one_of(&[&LEAVES], 0),
                "e" => self.one_of(&[&EXPRESSIONS, dialect.expressions], depth - 1),
                "t" if depth == 0 => self.one_of(&[&TESTS], 0),
                "t" => self.one_of(&[&TESTS, dialect.tests], depth - 1),
                "b" => {
                    let indent = format!("\n{}", text.rsplit('\n').next().unwrap());
                    [self.statement(depth), self.statement(depth)].join("\n").replace('\n', &indent)
                }
                "v" => self.one_of(&[&["a", "b", "c"]], 0),
                "n" => self.rng.u8(..4).to_string(),
                "j" => self.one_of(&[dialect.jumps], 0),
                // A global variable of Ruby's.
                letter => format!("${letter}"),
            };
            text += &(filling + &part[1..]);
        }
        text
    }

    fn statement(&mut self, depth: u32) -> String {
        if depth > 1 && self.rng.bool() {
            self.one_of(&[self.dialect.compound_statements], depth - 1)
        } else {
            self.one_of(&[&STATEMENTS, self.dialect.simple_statements], 3)
        }
    }
}
