//! Orders nodes that name their parents by index.

use crate::{Error, Result};

/// Every node's index, in the file's order except that a parent comes before its children. The
/// parents must be in range.
pub(super) fn parents_first(parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let mut order = Vec::with_capacity(parents.len());
    let mut reached_from = vec![None; parents.len()];
    for start in 0..parents.len() {
        let ordered = order.len();
        let mut next = Some(start);
        while let Some(node) = next {
            match reached_from[node] {
                None => reached_from[node] = Some(start),
                Some(earlier) if earlier != start => break,
                Some(_) => return Err(cycle().at(format_args!("node {node}"))),
            }
            order.push(node);
            next = parents[node];
        }
        order[ordered..].reverse();
    }
    Ok(order)
}

pub(super) fn cycle() -> Error {
    Error::invalid("it is its own ancestor: the nodes form a cycle")
}
