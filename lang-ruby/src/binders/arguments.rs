//! Matching a call's arguments to the parameters of a method or block.

use dlr_core::Native;
use dlr_core::protocol::CallShape;

use super::calls::Call;
use crate::model::function::{KeywordRest, Signature};
use crate::prelude::*;
use crate::support::collections::add_pairs;

/// The arguments after the receiver.
pub struct Passed {
    pub positional: Vec<Expr>,
    pub keywords: Vec<(Name, Expr)>,
    pub block: Option<Expr>,
}

pub fn new_array(cx: &Context, elements: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::prim(Prim::NewList(Builtin::Array.shape(cx)), elements)
}

/// The property of a closure that `ruby2_keywords` has marked and of the Hashes made for it. Also a global, once any
/// closure has been marked.
pub const RUBY2_KEYWORDS: &str = "ruby2_keywords";

/// The keyword that carries the whole Hash of a call's keywords, when some of its keys are not Symbols.
pub const WHOLE_HASH: &str = "**";

/// A Hash of `keywords`, without the `taken` ones that [`WHOLE_HASH`] would bring back.
pub fn new_hash(cx: &Context, keywords: Vec<(Name, Expr)>, taken: &[(Name, bool)]) -> Expr {
    let key = |name: &str| Expr::constant(symbol(cx, name));
    if let Some((_, whole)) = keywords.iter().find(|(name, _)| name == WHOLE_HASH) {
        let operands = [whole.clone()].into_iter().chain(taken.iter().map(|(name, _)| key(name)));
        return Expr::dynamic(Call::private("except", taken.len()), operands);
    }
    if keywords.is_empty() {
        return Native::leaf("no_keywords", |cx, _| Ok(Hash::new(cx).into())).call([]);
    }
    let pairs = keywords.into_iter().flat_map(|(name, value)| [key(&name), value]);
    Native::new("keywords", add_pairs).call([Expr::nil()].into_iter().chain(pairs))
}

pub fn arity_error(cx: &Context, given: usize, least: usize, most: Option<usize>) -> Error {
    argument_error(cx, format!("wrong number of arguments (given {given}, expected {})", arity_range(least, most)))
}

fn arity_range(least: usize, most: Option<usize>) -> String {
    match most {
        None => format!("{least}+"),
        Some(most) if most == least => least.to_string(),
        Some(most) => format!("{least}..{most}"),
    }
}

pub fn keyword_error(cx: &Context, problem: &str, names: &[Name]) -> Error {
    let list: Vec<_> = names.iter().map(|name| format!(":{name}")).collect();
    argument_error(cx, format!("{problem} keyword{}: {}", if names.len() > 1 { "s" } else { "" }, list.join(", ")))
}

/// `[a Hash of keywords that a method does not take]`
fn refuse_keys(cx: &mut Context, args: &[Value]) -> Result<Value> {
    send(cx, Builtin::Kernel.module(cx).into(), "__refuse_keywords", args)
}

impl Passed {
    pub fn new(shape: &CallShape, args: &[Operand]) -> Self {
        let mut values = Operand::exprs(args);
        Self {
            positional: values.by_ref().take(shape.positional).collect(),
            keywords: shape.keywords.iter().cloned().zip(values.by_ref()).collect(),
            block: values.next(),
        }
    }

    pub fn block(&self) -> Expr {
        self.block.clone().unwrap_or_else(Expr::nil)
    }

    /// The positional arguments, then any keywords as a Hash.
    pub fn all_positional(mut self, cx: &Context) -> Vec<Expr> {
        self.gather_keywords(cx);
        self.positional
    }

    /// Gathers the keywords into a Hash that a later `*` passes as keywords again.
    pub fn gather_flagged_keywords(&mut self, cx: &Context) {
        if !self.keywords.is_empty() {
            let flag = Native::new("flag_keywords", |cx, args| {
                args[0].set_property(cx, RUBY2_KEYWORDS, Value::TRUE);
                Ok(args[0])
            });
            self.positional.push(flag.call([new_hash(cx, std::mem::take(&mut self.keywords), &[])]));
        }
    }

    fn gather_keywords(&mut self, cx: &Context) {
        if !self.keywords.is_empty() {
            self.positional.push(new_hash(cx, std::mem::take(&mut self.keywords), &[]));
        }
    }

    fn prepare_keywords(&mut self, cx: &Context, signature: &Signature) -> Result<()> {
        if signature.keyword_rest == KeywordRest::Refuse && !self.keywords.is_empty() {
            return Err(argument_error(cx, "no keywords accepted"));
        }
        if !signature.takes_keywords() {
            self.gather_keywords(cx);
        }
        Ok(())
    }

    /// A value for each parameter of a method or lambda.
    pub fn match_strictly(mut self, cx: &Context, signature: &Signature) -> Result<Vec<Expr>> {
        self.prepare_keywords(cx, signature)?;
        let (given, least) = (self.positional.len(), signature.required + signature.post);
        let most = (!signature.has_rest).then_some(least + signature.optional);
        if given >= least && most.is_none_or(|most| given <= most) {
            return self.distribute(cx, signature);
        }
        let missing = self.missing_keywords(signature).join(", ");
        let note = match missing.matches(", ").count() {
            _ if missing.is_empty() || !self.keywords.is_empty() => String::new(),
            0 => format!("; required keyword: {missing}"),
            _ => format!("; required keywords: {missing}"),
        };
        let expected = arity_range(least, most);
        Err(argument_error(cx, format!("wrong number of arguments (given {given}, expected {expected}{note})")))
    }

    /// A value for each parameter of a block, which drops extra arguments and takes nil for missing ones.
    pub fn match_loosely(mut self, cx: &Context, signature: &Signature) -> Result<Vec<Expr>> {
        self.prepare_keywords(cx, signature)?;
        if signature.packs_arguments && self.positional.len() > 1 {
            self.positional = vec![new_array(cx, self.positional)];
        }
        let least = signature.required + signature.post;
        let most = if signature.has_rest { usize::MAX } else { least + signature.optional };
        self.positional.resize_with(self.positional.len().clamp(least, most), Expr::nil);
        self.distribute(cx, signature)
    }

    fn missing_keywords(&self, signature: &Signature) -> Vec<Name> {
        let is_given = |name: &Name| self.keywords.iter().any(|(given, _)| given == name);
        let required = signature.keywords.iter().filter(|(_, is_required)| *is_required);
        required.map(|(name, _)| name.clone()).filter(|name| !is_given(name)).collect()
    }

    fn distribute(mut self, cx: &Context, signature: &Signature) -> Result<Vec<Expr>> {
        let missing = self.missing_keywords(signature);
        if !missing.is_empty() {
            return Err(keyword_error(cx, "missing", &missing));
        }
        let mut values = self.positional;
        let post = values.split_off(values.len() - signature.post);
        let leading = signature.required + signature.optional;
        let rest = values.split_off(values.len().min(leading));
        values.resize_with(leading, Expr::missing);
        values.extend(signature.has_rest.then(|| new_array(cx, rest)));
        values.extend(post);
        for (name, _) in &signature.keywords {
            let given = self.keywords.iter().position(|(given, _)| given == name);
            values.push(given.map_or_else(Expr::missing, |index| self.keywords.remove(index).1));
        }
        if signature.keyword_rest == KeywordRest::Collect {
            values.push(new_hash(cx, self.keywords, &signature.keywords));
        } else if self.keywords.iter().any(|(name, _)| name == WHOLE_HASH) {
            let unknown = new_hash(cx, self.keywords, &signature.keywords);
            *values.last_mut().expect("it has a keyword") = Native::new("unknown_keys", refuse_keys).call([unknown]);
        } else if !self.keywords.is_empty() {
            let unknown: Vec<_> = self.keywords.into_iter().map(|(name, _)| name).collect();
            return Err(keyword_error(cx, "unknown", &unknown));
        }
        Ok(values)
    }
}
