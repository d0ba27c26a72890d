use glovebox_tree::{Layout, fixture};

use crate::Reader;

pub const OUTLINE: Layout = Layout {
    root: None,
    max_nodes: 800,
    max_depth: 40,
    max_text_length: 160,
    frames: None,
    menus: false,
    whole: false,
    outline: true,
};

/// A table of 1,000 rows between two controls, with `in_view` on screen.
fn ledger(in_view: std::ops::Range<usize>) -> String {
    let row = |row: usize| {
        let (key, state) = (10 + row * 3, if in_view.contains(&row) { "" } else { "[off screen]" });
        format!(
            "  {key} row {state}\n   {} cell \"item {row}\" {state}\n   {} cell \"due\" {state}\n",
            key + 1,
            key + 2
        )
    };
    let rows: String = (0..1000).map(row).collect();
    format!(
        "1 window\n 2 button \"Add\"\n 3 table\n{rows} 4 text field \"Total\" [off screen]\n 5 button \"Send\""
    )
}

pub fn read(reader: &mut Reader, window: &str, layout: Layout) -> String {
    let tree = reader.tree(fixture::parse(window));
    reader.print(&tree, &layout, usize::MAX).join("\n")
}

#[test]
fn rows_never_push_out_the_controls_around_them() {
    for in_view in [0..10, 500..510, 0..1000] {
        let text = read(&mut Reader::default(), &ledger(in_view.clone()), OUTLINE);
        assert!(text.len() < 7500 && text.lines().count() <= 250, "{text}");
        for wanted in ["\"Add\"", "\"Total\"", "\"Send\"", &format!("\"item {}\"", in_view.start + 9)] {
            assert!(text.contains(wanted), "{wanted} is not in {text}");
        }
        let rows = text.matches(" row").count();
        assert_eq!(text.matches("\"due\"").count(), rows);
        assert!(text.contains(&format!("2 table (+{} inside)", (1000 - rows) * 3)), "{text}");
    }
}

#[test]
fn many_controls_of_one_kind_leave_room_for_the_others() {
    let swatches: String = (10..900).map(|key| format!("  {key} button \"swatch {key}\"\n")).collect();
    let window = format!("1 window\n 2 group \"Palette\"\n{swatches} 3 button \"OK\"\n 4 button \"Cancel\"");
    let text = read(&mut Reader::default(), &window, OUTLINE);
    assert!(text.ends_with("button \"Cancel\"") && text.contains("swatch 10"), "{text}");
}

#[test]
fn few_but_long_lines_are_outlined_too() {
    let texts: String = (2..100).map(|key| format!(" {key} text \"{}\"\n", "é".repeat(150))).collect();
    let text = read(&mut Reader::default(), &format!("1 window\n{texts} 100 button \"OK\""), OUTLINE);
    assert!(text.len() < 7500 && text.contains(" inside)") && text.contains("\"OK\""), "{text}");
}

#[test]
fn a_change_in_a_fold_is_printed() {
    let mut reader = Reader::default();
    read(&mut reader, &ledger(0..10), OUTLINE);
    assert_eq!(read(&mut reader, &ledger(0..10), OUTLINE), "");
    let edited = ledger(0..10).replace("\"item 700\"", "\"paid\"");
    assert!(read(&mut reader, &edited, OUTLINE).contains("cell \"paid\" [off screen]"));
    assert_eq!(read(&mut reader, &edited, OUTLINE), "");
}

#[test]
fn a_scroll_prints_what_came_and_one_line_for_what_went() {
    let mut reader = Reader::default();
    read(&mut reader, &ledger(0..10), OUTLINE);
    let text = read(&mut reader, &ledger(2..12), OUTLINE);
    assert_eq!(text.lines().filter(|line| line.starts_with('+')).count(), 6, "{text}");
    assert!(text.ends_with("now off screen: 6 elements, from 3 row to 8 cell \"due\""), "{text}");
    assert!(read(&mut reader, &ledger(0..10), OUTLINE).starts_with("back in view: 6 elements"));
}

#[test]
fn a_folded_branch_opens_as_a_tree() {
    let mut reader = Reader::default();
    read(&mut reader, &ledger(0..10), OUTLINE);
    let text = read(&mut reader, &ledger(0..10), Layout { root: Some(3 + 3 * 700), ..OUTLINE });
    assert!(text.starts_with("2103 row") && text.contains("\n\t2104 cell \"item 700\""), "{text}");
    let everything = read(&mut reader, &ledger(0..10), Layout::default());
    assert_eq!(everything.lines().count(), 3005);
}
