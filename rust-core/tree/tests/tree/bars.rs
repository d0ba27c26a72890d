use glovebox_tree::Layout;

use crate::Reader;
use crate::outlines::{OUTLINE, read};

const FOLDED: &str = "0 window
\t1 toolbar \"Format\" (folded)
\t\t2 combo box \"Font\" value=\"Serif\"
\t\t5 toggle button \"Left\" [checked]
\t66 document
\t\t67 button \"In the text\"
\t68 group \"Layers\" (folded)
\t\t69 tree
\t\t\t70 row
\t\t\t\t71 checkbox \"Visible\"
\t\t\t\t72 cell \"Sky\"";

fn editor(commands: usize) -> String {
    let buttons = |keys: std::ops::Range<usize>| -> String {
        keys.map(|key| format!("  {key} button \"Command number {key}\"\n")).collect()
    };
    format!(
        "1 window @0,0 1000x800
 2 toolbar \"Format\" @0,0 1000x40
  3 combo box \"Font\" value=\"Serif\"
   4 text field value=\"Serif\"
  5 toggle button \"Bold\"
  6 toggle button \"Left\" [checked]
{} 7 document @0,40 800x760
  8 button \"In the text\"
 9 group \"Layers\" @800,40 200x760
  10 tree
   11 row
    12 checkbox \"Visible\"
    13 cell \"Sky\"
{}",
        buttons(100..100 + commands),
        buttons(200..204)
    )
}

#[test]
fn bars_keep_their_fields_their_rows_and_what_is_on() {
    assert_eq!(read(&mut Reader::default(), &editor(60), OUTLINE), FOLDED);
}

#[test]
fn other_windows_print_whole() {
    let without_document = editor(60).replace("document", "group");
    let with_thumbnail = editor(60).replace("800x760", "200x200");
    for window in [editor(20), without_document, with_thumbnail, editor(60).replace("1 window", "1 dialog")] {
        let whole = read(&mut Reader::default(), &window, Layout::default());
        assert_eq!(read(&mut Reader::default(), &window, OUTLINE), whole);
    }
}

#[test]
fn a_change_in_a_bar_is_one_line() {
    let mut reader = Reader::default();
    read(&mut reader, &editor(60), OUTLINE);
    assert_eq!(read(&mut reader, &editor(60), OUTLINE), "");
    let bold = editor(60).replace("\"Bold\"", "\"Bold\" [checked]");
    assert_eq!(read(&mut reader, &bold, OUTLINE), "~\t\t4 toggle button \"Bold\" [checked]");
    assert_eq!(read(&mut reader, &editor(60), OUTLINE), "~\t\t4 toggle button \"Bold\"");
}

#[test]
fn the_focus_and_an_open_menu_are_not_folded() {
    let window = editor(60)
        .replace("number 100\"", "number 100\" [focused]")
        .replace("number 101\"", "number 101\"\n   300 group [popup]\n    301 button \"Red\"");
    let text = read(&mut Reader::default(), &window, OUTLINE);
    assert!(
        text.contains("number 100") && text.contains("\"Red\"") && !text.contains("number 102"),
        "{text}"
    );
}

#[test]
fn a_bar_opens_and_stays_open() {
    let mut reader = Reader::default();
    read(&mut reader, &editor(60), OUTLINE);
    let text = read(&mut reader, &editor(60), Layout { root: Some(1), ..OUTLINE });
    assert_eq!(text.lines().count(), 65, "{text}");
    assert_eq!(read(&mut reader, &editor(60), OUTLINE), "");
}
