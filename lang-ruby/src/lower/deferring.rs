//! Leaving the methods of a required file until they are first called, which most never are.
//!
//! Prism's tree does not outlive the file's lowering, so such a method is parsed again, by itself.

use std::ops::Range;
use std::sync::Arc;

use dlr_core::{Encoding, Expr, Lambda, LineIndex, Name, Source, SyntaxError, Variable};
use ruby_prism::DefNode;

use super::{Lowering, Mode, mentions, parser_options, with_stack_for};
use crate::model::function::Kind;

/// A shorter method is lowered as quickly as it is put off. A longer one would hold up a stop at its first call.
const DEFERRED_BYTES: Range<usize> = 80..1 << 14;

/// What the lowering of a method needs from that of its file.
struct Deferred {
    source: Arc<Source>,
    span: Range<usize>,
    line: u32,
    encoding: Encoding,
    has_frozen_literals: bool,
    blocks_keep_bindings: bool,
    label: String,
    class_path: String,
    /// The variables that the method's lambda has as parameters.
    this: Variable,
    block: Variable,
    locals: Vec<(Name, Variable)>,
}

impl Lowering<'_> {
    /// Whether the text of `def` means the same by itself. A heredoc that starts on its first or last line may not.
    pub(super) fn may_defer(&self, def: &DefNode) -> bool {
        let (text, start) = (def.location().as_slice(), def.location().start() as usize);
        let has_heredoc = |lines: &[u8]| mentions(&lines[memchr::memrchr(b'\n', lines).unwrap_or(0)..], "<<");
        let is_named = |node: ruby_prism::Node| node.as_required_parameter_node().is_some();
        self.mode == Mode::File
            && !self.is_deferred
            && DEFERRED_BYTES.contains(&text.len())
            && def.parameters().is_none_or(|list| list.requireds().iter().chain(&list.posts()).all(is_named))
            && !has_heredoc(text)
            && !has_heredoc(&self.source.text[start.saturating_sub(1 << 10)..start])
    }

    /// Finishes the method `def`, whose parameters have been lowered, unless two of them have one name.
    pub(super) fn defer(&mut self, def: &DefNode) -> Option<Lambda> {
        let frame = self.frame();
        let is_local = |parameter: &Variable| frame.locals.iter().any(|(_, local)| local == parameter);
        frame.parameters.iter().all(is_local).then_some(())?;
        let mut frame = self.frames.pop()?;
        // Its own environment does a method no harm, and only its body could tell that it needs none.
        (frame.function.uses_super, frame.function.defines_methods) = (true, true);
        let (text, start, line) =
            (def.location().as_slice(), def.location().start() as usize, self.line(&def.as_node()));
        frame.function.is_specialized =
            self.is_small(text) && (frame.function.is_specialized || mentions(text, "yield"));
        frame.collects_garbage = mentions(text, "GC.start");
        let head = self.lambda_head(&frame, line);
        let deferred = Deferred {
            source: self.source.clone(),
            span: start..start + text.len(),
            line,
            encoding: self.encoding,
            has_frozen_literals: self.has_frozen_literals,
            blocks_keep_bindings: self.blocks_keep_bindings,
            label: frame.label,
            class_path: frame.class_path,
            this: frame.this,
            block: frame.block,
            locals: frame.locals,
        };
        Some(head.deferred_body(Vec::new(), move || with_stack_for(deferred.span.len(), || deferred.lower())))
    }
}

impl Deferred {
    fn lower(&self) -> Result<Expr, SyntaxError> {
        let text = &self.source.text[self.span.clone()];
        let options =
            parser_options(self.encoding).frozen_string_literal(self.has_frozen_literals.then_some(true)).build();
        let parsed = ruby_prism::parse_with_options(text, &options);
        let mut lowering = Lowering {
            is_deferred: true,
            blocks_keep_bindings: self.blocks_keep_bindings,
            ..Lowering::new(&self.source, Mode::File, self.encoding, LineIndex::new(text, self.line))
        };
        let root = parsed.node();
        let def = root.as_program_node().and_then(|program| program.statements().body().first()?.as_def_node());
        let Some(def) = def.filter(|_| parsed.errors().next().is_none()) else {
            return Err(lowering.error_at(0, "the method cannot be parsed by itself".into()));
        };
        lowering.enter(Kind::Program, String::new(), &root, None);
        lowering.frame().class_path = self.class_path.clone();
        lowering.enter_method(&def, self.label.clone());
        let frame = lowering.frame();
        (frame.this, frame.block, frame.locals) = (self.this.clone(), self.block.clone(), self.locals.clone());
        let lambda = lowering.finish_method(&def);
        lowering.error.map_or_else(|| Ok(lambda.given_body().expect("it is not deferred again").clone()), Err)
    }
}
