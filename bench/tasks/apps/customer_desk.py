"""A form that records each customer it is given."""

from tasks.apps.kit import DATA, Gtk, button, choice, fields, record, run

name, email, phone = Gtk.Entry(width_chars=32), Gtk.Entry(), Gtk.Entry()
plan = choice(DATA["plans"])
newsletter = Gtk.CheckButton(label="Send the newsletter")
status = Gtk.Label(label="Enter a new customer.", xalign=0)


def add() -> None:
    texts = {"name": name.get_text(), "email": email.get_text(), "phone": phone.get_text()}
    if not texts["name"]:
        status.set_text("A customer needs a name.")
        return
    record({**texts, "plan": plan.get_active_text(), "newsletter": newsletter.get_active()})
    status.set_text(f"Added {texts['name']}.")
    for field in (name, email, phone):
        field.set_text("")
    plan.set_active(0)
    newsletter.set_active(False)


form = fields({"Full name": name, "Email": email}, beside={"Phone": phone, "Plan": plan})
run("Customer Desk", form, newsletter, button("Add customer", add), status)
