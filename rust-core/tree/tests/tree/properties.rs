use std::collections::BTreeMap;

use desktop::{Node, NodeKey, Point, Rect, Role, States};
use fastrand::Rng;
use glovebox_tree::{Layout, Reading, Tree, View, ViewLimits};

use crate::Reader;

/// A window that changes at random.
struct Churn {
    random: Rng,
    root: Node,
    keys: u64,
}

impl Churn {
    fn new(seed: u64) -> Self {
        let mut churn = Self {
            random: Rng::with_seed(seed),
            root: Node { role: Role::Window, ..Node::default() },
            keys: 0,
        };
        (0..25).for_each(|_| churn.insert(None));
        churn
    }

    fn somewhere(&mut self) -> &mut Node {
        let mut node = &mut self.root;
        while !node.children.is_empty() && self.random.u8(..3) > 0 {
            let child = self.random.usize(..node.children.len());
            node = &mut node.children[child];
        }
        node
    }

    fn label(&mut self) -> String {
        self.random.choice(["", "", "a", "b", "🙂\n", "removed: 3"]).unwrap().into()
    }

    fn insert(&mut self, node: Option<Node>) {
        self.keys += 1;
        let role =
            self.random.choice([Role::Group, Role::Group, Role::Row, Role::Button, Role::Text]).unwrap();
        let node =
            node.unwrap_or(Node { key: NodeKey(self.keys), role, label: self.label(), ..Node::default() });
        let place = self.random.usize(..);
        let parent = self.somewhere();
        parent.children.insert(place % (parent.children.len() + 1), node);
    }

    fn step(&mut self) -> Node {
        for _ in 0..self.random.u8(..5) {
            let (label, mut shuffler) = (self.label(), self.random.fork());
            match self.random.u8(..7) {
                0 | 1 => self.insert(None),
                2 => drop(self.somewhere().children.pop()),
                3 => self.somewhere().label = label,
                4 => self.somewhere().states.toggle(States::DISABLED),
                5 => shuffler.shuffle(&mut self.somewhere().children),
                _ => {
                    let taken = self.somewhere().children.pop();
                    self.insert(taken);
                }
            }
        }
        self.root.clone()
    }
}

fn texts(tree: &Tree) -> Vec<String> {
    tree.elements().iter().map(|element| element.describe(160)).collect()
}

fn leading_index(text: &str) -> u32 {
    text.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn applying_a_diff_gives_the_later_read() {
    for seed in 0..150 {
        let (mut churn, mut reader) = (Churn::new(seed), Reader::default());
        for _ in 0..20 {
            let tree = reader.tree(churn.step());
            reader.print(&tree, &Layout::default(), usize::MAX);
            assert_eq!(reader.baseline.texts().collect::<Vec<_>>(), texts(&tree), "seed {seed}");
        }
    }
}

/// The same, as an agent would do it: from the printed text alone.
#[test]
fn the_printed_diff_is_enough_to_know_every_line() {
    for seed in 0..150 {
        let (mut churn, mut reader) = (Churn::new(seed), Reader::default());
        let mut earlier = reader.tree(churn.step());
        reader.print(&earlier, &Layout::default(), usize::MAX);
        for _ in 0..20 {
            let by_index =
                |tree: &Tree| texts(tree).into_iter().map(|text| (leading_index(&text), text)).collect();
            let mut held: BTreeMap<u32, String> = by_index(&earlier);
            let tree = reader.tree(churn.step());
            assert!(Reading::new(&tree, &reader.baseline, &Layout::default()).is_diff);
            for row in reader.print(&tree, &Layout::default(), usize::MAX) {
                let Some(removed) = row.strip_prefix("removed: ") else {
                    let text = row[1..].trim_start().split(" (now ").next().unwrap();
                    let replaced = held.insert(leading_index(text), text.into());
                    assert_eq!(replaced.is_some(), row.starts_with('~'), "seed {seed}: {row}");
                    continue;
                };
                for mention in removed.split(", ") {
                    let branch = earlier.branch(earlier.get(leading_index(mention)).unwrap());
                    let gone = if mention.ends_with("inside)") { branch } else { &branch[..1] };
                    gone.iter().for_each(|element| assert!(held.remove(&element.index).is_some()));
                }
            }
            assert_eq!(held, by_index(&tree), "seed {seed}");
            earlier = tree;
        }
    }
}

#[test]
fn whatever_was_cut_or_limited_comes_with_a_later_read() {
    for seed in 0..150 {
        let (mut churn, mut reader, mut random) = (Churn::new(seed), Reader::default(), Rng::with_seed(seed));
        for _ in 0..8 {
            let tree = reader.tree(churn.step());
            let root = random.choice(tree.elements()).map(|element| element.index).filter(|_| random.bool());
            let (max_nodes, max_depth, whole) = (random.usize(1..40), random.usize(..6), random.bool());
            reader.print(
                &tree,
                &Layout { root, max_nodes, max_depth, whole, ..Layout::default() },
                random.usize(..20),
            );
        }
        let tree = reader.tree(churn.step());
        reader.print(&tree, &Layout::default(), usize::MAX);
        assert_eq!(reader.baseline.texts().collect::<Vec<_>>(), texts(&tree), "seed {seed}");
    }
}

#[test]
fn pixels_and_points_round_trip() {
    let limits = ViewLimits { max_long_side: 1568, max_pixels: 1_150_000 };
    let mut random = Rng::with_seed(7);
    for _ in 0..20_000 {
        let frame = Rect::new(-300.0, 80.0, random.u32(1..6000).into(), random.u32(1..4000).into());
        let view = View::new(frame, random.choice([1.0, 1.25, 1.5, 2.0, 3.0]).unwrap(), limits);
        assert!(view.width.max(view.height) <= 1568 && view.width * view.height <= 1_150_000, "{view:?}");
        let (x, y) = (random.u32(..view.width), random.u32(..view.height));
        let point = view.to_point(Point::new(x.into(), y.into())).unwrap();
        assert!(frame.local().contains(point));
        assert_eq!(view.to_pixel(point), [i64::from(x), i64::from(y)]);
        assert_eq!(view.to_point(Point::new(view.width.into(), 0.0)), None);
    }
}

#[test]
fn an_outline_never_leaves_the_agent_with_a_stale_line() {
    for seed in 0..20 {
        let (mut churn, mut reader, mut random) = (Churn::new(seed), Reader::default(), Rng::with_seed(seed));
        (0..600).for_each(|_| churn.insert(None));
        for _ in 0..15 {
            churn.somewhere().states.toggle(States::OFFSCREEN);
            let tree = reader.tree(churn.step());
            let layout = Layout { outline: true, whole: random.u8(..5) == 0, ..Layout::default() };
            reader.print(&tree, &layout, random.usize(..300));
            reader.print(&tree, &Layout { whole: false, ..layout }, usize::MAX);
            let mut now = texts(&tree).into_iter();
            for held in reader.baseline.texts() {
                let held = held.split(" (+").next().unwrap();
                assert!(now.any(|text| text == held), "seed {seed}: {held}");
            }
        }
    }
}
