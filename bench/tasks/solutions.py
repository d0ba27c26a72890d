"""The reference solutions. Each is given the prompt, yields scripts, and is sent each script's reply.

They run in another process than the task, and import nothing of it, so they know no more than an agent.
"""

import json
import re
from collections.abc import Callable, Generator

Scripts = Generator[str, str, None]
Solution = Callable[[str], Scripts]
READ = "await app.getAXState();"


def pick(pattern: str, text: str) -> tuple[str, ...]:
    found = re.search(pattern, text)
    if not found:
        raise LookupError(f"Nothing matches {pattern!r} in:\n{text}")
    return found.groups()


def js(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def label(look: str, role: str, word: str) -> str:
    """The printed label of the element with this role that has the word in it."""
    return pick(rf'(?i)\d+ (?:{role}) "([^"]*{word}[^"]*)"', look)[0]


def get_app(prompt: str) -> str:
    name = pick(r"(?:^In |open in |^(?=\w+ \w+ shows))([A-Z]\w+(?: [A-Z]\w+)?)", prompt)[0]
    return f"const app = await gb.getApp({js(name)});"


def calculator(prompt: str) -> Scripts:
    sum_ = pick(r"work out (.+),", prompt)[0].replace("×", "*").replace(" ", "") + "\n"
    yield f"{get_app(prompt)} await app.typeText({js(sum_)}); {READ}"


def edit(prompt: str) -> Scripts:
    day, fruit, more = pick(r"day to (\w+), .* crates of (\w+) by (\d+)", prompt)
    look = yield get_app(prompt)
    area = pick(r"(\d+) text (?:area|field).*Delivery day: ", look)[0]
    yield f"""const text = (await app.text({area}))
  .replace(/(Delivery day: )\\w+/, "$1{day}")
  .replace(/(?<=Crates of {fruit}: )\\d+/, (count) => Number(count) + {more});
await app.setValue({area}, text); await app.menu("File > Save"); {READ}"""


def rename(prompt: str) -> Scripts:
    old, new = pick(r"Rename (\S+) to (\S+)\.$", prompt)
    look = yield f"{get_app(prompt)} {READ} await app.getText();"
    x, y = pick(rf'"{re.escape(old)}" @(\d+),(\d+)', look)
    yield f"""await app.click([{x}, {y}]); await app.pressKey("F2");
await app.setValue({{role: "text field", value: {js(old)}}}, {js(new)});
await app.click({{role: "button", label: "Rename"}}); await app.getText();"""


def setting(prompt: str) -> Scripts:
    name, value = pick(r"set the (.+) to (\d+)", prompt)
    look = yield f"""{get_app(prompt)} await app.click({{role: "menu item", label: /preferences/i}});
await app.waitFor({{role: "dialog"}}); {READ}"""
    page = label(look, "tab", "editor")
    yield f"await app.click({js(page)}); await app.fill({js({name: int(value)})}); {READ}"


def customer(prompt: str) -> list[object]:
    *texts, newsletter = pick(r"customer (.+): email (\S+), phone (\S+), on the (.+) plan, (\w+)", prompt)
    return [*texts, newsletter == "with"]


def customer_steps(look: str) -> str:
    """The statements that add a customer, given `app` and the five values."""
    roles = {"name": "text field", "email": "text field", "phone": "text field"}
    roles |= {"plan": "combo box", "newsletter": "check ?box"}
    pairs = ", ".join(f"{js(label(look, role, word))}: {word}" for word, role in roles.items())
    return f"await app.fill({{{pairs}}}); await app.click({js(label(look, 'button', 'add'))}); {READ}"


def form(prompt: str) -> Scripts:
    look = yield get_app(prompt)
    yield f"const [name, email, phone, plan, newsletter] = {js(customer(prompt))};\n{customer_steps(look)}"


def call_saved(prompt: str) -> str:
    return f"await lib.addCustomer(...{js(customer(prompt))});"


def form_repeat(prompt: str) -> Scripts:
    look = yield get_app(prompt)
    yield f"""await gb.save("addCustomer", async (name, email, phone, plan, newsletter) => {{
  {get_app(prompt)} {customer_steps(look)}
}});
{call_saved(prompt)}"""


def form_again(prompt: str) -> Scripts:
    yield call_saved(prompt)


def bulk_entry(prompt: str) -> Scripts:
    look = yield get_app(prompt)
    roles = {"item": "text field", "quantity": "[a-z ]+", "shelf": "combo box", "fragile": "check ?box"}
    labels = [label(look, role, word) for word, role in roles.items()]
    items = [
        dict(zip(labels, [item, int(quantity), shelf, bool(fragile)], strict=True))
        for item, quantity, shelf, fragile in re.findall(r"- (.+): quantity (\d+), shelf (\w+)(, f)?", prompt)
    ]
    yield f"""for (const item of {js(items)}) {{
  await app.fill(item); await app.click({js(label(look, "button", "add"))});
}}
{READ}"""


def large_table(prompt: str) -> Scripts:
    region = pick(r"in the (.+) region", prompt)[0]
    look = yield get_app(prompt)
    titles = [label(look, "[a-z ]+", word) for word in ("region", "amount")]
    yield f"""const {{columns, rows}} = await app.table();
const [region, amount] = {js(titles)}.map((title) => columns.indexOf(title));
const total = rows.filter((row) => row[region] === {js(region)}).reduce((sum, row) => sum + +row[amount], 0);
await app.fill({{{js(label(look, "text field", "total"))}: String(total)}});
await app.click({js(label(look, "button", "submit"))}); {READ}"""


def signup_recovery(prompt: str) -> Scripts:
    username, email = pick(r"username (\S+) and the email (\S+),", prompt)
    look = yield get_app(prompt)
    name_field, create = label(look, "text field", "username"), js(label(look, "button", "create"))
    values = {name_field: username, label(look, "text field", "email"): email}
    dialog = yield f"""await app.fill({js({**values, label(look, "check ?box", "rules"): True})});
await app.click({create}); {READ}"""
    offered = pick(r"You can have (\S+)", dialog)[0]
    yield f"""await app.click({js(label(dialog, "button", "OK"))});
await app.fill({js({name_field: offered})}); await app.click({create}); {READ}"""


def canvas(prompt: str) -> Scripts:
    look = yield get_app(prompt)
    tiles = sorted([*map(int, tile)] for tile in re.findall(r'"(\d+)" @(\d+),(\d+)', look))
    points = [point for _, *point in reversed(tiles[-3:])]
    yield f"for (const point of {js(points)}) await app.click(point); await app.getText();"


def remote_desktop(prompt: str) -> Scripts:
    icon, column, who, send = pick(r"Open (\w+) .* up the (.+) of the customer (\w+), .* press (\w+)", prompt)
    look = yield f"""{get_app(prompt)} await app.click({{ocr: {js(icon)}}});
await app.waitFor({{ocr: {js(who)}}}, {{timeout: 20000}}); await app.getText();"""
    x, y = pick(rf'"{who}" @(\d+),(\d+)', look)
    box = pick(r'"Type here" @(\d+),(\d+)', look)
    # The column is not among those printed, so it must lie to the right.
    yield f"""await app.scroll([{x}, {y}], {{dx: 90}});
const title = await app.waitFor({{ocr: {js(column)}}}, {{timeout: 20000}});
const texts = await app.getText({{emit: false}});
const cell = texts.find((it) => Math.abs(it.y - {y}) < 8 && Math.abs(it.frame[0] - title.frame[0]) < 20);
await app.click([{box[0]}, {box[1]}]); await app.typeText(cell.text);
await app.click({{ocr: {js(send)}}}); await app.getText();"""


SOLUTIONS: dict[str, Solution] = {
    "calculator": calculator,
    "edit": edit,
    "rename": rename,
    "setting": setting,
    "form": form,
    "canvas": canvas,
    "form-repeat": form_repeat,
    "bulk-entry": bulk_entry,
    "large-table": large_table,
    "remote-desktop": remote_desktop,
    "signup-recovery": signup_recovery,
    "coexistence": form,
}
# For the requests after the first.
FOLLOW_UPS: dict[str, Solution] = {"form-repeat": form_again}
