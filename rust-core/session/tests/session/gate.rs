use desktop::{Answer, App};
use serde_json::json;

use crate::fake::app;
use crate::{Rig, run};

#[test]
fn each_answer_of_the_dialog() {
    for (answer, refusal, asked) in [
        (Answer::ThisSession, None, 1),
        (Answer::Always, None, 1),
        (Answer::Deny, Some("the user denied it"), 1),
        (Answer::Unanswered, Some("nobody answered"), 2),
        (Answer::Unavailable("no zenity".into()), Some("no way to ask here: no zenity"), 2),
    ] {
        let mut rig = Rig::new(json!({}));
        rig.world().answer = answer.clone();
        for _ in 0..2 {
            let reply = run(&mut rig.session, json!([["getApp", "Forms"]])).0;
            assert_eq!(reply.is_error, refusal.is_some());
            let parts = [refusal.unwrap_or_default(), "glovebox allow org.example.forms"];
            assert!(
                refusal.is_none() || parts.iter().all(|part| reply.text.contains(part)),
                "{}",
                reply.text
            );
        }
        assert_eq!(rig.world().asked, asked);
        let config = std::fs::read_to_string(rig.home.path().join("config.json")).unwrap();
        assert_eq!(config.contains("org.example.forms"), answer == Answer::Always);
    }
}

#[test]
fn the_rules_apply_in_order() {
    let own = App { part_of_glovebox: true, ..app("Zenity", "zenity", 1) };
    let terminal = App { categories: vec!["TerminalEmulator".into()], ..app("Shelly", "shelly", 1) };
    let liar = App { aliases: vec!["Forms".into()], ..app("Other", "other", 1) };
    let installed = App { process: None, ..app("Later", "later", 1) };
    for (app, config, refusal) in [
        (own, json!({ "allow": ["zenity"] }), Some("whatever the config says")),
        (app("Pin", "pinentry-gtk-2", 1), json!({ "allow": ["Pin"] }), Some("whatever the config says")),
        (app("Both", "both", 1), json!({ "allow": ["both"], "deny": ["BOTH"] }), Some("deny list")),
        (terminal.clone(), json!({ "approval": "allow-all" }), Some("glovebox allow shelly")),
        (terminal, json!({ "allow": ["shelly.desktop"] }), None),
        (app("Terminal", "com.apple.Terminal", 1), json!({ "approval": "allow-all" }), Some("is a terminal")),
        (
            liar.clone(),
            json!({ "approval": "allowlist", "allow": ["Forms"] }),
            Some("not on the user's allow list"),
        ),
        (liar, json!({ "approval": "allow-all", "deny": ["Forms"] }), Some("deny list")),
        (installed, json!({ "deny": ["later"] }), Some("deny list")),
    ] {
        let mut rig = Rig::new(config);
        let call = json!(["getApp", app.name]);
        rig.world().apps = vec![app];
        match refusal {
            Some(refusal) => rig.refuses(call, refusal),
            None => drop(rig.ok(json!([call]))),
        }
        assert_eq!(rig.world().asked, 0);
    }
}

#[test]
fn a_handle_is_checked_again_at_every_call() {
    let mut rig = Rig::bound();
    rig.configure(json!({ "deny": ["Forms"] }));
    for call in ["click", "text", "find", "hover"].map(|name| json!([name, 1])) {
        rig.refuses(call, "deny list");
    }
    for call in
        ["getAXState", "getScreenshot", "nodes", "windows", "view", "waitForChange", "settle", "activate"]
    {
        rig.refuses(json!([call]), "deny list");
    }
    assert_eq!(run(&mut rig.session, json!([["listWindows"]])).1[0]["title"], json!(null));
}

#[test]
fn a_revoked_approval_is_asked_for_again() {
    let mut rig = Rig::new(json!({}));
    rig.world().answer = Answer::ThisSession;
    rig.ok(json!([["getApp", "Forms"]]));
    assert_eq!(rig.session.approvals().names(), ["Forms"]);
    rig.session.approvals().revoke(Some("forms"));
    rig.world().answer = Answer::Deny;
    rig.refuses(json!(["click", 1]), "denied");
}

#[test]
fn a_broken_config_grants_nothing() {
    let mut rig = Rig::bound();
    std::fs::write(rig.home.path().join("config.json"), "{\n \"approval\": }").unwrap();
    rig.refuses(json!(["click", 1]), "line 2");
}

#[test]
fn an_unclear_name_lists_the_choices() {
    let mut rig = Rig::new(json!({}));
    rig.refuses(json!(["getApp", "Froms"]), "Nearest: \"Forms\"");
    rig.world().apps.push(app("Forms", "org.example.forms", 8));
    rig.refuses(json!(["getApp", "Forms"]), r#"gb.getApp("pid:7") for Forms, gb.getApp("pid:8")"#);
}

#[test]
fn a_name_with_no_break_spaces_still_denies_its_app() {
    let mut rig = Rig::new(json!({ "approval": "allow-all", "deny": ["Tax\u{a0}Forms"] }));
    rig.world().apps[0].name = "Tax Forms".into();
    rig.refuses(json!(["getApp", "Tax Forms"]), "deny list");
}
