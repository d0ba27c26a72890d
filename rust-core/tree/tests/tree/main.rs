mod bars;
mod diffs;
mod labels;
mod lines;
mod outlines;
mod properties;
mod queries;

use desktop::{Node, WindowId};
use glovebox_tree::{Baseline, Layout, Origin, Reading, Registry, Tree, fixture};

/// One window, read again and again.
#[derive(Default)]
struct Reader {
    registry: Registry,
    baseline: Baseline,
}

impl Reader {
    fn tree(&mut self, root: Node) -> Tree {
        Tree::new(root, Origin { app: 0, window: WindowId(1) }, &mut self.registry)
    }

    /// Prints at most `room` rows.
    fn print(&mut self, tree: &Tree, layout: &Layout, room: usize) -> Vec<String> {
        let reading = Reading::new(tree, &self.baseline, layout);
        let rows: Vec<String> = reading.rows().take(room).map(String::from).collect();
        reading.commit(rows.len(), tree, &mut self.baseline, &mut self.registry);
        rows
    }

    #[track_caller]
    fn check_with(&mut self, layout: Layout, window: &str, expected: &[&str]) {
        let tree = self.tree(fixture::parse(window));
        assert_eq!(self.print(&tree, &layout, usize::MAX), expected);
    }

    #[track_caller]
    fn check(&mut self, window: &str, expected: &[&str]) {
        self.check_with(Layout::default(), window, expected);
    }

    fn after(window: &str) -> Self {
        let mut reader = Self::default();
        let tree = reader.tree(fixture::parse(window));
        reader.print(&tree, &Layout::default(), usize::MAX);
        reader
    }
}
