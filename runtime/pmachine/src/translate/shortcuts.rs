//! Replaces a jump by a copy of the code that it leads to, where that code soon goes elsewhere itself.
//!
//! This takes the jump out of each arm that ends a function, and brings the test of a loop to its bottom.

use super::{Action, Body, Operation, Test};

const MAX_COPIED: usize = 4;

pub fn take(mut body: Body) -> Body {
    let old = std::mem::take(&mut body.operations);
    let mut new_indices = Vec::with_capacity(old.len());
    let mut table_end = 0;
    for (index, operation) in old.iter().enumerate() {
        new_indices.push(body.operations.len() as u32);
        match operation.action {
            Action::Switch(_, last) => table_end = index + last as usize + 2,
            Action::Jump(label) if index >= table_end && copy_from(&mut body, &old, label) => continue,
            _ => {}
        }
        body.operations.push(*operation);
    }
    body.labels.iter_mut().for_each(|index| *index = new_indices[*index as usize]);
    body
}

/// Gives whether the code at the label is short enough. The labels still refer to `old`.
fn copy_from(body: &mut Body, old: &[Operation], label: u32) -> bool {
    let start = body.labels[label as usize] as usize;
    let mut nearby = old[start..].iter().take(MAX_COPIED);
    let Some(length) = nearby.position(|operation| !operation.action.goes_straight_on()) else { return false };
    let last = old[start + length];
    let ending = match last.action {
        Action::Jump(_) | Action::Return(_) => [Some(last.action), None],
        Action::Branch(test, target) => {
            body.labels.push((start + length + 1) as u32);
            let onward = body.labels.len() as u32 - 1;
            // The likelier way gets the branch: back to the top of a loop, or else on into its body.
            if body.labels[target as usize] as usize <= start {
                [Some(last.action), Some(Action::Jump(onward))]
            } else {
                [Some(Action::Branch(Test { holds: !test.holds, ..test }, onward)), Some(Action::Jump(target))]
            }
        }
        _ => return false,
    };
    body.operations.extend(&old[start..start + length]);
    body.operations.extend(ending.into_iter().flatten().map(|action| Operation { action, ..last }));
    true
}
