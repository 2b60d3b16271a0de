//! The graph's control flow: block order, dominators and loops. Building makes only reducible graphs.

use fixedbitset::FixedBitSet;

use super::{BlockId, End, Graph, Op};

impl Graph {
    /// Drops unreachable blocks and phis that choose nothing, resolves replaced nodes, and recomputes the order.
    pub fn tidy(&mut self) {
        let reachable = self.order_blocks();
        for block in self.order.clone() {
            for position in (0..self[block].predecessors.len()).rev() {
                let predecessor = self[block].predecessors[position];
                if !reachable.contains(predecessor.index()) || !self[predecessor].end.successors().any(|to| to == block)
                {
                    self[block].predecessors.remove(position);
                    self[block].phis.clone().into_iter().for_each(|phi| _ = self[phi].args.remove(position));
                }
            }
        }
        while self.remove_trivial_phis() {}
        for node in self.live_nodes().collect::<Vec<_>>() {
            self.resolve_args(node);
        }
        for block in self.order.clone() {
            let resolved = self[block].end.operand().map(|value| self.resolve(value));
            if let (End::Branch(value, ..) | End::Return(value), Some(resolved)) = (&mut self[block].end, resolved) {
                *value = resolved;
            }
        }
    }

    fn order_blocks(&mut self) -> FixedBitSet {
        let mut seen = FixedBitSet::with_capacity(self.blocks.len());
        let mut stack = vec![(Self::ENTRY, self[Self::ENTRY].end.successors())];
        seen.insert(Self::ENTRY.index());
        self.order.clear();
        while let Some((block, successors)) = stack.last_mut() {
            match successors.next_back() {
                Some(next) if !seen.put(next.index()) => stack.push((next, self[next].end.successors())),
                Some(_) => {}
                None => {
                    self.order.push(*block);
                    stack.pop();
                }
            }
        }
        self.order.reverse();
        seen
    }

    fn remove_trivial_phis(&mut self) -> bool {
        let mut has_removed = false;
        for block in self.order.clone() {
            let mut phis = std::mem::take(&mut self[block].phis);
            phis.retain(|&phi| {
                let args = self.resolve_args(phi);
                let mut inputs = args.into_iter().filter(|&input| self.unrefined(input) != phi);
                let first = inputs.next().expect("a reachable phi has an input from outside its loop");
                let (mut is_one_node, mut is_one_value) = (true, true);
                for input in inputs {
                    is_one_node &= input == first;
                    is_one_value &= self.unrefined(input) == self.unrefined(first);
                }
                if is_one_value {
                    self.replace(phi, if is_one_node { first } else { self.unrefined(first) });
                }
                has_removed |= is_one_value;
                !is_one_value
            });
            self[block].phis = phis;
        }
        has_removed
    }

    /// The loops, outer ones first.
    pub fn loops(&self, dominators: &Dominators) -> Vec<Loop> {
        let find = |&header: &BlockId| {
            let is_back_edge = |&from: &BlockId| dominators.dominates(header, from);
            let latch = self[header].predecessors.iter().copied().find(is_back_edge)?;
            let mut members = FixedBitSet::with_capacity(self.blocks.len());
            members.insert(header.index());
            let mut work = vec![latch];
            while let Some(block) = work.pop() {
                if !members.put(block.index()) {
                    work.extend(&self[block].predecessors);
                }
            }
            let blocks = self.order.iter().copied().filter(|block| members.contains(block.index())).collect();
            Some(Loop { preheader: self[header].predecessors[0], header, latch, blocks })
        };
        self.order.iter().filter(|&&block| self[block].predecessors.len() > 1).filter_map(find).collect()
    }
}

/// A loop's header has two predecessors: the preheader, then the latch.
pub(in crate::jit) struct Loop {
    pub preheader: BlockId,
    pub header: BlockId,
    pub latch: BlockId,
    /// In reverse postorder, those of inner loops included.
    pub blocks: Vec<BlockId>,
}

impl Loop {
    pub fn ops<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Op> + 'a {
        self.blocks.iter().flat_map(|&block| &graph[block].body).map(|&node| graph[node].op)
    }
}

/// The dominator tree, numbered so that a query takes constant time.
pub(in crate::jit) struct Dominators {
    /// For each block, its preorder number and that of its last descendant.
    spans: Vec<(usize, usize)>,
}

impl Dominators {
    pub fn new(graph: &Graph) -> Self {
        let mut position = vec![0; graph.blocks.len()];
        graph.order.iter().enumerate().for_each(|(index, block)| position[block.index()] = index);
        // In a reducible graph, one pass over the forward edges settles every immediate dominator.
        let mut parents = vec![0; graph.order.len()];
        for (index, &block) in graph.order.iter().enumerate().skip(1) {
            let common = |mut a: usize, mut b: usize| {
                while a != b {
                    if a > b { a = parents[a] } else { b = parents[b] }
                }
                a
            };
            let forward =
                graph[block].predecessors.iter().map(|from| position[from.index()]).filter(|&from| from < index);
            parents[index] = forward.reduce(common).unwrap_or(0);
        }
        let mut sizes = vec![1; parents.len()];
        (1..parents.len()).rev().for_each(|index| sizes[parents[index]] += sizes[index]);
        let (mut spans, mut next_child) = (vec![(0, 0); graph.blocks.len()], vec![0; parents.len()]);
        for (index, block) in graph.order.iter().enumerate() {
            let first = if index == 0 { 0 } else { next_child[parents[index]] };
            next_child[parents[index]] += sizes[index];
            next_child[index] = first + 1;
            spans[block.index()] = (first, first + sizes[index] - 1);
        }
        Self { spans }
    }

    /// Whether every path to `block` passes `dominator`. A block dominates itself.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let (first, last) = self.spans[dominator.index()];
        (first..=last).contains(&self.spans[block.index()].0)
    }
}
