//! Programs, methods and blocks, and their parameters.
//!
//! Each takes self and a block, then one argument for each parameter of its signature.

use std::sync::Arc;

use dlr_core::{Closure, Expr, Label, Lambda, LambdaBuilder, Name, Variable};
use ruby_prism::{ConstantList, DefNode, Node, ParametersNode};

use super::calls::{Arguments, Element, Pair};
use super::control::Loop;
use super::literals::{frozen_string, kernel_call};
use super::{Lowering, Mode, last_match, name};
use crate::model::function::{Function, KeywordRest, Kind, RETURN_FIELD};
use crate::support::literals::MainObject;

/// A method with more source than this is not copied for each caller that passes it a block.
const MAX_SPECIALIZED_BYTES: usize = 600;

/// A function that is being lowered.
pub(super) struct Frame {
    pub function: Function,
    /// What backtraces call it.
    pub label: String,
    /// The lexical path of the class that it is in.
    pub class_path: String,
    pub this: Variable,
    pub block: Variable,
    pub locals: Vec<(Name, Variable)>,
    /// Top-level locals that live in the scope or a Binding.
    pub outside_locals: Vec<Name>,
    pub binding: Variable,
    pub parameters: Vec<Variable>,
    /// What a bare `super` passes.
    pub super_arguments: Arguments,
    pub loops: Vec<Loop>,
    pub retries: Vec<(Label, bool)>,
    /// Where `redo` goes outside any loop, once one is seen.
    pub redo: Option<Label>,
    /// Where `return` in a nested block lands, once one is seen.
    return_escape: Option<Variable>,
    /// Where `break` in this block lands, once one is seen.
    pub break_escape: Option<Variable>,
    /// Whether it calls `GC.start`.
    pub collects_garbage: bool,
    /// `$~`, if the source reads it.
    pub last_match: Option<Variable>,
    /// Unnamed variables that last for the whole call.
    pub hidden: Vec<Variable>,
}

/// A block, and where its `break` lands.
pub(super) struct Block {
    pub closure: Expr,
    pub break_escape: Option<Variable>,
}

impl Lowering<'_> {
    pub(super) fn program(&mut self, node: &Node) -> Lambda {
        let program = node.as_program_node().expect("the root is a program");
        let label = if self.mode == Mode::File { "<top (required)>" } else { "<main>" };
        self.enter(Kind::Program, label.into(), node, Some(program.locals()));
        if self.mode == Mode::Core
            && let Some(def) = program.statements().body().first().and_then(|first| first.as_def_node())
        {
            self.frame().class_path = self.source.name.to_string();
            return self.method(&def);
        }
        if matches!(self.mode, Mode::Scope | Mode::Eval { .. }) {
            let frame = self.frame();
            frame.outside_locals = frame.locals.drain(..).map(|(name, _)| name).collect();
        }
        if self.mode.is_eval() {
            let binding = self.frame().binding.clone();
            self.frame().parameters.push(binding);
        }
        let hooks = program.statements().body().iter().filter_map(|node| node.as_pre_execution_node());
        let mut steps: Vec<_> = hooks.map(|hook| self.statements(hook.statements())).collect();
        steps.extend(self.data_offset.filter(|_| self.mode == Mode::Scope).map(|marker| self.define_data(marker)));
        let mut result = self.statements(Some(program.statements()));
        if self.mode == Mode::Scope && self.source.kind == dlr_core::SourceKind::Interactive {
            result = kernel_call("__echo", [self.write_local(&"_".into(), result)]);
        }
        steps.push(result);
        let body = Expr::sequence(steps);
        self.leave(node, body).0
    }

    /// Makes `DATA` read what follows the `__END__` at the offset `marker`.
    fn define_data(&mut self, marker: usize) -> Expr {
        let text = &self.source.text;
        let start = memchr::memchr(b'\n', &text[marker..]).map_or(text.len(), |newline| marker + newline + 1);
        let args = [frozen_string(self.source.name.as_bytes()), frozen_string(text), Expr::int(start as i64)];
        kernel_call("__define_data", args)
    }

    pub(super) fn enter(&mut self, kind: Kind, label: String, node: &Node, locals: Option<ConstantList>) {
        let names = locals.iter().flatten().map(name);
        let is_home = !matches!(kind, Kind::Block | Kind::Lambda);
        let last_match = (is_home && last_match::is_read_by(node.location().as_slice())).then(Variable::temporary);
        self.frames.push(Frame {
            function: Function::new(kind),
            label,
            class_path: self.frames.last().map(|frame| frame.class_path.clone()).unwrap_or_default(),
            this: Variable::readonly(),
            block: Variable::readonly(),
            locals: names.map(|name| (name.clone(), Variable::new(name))).collect(),
            outside_locals: Vec::new(),
            binding: Variable::readonly(),
            parameters: Vec::new(),
            super_arguments: Arguments::default(),
            loops: Vec::new(),
            retries: Vec::new(),
            redo: None,
            return_escape: None,
            break_escape: None,
            collects_garbage: false,
            hidden: last_match.iter().cloned().collect(),
            last_match,
        });
    }

    pub(super) fn leave(&mut self, node: &Node, mut body: Expr) -> (Lambda, Frame) {
        let (mut frame, line) = (self.frames.pop().expect("it was entered"), self.line(node));
        if let Some(escape) = frame.return_escape.take() {
            body = Expr::landing(escape, body);
        }
        let locals = frame.locals.iter().map(|(_, local)| local).filter(|local| !frame.parameters.contains(local));
        body = Expr::scope(locals.chain(&frame.hidden).cloned(), body);
        let mut head = self.lambda_head(&frame, line);
        if self.frames.is_empty() && self.mode == Mode::Scope {
            head = head.parameters([]);
            body = Expr::let_in(frame.block.clone(), Expr::nil(), body);
            body = Expr::let_in(frame.this.clone(), Expr::literal(MainObject), body);
        }
        (head.body(body.at_line(line)), frame)
    }

    pub(super) fn lambda_head(&self, frame: &Frame, line: u32) -> LambdaBuilder {
        let parameters = [&frame.this, &frame.block].into_iter().chain(&frame.parameters).cloned();
        let head = Lambda::builder(&frame.label).parameters(parameters).source(self.source, line);
        let head = head.info(Arc::new(frame.function.clone()));
        let head = if frame.collects_garbage { head.interpreted() } else { head };
        if self.mode == Mode::Core { head.hidden() } else { head }
    }

    pub(super) fn method(&mut self, def: &DefNode) -> Lambda {
        let method_name = name(def.name());
        let label = match (self.frame().class_path.as_str(), def.receiver()) {
            ("", None) => format!("Object#{method_name}"),
            ("", Some(_)) => method_name.to_string(),
            (path, None) => format!("{path}#{method_name}"),
            (path, Some(_)) => format!("{path}.{method_name}"),
        };
        if self.may_defer(def) {
            self.enter_method(def, label.clone());
            self.body_with_parameters(def.parameters(), |_| Expr::nil());
            if let Some(deferred) = self.defer(def) {
                return deferred;
            }
            self.frames.pop();
        }
        self.enter_method(def, label);
        self.finish_method(def)
    }

    pub(super) fn enter_method(&mut self, def: &DefNode, label: String) {
        self.enter(Kind::Method, label, &def.as_node(), Some(def.locals()));
        self.frame().function.name = Some(name(def.name()));
    }

    pub(super) fn finish_method(&mut self, def: &DefNode) -> Lambda {
        let body = self.body_with_parameters(def.parameters(), |this| this.optional(def.body()));
        self.frame().function.is_specialized &= self.is_small(def.location().as_slice());
        self.leave(&def.as_node(), body).0
    }

    pub(super) fn is_small(&self, method_text: &[u8]) -> bool {
        self.mode == Mode::Core || method_text.len() <= MAX_SPECIALIZED_BYTES
    }

    /// A literal block or lambda. `prologue` runs before its body.
    pub(super) fn block(
        &mut self,
        kind: Kind,
        node: &Node,
        (locals, parameters, body): (ConstantList, Option<Node>, Option<Node>),
        prologue: Option<Expr>,
    ) -> Block {
        self.enter_block(kind, node, Some(locals));
        let mut list = None;
        if let Some(parameters) = parameters {
            if let Some(numbered) = parameters.as_numbered_parameters_node() {
                (1..=numbered.maximum()).for_each(|number| _ = self.implicit_parameter(format!("_{number}").into()));
            } else if parameters.as_it_parameters_node().is_some() {
                self.implicit_parameter(".it".into());
            }
            list = parameters.as_block_parameters_node().and_then(|parameters| parameters.parameters());
        }
        let body = self.body_with_parameters(list, |this| {
            let body = this.optional(body);
            Expr::sequence(prologue.into_iter().chain([this.redoable(body)]))
        });
        let is_core = self.mode == Mode::Core;
        let signature = &mut self.frame().function.signature;
        signature.packs_arguments = is_core && signature.description == [("req", Some("item".into()))];
        self.leave_block(node, body)
    }

    pub(super) fn enter_block(&mut self, kind: Kind, node: &Node, locals: Option<ConstantList>) {
        let is_block = |frame: &&Frame| matches!(frame.function.kind, Kind::Block | Kind::Lambda);
        let label = match self.frames.iter().rev().take_while(is_block).count() {
            0 => format!("block in {}", self.home().label),
            outer => format!("block ({} levels) in {}", outer + 1, self.home().label),
        };
        self.enter(kind, label, node, locals);
    }

    pub(super) fn leave_block(&mut self, node: &Node, body: Expr) -> Block {
        self.frame().function.has_binding = self.blocks_keep_bindings;
        let (lambda, frame) = self.leave(node, body);
        let mut fields = vec![self.this()];
        if frame.function.has_return || frame.function.has_binding {
            fields.push(if frame.function.has_return { self.return_escape() } else { Expr::nil() });
        }
        if frame.function.has_binding {
            fields.push(self.binding_accessor());
        }
        let outer = &mut self.frame().function;
        outer.defines_methods |= frame.function.defines_methods;
        outer.uses_super |= frame.function.uses_super;
        Block { closure: Expr::closure(lambda, fields), break_escape: frame.break_escape }
    }

    /// The escape that `return` leaves by, here or in a block made here.
    pub(super) fn return_escape(&mut self) -> Expr {
        let frame = self.frame();
        if frame.function.kind != Kind::Block {
            return frame.return_escape.get_or_insert_with(Variable::readonly).get();
        }
        frame.function.has_return = true;
        Expr::callee().load(Closure::field(RETURN_FIELD))
    }

    pub(super) fn redoable(&mut self, body: Expr) -> Expr {
        match self.frame().redo.take() {
            Some(redo) => Expr::repeat(redo.around(body.returned())),
            None => body,
        }
    }

    pub(super) fn implicit_parameter(&mut self, name: Name) -> Variable {
        self.frame().function.signature.required += 1;
        self.parameter("req", Some(name))
    }

    fn parameter(&mut self, role: &'static str, name: Option<Name>) -> Variable {
        let frame = self.frame();
        frame.function.signature.description.push((role, name.clone()));
        let variable = name.map(|name| frame.local(name)).filter(|variable| !frame.parameters.contains(variable));
        frame.parameters.push_mut(variable.unwrap_or_else(Variable::temporary)).clone()
    }

    fn body_with_parameters<'pr>(
        &mut self,
        list: Option<ParametersNode<'pr>>,
        body: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let Some(list) = list else { return body(self) };
        let (mut steps, mut passed) = (Vec::new(), Arguments::default());
        let forwards = list.keyword_rest().is_some_and(|rest| rest.as_forwarding_parameter_node().is_some());
        let mut required = |this: &mut Self, node: Node<'pr>| {
            let variable = this.parameter("req", node.as_required_parameter_node().map(|node| name(node.name())));
            if node.as_multi_target_node().is_some() {
                steps.push((node, variable.clone(), true));
            }
            Element::One(variable.get())
        };
        let mut defaults = Vec::new();
        passed.positional.extend(list.requireds().iter().map(|node| required(self, node)));
        for optional in list.optionals().iter().filter_map(|node| node.as_optional_parameter_node()) {
            let variable = self.parameter("opt", Some(name(optional.name())));
            passed.positional.push(Element::One(variable.get()));
            defaults.push((optional.value(), variable, false));
        }
        let rest = list.rest().and_then(|rest| rest.as_rest_parameter_node());
        if rest.is_some() || forwards {
            let rest_name = rest.as_ref().and_then(|rest| rest.name()).map_or_else(|| "*".into(), name);
            passed.positional.push(Element::Splat(self.parameter("rest", Some(rest_name)).get()));
        }
        passed.positional.extend(list.posts().iter().map(|node| required(self, node)));
        for keyword in &list.keywords() {
            let (id, default) =
                match (keyword.as_optional_keyword_parameter_node(), keyword.as_required_keyword_parameter_node()) {
                    (Some(optional), _) => (optional.name(), Some(optional.value())),
                    (_, Some(required)) => (required.name(), None),
                    _ => return self.unsupported(&keyword),
                };
            let key = name(id);
            let variable = self.parameter(if default.is_some() { "key" } else { "keyreq" }, Some(key.clone()));
            self.frame().function.signature.keywords.push((key.clone(), default.is_none()));
            passed.keywords.push(Pair::Named(key, variable.get()));
            defaults.extend(default.map(|default| (default, variable, false)));
        }
        let keyword_rest = match list.keyword_rest() {
            None => KeywordRest::None,
            Some(node) if node.as_no_keywords_parameter_node().is_some() => {
                self.frame().function.signature.description.push(("nokey", None));
                KeywordRest::Refuse
            }
            Some(node) => {
                let given = node.as_keyword_rest_parameter_node().and_then(|rest| rest.name());
                let variable = self.parameter("keyrest", Some(given.map_or_else(|| "**".into(), name)));
                passed.keywords.push(Pair::Splat(variable.get()));
                KeywordRest::Collect
            }
        };
        let block = list.block().and_then(|block| block.as_block_parameter_node());
        let block = (block.is_some() || forwards).then(|| {
            let block_name = block.and_then(|block| block.name()).map_or_else(|| "&".into(), name);
            self.frame().function.signature.description.push(("block", Some(block_name.clone())));
            self.frame().function.is_specialized = true;
            self.frame().local(block_name)
        });
        // Several parameters may be called `_`, and the name is the first one's.
        let block = block.filter(|block| !self.frame().parameters.contains(block));

        let frame = self.frame();
        let signature = &mut frame.function.signature;
        (signature.required, signature.optional) = (list.requireds().len(), list.optionals().len());
        (signature.has_rest, signature.post) = (rest.is_some() || forwards, list.posts().len());
        signature.has_trailing_comma = list.rest().is_some() && rest.is_none();
        signature.keyword_rest = keyword_rest;
        frame.super_arguments = passed;

        let prepare = |(node, variable, is_pattern): (Node, Variable, bool)| {
            if is_pattern {
                return self.assign(&node, variable.get());
            }
            let default = Expr::sequence([variable.set(Expr::nil()), variable.set(self.value(&node))]);
            Expr::if_then(variable.get().is_missing(), default)
        };
        let mut steps: Vec<_> = steps.into_iter().chain(defaults).map(prepare).collect();
        steps.push(body(self));
        let (body, frame) = (Expr::sequence(steps), self.frame());
        let Some(block) = block else { return body };
        frame.locals.retain(|(_, local)| *local != block);
        Expr::let_in(block, frame.block.get(), body)
    }
}

impl Frame {
    fn local(&mut self, name: Name) -> Variable {
        let known = self.locals.iter().find(|(known, _)| *known == name).map(|(_, variable)| variable.clone());
        known.unwrap_or_else(|| self.locals.push_mut((name.clone(), Variable::new(name))).1.clone())
    }
}
