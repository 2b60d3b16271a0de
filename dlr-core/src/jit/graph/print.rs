//! The graph as text.

use std::fmt;

use super::{End, ExitId, Graph, Id, Op};

impl Graph {
    fn name(&self, id: Id) -> String {
        match self[id].op {
            Op::Constant(value) => format!("{value:?}"),
            Op::Float(bits) => format!("{:?}", f64::from_bits(bits)),
            _ => format!("v{}", id.0),
        }
    }

    fn names(&self, ids: impl Iterator<Item = Id>) -> String {
        ids.map(|id| self.name(id)).collect::<Vec<_>>().join(", ")
    }

    fn describe_exit(&self, exit: ExitId) -> String {
        let positions: Vec<String> = self.frames(exit).map(|frame| frame.pc.to_string()).collect();
        format!("exit {} at {} [{}]", exit.0, positions.join(" in "), self.names(self.exit_values(exit)))
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &id in &self.order {
            let block = &self[id];
            let predecessors: Vec<String> = block.predecessors.iter().map(|from| format!("b{}", from.0)).collect();
            writeln!(f, "b{} ({}):", id.0, predecessors.join(", "))?;
            for &id in block.phis.iter().chain(&block.body) {
                let node = &self[id];
                let result = if node.op.is_required() && !matches!(node.op, Op::Call(_)) {
                    String::new()
                } else {
                    format!("v{}: {:?} = ", id.0, node.ty)
                };
                let exit = node.exit.map_or_else(String::new, |exit| format!(" else {}", self.describe_exit(exit)));
                writeln!(f, "  {result}{:?} {}{exit}", node.op, self.names(node.args.iter().copied()))?;
            }
            match block.end {
                End::Open => writeln!(f, "  open"),
                End::Jump(to) => writeln!(f, "  jump b{}", to.0),
                End::Branch(condition, then, otherwise) => {
                    writeln!(f, "  if {} b{} else b{}", self.name(condition), then.0, otherwise.0)
                }
                End::Return(value) => writeln!(f, "  return {}", self.name(value)),
                End::Exit(exit) => writeln!(f, "  {}", self.describe_exit(exit)),
            }?;
        }
        Ok(())
    }
}
