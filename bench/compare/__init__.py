"""Times Glovebox beside its peers. See docs/performance.md."""
