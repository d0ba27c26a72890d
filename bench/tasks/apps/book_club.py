"""A sign-up form whose server takes 2 s to answer, and refuses one username in a dialog."""

from tasks.apps.kit import DATA, GLib, Gtk, button, fields, record, run

username, email = Gtk.Entry(width_chars=32), Gtk.Entry()
rules = Gtk.CheckButton(label="I accept the club rules")
status = Gtk.Label(label="Join the club.", xalign=0)


def submit() -> None:
    if not (username.get_text() and email.get_text() and rules.get_active()):
        status.set_text("Fill in both fields and accept the rules.")
        return
    create.set_sensitive(False)
    status.set_text("Contacting the club…")
    GLib.timeout_add(2000, answer, {"username": username.get_text(), "email": email.get_text()})


def answer(account: dict[str, str]) -> None:
    create.set_sensitive(True)
    if account["username"] != DATA["taken"]:
        record(account)
        status.set_text(f"Welcome, {account['username']}. Your account is ready.")
        return
    status.set_text("No account was created.")
    dialog = Gtk.MessageDialog(
        transient_for=create.get_toplevel(),
        modal=True,
        message_type=Gtk.MessageType.WARNING,
        buttons=Gtk.ButtonsType.OK,
        text="That username is taken",
        secondary_text=f"You can have {DATA['offered']} instead.",
    )
    dialog.connect("response", lambda *_: dialog.destroy())
    dialog.show()


create = button("Create account", submit)
run("Book Club", fields({"Username": username}, beside={"Email": email}), rules, create, status)
