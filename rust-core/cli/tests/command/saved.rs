use std::fs;
use std::os::unix::fs::symlink;

use state::text::{Encoding, encode};

use crate::support::Machine;

fn put(machine: &Machine, name: &str, source: impl AsRef<[u8]>) -> String {
    let path = machine.state.join(format!("lib/{name}.mjs"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, source).unwrap();
    path.display().to_string()
}

#[track_caller]
fn fails(machine: &Machine, code: &str, words: &str) {
    machine.glovebox(&["run", code]).fails(1, words);
}

#[test]
fn a_function_is_saved_as_written_for_every_session() {
    let machine = Machine::new();
    let function =
        "async (a, b) => {\n  // Joins two.\n  const both = new Map([[a, b]]); return [...both].join() }";
    let path = machine.run(&format!("const both = 1; await gb.save('join', {function})"));
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("export default {function}\n"));
    assert_eq!(machine.glovebox(&["run", "-s", "other", "const Map = 0; await lib.join(1, 2)"]).ok(), "1,2");
    assert_eq!(machine.glovebox(&["run", &path, "--", "x", "y"]).ok(), "x,y");
    assert_eq!(machine.run("(await gb.listSaved())[0].summary"), "async (a, b) => { // Joins two.");
    for function in [
        "({async twice(n) { return 2 * n }}).twice",
        "({async(n) { return 2 * n }}).async",
        "function (n) { return 2 * arguments[0] }",
        "async function (n) { return Number((await lib.join(2 * n, 0)).split(',')[0]) }",
        "function twice(n) { return n && 2 + twice(n - 1) }",
    ] {
        assert_eq!(machine.run(&format!("await gb.save('twice', {function}); await lib.twice(4)")), "8");
    }
    assert_eq!(machine.run("Object.keys(lib).join() + ('twice' in lib)"), "join,twicetrue");
}

#[test]
fn what_cannot_stand_alone_or_stay_in_the_folder_is_refused() {
    let machine = Machine::new();
    machine.run("const app = 1, URL = 2; await gb.save('Taken', () => 1)");
    let outside = machine.folder.path().join("outside.mjs");
    fs::write(&outside, "export default () => 1").unwrap();
    symlink(&outside, machine.state.join("lib/link.mjs")).unwrap();
    for (arguments, words) in [
        ("'a', (x) => { { let app } return [app, URL, x.typo, {typo: gb}] }", "uses URL, app, which"),
        ("'a', Math.max", "no source"),
        ("'a', (() => 1).bind(null)", "no source"),
        ("'a', class {}", "not a plain function"),
        ("'a', ({m() { return () => this.n }}).m", "`this`"),
        ("'a', function () { with ({}) {} }", "SyntaxError: invalid keyword: with"),
        ("'a', '() => 1'", "a name and a function"),
        ("'taken', () => 1", "only in case"),
        ("'link', () => 2", "plain file"),
        ("'then', () => 1", "another name"),
    ] {
        fails(&machine, &format!("await gb.save({arguments})"), words);
    }
    for name in ["''", "'../a'", "'/tmp/a'", "'a/b'", "'..'", "'a.mjs'", "'a\\0'", "'a'.repeat(300)"] {
        fails(&machine, &format!("await gb.save({name}, () => 1)"), "cannot name a saved script");
        fails(&machine, &format!("await lib[{name}]()"), "cannot name a saved script");
    }
    fails(&machine, "await lib.link()", "plain file");
    fails(&machine, "await lib.taken()", "Saved: Taken, link.");
    assert_eq!(fs::read_to_string(outside).unwrap(), "export default () => 1");
    assert_eq!(fs::read_dir(machine.state.join("lib")).unwrap().count(), 2);
}

#[test]
fn a_file_loads_at_first_use_and_after_a_change_however_it_was_saved() {
    let machine = Machine::new();
    for (round, encoding) in
        [Encoding::Utf8, Encoding::Utf8WithMark, Encoding::Utf16Little].into_iter().enumerate()
    {
        let source = format!(
            "#!/usr/bin/env -S glovebox run\r\nconsole.log('load'); await sleep(0)\r\nvar count = {round}\r\n\
             export const step = 1\r\nexport default function next() {{ return count += step }}\r\n// {}",
            "long ".repeat(round * 1000)
        );
        let path = put(&machine, "next", encode(&source, encoding));
        assert_eq!(machine.run("(await gb.listSaved()).length"), "1");
        assert_eq!(machine.run("await lib.next(); await lib.next()"), format!("load\n{}", round + 2));
        assert_eq!(machine.glovebox(&["run", &path]).ok(), format!("load\n{}", round + 1));
    }
    assert_eq!(machine.run("typeof count + typeof next + typeof step"), "undefined".repeat(3));
}

#[test]
fn a_broken_file_fails_only_its_own_call_with_its_line() {
    let machine = Machine::new();
    put(&machine, "good", "const one = () => 1\nexport { one as default }");
    machine.run("const kept = 5");
    let deep = format!("\nexport default {}1{}", "(".repeat(200_000), ")".repeat(200_000));
    let long = format!("export default () => {{\n  1 +* 2 }} // {}", "long ".repeat(1000));
    for (source, words) in [
        ("export default () => {\r\n  1 +* 2\r\n}", "line 2, column 6 of lib/bad.mjs: 1 +* 2"),
        (&long, "of lib/bad.mjs: 1 +* 2"),
        ("export default async () => {\n  await sleep(0)\n  null.x\n}", "of lib/bad.mjs: null.x"),
        ("let a;\nlet a;\nexport default () => 1", "of lib/bad.mjs: let a;"),
        ("\nleak = 1\nexport default () => 1", "of lib/bad.mjs: leak = 1\n    at line 1, column 11: await"),
        ("\nimport fs from 'fs'\nexport default () => 1", "line 2, column 1 of lib/bad.mjs"),
        ("export default () =>\n  gb.getApp(5)", "of lib/bad.mjs: gb.getApp(5)"),
        ("console.log(1)", "lib/bad.mjs has no default export"),
        ("export default 5", "lib/bad.mjs is not a function"),
        (&deep, "stack"),
    ] {
        put(&machine, "bad", source);
        fails(&machine, "await lib.bad()", words);
        assert_eq!(machine.run("kept + await lib.good()"), "6");
    }
}

#[test]
fn an_export_with_nothing_to_export_says_why() {
    let machine = Machine::new();
    machine.glovebox(&["export"]).fails(1, "no host is running");
    machine.run("1");
    machine.glovebox(&["export", "-o", "a.mjs"]).fails(1, "no action has succeeded");
    machine.glovebox(&["export", "-s", "typo"]).fails(1, "Open now: default.");
    assert!(!machine.folder.path().join("a.mjs").exists());
}
