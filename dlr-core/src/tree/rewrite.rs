//! Making one tree from another.

use super::{Expr, Node};

/// A visitor that returns a replacement for each node. Subtrees that it leaves alone are shared, not copied.
pub trait Rewriter {
    /// The replacement for `expr`. Call [`Expr::rewrite_children`] to descend.
    fn rewrite(&mut self, expr: &Expr) -> Expr;
}

impl Expr {
    /// This node over its rewritten children, and over its rewritten body if it is a lambda that is not deferred.
    /// It is the very same tree if nothing changed.
    pub fn rewrite_children(&self, rewriter: &mut (impl Rewriter + ?Sized)) -> Self {
        let rewritten = self.map_children(|child| rewriter.rewrite(child));
        if let Node::Lambda(lambda) = self.node()
            && let Some(body) = lambda.given_body()
            && let new_body = rewriter.rewrite(body)
            && !new_body.is(body)
        {
            return Self::closure(lambda.with_body(new_body), rewritten.children().iter().cloned());
        }
        rewritten
    }

    /// This tree with nothing but intrinsic nodes. Lambdas within it reduce their own bodies when they are needed.
    pub fn reduced(&self) -> Self {
        match self.node() {
            _ if !self.0.has_extensions => self.clone(),
            Node::Extension(extension) => extension.reduce(self.children()).reduced(),
            _ => self.map_children(Self::reduced),
        }
    }

    fn map_children(&self, change: impl FnMut(&Self) -> Self) -> Self {
        let children: Vec<Self> = self.children().iter().map(change).collect();
        let is_unchanged = children.iter().zip(self.children()).all(|(new, old)| new.is(old));
        if is_unchanged { self.clone() } else { Self::new(self.node().clone(), children).at_span(self.span()) }
    }
}
