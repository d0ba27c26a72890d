//! GTK 4.14 leaves a mnemonic's underscore in names (seen here). Only a label's text is as it is drawn.

use desktop::{Node, Role};

use crate::roles;

pub fn strip(node: &mut Node) {
    if node.label.contains('_') {
        let drawn = as_drawn(&node.label);
        let is_drawn = match node.role {
            Role::Text => node.value.as_ref() == Some(&drawn),
            role if roles::is_button(role) => node.descendants().any(|part| shows(part, &drawn)),
            _ => false,
        };
        if is_drawn {
            node.label = drawn;
        }
    }
    for at in 1..node.children.len() {
        let [caption, field] = &mut node.children[at - 1..=at] else { continue };
        if field.role.takes_text() && field.label.contains('_') && shows(caption, &as_drawn(&field.label)) {
            field.label.clone_from(&caption.label);
        }
    }
}

fn as_drawn(name: &str) -> String {
    name.replacen('_', "", 1)
}

fn shows(node: &Node, words: &str) -> bool {
    node.role == Role::Text && node.label == words
}
