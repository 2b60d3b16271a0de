//! `$~`, which is a variable of each method whose source reads it.
//!
//! A builtin leaves its match in the scope's [`PendingMatch`] cell. A method that has the variable empties the cell
//! before each call that may match, and takes what it finds there afterwards.

use dlr_core::{Cell, Expr};
use ruby_prism::{CallNode, MatchWriteNode};

use super::calls::{Arguments, Element, safely, send};
use super::{Lowering, mentions, name};
use crate::binders::Target;
use crate::support::literals::{PendingMatch, SymbolLiteral};

pub(super) fn is_read_by(source: &[u8]) -> bool {
    let is_special = |dollar: usize| source.get(dollar + 1).is_some_and(|next| b"~&`'+123456789".contains(next));
    memchr::memchr_iter(b'$', source).any(is_special)
        || ["last_match", "(?<", "MATCH"].iter().any(|word| mentions(source, word))
}

/// Whether the core methods of this name match before each yield.
pub(super) fn yields_matches(method: &str) -> bool {
    matches!(method, "gsub" | "gsub!" | "sub" | "sub!" | "scan" | "grep" | "grep_v" | "match")
}

fn may_match(method: &str) -> bool {
    yields_matches(method)
        || matches!(
            method,
            "=~" | "!~" | "===" | "[]" | "[]=" | "slice" | "slice!" | "index" | "rindex" | "byteindex" | "byterindex"
        )
        || matches!(method, "partition" | "rpartition" | "start_with?" | "send" | "__send__")
}

fn forget_pending() -> Expr {
    Expr::literal(PendingMatch).store(Cell::VALUE, Expr::missing())
}

impl Lowering<'_> {
    pub(super) fn last_match(&mut self) -> Expr {
        self.home().last_match.as_ref().map_or_else(Expr::nil, |variable| variable.get())
    }

    /// Moves a pending match to `$~`, if this method has it.
    pub(super) fn take_match(&mut self) -> Option<Expr> {
        let variable = self.home().last_match.clone()?;
        Some(Expr::literal(PendingMatch).load(Cell::VALUE).bind(|pending| {
            Expr::if_then(!pending.clone().is_missing(), Expr::sequence([variable.set(pending), forget_pending()]))
        }))
    }

    pub(super) fn tracking_match(&mut self, method: &str, receiver: Expr, mut args: Arguments, target: Target) -> Expr {
        let take = may_match(method).then(|| self.take_match()).flatten();
        let (Some(take), Some(Element::One(last))) = (take, args.positional.last_mut()) else {
            return args.send(target, receiver);
        };
        *last = last.clone().bind(|last| Expr::sequence([forget_pending(), last]));
        args.send(target, receiver).bind(|result| Expr::sequence([take, result]))
    }

    /// Calls `method` of `$~`, unless that is nil.
    pub(super) fn part_of_match(&mut self, method: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
        safely(true, self.last_match(), |found| send(found, method, args))
    }

    pub(super) fn last_match_call(&mut self, call: &CallNode) -> Expr {
        match call.arguments().and_then(|list| list.arguments().first()).map(|group| self.value(&group)) {
            Some(group) => self.part_of_match("[]", [group]),
            None => self.last_match(),
        }
    }

    /// `/(?<name>…)/ =~ text`, which assigns each group to a local.
    pub(super) fn match_into_locals(&mut self, write: &MatchWriteNode) -> Expr {
        self.call(&write.call(), true).bind(|position| {
            let assign = |target: ruby_prism::LocalVariableTargetNode| {
                let group = self.part_of_match("[]", [Expr::literal(SymbolLiteral(name(target.name())))]);
                self.write_local(&name(target.name()), group)
            };
            let targets = write.targets().iter().filter_map(|target| target.as_local_variable_target_node());
            Expr::sequence(targets.map(assign).chain([position]))
        })
    }
}
