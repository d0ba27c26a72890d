"""A long table, with a field after it that records each total it is given."""

from tasks.apps.kit import DATA, Gtk, button, fields, record, run, table

listing, rows = table(["Sale", "Seller", "Region", "Product", "Amount"], height=380)
for sale in DATA["sales"]:
    rows.append(list(map(str, sale)))
total = Gtk.Entry()
status = Gtk.Label(label="No total has been submitted.", xalign=0)


def submit() -> None:
    record(total.get_text().strip().replace(",", ""))
    status.set_text(f"Submitted {total.get_text()}.")


run("Sales Ledger", listing, fields({}, beside={"Total": total}), button("Submit", submit), status)
