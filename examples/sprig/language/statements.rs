//! Parsing statements and functions. The parser makes expression trees directly, with no syntax tree between.

use std::sync::Arc;

use dlr_core::protocol::Message;
use dlr_core::{Expr, Label, Lambda, LambdaBuilder, Name, Native, Source, SyntaxError, Variable};

use super::binders::{GetGlobal, SetGlobal, is_true, send};
use super::errors;
use super::lexer::{Kind, Token, tokens};
use super::values::{Constant, Function};

pub type Parsed<T = Expr> = Result<T, SyntaxError>;

/// The parser recurses, and so must stop before the stack does.
const MAX_DEPTH: usize = 100;

pub struct Parser<'a> {
    source: &'a Arc<Source>,
    /// In reverse, so that the next is the last. The end is never taken.
    tokens: Vec<Token>,
    /// The variables of each enclosing block. Outside all of them, a name is one of the scope's variables.
    blocks: Vec<Vec<Variable>>,
    /// The `self` of the innermost function.
    pub receiver: Option<Variable>,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Arc<Source>) -> Parsed<Self> {
        let tokens = tokens(source)?.into_iter().rev().collect();
        Ok(Self { source, tokens, blocks: Vec::new(), receiver: None, depth: 0 })
    }

    pub fn program(mut self) -> Parsed<Lambda> {
        let lambda = self.lambda("<program>".into());
        Ok(lambda.body(self.statements(&Kind::End)?))
    }

    fn lambda(&self, name: Name) -> LambdaBuilder {
        Lambda::builder(name).source(self.source, self.peek().line).info(Arc::new(Function))
    }

    /// They yield the value of the last.
    fn statements(&mut self, end: &Kind) -> Parsed {
        let mut statements = Vec::new();
        while self.peek().kind != *end {
            let line = self.peek().line;
            statements.push(self.statement()?.at_line(line));
            self.take(";");
        }
        Ok(Expr::sequence(statements))
    }

    fn statement(&mut self) -> Parsed {
        if self.take("let") {
            let name = self.name()?;
            self.expect("=")?;
            // It is declared first, so that a function can call itself.
            self.blocks.last_mut().into_iter().for_each(|block| block.push(Variable::new(name.clone())));
            let value = self.named_value(&name)?;
            Ok(self.assignment(name, value))
        } else if self.take("return") {
            Ok(self.expression()?.returned())
        } else if self.take("throw") {
            Ok(Native::new("failure", errors::to_exception).call([self.expression()?]).throw())
        } else if self.take("while") {
            let (done, test) = (Label::new("done"), is_true(self.expression()?));
            Ok(done.around(Expr::repeat(Expr::if_else(test, self.block(&[])?, done.goto(Expr::nil())))))
        } else if self.take("for") {
            self.for_loop()
        } else {
            self.expression()
        }
    }

    fn for_loop(&mut self) -> Parsed {
        let (element, done) = (Variable::new(self.name()?), Label::new("done"));
        self.expect("in")?;
        let (iterator, body) =
            (send(Message::Iterate, [self.expression()?]), self.block(std::slice::from_ref(&element))?);
        Ok(iterator.bind(|iterator| {
            let turn = Expr::if_else(element.get().is_missing(), done.goto(Expr::nil()), body);
            done.around(Expr::repeat(Expr::let_in(element, send(Message::Next, [iterator]), turn)))
        }))
    }

    /// What follows `if`.
    pub fn conditional(&mut self) -> Parsed {
        let (test, then) = (is_true(self.expression()?), self.block(&[])?);
        let otherwise = match self.take("else") {
            true if self.peek().kind == Kind::Symbol("if") => self.expression()?,
            true => self.block(&[])?,
            false => Expr::literal(Constant::Undefined),
        };
        Ok(Expr::if_else(test, then, otherwise))
    }

    /// What follows `try`.
    pub fn attempt(&mut self) -> Parsed {
        let body = self.block(&[])?;
        self.expect("catch")?;
        let error = Variable::new(self.name()?);
        Ok(body.catch(error.clone(), self.block(&[error])?))
    }

    /// An expression. If it is a function, tracebacks call it `name`.
    pub fn named_value(&mut self, name: &Name) -> Parsed {
        if self.take("fn") { self.nested(|parser| parser.function(name.clone())) } else { self.expression() }
    }

    /// What follows `fn`. Its lambda takes `self` first.
    pub fn function(&mut self, name: Name) -> Parsed {
        let (lambda, receiver) = (self.lambda(name), Variable::readonly());
        self.expect("(")?;
        let parameters = self.list(")", |parser| parser.name().map(Variable::new))?;
        let outer = self.receiver.replace(receiver.clone());
        let body = self.block(&parameters)?;
        self.receiver = outer;
        Ok(Expr::closure(lambda.parameters([receiver].into_iter().chain(parameters)).body(body), []))
    }

    /// Statements in braces. They can see `given`, which the caller declares.
    fn block(&mut self, given: &[Variable]) -> Parsed {
        self.expect("{")?;
        self.blocks.push(given.to_vec());
        let body = self.nested(|parser| parser.statements(&Kind::Symbol("}")))?;
        self.advance();
        Ok(Expr::scope(self.blocks.pop().into_iter().flatten().skip(given.len()), body))
    }

    fn local(&self, name: &Name) -> Option<&Variable> {
        self.blocks.iter().flatten().rfind(|variable| variable.name() == Some(name))
    }

    /// A closure captures a variable simply by using it.
    pub fn variable(&self, name: Name) -> Expr {
        self.local(&name).map_or_else(|| Expr::dynamic(GetGlobal(name.clone()), []), Variable::get)
    }

    pub fn assignment(&self, name: Name, value: Expr) -> Expr {
        match self.local(&name) {
            Some(variable) => variable.set(value),
            None => Expr::dynamic(SetGlobal(name), [value]),
        }
    }

    /// Items with commas between them, up to and including `end`.
    pub fn list<T>(&mut self, end: &'static str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(end) {
            items.push(item(self)?);
            if !self.take(",") {
                return self.expect(end).map(|()| items);
            }
        }
        Ok(items)
    }

    pub fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        let parsed = if self.depth > MAX_DEPTH { Err(self.error("this is nested too deeply")) } else { parse(self) };
        self.depth -= 1;
        parsed
    }

    pub fn peek(&self) -> &Token {
        self.tokens.last().expect("the end is never taken")
    }

    pub fn advance(&mut self) -> Kind {
        self.tokens.pop_if(|token| token.kind != Kind::End).map_or(Kind::End, |token| token.kind)
    }

    pub fn take(&mut self, symbol: &'static str) -> bool {
        self.tokens.pop_if(|token| token.kind == Kind::Symbol(symbol)).is_some()
    }

    pub fn expect(&mut self, symbol: &'static str) -> Parsed<()> {
        if self.take(symbol) { Ok(()) } else { Err(self.error(&format!("expected '{symbol}'"))) }
    }

    pub fn name(&mut self) -> Parsed<Name> {
        let missing = self.error("expected a name");
        if let Kind::Name(name) = self.advance() { Ok(name) } else { Err(missing) }
    }

    pub fn error(&self, message: &str) -> SyntaxError {
        SyntaxError::new(self.source, self.peek().line, self.peek().column, message)
    }
}
