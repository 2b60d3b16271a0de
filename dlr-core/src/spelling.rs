//! "Did you mean".

use crate::{Lambda, Name, Node};

/// Longer names are not compared, since that takes quadratic time.
const MAX_NAME_BYTES: usize = 64;

/// The candidate that `name` is most likely a misspelling of, if any is close.
///
/// ```
/// assert_eq!(dlr_core::closest_name("balanse", ["owner", "balance"]), Some("balance"));
/// assert_eq!(dlr_core::closest_name("secret", ["owner", "balance"]), None);
/// ```
pub fn closest_name<T: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let (lower, tolerance) = (name.to_lowercase(), name.len().div_ceil(3));
    let measure = |candidate: T| {
        let other = candidate.as_ref();
        let is_comparable = other != name && name.len().max(other.len()) <= MAX_NAME_BYTES;
        let distance = is_comparable.then(|| strsim::osa_distance(&lower, &other.to_lowercase()))?;
        (distance <= tolerance && distance < name.len()).then_some((distance, candidate))
    };
    candidates.into_iter().filter_map(measure).min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

impl Lambda {
    /// The names of the variables that its code declares or uses, which an unknown name may have been meant for.
    pub fn variable_names(&self) -> Vec<Name> {
        let mut variables: Vec<_> = self.parameters().iter().collect();
        let mut pending: Vec<_> = self.reduced_body().into_iter().collect();
        while let Some(tree) = pending.pop() {
            variables.extend(tree.node().declarations());
            if let Node::Variable(variable) = tree.node() {
                variables.push(variable);
            }
            pending.extend(tree.children());
        }
        variables.into_iter().filter_map(|variable| variable.name().cloned()).collect()
    }
}
