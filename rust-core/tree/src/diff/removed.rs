//! The rows for elements that were printed and are gone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Earlier, Row};
use crate::baseline::{Edit, Line};
use crate::{Element, Index, Tree};

/// Removals share a row, but only so many: a row is printed whole or not at all.
const PER_ROW: usize = 12;

pub fn rows(tree: &Tree, top: &Element, order: &[&Line], earlier: &Earlier) -> Vec<Row> {
    let present: FxHashMap<Index, &Element> = tree.elements().iter().map(|each| (each.index, each)).collect();
    let cuts = tree.elements().iter().filter(|element| element.node.cut.is_some());
    let unread: FxHashSet<Index> = cuts.flat_map(|cut| tree.lineage(cut)).map(|above| above.index).collect();
    // Partial prints can leave stale parents, and so a loop.
    let ancestors = |line: &Line| {
        std::iter::successors(line.parent, |index| earlier.get(index)?.parent)
            .take(desktop::Snapshot::MAX_DEPTH)
    };
    let is_gone = |line: &&&Line| {
        !present.contains_key(&line.index) && {
            let survivor =
                ancestors(line).find_map(|index| present.get(&index).copied()).unwrap_or(tree.root());
            top.span().contains(&survivor.span().start) && !unread.contains(&survivor.index)
        }
    };
    let gone: Vec<&Line> = order.iter().filter(is_gone).copied().collect();
    if gone.is_empty() {
        return Vec::new();
    }

    // A branch that went whole is named once.
    let gone_indices: FxHashSet<Index> = gone.iter().map(|line| line.index).collect();
    let staying = order.iter().filter(|line| !gone_indices.contains(&line.index));
    let outlived: FxHashSet<Index> = staying.flat_map(|line| ancestors(line)).collect();
    let mut branches: Vec<(&Line, Vec<Index>)> = Vec::new();
    for line in gone {
        match branches.last_mut() {
            Some((head, indices))
                if !outlived.contains(&head.index) && ancestors(line).any(|index| index == head.index) =>
            {
                indices.push(line.index);
            }
            _ => branches.push((line, vec![line.index])),
        }
    }
    branches.chunks(PER_ROW).map(row).collect()
}

fn row(branches: &[(&Line, Vec<Index>)]) -> Row {
    let name = |(head, indices): &(&Line, Vec<Index>)| match indices.len() - 1 {
        0 => head.mention.clone(),
        inside => format!("{} (+{inside} inside)", head.mention),
    };
    Row {
        text: format!("removed: {}", branches.iter().map(name).collect::<Vec<_>>().join(", ")),
        edit: Edit::Remove(branches.iter().flat_map(|(_, indices)| indices).copied().collect()),
    }
}
