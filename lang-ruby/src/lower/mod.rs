//! Lowering: from Prism's syntax tree to expression trees.

mod assignment;
mod calls;
mod control;
mod deferring;
mod defined;
mod definitions;
mod destructuring;
pub mod diagnosis;
mod exceptions;
mod functions;
mod last_match;
mod literals;
mod patterns;
mod variables;

use std::sync::Arc;

use dlr_core::{
    Context, Encoding, Expr, FastSet, Lambda, LineIndex, Name, Native, Prototype, Result, Source, SyntaxError, Value,
};
use ruby_prism::{ConstantId, Node, ScopeForwardingFlag, StatementsNode};

use self::functions::Frame;
use crate::builtins::encoding::{Described, table};
use crate::model::function::Kind;

const MAX_DEPTH: u32 = 1000;
/// A source this short cannot nest deeply enough to need a stack of its own.
const SHALLOW_SOURCE_BYTES: usize = 96;

/// What a source is run as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Against a scope, whose variables are its top-level locals. The lambda has no parameters.
    Scope,
    /// As a required or loaded file. The lambda takes self and a block.
    File,
    /// Against a Binding. The lambda takes self, a block and the binding.
    Eval { sees_scope: bool },
    /// As one definition of the core class that the source is named after. The lambda is the method, or yields the constant's value.
    Core,
}

impl Mode {
    fn is_eval(self) -> bool {
        matches!(self, Self::Eval { .. })
    }
}

/// Lowers `source`, in which `locals` are already variables.
pub(crate) fn lower(source: &Arc<Source>, mode: Mode, locals: &[Name]) -> Result<Lambda, SyntaxError> {
    lower_encoded(source, Encoding::UTF8, mode, locals)
}

/// As [`lower`], under the scope's limits, for a source that is in `encoding` unless it says otherwise.
pub(crate) fn lower_for_script(
    cx: &mut Context,
    source: Source,
    encoding: Encoding,
    mode: Mode,
    locals: Vec<Name>,
) -> Result<Prototype> {
    let lower = move |source: &Arc<Source>| lower_encoded(source, encoding, mode, &locals).map(Prototype::of_source);
    Ok(cx.parse_for_script(&source.into(), lower)??)
}

fn lower_encoded(source: &Arc<Source>, encoding: Encoding, mode: Mode, locals: &[Name]) -> Result<Lambda, SyntaxError> {
    let work = || parse_and_lower(source, declared_encoding(&source.text).unwrap_or(encoding), mode, locals);
    // The core's own definitions are shallow, whatever their length.
    if mode == Mode::Core { work() } else { with_stack_for(source.text.len(), work) }
}

fn with_stack_for<T>(source_bytes: usize, work: impl FnOnce() -> T) -> T {
    match source_bytes {
        0..=SHALLOW_SOURCE_BYTES => work(),
        length => dlr_core::with_stack((length << 14).min(32 << 20) + (length << 9).min(1 << 30), work),
    }
}

/// What a comment such as `# coding: binary` names, on the first line or after `#!`.
fn declared_encoding(text: &[u8]) -> Option<Encoding> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let line = text.split(|&byte| byte == b'\n').nth(text.starts_with(b"#!").into())?;
    let comment = String::from_utf8_lossy(line.trim_ascii_start().strip_prefix(b"#")?).to_ascii_lowercase();
    let value = comment.split_once("coding")?.1.trim_start().strip_prefix([':', '='])?.trim_start();
    let name = value.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next()?;
    table::named(["-unix", "-dos", "-mac"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name))
}

fn parser_options(encoding: Encoding) -> ruby_prism::Options {
    let options = ruby_prism::Options::default();
    if encoding != Encoding::UTF8 && encoding.extends_ascii() { options.encoding(encoding.name()) } else { options }
}

fn options_with_locals(encoding: Encoding, mode: Mode, locals: &[Name]) -> ruby_prism::ParseOptions {
    let is_local =
        |name: &&Name| name.starts_with(|c: char| c == '_' || !c.is_ascii() && !c.is_uppercase() || c.is_lowercase());
    let forwarded = [
        ("*", ScopeForwardingFlag::Positionals),
        ("**", ScopeForwardingFlag::Keywords),
        ("&", ScopeForwardingFlag::Block),
    ];
    let mut forwarding: Vec<_> = forwarded
        .into_iter()
        .filter(|(name, _)| locals.iter().any(|local| local == name))
        .map(|(_, flag)| flag)
        .collect();
    if forwarding.len() == 3 {
        forwarding.push(ScopeForwardingFlag::All);
    }
    let locals: Vec<_> = locals.iter().filter(is_local).map(|name| name.as_bytes().to_vec()).collect();
    let mut options = parser_options(encoding);
    if !locals.is_empty() || mode.is_eval() {
        options = options.scope(ruby_prism::Scope::default().locals(locals).forwarding(forwarding));
    }
    options.build()
}

fn parse_and_lower(
    source: &Arc<Source>,
    encoding: Encoding,
    mode: Mode,
    locals: &[Name],
) -> Result<Lambda, SyntaxError> {
    diagnosis::check_line_endings(source)?;
    let options = options_with_locals(encoding, mode, locals);
    let parsed = ruby_prism::parse_with_options(&source.text, &options);
    let mut lowering = Lowering {
        blocks_keep_bindings: mode != Mode::Core && mentions(&source.text, ".binding"),
        has_frozen_literals: parsed.frozen_string_literals(),
        data_offset: parsed.data_loc().map(|marker| marker.start() as usize),
        ..Lowering::new(source, mode, encoding, LineIndex::new(&source.text, source.first_line))
    };
    if let Some(error) = parsed.errors().next() {
        return Err(lowering.error_at(error.location().start(), String::from_utf8_lossy(error.message()).into()));
    }
    let lambda = lowering.program(&parsed.node());
    lowering.error.map_or(Ok(lambda), Err)
}

struct Lowering<'s> {
    source: &'s Arc<Source>,
    mode: Mode,
    lines: LineIndex,
    /// The functions being lowered, outermost first.
    frames: Vec<Frame>,
    /// The scope's variables that this source has assigned so far.
    assigned_in_scope: FastSet<Name>,
    /// Whether the source may ask a Proc for its binding.
    blocks_keep_bindings: bool,
    has_frozen_literals: bool,
    /// Whether this is the lowering of one method that was put off.
    is_deferred: bool,
    /// Of its string literals.
    encoding: Encoding,
    /// Where the pattern being lowered notes why it failed, if an error will need to say.
    mismatch: Option<dlr_core::Variable>,
    /// Where `__END__` is.
    data_offset: Option<usize>,
    depth: u32,
    /// The first error. Lowering goes on with nil in place of what failed.
    error: Option<SyntaxError>,
}

/// Returns the first arm whose `as_…` method accepts the node, or `None`.
macro_rules! match_node {
    ($node:expr, { $($cast:ident($pattern:pat) => $result:expr,)* }) => {
        $(if let Some($pattern) = $node.$cast() { Some($result) } else)* { None }
    };
}
use match_node;

impl<'s> Lowering<'s> {
    fn new(source: &'s Arc<Source>, mode: Mode, encoding: Encoding, lines: LineIndex) -> Self {
        Self {
            source,
            mode,
            lines,
            frames: Vec::new(),
            assigned_in_scope: FastSet::default(),
            blocks_keep_bindings: false,
            has_frozen_literals: false,
            is_deferred: false,
            encoding,
            data_offset: None,
            mismatch: None,
            depth: 0,
            error: None,
        }
    }

    fn value(&mut self, node: &Node) -> Expr {
        self.nested(node, |this| {
            let families = [Self::call_family, Self::read, Self::literal, Self::write, Self::control, Self::definition];
            families.iter().find_map(|family| family(this, node)).unwrap_or_else(|| this.unsupported(node))
        })
    }

    /// Lowers a node whose value is not used.
    fn effect(&mut self, node: &Node) -> Expr {
        let special = match_node!(node, {
            as_call_node(call) => self.nested(node, |this| this.call(&call, false)),
            as_multi_write_node(write) => self.nested(node, |this| this.multiple_assignment(&write, false)),
        });
        special.unwrap_or_else(|| self.value(node))
    }

    fn nested(&mut self, node: &Node, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        if self.depth >= MAX_DEPTH {
            return self.fail(node, "the code is nested too deeply".into());
        }
        self.depth += 1;
        let expr = lower(self);
        self.depth -= 1;
        if expr.height() > Expr::MAX_HEIGHT { self.fail(node, "the code is nested too deeply".into()) } else { expr }
    }

    fn optional(&mut self, node: Option<Node>) -> Expr {
        node.map_or_else(Expr::nil, |node| self.value(&node))
    }

    fn statements(&mut self, statements: Option<StatementsNode>) -> Expr {
        self.sequence(statements, true)
    }

    fn sequence(&mut self, statements: Option<StatementsNode>, is_used: bool) -> Expr {
        let Some(body) = statements.map(|statements| statements.body()) else { return Expr::nil() };
        let step = |(index, node): (usize, Node)| {
            let expr = if is_used && index + 1 == body.len() { self.value(&node) } else { self.effect(&node) };
            expr.at_line(self.line(&node))
        };
        let mut steps: Vec<_> = body.iter().enumerate().map(step).collect();
        if steps.len() == 1 { steps.remove(0) } else { Expr::sequence(steps) }
    }

    fn line(&self, node: &Node) -> u32 {
        self.lines.line(node.location().start() as usize)
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the program is a frame")
    }

    /// The innermost function that is not a block.
    fn home(&mut self) -> &mut Frame {
        let is_home = |frame: &&mut Frame| !matches!(frame.function.kind, Kind::Block | Kind::Lambda);
        self.frames.iter_mut().rfind(is_home).expect("the program is a frame")
    }

    /// Whether a name may stand for what the host or another language has set.
    fn sees_scope(&self) -> bool {
        matches!(self.mode, Mode::Scope | Mode::Eval { sees_scope: true })
    }

    fn this(&mut self) -> Expr {
        self.frame().this.get()
    }

    fn unsupported(&mut self, node: &Node) -> Expr {
        let text = String::from_utf8_lossy(node.location().as_slice());
        let excerpt: String = text.lines().next().unwrap_or_default().chars().take(40).collect();
        self.fail(node, format!("dlr does not support this syntax yet: {excerpt}"))
    }

    fn fail(&mut self, node: &Node, message: String) -> Expr {
        if self.error.is_none() {
            self.error = Some(self.error_at(node.location().start(), message));
        }
        Expr::nil()
    }

    fn error_at(&self, offset: u32, message: String) -> SyntaxError {
        let offset = offset as usize;
        SyntaxError::new(self.source, self.lines.line(offset), self.lines.column(offset), message)
    }
}

fn name(id: ConstantId) -> Name {
    String::from_utf8_lossy(id.as_slice()).into()
}

fn mentions(text: &[u8], word: &str) -> bool {
    memchr::memmem::find(text, word.as_bytes()).is_some()
}

fn is_nil(expr: Expr) -> Expr {
    expr.same(Expr::nil())
}

/// A tree that calls a function of the run-time support.
fn support(function: fn(&mut Context, &[Value]) -> Result<Value>, args: impl IntoIterator<Item = Expr>) -> Expr {
    Native::new("support", function).call(args)
}
