//! Patterns that are ambiguous, or that hide those after them.

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{self as ast, Pattern};
use ruff_text_size::Ranged;

use super::Checker;

impl<'a> Checker<'a> {
    pub(super) fn match_statement(&mut self, node: &'a ast::StmtMatch) {
        self.visit_expr(&node.subject);
        for (index, case) in node.cases.iter().enumerate() {
            self.pattern(&case.pattern, case.guard.is_some() || index + 1 == node.cases.len(), &mut Vec::new());
            case.guard.iter().for_each(|guard| self.visit_expr(guard));
            self.visit_body(&case.body);
        }
    }

    fn capture(&mut self, name: &'a ast::Identifier, captured: &mut Vec<&'a ast::Identifier>) {
        if captured.iter().any(|known| known.id == name.id) {
            self.reject(name, format!("multiple assignments to name '{name}' in pattern"));
        }
        self.bind(name, name);
        captured.push(name);
    }

    /// `is_last` says that it may match anything.
    pub(super) fn pattern(&mut self, pattern: &'a Pattern, is_last: bool, captured: &mut Vec<&'a ast::Identifier>) {
        match pattern {
            Pattern::MatchValue(node) => {
                self.value(&node.value, "patterns may only match literals and attribute lookups")
            }
            Pattern::MatchSingleton(_) => {}
            Pattern::MatchStar(node) => node.name.iter().for_each(|name| self.capture(name, captured)),
            Pattern::MatchAs(node) => {
                match (&node.pattern, &node.name) {
                    (Some(inner), _) => self.pattern(inner, is_last, captured),
                    _ if is_last => {}
                    (None, Some(name)) => {
                        self.reject(node, format!("name capture '{name}' makes remaining patterns unreachable"))
                    }
                    (None, None) => self.reject(node, "wildcard makes remaining patterns unreachable"),
                }
                node.name.iter().for_each(|name| self.capture(name, captured));
            }
            Pattern::MatchOr(node) => self.alternatives(node, is_last, captured),
            Pattern::MatchSequence(node) => {
                self.reject_if(
                    node.patterns.iter().filter(|it| it.is_match_star()).count() > 1,
                    node,
                    "multiple starred names in sequence pattern",
                );
                node.patterns.iter().for_each(|part| self.pattern(part, true, captured));
            }
            Pattern::MatchMapping(node) => {
                self.keys(&node.keys);
                node.patterns.iter().for_each(|part| self.pattern(part, true, captured));
                node.rest.iter().for_each(|name| self.capture(name, captured));
            }
            Pattern::MatchClass(node) => {
                let ast::PatternArguments { patterns, keywords, .. } = &node.arguments;
                self.visit_expr(&node.cls);
                for (index, keyword) in keywords.iter().enumerate() {
                    if keywords[..index].iter().any(|earlier| earlier.attr.id == keyword.attr.id) {
                        self.reject(keyword, format!("attribute name repeated in class pattern: {}", keyword.attr));
                    }
                }
                patterns
                    .iter()
                    .chain(keywords.iter().map(|keyword| &keyword.pattern))
                    .for_each(|part| self.pattern(part, true, captured));
            }
        }
    }

    fn value(&mut self, value: &'a ast::Expr, complaint: &str) {
        self.reject_if(value.is_f_string_expr() || value.is_t_string_expr(), value, complaint);
        let is_complex = |node: &ast::ExprBinOp| matches!(node.op, ast::Operator::Add | ast::Operator::Sub);
        self.reject_if(value.as_bin_op_expr().is_some_and(|node| !is_complex(node)), value, "invalid syntax");
        self.visit_expr(value);
    }

    fn keys(&mut self, keys: &'a [ast::Expr]) {
        let mut seen = std::collections::HashSet::new();
        for key in keys {
            self.value(key, "mapping pattern keys may only match literals and attribute lookups");
            let key_text = &self.text[key.range()];
            let comparable = ast::comparable::HashableExpr::from(
                key.as_unary_op_expr().filter(|_| key_text.parse() == Ok(0.0)).map_or(key, |zero| &zero.operand),
            );
            if !key.is_attribute_expr() && !seen.insert(comparable) {
                self.reject(key, format!("mapping pattern checks duplicate key ({key_text})"));
            }
        }
    }

    fn alternatives(&mut self, node: &'a ast::PatternMatchOr, is_last: bool, captured: &mut Vec<&'a ast::Identifier>) {
        let mut first = None;
        for (index, alternative) in node.patterns.iter().enumerate() {
            let mut own = Vec::new();
            self.pattern(alternative, is_last && index + 1 == node.patterns.len(), &mut own);
            own.sort_by_key(|name| name.as_str());
            let is_same = first
                .get_or_insert_with(|| own.clone())
                .iter()
                .map(|name| &name.id)
                .eq(own.iter().map(|name| &name.id));
            self.reject_if(!is_same, alternative, "alternative patterns bind different names");
        }
        first.into_iter().flatten().for_each(|name| self.capture(name, captured));
    }
}
