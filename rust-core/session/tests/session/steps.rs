use serde_json::json;

use crate::Rig;

fn showing(window: &str) -> Rig {
    let mut rig = Rig::bound();
    rig.world().open(1, window);
    rig.ok(json!([["getAXState"]]));
    rig
}

#[test]
fn a_closed_menu_s_item_is_pressed_with_nothing_opened() {
    let mut rig = showing(
        r#"
        0 window "Form"
          5 menu bar
            6 menu "File"
              7 menu item "Export" [closed]
                8 menu item "As PDF…" [closed]
                9 menu item "As Text" [closed, checked]"#,
    );
    assert_eq!(rig.ok(json!([["menus", "File > Export"]])), "\"As PDF…\"\n\"As Text\" [checked]");
    rig.refuses(json!(["menu", "Edit > Copy"]), r#"Its menus: "File""#);
    rig.refuses(json!(["menu", "File > Export"]), r#"Add one of its items: "As PDF…", "As Text""#);
    rig.refuses(json!(["menu", ["File", "Export", {"$regex": "^As"}]]), "2 items that match");
    rig.sends(json!([["menu", "file > export > as pdf"]]), &["Press 8"]);
}

#[test]
fn a_number_is_an_index_unless_a_field_has_it_as_its_label() {
    let mut rig =
        showing("0 window \"Form\"\n 1 checkbox \"2\" [checked]\n 2 text field \"Name\" value=\"Ada\"");
    rig.sends(json!([["fill", {"2": true}]]), &[]);
    rig.sends(json!([["fill", {"1": true}]]), &[]);
    rig.refuses(json!(["fill", {"Name": "Bo", "2": null}]), r#""2" needs a string, number or boolean"#);
}

#[test]
fn only_a_whole_tree_with_no_dialog_in_the_way_proves_that_something_is_gone() {
    let gone = |label: &str| json!(["waitFor", label, {"gone": true, "timeout": 0}]);
    let mut rig = Rig::bound();
    rig.ok(json!([gone("Loading")]));
    rig.world().open(2, "10 dialog \"Oops\"\n 11 button \"OK\"");
    rig.refuses(gone("Save"), "is still in window 0");
    rig.world().close(2);
    rig.world().open(1, "0 window \"Form\"\n 1 button \"Save\"\n 5 group \"Rest\" [cut]");
    rig.refuses(gone("Loading"), "no telling");
}

#[test]
fn keys_for_an_editor_that_has_closed_since_the_read_do_not_go_to_its_list() {
    let mut rig = showing(
        "0 window \"Files\"\n 5 list \"Files\" @0,0 99x99\n  6 text field value=\"a.txt\" [focused] @0,0 99x20",
    );
    rig.world().open(1, "0 window \"Files\"\n 5 list \"Files\" [focused]");
    rig.refuses(json!(["pressKey", "ctrl+a"]), "has closed since, so no key was sent");
    rig.ok(json!([["pressKey", "ctrl+a"]]));
}

#[test]
fn a_frame_s_title_names_its_one_text_field() {
    const NODE: &str =
        "0 window \"Node\"\n 5 group \"Title\"\n  6 text field value=\"Old\"\n  7 checkbox \"Bold\"";
    let mut rig = showing(NODE);
    rig.world().reaction = Some(|world| _ = world.open(1, &NODE.replace("Old", "New")));
    rig.sends(json!([["fill", {"Title": "New"}]]), &["SetText(\"New\") 6"]);
}

#[test]
fn a_row_that_moves_as_it_is_ticked_is_followed() {
    const CAPTIONS: &str = "0 window \"Captions\"\n 5 table\n  6 row\n   7 checkbox\n   8 cell \"Size\"\n  9 row\n   10 checkbox\n   11 cell \"Name\"";
    let mut rig = showing(CAPTIONS);
    rig.world().reaction = Some(|world| {
        let swapped = CAPTIONS.replace("Size", "?").replace("Name", "Size").replace('?', "Name");
        world.open(1, &swapped.replace("7 checkbox", "7 checkbox [checked]"));
    });
    rig.sends(json!([["fill", {"Name": true}]]), &["Press 10"]);
}

#[test]
fn a_text_needs_no_target_only_where_the_window_has_one() {
    let mut rig = Rig::bound();
    rig.world()
        .open(1, "1 window \"Pad\"\n 2 text area \"Left\" value=\"a\"\n 3 text area \"Right\" value=\"b\"");
    rig.refuses(json!(["text"]), "several texts");
    rig.world().windows[0].1.children.pop();
    assert_eq!(rig.call(0, "text", &[]).unwrap(), json!("a"));
    assert_eq!(rig.call(0, "text", &[json!({"timeout": 0})]).unwrap(), json!("a"));
    rig.refuses(json!(["text", null]), "needs a target and got nothing");
}

#[test]
fn an_item_is_not_sought_in_several_collapsed_branches() {
    let mut rig = Rig::bound();
    let branches = "  3 tree item \"Home\" [collapsed]\n  4 tree item \"Work\" [collapsed]";
    rig.world().open(1, &format!("1 window \"Mail\"\n 2 tree \"Folders\"\n{branches}"));
    rig.refuses(json!(["select", "Folders", "Inbox"]), "collapsed branch");
    assert_eq!(rig.world().sent, [""; 0]);
}

#[test]
fn only_a_field_is_found_without_its_question_mark() {
    let mut rig = Rig::bound();
    rig.world().open(1, "1 window \"Setup\"\n 2 checkbox \"Resume?\"\n 3 text \"Erase?\"");
    rig.refuses(json!(["fill", { "Erase": true }, { "timeout": 0 }]), "Nothing in");
    rig.world().reaction = Some(|world| world.windows[0].1.children[0].states |= desktop::States::CHECKED);
    rig.ok(json!([["fill", { "Resume": true }, { "timeout": 0 }]]));
    assert!(rig.world().windows[0].1.children[0].is(desktop::States::CHECKED));
}
