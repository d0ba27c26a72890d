use conformance::{Driver, context};
use desktop::{ClipForm, Clipboard, ErrorKind, Loan, Result};
use glovebox_macos::native::{Flavor, Pasteboard};

use crate::sim::{Sim, fixture};

fn item(kind: &str, data: Option<&str>) -> Vec<Flavor> {
    vec![Flavor { kind: kind.into(), data: data.map(String::from) }]
}

fn lend(items: &[Vec<Flavor>]) -> (std::sync::Arc<Sim>, Result<Box<dyn Loan>>) {
    let sim = Sim::new(fixture::world());
    sim.world().pasteboard.items = items.into();
    let backend = crate::backend(&sim);
    let loan = backend.lend(&context(), Driver::new(&backend, &*sim).surface(), (ClipForm::Text, "hi"));
    (sim, loan)
}

#[test]
fn the_text_is_marked_and_the_users_items_come_back() {
    for items in [vec![], vec![item("public.png", Some("AAEC")), item("public.html", Some("PGI+"))]] {
        let (sim, loan) = lend(&items);
        let lent = sim.world().pasteboard.items.concat();
        assert_eq!(lent[..1], item("public.utf8-plain-text", Some("aGk=")));
        assert!(lent.iter().any(|flavor| flavor.kind == "org.nspasteboard.TransientType"));
        drop(loan);
        assert_eq!(sim.world().pasteboard.items, items);
    }
}

#[test]
fn a_copy_during_the_loan_stays() {
    let (sim, loan) = lend(&[item("public.png", Some("AAEC"))]);
    let newer = Pasteboard { change_count: 2, items: vec![item("public.html", Some("PGI+"))] };
    sim.world().pasteboard = newer.clone();
    drop(loan.unwrap());
    assert_eq!(sim.world().pasteboard, newer);
}

#[test]
fn a_clipboard_that_cannot_be_read_is_not_touched() {
    let (sim, loan) = lend(&[item("public.png", None)]);
    assert_eq!(loan.err().map(|error| error.kind), Some(ErrorKind::Refused));
    assert_eq!(sim.world().pasteboard.change_count, 0);
}

#[test]
fn the_apps_copy_is_read_and_then_undone() {
    let users = vec![item("public.png", Some("AAEC"))];
    let (sim, loan) = lend(&users);
    let loan = loan.unwrap();
    assert_eq!(loan.expect_copy().key, desktop::Key::Char('c'));
    assert_eq!(loan.copied(&context(), ClipForm::Text), Ok(None));
    sim.world().pasteboard =
        Pasteboard { change_count: 2, items: vec![item("public.utf8-plain-text", Some("Y29weQ=="))] };
    assert_eq!(loan.copied(&context(), ClipForm::Text), Ok(Some("copy".into())));
    drop(loan);
    assert_eq!(sim.world().pasteboard.items, users);
}

#[test]
fn a_copy_that_may_be_the_users_is_neither_read_nor_undone() {
    for (kind, user_acts) in [("public.utf8-plain-text", true), ("org.nspasteboard.ConcealedType", false)] {
        let (sim, loan) = lend(&[item("public.png", Some("AAEC"))]);
        let loan = loan.unwrap();
        loan.expect_copy();
        let newer = Pasteboard { change_count: 2, items: vec![item(kind, Some("Y29weQ=="))] };
        sim.world().pasteboard = newer.clone();
        sim.world().user_changed_modifier_at = user_acts.then(std::time::Instant::now);
        assert_eq!(
            loan.copied(&context(), ClipForm::Text).map_err(|error| error.kind),
            Err(ErrorKind::Failed)
        );
        drop(loan);
        assert_eq!(sim.world().pasteboard, newer);
    }
}
