//! Method calls, `super` and `yield`.

use dlr_core::protocol::CallShape;
use dlr_core::{Cell, Expr, Name, Variable};
use ruby_prism::{ArgumentsNode, CallNode, Node, NodeList};

use super::{Lowering, Mode, is_nil, last_match, match_node, name, support};
use crate::binders::{Access, Call, NewArray, Splat, Spread, Target, ToProc};
use crate::model::function::Kind;
use crate::support::defined::method_name;
use crate::support::literals::{PendingLocals, SymbolLiteral, SymbolProc};
use crate::support::{collections, exceptions};

/// Longer lists are built in parts, so that they do not need a register for each element.
const MAX_LIST_PART: usize = 128;

#[derive(Clone)]
pub(super) enum Element {
    One(Expr),
    Splat(Expr),
}

#[derive(Clone)]
pub(super) enum Pair {
    Named(Name, Expr),
    Keyed(Expr, Expr),
    Splat(Expr),
}

#[derive(Clone, Default)]
pub(super) struct Arguments {
    pub positional: Vec<Element>,
    pub keywords: Vec<Pair>,
    pub block: Option<Expr>,
}

impl Arguments {
    pub fn of(values: impl IntoIterator<Item = Expr>) -> Self {
        Self { positional: values.into_iter().map(Element::One).collect(), ..Self::default() }
    }

    pub fn send(self, target: Target, receiver: Expr) -> Expr {
        let has_block = self.block.is_some();
        let (mut operands, mut names) = (vec![receiver.clone()], Vec::new());
        operands.extend(self.positional.iter().map_while(|element| match element {
            Element::One(value) => Some(value.clone()),
            Element::Splat(_) => None,
        }));
        for pair in &self.keywords {
            if let Pair::Named(name, value) = pair
                && !names.contains(name)
            {
                names.push(name.clone());
                operands.push(value.clone());
            }
        }
        if operands.len() == 1 + self.positional.len() + self.keywords.len() {
            let shape = CallShape { positional: self.positional.len(), keywords: names.into(), has_block };
            return Expr::dynamic(Call { target, shape }, operands.into_iter().chain(self.block));
        }
        let positional = match &self.positional[..] {
            [Element::Splat(values)] => Expr::dynamic(Splat::Positional, [values.clone()]),
            _ => array(self.positional),
        };
        let keywords = match &self.keywords[..] {
            [] => Expr::nil(),
            [Pair::Splat(pairs)] => Expr::dynamic(Splat::Keywords, [pairs.clone()]),
            _ => hash(self.keywords),
        };
        Expr::dynamic(Spread(target), [receiver, positional, keywords, self.block.unwrap_or_else(Expr::nil)])
    }
}

/// A call that the lowering itself makes, such as `===` for `when`. It may reach a private method.
pub(super) fn send(receiver: Expr, method: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
    Arguments::of(args).send(Target::Method(method.into(), Access::Private), receiver)
}

/// A new Array.
pub(super) fn array(elements: Vec<Element>) -> Expr {
    let (mut parts, mut run) = (Vec::new(), Vec::new());
    for element in elements {
        if !run.is_empty() && (run.len() == MAX_LIST_PART || matches!(element, Element::Splat(_))) {
            parts.push(NewArray::of(std::mem::take(&mut run)));
        }
        match element {
            Element::One(value) => run.push(value),
            Element::Splat(values) => parts.push(values),
        }
    }
    let has_splats = !parts.is_empty();
    if !has_splats || !run.is_empty() {
        parts.push(NewArray::of(run));
    }
    if has_splats { support(collections::concatenate_splats, parts) } else { parts.remove(0) }
}

/// A new Hash.
pub(super) fn hash(pairs: Vec<Pair>) -> Expr {
    let operands = |pair: &Pair| match pair.clone() {
        Pair::Named(name, value) => [Expr::literal(SymbolLiteral(name)), value],
        Pair::Keyed(key, value) => [key, value],
        Pair::Splat(other) => [Expr::missing(), other],
    };
    let add = |hash, part: &[Pair]| {
        support(collections::add_pairs, std::iter::once(hash).chain(part.iter().flat_map(operands)))
    };
    if pairs.is_empty() { add(Expr::nil(), &[]) } else { pairs.chunks(MAX_LIST_PART).fold(Expr::nil(), add) }
}

impl Lowering<'_> {
    pub(super) fn call_family(&mut self, node: &Node) -> Option<Expr> {
        match_node!(node, {
            as_call_node(call) => self.call(&call, true),
            as_yield_node(call) => {
                if self.home().function.kind == Kind::ModuleBody {
                    return Some(self.fail(node, "Invalid yield".into()));
                }
                self.home().function.is_specialized = true;
                let block = self.home().block.get();
                self.arguments(call.arguments()).send(Target::Block, block).at_line(self.line(node))
            },
            as_super_node(call) => {
                let arguments = self.arguments(call.arguments());
                self.call_super(arguments, call.block()).at_line(self.line(node))
            },
            as_forwarding_super_node(call) => {
                if self.home().function.kind != Kind::Method {
                    return Some(support(exceptions::implicit_super, []));
                }
                let arguments = self.home().super_arguments.clone();
                self.call_super(arguments, call.block().map(|block| block.as_node())).at_line(self.line(node))
            },
            as_lambda_node(lambda) => {
                self.block(Kind::Lambda, node, (lambda.locals(), lambda.parameters(), lambda.body()), None).closure
            },
            as_match_write_node(write) => self.match_into_locals(&write),
        })
    }

    fn call_super(&mut self, mut arguments: Arguments, block: Option<Node>) -> Expr {
        self.frame().function.uses_super = true;
        if block.is_none() && arguments.block.is_none() {
            arguments.block = Some(self.home().block.get());
        }
        let this = self.this();
        self.with_block("super", arguments, block, |_, arguments| arguments.send(Target::Super, this))
    }

    pub(super) fn call(&mut self, call: &CallNode, is_used: bool) -> Expr {
        let method = name(call.name());
        if let Some(special) = self.call_on_frame(call, &method) {
            return special;
        }
        // Nothing that compares strings keeps or changes them, so a literal needs no copy.
        let compares = matches!(&*method, "==" | "!=");
        let freezes = matches!(&*method, "freeze" | "-@");
        let receiver = match call.receiver() {
            Some(receiver) if compares || freezes => self.compared(&receiver),
            Some(receiver) => self.value(&receiver),
            None => self.this(),
        };
        let is_on_self = call.receiver().is_none_or(|receiver| receiver.as_self_node().is_some());
        let access = match call.receiver() {
            _ if is_on_self && self.mode == Mode::Core && !method.starts_with("__") => Access::CoreSelf,
            None => self.implicit_access(call.is_variable_call()),
            Some(_) if is_on_self => Access::Private,
            Some(_) if call.opening_loc().is_some() && call.arguments().is_none() => Access::PublicWithParentheses,
            Some(_) => self.explicit_access(&method),
        };
        let mut arguments = match call.arguments().map(|list| list.arguments()) {
            Some(list) if compares && list.len() == 1 && list.iter().all(|node| node.as_string_node().is_some()) => {
                Arguments::of(list.iter().map(|node| self.compared(&node)))
            }
            _ => self.arguments(call.arguments()),
        };
        if method == "eval" && call.receiver().is_none() && matches!(arguments.positional[..], [Element::One(_)]) {
            arguments.positional.push(Element::One(self.binding()));
        }
        if matches!(&*method, "instance_eval" | "class_eval" | "module_eval")
            && self.mode != Mode::Core
            && let Some(Element::One(last)) = arguments.positional.last_mut()
        {
            let offer = Expr::literal(PendingLocals).store(Cell::VALUE, self.binding_accessor());
            *last = last.clone().bind(|last| Expr::sequence([offer, last]));
        }
        let line = self.lines.line(call.message_loc().unwrap_or_else(|| call.location()).start() as usize);
        let invoke = |receiver: Expr| {
            self.with_block(&method, arguments, call.block(), |this, mut arguments| {
                let target = Target::Method(method.clone(), access);
                if !(is_used && call.is_attribute_write()) {
                    return this.tracking_match(&method, receiver, arguments, target);
                }
                let assigned = Variable::temporary();
                if let Some(Element::One(value)) = arguments.positional.last_mut() {
                    *value = assigned.set(value.clone());
                }
                Expr::scope([assigned.clone()], Expr::sequence([arguments.send(target, receiver), assigned.get()]))
            })
        };
        safely(call.is_safe_navigation(), receiver, invoke).at_line(line)
    }

    pub(super) fn explicit_access(&self, method: &str) -> Access {
        let is_operator = !method.starts_with(|c: char| c == '_' || c.is_alphabetic());
        if self.mode == Mode::Core && is_operator { Access::CoreOperator } else { Access::Public }
    }

    fn implicit_access(&self, is_bare_name: bool) -> Access {
        Access::Implicit { is_bare_name, sees_scope: self.sees_scope() }
    }

    /// The methods that read their caller's frame.
    fn call_on_frame(&mut self, call: &CallNode, method: &str) -> Option<Expr> {
        if let Some(receiver) =
            call.receiver().filter(|receiver| !matches!(receiver.location().as_slice(), b"Kernel" | b"::Kernel"))
        {
            self.frame().collects_garbage |= method == "start" && receiver.location().as_slice() == b"GC";
            let is_regexp = receiver.location().as_slice().ends_with(b"Regexp");
            return (method == "last_match" && is_regexp).then(|| self.last_match_call(call));
        }
        if matches!(method, "private" | "public" | "protected" | "module_function" | "autoload" | "using") {
            self.frame().function.defines_methods = true;
        }
        if call.arguments().is_some() {
            return None;
        }
        Some(match (method, call.block().and_then(|block| block.as_block_node())) {
            ("lambda", Some(block)) => {
                let parts = (block.locals(), block.parameters(), block.body());
                self.block(Kind::Lambda, &block.as_node(), parts, None).closure
            }
            ("block_given?", None) => !is_nil(self.home().block.get()),
            ("binding", None) if self.mode != Mode::Core => self.binding(),
            ("local_variables", None) if self.mode != Mode::Core => send(self.binding(), "local_variables", []),
            ("__method__" | "__callee__", None) => match self.frame().function.name.clone() {
                Some(name) => Expr::literal(SymbolLiteral(name)),
                None => {
                    self.frame().function.uses_super = true;
                    support(method_name, [Expr::environment()])
                }
            },
            _ => return None,
        })
    }

    fn with_block(
        &mut self,
        method: &str,
        mut arguments: Arguments,
        block: Option<Node>,
        call: impl FnOnce(&mut Self, Arguments) -> Expr,
    ) -> Expr {
        let mut break_escape = None;
        if let Some(literal) = block.as_ref().and_then(Node::as_block_node) {
            let prologue = last_match::yields_matches(method).then(|| self.take_match()).flatten();
            let parts = (literal.locals(), literal.parameters(), literal.body());
            let block = self.block(Kind::Block, &literal.as_node(), parts, prologue);
            (arguments.block, break_escape) = (Some(block.closure), block.break_escape);
        } else if let Some(passed) = block.as_ref().and_then(Node::as_block_argument_node) {
            arguments.block = Some(match passed.expression() {
                None => self.read_local(&"&".into()),
                Some(value) => match value.as_symbol_node() {
                    Some(symbol) => Expr::literal(SymbolProc(String::from_utf8_lossy(symbol.unescaped()).into())),
                    None => self.as_block(&value),
                },
            });
        }
        let call = call(self, arguments);
        break_escape.into_iter().fold(call, |call, escape| Expr::landing(escape, call))
    }

    fn as_block(&mut self, node: &Node) -> Expr {
        let (value, own) = (self.value(node), self.home().block.get());
        if node.as_local_variable_read_node().is_none() {
            return Expr::dynamic(ToProc, [value]);
        }
        // Passing a method's own block on needs no site, which would see the block of every caller.
        Expr::if_else(value.clone().same(own.clone()), own, Expr::dynamic(ToProc, [value]))
    }

    pub(super) fn arguments(&mut self, list: Option<ArgumentsNode>) -> Arguments {
        let mut arguments = Arguments::default();
        for node in list.iter().flat_map(|list| list.arguments().iter()) {
            if let Some(keywords) = node.as_keyword_hash_node() {
                arguments.keywords = self.pairs(keywords.elements());
            } else if node.as_forwarding_arguments_node().is_some() {
                arguments.positional.push(Element::Splat(self.read_local(&"*".into())));
                arguments.keywords.push(Pair::Splat(self.read_local(&"**".into())));
                arguments.block = Some(self.read_local(&"&".into()));
            } else {
                arguments.positional.push(self.element(&node));
            }
        }
        arguments
    }

    pub(super) fn element(&mut self, node: &Node) -> Element {
        match node.as_splat_node().map(|splat| splat.expression()) {
            Some(Some(values)) => Element::Splat(self.value(&values)),
            Some(None) => Element::Splat(self.read_local(&"*".into())),
            None => Element::One(self.value(node)),
        }
    }

    pub(super) fn pairs(&mut self, nodes: NodeList) -> Vec<Pair> {
        let pair = |node: Node| {
            let pair = match_node!(node, {
                as_assoc_node(pair) => match pair.key().as_symbol_node() {
                    Some(key) => Pair::Named(String::from_utf8_lossy(key.unescaped()).into(), self.value(&pair.value())),
                    None => Pair::Keyed(self.value(&pair.key()), self.value(&pair.value())),
                },
                as_assoc_splat_node(splat) => Pair::Splat(match splat.value() {
                    Some(value) => self.value(&value),
                    None => self.read_local(&"**".into()),
                }),
            });
            pair.unwrap_or_else(|| Pair::Splat(self.unsupported(&node)))
        };
        nodes.iter().map(pair).collect()
    }

    /// The value of `return`, `break` or `next`.
    pub(super) fn jump_value(&mut self, list: Option<ArgumentsNode>) -> Expr {
        let elements: Vec<_> =
            list.iter().flat_map(|list| list.arguments().iter()).map(|node| self.element(&node)).collect();
        match &elements[..] {
            [] => Expr::nil(),
            [Element::One(value)] => value.clone(),
            _ => array(elements),
        }
    }
}

/// `use_receiver(receiver)`, or nil for a nil receiver of `&.`.
pub(super) fn safely(is_safe: bool, receiver: Expr, use_receiver: impl FnOnce(Expr) -> Expr) -> Expr {
    if !is_safe {
        return use_receiver(receiver);
    }
    receiver.bind(|receiver| Expr::if_else(is_nil(receiver.clone()), Expr::nil(), use_receiver(receiver)))
}
