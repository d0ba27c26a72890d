//! Usage: growth NODES REPEATS. Each line has the milliseconds to print a tree, to diff it with 1% of its
//! nodes changed, and to diff it with its rows shuffled.

use std::time::Instant;

use desktop::{Node, NodeKey, Rect, Role, States, WindowId};
use glovebox_tree::{Baseline, Layout, Origin, Reading, Registry, Tree};

const NODES_PER_ROW: usize = 5;

#[derive(Default)]
struct Agent {
    registry: Registry,
    baseline: Baseline,
}

impl Agent {
    /// All the way from a backend's nodes to the text. Gives the milliseconds and the number of lines.
    fn read(&mut self, root: Node) -> (f64, usize) {
        let started = Instant::now();
        let tree = Tree::new(root, Origin { app: 0, window: WindowId(1) }, &mut self.registry);
        let reading = Reading::new(&tree, &self.baseline, &Layout::default());
        let rows: Vec<&str> = reading.rows().collect();
        let (lines, text) = (rows.len(), rows.join("\n"));
        reading.commit(lines, &tree, &mut self.baseline, &mut self.registry);
        std::hint::black_box(text);
        (started.elapsed().as_secs_f64() * 1000.0, lines)
    }
}

fn row(number: usize) -> Node {
    let part = |at: usize, role, label: String| Node {
        key: NodeKey((1 + number * NODES_PER_ROW + at) as u64),
        frame: Some(Rect::new(at as f64 * 120.0, number as f64 * 24.0, 120.0, 24.0)),
        role,
        label,
        ..Node::default()
    };
    let children = vec![
        part(1, Role::Cell, format!("Order {number}")),
        Node {
            value: Some("Leave at the door".into()),
            states: States::EDITABLE,
            ..part(2, Role::TextField, "Note".into())
        },
        part(3, Role::Checkbox, "Paid".into()),
        part(4, Role::Button, "Delete".into()),
    ];
    Node { children, ..part(0, Role::Row, String::new()) }
}

fn main() {
    let numbers: Vec<usize> = std::env::args().skip(1).flat_map(|word| word.parse()).collect();
    let [size, repeats] = numbers[..] else { panic!("give the number of nodes and of repeats") };
    let rows = (0..size / NODES_PER_ROW).map(row).collect();
    let window = Node { role: Role::Window, children: rows, ..Node::default() };
    let mut edited = window.clone();
    edited.children.iter_mut().step_by(20).for_each(|row| row.children[2].states |= States::CHECKED);
    let mut shuffled = edited.clone();
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled.children);
    let reads =
        [(window, size + 1..=size + 1), (edited, size / 100..=size / 100), (shuffled, size / 2..=size + 1)];
    for _ in 0..repeats {
        let mut agent = Agent::default();
        let times = reads.each_ref().map(|(root, expected_lines)| {
            let (milliseconds, lines) = agent.read(root.clone());
            assert!(expected_lines.contains(&lines), "a read gave {lines} lines, not {expected_lines:?}");
            milliseconds.to_string()
        });
        println!("{}", times.join(" "));
    }
}
