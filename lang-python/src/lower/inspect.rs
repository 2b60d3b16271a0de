//! What code objects and tracebacks tell of a function's source.

use std::any::Any;

use dlr_core::{FastIndexSet, Lambda, LineIndex, Location, Node};

use super::{Options, parse};
use crate::binders::{CallMethod, DelAttr, GetAttr, GetGlobal, LoadMethod, SetAttr, SetGlobal};
use crate::objects::code::Code;
use crate::objects::{CodeInfo, tuple};
use crate::prelude::*;

/// The first and last lines of what `location` is doing, and its columns in bytes.
pub fn position(location: &Location) -> Option<[u32; 4]> {
    let (source, [start, end]) =
        (location.lambda.source()?, [location.span.start, location.span.end].map(|at| at as usize));
    location.lambda.info::<CodeInfo>().filter(|info| !info.is_unparsed)?;
    let text = parse::decode(source, Options::default()).ok()?;
    let (lines, part) = (LineIndex::new(text.as_bytes(), source.first_line), text.get(start..end)?);
    // A chain of calls over several lines is shown from the attribute that it has reached.
    let passed = location.line.checked_sub(lines.line(start)).filter(|_| location.line <= lines.line(end))?;
    let rest = part.splitn(passed as usize + 1, '\n').last()?;
    let start = end - if passed == 0 { rest } else { rest.trim_start_matches([' ', '\t', ')', '.']) }.len();
    (start < end).then(|| [location.line, lines.line(end), lines.column(start) - 1, lines.column(end) - 1])
}

/// The nodes of a function in the order in which they finish, with those of the generator that it makes.
fn nodes(lambda: &Lambda) -> Result<Vec<Node>> {
    let (mut nodes, mut pending) = (Vec::new(), vec![lambda.reduced_body()?.clone()]);
    while let Some(tree) = pending.pop() {
        match tree.node() {
            Node::Lambda(inner) if Code::are_one(inner, lambda) => pending.push(inner.reduced_body()?.clone()),
            node => nodes.push(node.clone()),
        }
        pending.extend(tree.children().iter().cloned());
    }
    nodes.reverse();
    Ok(nodes)
}

/// `co_consts`: the docstring, the literals and the code of the functions within.
pub fn constants(cx: &mut Context, lambda: &Lambda) -> Result<Gc<List>> {
    let doc = lambda.info::<CodeInfo>().and_then(|info| info.doc.as_ref()).map(|doc| new_str(cx, doc));
    let (all, seen) = (List::new(cx, tuple::TUPLE.shape(cx), doc.as_slice()), Dict::new(cx));
    for node in nodes(lambda)? {
        let value = match node {
            Node::Constant(value) if value.present().is_some() => value,
            Node::Literal(literal) => literal.materialize(cx)?,
            Node::Lambda(inner) => Code::of(cx, &inner).into(),
            _ => continue,
        };
        let key = new_tuple(cx, &[class_of(cx, value).into(), value]);
        if seen.get(cx, key)?.is_none() {
            seen.set(cx, key, value)?;
            all.push(cx, value);
        }
    }
    Ok(all)
}

/// `co_names`: the globals and attributes that it uses.
pub fn names_used(lambda: &Lambda) -> Result<FastIndexSet<Name>> {
    let name = |node: &Node| {
        let Node::Dynamic(binder) = node else { return None };
        let binder: &dyn Any = &**binder;
        macro_rules! first_field {
            ($($binder:ty),*) => { None$(.or(binder.downcast_ref::<$binder>().map(|it| it.0.clone())))* };
        }
        first_field!(GetGlobal, SetGlobal, GetAttr, SetAttr, DelAttr, CallMethod, LoadMethod)
    };
    Ok(nodes(lambda)?.iter().filter_map(name).collect())
}
