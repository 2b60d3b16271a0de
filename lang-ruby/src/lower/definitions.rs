//! `def`, `class`, `module`, `alias` and `undef`.

use dlr_core::Expr;
use ruby_prism::{ConstantList, DefNode, Node};

use super::calls::{Arguments, send};
use super::literals::symbol;
use super::{Lowering, match_node, name, support};
use crate::binders::{Access, Target};
use crate::model::function::Kind;
use crate::support::{definitions, variables};

impl Lowering<'_> {
    pub(super) fn definition(&mut self, node: &Node) -> Option<Expr> {
        match_node!(node, {
            as_def_node(def) => self.def(&def),
            as_class_node(class) => {
                let scope = self.definition_scope(&class.constant_path());
                let superclass = class.superclass().map_or_else(Expr::missing, |superclass| self.value(&superclass));
                let args = [Expr::environment(), scope, symbol(&name(class.name())), superclass];
                let (label, path) = (format!("<class:{}>", name(class.name())), Some(class.constant_path()));
                self.module_body(node, support(definitions::open_class, args), label, path, class.locals(), class.body())
            },
            as_module_node(module) => {
                let scope = self.definition_scope(&module.constant_path());
                let opened = support(definitions::open_module, [Expr::environment(), scope, symbol(&name(module.name()))]);
                let (label, path) = (format!("<module:{}>", name(module.name())), Some(module.constant_path()));
                self.module_body(node, opened, label, path, module.locals(), module.body())
            },
            as_singleton_class_node(class) => {
                let opened = support(definitions::open_singleton_class, [self.value(&class.expression())]);
                self.module_body(node, opened, "singleton class".into(), None, class.locals(), class.body())
            },
            as_alias_method_node(alias) => {
                let names = [self.value(&alias.new_name()), self.value(&alias.old_name())];
                support(definitions::alias, [self.definee()].into_iter().chain(names))
            },
            as_undef_node(undef) => {
                let names: Vec<_> = undef.names().iter().map(|name| self.value(&name)).collect();
                Expr::sequence([send(self.definee(), "undef_method", names), Expr::nil()])
            },
            as_alias_global_variable_node(alias) => {
                let spelling = |node: Node| symbol(&String::from_utf8_lossy(node.location().as_slice()));
                support(variables::alias_global, [spelling(alias.new_name()), spelling(alias.old_name())])
            },
            as_pre_execution_node(_) => Expr::nil(),
            as_post_execution_node(hook) => {
                self.enter_block(Kind::Lambda, node, None);
                let body = self.statements(hook.statements());
                let arguments = Arguments { block: Some(self.leave_block(node, body).closure), ..Arguments::default() };
                super::literals::once(arguments.send(Target::Method("at_exit".into(), Access::Private), self.this()))
            },
        })
    }

    fn definee(&mut self) -> Expr {
        self.frame().function.defines_methods = true;
        support(definitions::definee, [Expr::environment()])
    }

    fn def(&mut self, def: &DefNode) -> Expr {
        let receiver = def.receiver().map(|receiver| self.value(&receiver));
        let closure = Expr::closure(self.method(def), []);
        if let Some(receiver) = receiver {
            return support(definitions::define_singleton_method, [Expr::environment(), closure, receiver]);
        }
        self.frame().function.defines_methods = true;
        support(definitions::define_method, [Expr::environment(), closure])
    }

    fn definition_scope(&mut self, path: &Node) -> Expr {
        path.as_constant_path_node().map_or_else(Expr::missing, |path| self.constant_scope(path.parent()))
    }

    fn module_body(
        &mut self,
        node: &Node,
        module: Expr,
        label: String,
        path: Option<Node>,
        locals: ConstantList,
        body: Option<Node>,
    ) -> Expr {
        self.enter(Kind::ModuleBody, label, node, Some(locals));
        if let Some(path) = path {
            let class_path = &mut self.frame().class_path;
            class_path.push_str(if class_path.is_empty() { "" } else { "::" });
            class_path.push_str(&String::from_utf8_lossy(path.location().as_slice()));
        }
        let body = self.optional(body);
        let closure = Expr::closure(self.leave(node, body).0, []);
        support(definitions::run_body, [Expr::environment(), module, closure])
    }
}
