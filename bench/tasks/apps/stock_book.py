"""A form over a list that grows. The shelf and the checkbox keep their values from one item to the next."""

from tasks.apps.kit import DATA, Gtk, button, choice, fields, record, run, table

item, quantity = Gtk.Entry(), Gtk.SpinButton.new_with_range(1, 999, 1)
shelf = choice(DATA["shelves"])
fragile = Gtk.CheckButton(label="Fragile")
listing, rows = table(["Item", "Quantity", "Shelf", "Fragile"], height=260)
status = Gtk.Label(label="No items yet.", xalign=0)


def add() -> None:
    if not item.get_text():
        status.set_text("An item needs a name.")
        return
    quantity.update()
    entry = {
        "item": item.get_text(),
        "quantity": quantity.get_value_as_int(),
        "shelf": shelf.get_active_text(),
    }
    record({**entry, "fragile": fragile.get_active()})
    rows.append([*map(str, entry.values()), "yes" if fragile.get_active() else "no"])
    status.set_text(f"Items in the book: {len(rows)}")
    item.set_text("")
    quantity.set_value(1)


form = fields({"Item": item}, beside={"Quantity": quantity, "Shelf": shelf})
run("Stock Book", form, fragile, button("Add item", add), listing, status)
