//! The errors that the parser leaves to a later pass, in CPython's words, and the warnings.

mod expressions;
mod patterns;
mod statements;
mod warnings;

use dlr_core::FastSet;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextSize};

/// A message, and where it applies.
pub(super) type Remark = (TextSize, String);

/// The warnings, or the first error.
pub(super) fn check(statements: &[Stmt], text: &str, allows_await: bool) -> Result<Vec<Remark>, Remark> {
    let mut checker = Checker {
        text,
        allows_await,
        problem: None,
        warnings: Vec::new(),
        blocks: Vec::new(),
        futures_end: statements::end_of_futures(statements),
    };
    checker.within(Kind::Module, |this| this.visit_body(statements));
    checker.problem.map_or(Ok(checker.warnings), Err)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Module,
    Class,
    Function {
        is_async: bool,
    },
    /// With what messages call it, here and below.
    Comprehension(&'static str),
    Annotation(&'static str),
}

/// A scope, as far as it has been read.
#[derive(Default)]
struct Block<'a> {
    kind: Kind,
    parameters: FastSet<&'a str>,
    used: FastSet<&'a str>,
    assigned: FastSet<&'a str>,
    annotated: FastSet<&'a str>,
    globals: FastSet<&'a str>,
    nonlocals: FastSet<&'a str>,
    /// The `nonlocal` names of the blocks within it that have no binding yet, and its own.
    inner_nonlocals: Vec<&'a ast::Identifier>,
    own_nonlocals: Vec<&'a ast::Identifier>,
    /// What `:=` has bound from within this comprehension.
    named: FastSet<&'a str>,
    has_yield: bool,
    returned_value: Option<TextSize>,
    place: Place,
}

#[derive(Clone, Copy, Default)]
struct Place {
    is_loop: bool,
    is_star_handler: bool,
    leaves_star_handler: bool,
    is_iterable: bool,
}

struct Checker<'a> {
    text: &'a str,
    /// Whether the top level may await.
    allows_await: bool,
    problem: Option<Remark>,
    warnings: Vec<Remark>,
    blocks: Vec<Block<'a>>,
    futures_end: TextSize,
}

impl<'a> Checker<'a> {
    fn reject(&mut self, node: &impl Ranged, message: impl Into<String>) {
        self.problem.get_or_insert_with(|| (node.start(), message.into()));
    }

    fn reject_if(&mut self, is_wrong: bool, node: &impl Ranged, message: &str) {
        if is_wrong {
            self.reject(node, message);
        }
    }

    fn block(&mut self) -> &mut Block<'a> {
        self.blocks.last_mut().expect("the module is always there")
    }

    fn within(&mut self, kind: Kind, visit: impl FnOnce(&mut Self)) {
        let is_iterable = self.blocks.last().is_some_and(|outer| outer.place.is_iterable);
        self.blocks.push(Block { kind, place: Place { is_iterable, ..Place::default() }, ..Block::default() });
        visit(self);
        let block = self.blocks.pop().expect("it was just pushed");
        if let Some(start) =
            block.returned_value.filter(|_| block.has_yield && kind == Kind::Function { is_async: true })
        {
            self.problem.get_or_insert((start, "'return' with value in async generator".into()));
        }
        for &name in block.inner_nonlocals.iter() {
            let is_bound = block.parameters.contains(name.as_str())
                || block.assigned.contains(name.as_str()) && !block.globals.contains(name.as_str());
            match kind {
                Kind::Module => self.reject(name, format!("no binding for nonlocal '{name}' found")),
                Kind::Annotation(_) if is_bound => {
                    self.reject(name, format!("nonlocal binding not allowed for type parameter '{name}'"))
                }
                Kind::Function { .. } if is_bound => {}
                Kind::Class if name == "__class__" => {}
                _ => self.block().inner_nonlocals.push(name),
            }
        }
        self.blocks.last_mut().into_iter().for_each(|outer| outer.inner_nonlocals.extend(&block.own_nonlocals));
    }

    fn at(&mut self, change: impl FnOnce(&mut Place), visit: impl FnOnce(&mut Self)) {
        let outer = self.block().place;
        change(&mut self.block().place);
        visit(self);
        self.block().place = outer;
    }

    fn bind(&mut self, name: &'a str, node: &impl Ranged) {
        self.reject_if(name == "__debug__", node, "cannot assign to __debug__");
        self.block().assigned.insert(name);
    }
}

impl<'a> Visitor<'a> for Checker<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.statement(statement);
    }

    fn visit_expr(&mut self, expression: &'a ast::Expr) {
        self.warn_about(expression);
        self.expression(expression);
    }

    fn visit_annotation(&mut self, annotation: &'a ast::Expr) {
        self.within(Kind::Annotation("an annotation"), |this| this.elements(std::slice::from_ref(annotation)));
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        let name = alias.asname.as_ref().unwrap_or(&alias.name);
        self.bind(name.split('.').next().unwrap_or(name), alias);
    }

    fn visit_arguments(&mut self, arguments: &'a ast::Arguments) {
        self.elements(&arguments.args);
        let mut seen = FastSet::default();
        for keyword in &arguments.keywords {
            match keyword.arg.as_ref() {
                Some(name) if name == "__debug__" => self.reject(name, "cannot assign to __debug__"),
                Some(name) if !seen.insert(name.as_str()) => {
                    self.reject(name, format!("keyword argument repeated: {name}"))
                }
                _ => self.visit_expr(&keyword.value),
            }
        }
    }

    fn visit_string_literal(&mut self, literal: &'a ast::StringLiteral) {
        if !literal.flags.prefix().is_raw() {
            self.warn_about_escapes(literal.range, false);
        }
    }

    fn visit_bytes_literal(&mut self, literal: &'a ast::BytesLiteral) {
        if !literal.flags.prefix().is_raw() {
            self.warn_about_escapes(literal.range, true);
        }
    }

    fn visit_f_string(&mut self, string: &'a ast::FString) {
        if !string.flags.prefix().is_raw() {
            self.warn_about_fields(&string.elements);
        }
        visitor::walk_f_string(self, string);
    }

    fn visit_t_string(&mut self, string: &'a ast::TString) {
        if !string.flags.prefix().is_raw() {
            self.warn_about_fields(&string.elements);
        }
        visitor::walk_t_string(self, string);
    }
}
