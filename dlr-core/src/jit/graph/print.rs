//! The graph as text. Values are numbered in order of appearance.

use std::fmt;

use super::{End, ExitId, Graph, Id, Op};
use crate::FastIndexSet;

struct Printer<'a> {
    graph: &'a Graph,
    numbers: FastIndexSet<Id>,
}

impl Printer<'_> {
    fn name(&mut self, id: Id) -> String {
        match self.graph[self.graph.resolve(id)].op {
            Op::Constant(value) => format!("{value:?}"),
            Op::Float(bits) => format!("{:?}", f64::from_bits(bits)),
            _ => format!("v{}", self.numbers.insert_full(self.graph.resolve(id)).0),
        }
    }

    /// Each name has a space before it.
    fn names(&mut self, ids: impl IntoIterator<Item = Id>) -> String {
        ids.into_iter().map(|id| format!(" {}", self.name(id))).collect()
    }

    /// Each frame's position and registers, innermost first, then the contents of each removed allocation.
    fn exit(&mut self, exit: ExitId) -> String {
        let (graph, mut text) = (self.graph, "exit".to_owned());
        for frame in graph.frames(exit) {
            text += &format!(" @{}{}", frame.pc, self.names(frame.registers.iter().map(|&(_, value)| value)));
        }
        for object in &graph[exit].objects {
            text += &format!(" {{{}:{}}}", self.name(object.allocation), self.names(object.contents.iter().copied()));
        }
        text
    }

    fn node(&mut self, id: Id) -> String {
        let node = &self.graph[id];
        let has_result = matches!(node.op, Op::Call(_)) || !(node.op.is_required() || node.op == Op::Checkpoint);
        let result = if has_result { format!("{}: {:?} = ", self.name(id), node.ty) } else { String::new() };
        let args = self.names(node.args.iter().copied());
        format!(
            "{result}{:?}{args}{}",
            node.op,
            node.exit.map_or_else(String::new, |exit| format!(" else {}", self.exit(exit)))
        )
    }

    fn end(&mut self, end: End) -> String {
        match end {
            End::Open => "open".into(),
            End::Jump(to) => format!("jump b{}", to.0),
            End::Branch(condition, then, otherwise) => {
                format!("if {} b{} b{}", self.name(condition), then.0, otherwise.0)
            }
            End::Return(value) => format!("return {}", self.name(value)),
            End::Exit(exit) => self.exit(exit),
        }
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer { graph: self, numbers: FastIndexSet::default() };
        for &id in &self.order {
            let block = &self[id];
            writeln!(
                f,
                "b{}:{}",
                id.0,
                block.predecessors.iter().map(|from| format!(" b{}", from.0)).collect::<String>()
            )?;
            block.phis.iter().chain(&block.body).try_for_each(|&node| writeln!(f, "  {}", printer.node(node)))?;
            writeln!(f, "  {}", printer.end(block.end))?;
        }
        Ok(())
    }
}
