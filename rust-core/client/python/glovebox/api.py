# This file is made from rust-core/api/src/methods.rs. Do not edit it.
# fmt: off
# ruff: noqa: E501
# mypy: disable-error-code="no-any-return, overload-overlap, overload-cannot-match, assignment"
"""The calls of the script API, and the types that they take and give."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from re import Pattern
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, overload

from .handle import Handle, Screenshot, by_position


class AnyOf(TypedDict):
    any: Sequence[Match | Query]


Point: TypeAlias = "Sequence[float]"
Frame: TypeAlias = "Sequence[float]"
Match: TypeAlias = "str | Pattern[str]"
Target: TypeAlias = "float | Point | Match | Query | Element | TextRun | AnyOf"
MenuPath: TypeAlias = "Match | Sequence[Match]"
FieldValue: TypeAlias = "Match | float | bool | Sequence[Match | float]"
WindowRef: TypeAlias = "float | Match | Mapping[str, Any]"
MouseButton: TypeAlias = "Literal[\"left\", \"right\", \"middle\"]"
Modifier: TypeAlias = "Literal[\"shift\", \"ctrl\", \"alt\", \"super\", \"mod\"]"
CellValue: TypeAlias = "str | float | bool | None | Mapping[str, Any]"
Route: TypeAlias = "Literal[\"accessibility\", \"background\", \"foreground\"]"
Region: TypeAlias = "Frame | Mapping[str, Any] | Target"
Direction: TypeAlias = "Literal[\"up\", \"down\", \"left\", \"right\"]"


class Query(TypedDict):
    role: NotRequired[Match]
    label: NotRequired[Match]
    name: NotRequired[Match]
    id: NotRequired[Match]
    value: NotRequired[Match | float]
    placeholder: NotRequired[Match]
    help: NotRequired[Match]
    text: NotRequired[Match]
    focused: NotRequired[bool]
    selected: NotRequired[bool]
    checked: NotRequired[bool]
    disabled: NotRequired[bool]
    expanded: NotRequired[bool]
    editable: NotRequired[bool]
    required: NotRequired[bool]
    invalid: NotRequired[bool]
    busy: NotRequired[bool]
    css: NotRequired[str]
    ocr: NotRequired[Match]
    languages: NotRequired[list[str]]
    within: NotRequired[Target | Frame]
    nth: NotRequired[int]


class Element(TypedDict):
    index: int
    role: str
    label: str
    value: str | None
    id: str
    placeholder: str
    help: str
    row: NotRequired[str]
    focused: bool
    selected: bool
    checked: bool
    disabled: bool
    expanded: bool
    actions: list[str]
    depth: int
    frame: Frame | None


class TextRun(TypedDict):
    text: str
    x: float
    y: float
    frame: Frame
    confidence: float
    partOf: NotRequired[str]


class TextFormat(TypedDict):
    font: NotRequired[str]
    size: NotRequired[float | Literal["mixed"]]
    bold: NotRequired[bool | Literal["mixed"]]
    italic: NotRequired[bool | Literal["mixed"]]
    underline: NotRequired[bool | Literal["mixed"]]
    color: NotRequired[str]
    background: NotRequired[str]
    style: NotRequired[str]


class Table(TypedDict):
    columns: list[str]
    rows: list[list[str]]
    total: int | None
    complete: bool


class WindowInfo(TypedDict):
    index: int
    id: int
    title: str
    frame: Frame


class AppInfo(TypedDict):
    name: str
    id: str
    bundleId: str
    pid: int | None
    running: bool
    active: bool


class Permissions(TypedDict):
    platform: Literal["linux", "macos", "windows"]
    accessibility: bool
    routes: list[Route]
    notes: list[str]


class View(TypedDict):
    window: float
    width: float
    height: float
    scale: float


class ListedWindow(TypedDict):
    id: int
    app: str
    pid: int
    title: str | None
    frame: Frame


class MenuEntry(TypedDict):
    label: str
    submenu: bool
    disabled: bool
    checked: bool


class TabInfo(TypedDict):
    id: int
    url: str
    title: str | None
    profile: str | None
    browser: NotRequired[str]


class Storage(TypedDict):
    local: dict[str, str | None]
    session: dict[str, str | None]


class Exchange(TypedDict):
    url: str
    method: NotRequired[str]
    status: NotRequired[int]
    type: NotRequired[str]
    failure: NotRequired[str]
    requestBody: NotRequired[str]
    body: NotRequired[str]
    requestHeaders: NotRequired[dict[str, str]]
    headers: NotRequired[dict[str, str]]
    timing: NotRequired[dict[str, Any]]


class LogEntry(TypedDict):
    level: str
    text: str
    source: NotRequired[str]
    stack: NotRequired[list[str]]


class StyleRule(TypedDict):
    selector: str
    style: str
    media: NotRequired[str]
    source: NotRequired[str]


class Passkey(TypedDict):
    credentialId: str
    rpId: str
    userName: str
    signCount: float


class Download(TypedDict):
    name: str
    path: str | None
    url: str
    bytes: int
    state: Literal["inProgress", "complete", "failed"]


class Emulation(TypedDict):
    viewport: NotRequired[Viewport]
    device: NotRequired[Literal["phone", "tablet", "desktop"]]
    colorScheme: NotRequired[Literal["dark", "light"]]
    reducedMotion: NotRequired[bool | Literal["reduce"] | Literal["no-preference"]]
    locale: NotRequired[str]
    timezone: NotRequired[str]
    geolocation: NotRequired[Geolocation]
    offline: NotRequired[bool]
    throttle: NotRequired[Literal["3g", "slow-4g", "4g", "none"]]


class Viewport(TypedDict):
    width: float
    height: float
    scale: NotRequired[float]


class Geolocation(TypedDict):
    latitude: float
    longitude: float
    accuracy: NotRequired[float]


class Cookie(TypedDict):
    name: str
    value: str
    url: NotRequired[str]
    domain: NotRequired[str]
    path: NotRequired[str]
    expires: NotRequired[float]
    httpOnly: NotRequired[bool]
    secure: NotRequired[bool]
    sameSite: NotRequired[Literal["Strict", "Lax", "None"]]


class RouteReply(TypedDict):
    status: NotRequired[int]
    headers: NotRequired[dict[str, str]]
    contentType: NotRequired[str]
    body: NotRequired[str]
    json: NotRequired[Any]
    delay: NotRequired[float]


class Desktop(Handle):

    def create_browser_tab(self, browser_id: Any, url: str, *, profile: str | None = None, headless: bool | None = None, reuse: bool | None = None, emit: bool | None = None) -> Tab:
        "Another way to say `openTab`. There is one browser, whatever the id."
        return self._call("createBrowserTab", [browser_id, url], {"profile": profile, "headless": headless, "reuse": reuse, "emit": emit})

    @overload
    def get_app(self, query: str | Mapping[str, Any], /, *, devtools: Literal[True], open: str | PathLike[str] | None = None, activate: bool | None = None, foreground: bool | None = None, emit: bool | None = None) -> Tab: ...
    @overload
    def get_app(self, query: str | Mapping[str, Any] | Mapping[str, Any], /, *, open: str | PathLike[str] | None = None, devtools: bool | None = None, activate: bool | None = None, foreground: bool | None = None, emit: bool | None = None) -> App: ...
    def get_app(self, /, *values: Any, **options: Any) -> Any:
        "A handle to an app, by name, id, \"pid:123\", {pid} or {windowId}. Starts it if need be. Its tree is printed when the call ends, unless you read it or pass emit: false. open is the path of a file or folder for it to open. devtools starts an Electron app so that its handle has a tab's speed and calls too."
        return self._call("getApp", values, by_position(["query"], options))

    def list_apps(self, *, installed: bool | None = None, emit: bool | None = None) -> list[AppInfo]:
        "Prints and returns [{name, id, bundleId, pid, running, active}]."
        return self._call("listApps", [], {"installed": installed, "emit": emit})

    def list_windows(self) -> list[ListedWindow]:
        "[{id, app, pid, title, frame}]. The title is null until the app is approved."
        return self._call("listWindows", [], {})

    def get_state(self, *, emit: bool | None = None) -> dict[str, Any]:
        "Prints and returns {apps, tabs}."
        return self._call("getState", [], {"emit": emit})

    def permissions(self) -> Permissions:
        "What the system has granted, the input routes that exist here, and notes on them."
        return self._call("permissions", [], {})

    def read_clipboard(self) -> str | None:
        "The text on the user's own clipboard, or null. It is approved like an app named \"clipboard\"."
        return self._call("readClipboard", [], {})

    def write_clipboard(self, text: str) -> None:
        "Replaces what is on the user's own clipboard. To put text into an app, use paste."
        return self._call("writeClipboard", [text], {})

    def open_tab(self, url: str, *, profile: str | None = None, headless: bool | None = None, reuse: bool | None = None, emit: bool | None = None) -> Tab:
        "A handle to a new tab in Glovebox's own browser, with an app's reads and actions; queries also take css. Its tree is printed when the call ends. A named profile keeps logins; without one they end with the session. reuse gives an open tab that shows that page, the user's too, if there is one."
        return self._call("openTab", [url], {"profile": profile, "headless": headless, "reuse": reuse, "emit": emit})

    def list_tabs(self, *, all: bool | None = None, emit: bool | None = None) -> list[TabInfo]:
        "Prints and returns [{id, url, title, profile}] for this session's tabs, popups included. all adds the user's own: those of an attached browser, and by accessibility those of any other, once the user approves."
        return self._call("listTabs", [], {"all": all, "emit": emit})

    def get_tab(self, query: float | TabInfo | Mapping[str, Any], *, timeout: float | None = None, emit: bool | None = None) -> Tab:
        "A handle to one of those, for which it waits up to 3 s. url and title are the whole, a part or a RegExp."
        return self._call("getTab", [query], {"timeout": timeout, "emit": emit})

    def attach_browser(self, *, data_dir: str | PathLike[str] | None = None, emit: bool | None = None) -> list[TabInfo]:
        "Connects to the user's running Chrome, Chromium, Edge or Brave, where they are logged in, and prints and returns its tabs. The user is asked first. dataDir is its data folder, if that is not the usual one."
        return self._call("attachBrowser", [], {"data_dir": data_dir, "emit": emit})

    def save_checkpoint(self, name: str) -> str:
        "Keeps the tabs of Glovebox's own browser, with their cookies and storage, in a file. Returns its path."
        return self._call("saveCheckpoint", [name], {})

    def restore_checkpoint(self, name: str) -> list[Tab]:
        "Opens those tabs again, logged in as they were, and returns their handles."
        return self._call("restoreCheckpoint", [name], {})

    def list_saved(self) -> list[dict[str, Any]]:
        "[{name, summary, path}] for what lib has. It runs nothing."
        return self._call("listSaved", [], {})

    def export(self, *, save: str | None = None, last: float | None = None, emit: bool | None = None) -> str:
        "Prints and returns this session's successful actions as a script with queries in place of indices. save: NAME also keeps it as lib.NAME; last: N takes only the last N steps. Passwords become arguments."
        return self._call("export", [], {"save": save, "last": last, "emit": emit})


class App(Handle):
    name: str
    id: str
    bundle_id: str
    pid: int

    @property
    def view(self) -> View | None:
        return self._call("view", [], {})

    @property
    def last_route(self) -> Route | None:
        return self._call("lastRoute", [], {})

    def windows(self) -> list[WindowInfo]:
        "[{index, id, title, frame}], with frames in screen points. A window keeps its index for the session."
        return self._call("windows", [], {})

    def window(self, which: WindowRef | Window | None = None) -> Window:
        "The current window, or another by index or title. It has move(x, y) and resize(width, height) in screen points, minimize(), restore(), raise() and close(). Each is checked."
        return self._call("window", [which], {})

    def quit(self, *, timeout: float | None = None) -> bool:
        "Asks the app to quit. Returns false, and says why, if it stayed."
        return self._call("quit", [], {"timeout": timeout})

    def activate(self, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Brings the app to the front. It interrupts the user, and is seldom needed."
        return self._call("activate", [], {"foreground": foreground, "timeout": timeout, "window": window})

    def get_ax_state(self, *, disable_diffing: bool | None = None, frames: bool | None = None, menus: bool | None = None, root: Target | None = None, full: bool | None = None, max_nodes: float | None = None, max_depth: float | None = None, emit: bool | None = None, window: WindowRef | Window | None = None) -> str:
        "Waits for the app to react, then prints and returns the window's tree: whole at first, then only what changed. disableDiffing prints it whole; frames adds @x,y wxh; menus adds closed menus; root reads one branch or folded bar; full turns off the outline of a big window; emit: false returns the whole tree without printing."
        return self._call("getAXState", [], {"disable_diffing": disable_diffing, "frames": frames, "menus": menus, "root": root, "full": full, "max_nodes": max_nodes, "max_depth": max_depth, "emit": emit, "window": window})

    def get_screenshot(self, *, emit: bool | None = None, window: WindowRef | Window | None = None, region: Region | None = None, full_page: bool | None = None, format: Literal["png", "jpeg"] | None = None, quality: float | None = None) -> Screenshot:
        "Shows the window, even when it is covered. Returns a Uint8Array with width, height, origin, mimeType and base64 data. region is [x, y, w, h] or an element; fullPage is for a tab."
        return self._call("getScreenshot", [], {"emit": emit, "window": window, "region": region, "full_page": full_page, "format": format, "quality": quality})

    def get_ax_state_and_screenshot(self, *, disable_diffing: bool | None = None, frames: bool | None = None, menus: bool | None = None, root: Target | None = None, full: bool | None = None, max_nodes: float | None = None, max_depth: float | None = None, emit: bool | None = None, window: WindowRef | Window | None = None, region: Region | None = None, full_page: bool | None = None, format: Literal["png", "jpeg"] | None = None, quality: float | None = None) -> dict[str, Any]:
        "Both at once: {state, screenshot}."
        return self._call("getAXStateAndScreenshot", [], {"disable_diffing": disable_diffing, "frames": frames, "menus": menus, "root": root, "full": full, "max_nodes": max_nodes, "max_depth": max_depth, "emit": emit, "window": window, "region": region, "full_page": full_page, "format": format, "quality": quality})

    @overload
    def find(self, query: Target, /, *, all: Literal[True], menus: bool | None = None, window: WindowRef | Window | None = None) -> list[Element]: ...
    @overload
    def find(self, query: Target, /, *, all: Literal[False] | None = None, menus: bool | None = None, window: WindowRef | Window | None = None) -> Element | None: ...
    def find(self, /, *values: Any, **options: Any) -> Any:
        "The first match or null, or with all a list; it neither waits nor prints. An element is {index, role, label, value, id, placeholder, help, focused, selected, checked, disabled, expanded, actions, depth, frame}."
        return self._call("find", values, by_position(["query"], options))

    @overload
    def table(self, target: Target | None = None, /, *, from_: float | None = None, limit: float | None = None, formulas: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> Table: ...
    @overload
    def table(self, /, *, from_: float | None = None, limit: float | None = None, formulas: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> Table: ...
    def table(self, /, *values: Any, **options: Any) -> Any:
        "Returns {columns, rows, total, complete} for a list, tree, table or sheet, rows out of view included. Each row is an array of strings. The target may be left out, or be a sheet's range such as \"A1:F40\". limit is 2000; a negative from counts from the end; formulas gives them in place of their results. complete means that it was read to its last row."
        return self._call("table", values, by_position(["target"], options))

    def get_text(self, *, region: Region | None = None, languages: Sequence[str] | None = None, disable_diffing: bool | None = None, emit: bool | None = None, window: WindowRef | Window | None = None) -> list[TextRun]:
        "Reads the pixels by local OCR. Prints \"text\" @x,y lines, later only what changed, and returns [{text, x, y, frame, confidence}]. Act on them with {ocr: \"text\"}."
        return self._call("getText", [], {"region": region, "languages": languages, "disable_diffing": disable_diffing, "emit": emit, "window": window})

    def menus(self, path: MenuPath | None = None, *, emit: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> list[MenuEntry]:
        "Prints and returns the menus, or the items of one."
        return self._call("menus", [path], {"emit": emit, "timeout": timeout, "window": window})

    def nodes(self, *, menus: bool | None = None, window: WindowRef | Window | None = None) -> list[Element]:
        "Every element, silently."
        return self._call("nodes", [], {"menus": menus, "window": window})

    @overload
    def text(self, /, *, timeout: float | None = None, window: WindowRef | Window | None = None) -> str: ...
    @overload
    def text(self, target: Target, /, *, timeout: float | None = None, window: WindowRef | Window | None = None) -> str: ...
    def text(self, /, *values: Any, **options: Any) -> Any:
        "The whole value, uncut, also of a long editor. For a container, the text inside it, a line an element. With no target, all of the window's one document or text area, or else of a dialog."
        return self._call("text", values, by_position(["target"], options))

    @overload
    def format(self, target: Target, /, *, timeout: float | None = None, window: WindowRef | Window | None = None) -> TextFormat: ...
    @overload
    def format(self, target: Target, text: str, /, *, prefix: str | None = None, suffix: str | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> TextFormat: ...
    def format(self, /, *values: Any, **options: Any) -> Any:
        "Returns {font, size, bold, italic, underline, color, background, style} for the target's text, or for the one place in it where the text occurs. What varies is \"mixed\", and what the app does not tell is left out."
        return self._call("format", values, by_position(["target", "text"], options))

    def frame(self, target: Target, *, timeout: float | None = None, window: WindowRef | Window | None = None) -> Frame:
        "[x, y, w, h] in screenshot pixels."
        return self._call("frame", [target], {"timeout": timeout, "window": window})

    def center(self, target: Target, *, timeout: float | None = None, window: WindowRef | Window | None = None) -> Point:
        "[x, y]: the middle of its visible part."
        return self._call("center", [target], {"timeout": timeout, "window": window})

    def list_actions(self, target: Target, *, timeout: float | None = None, window: WindowRef | Window | None = None) -> list[str]:
        "The names that performSecondaryAction takes."
        return self._call("listActions", [target], {"timeout": timeout, "window": window})

    def wait_for_change(self, *, timeout: float | None = None, window: WindowRef | Window | None = None) -> dict[str, Any]:
        "Waits up to 5 s for the app to differ from when it was last looked at. Returns {changed, ms}."
        return self._call("waitForChange", [], {"timeout": timeout, "window": window})

    def settle(self, *, stable_for: float | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> dict[str, Any]:
        "Waits up to 5 s until nothing has changed for stableFor (300 ms). Returns {stable, ms}."
        return self._call("settle", [], {"stable_for": stable_for, "timeout": timeout, "window": window})

    def fill(self, fields: Mapping[str, FieldValue] | Sequence[Sequence[Target | FieldValue]], *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Sets text fields, choices, checkboxes, radio buttons and sliders in order, and reads each back. An index can stand for a label. An array is all of a control's choices. If one fails, the error says which were set."
        return self._call("fill", [fields], {"foreground": foreground, "timeout": timeout, "window": window})

    def select(self, target: Target, item: MenuPath, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Picks from a combo box, list, tab list or radio group. An array is all the choices, or a path in a tree or from a menu button. A miss lists the choices."
        return self._call("select", [target, item], {"foreground": foreground, "timeout": timeout, "window": window})

    def set_range(self, at: str, rows: Sequence[Sequence[CellValue]], *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Writes rows into a sheet from that cell on, and reads them back. A string is always text, null empties a cell, and a formula is {formula: \"=B1*2\"}."
        return self._call("setRange", [at, rows], {"foreground": foreground, "timeout": timeout, "window": window})

    def menu(self, path: MenuPath, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Picks a menu command. A miss lists the items."
        return self._call("menu", [path], {"foreground": foreground, "timeout": timeout, "window": window})

    def context_menu(self, target: Target, item: MenuPath, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Opens the target's context menu and picks the item, or a path of items."
        return self._call("contextMenu", [target, item], {"foreground": foreground, "timeout": timeout, "window": window})

    def choose_file(self, path: str | PathLike[str], *, replace: bool | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Finishes the open or save dialog that is showing or about to, and waits for it to close. replace agrees to save over a file. If the app asks whether to keep the format that the path names, it says yes."
        return self._call("chooseFile", [path], {"replace": replace, "foreground": foreground, "timeout": timeout, "window": window})

    def scroll_to(self, query: Target, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> Element | TextRun:
        "Scrolls until it is in view, and returns it."
        return self._call("scrollTo", [query], {"foreground": foreground, "timeout": timeout, "window": window})

    @overload
    def paste(self, target: Target | None, text: str, /, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    @overload
    def paste(self, text: str, /, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    def paste(self, /, *values: Any, **options: Any) -> Any:
        "Pastes the text, then puts the user's clipboard back."
        return self._call("paste", values, by_position(["target", "text"], options))

    def copy(self, target: Target | None = None, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> str:
        "Returns the text that the app copies for its selection, then puts the user's clipboard back."
        return self._call("copy", [target], {"foreground": foreground, "timeout": timeout, "window": window})

    def wait_for(self, query: Target, *, gone: bool | None = None, message: str | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> Element | None:
        "Waits up to 5 s for a match, also in a dialog that opens late, or for the function to give a truthy value. Returns it, or throws. gone waits for the opposite."
        return self._call("waitFor", [query], {"gone": gone, "message": message, "timeout": timeout, "window": window})

    def expect(self, query: Target, *, gone: bool | None = None, message: str | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> Element | None:
        "Like waitFor, for 3 s, and prints the window's state if it fails."
        return self._call("expect", [query], {"gone": gone, "message": message, "timeout": timeout, "window": window})

    @overload
    def click(self, target: Target, /, *, optional: Literal[True], button: Literal["left", "right", "middle"] | None = None, mouse_button: Literal["left", "right", "middle"] | None = None, count: float | None = None, click_count: float | None = None, modifiers: Sequence[Modifier] | str | None = None, raw: bool | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> bool: ...
    @overload
    def click(self, target: Target, /, *, button: Literal["left", "right", "middle"] | None = None, mouse_button: Literal["left", "right", "middle"] | None = None, count: float | None = None, click_count: float | None = None, modifiers: Sequence[Modifier] | str | None = None, raw: bool | None = None, optional: bool | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    def click(self, /, *values: Any, **options: Any) -> Any:
        "Presses the element, or clicks the point. modifiers is a list such as [\"ctrl\"]; raw forces the mouse. With optional it returns whether anything matched by the timeout. In a sheet, \"B2:D9\" selects that range."
        return self._call("click", values, by_position(["target"], options))

    def double_click(self, target: Target, *, button: Literal["left", "right", "middle"] | None = None, mouse_button: Literal["left", "right", "middle"] | None = None, count: float | None = None, click_count: float | None = None, modifiers: Sequence[Modifier] | str | None = None, raw: bool | None = None, optional: bool | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "click with count: 2."
        return self._call("doubleClick", [target], {"button": button, "mouse_button": mouse_button, "count": count, "click_count": click_count, "modifiers": modifiers, "raw": raw, "optional": optional, "foreground": foreground, "timeout": timeout, "window": window})

    def right_click(self, target: Target, *, button: Literal["left", "right", "middle"] | None = None, mouse_button: Literal["left", "right", "middle"] | None = None, count: float | None = None, click_count: float | None = None, modifiers: Sequence[Modifier] | str | None = None, raw: bool | None = None, optional: bool | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Opens the context menu, whose items then show in getAXState()."
        return self._call("rightClick", [target], {"button": button, "mouse_button": mouse_button, "count": count, "click_count": click_count, "modifiers": modifiers, "raw": raw, "optional": optional, "foreground": foreground, "timeout": timeout, "window": window})

    def hover(self, target: Target, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Moves the pointer there."
        return self._call("hover", [target], {"foreground": foreground, "timeout": timeout, "window": window})

    @overload
    def press_key(self, target: Target | None, keys: str, /, *, repeat: float | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    @overload
    def press_key(self, keys: str, /, *, repeat: float | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    def press_key(self, /, *values: Any, **options: Any) -> Any:
        "Presses keys, as in \"Return\", \"mod+s\" or the sequence \"ctrl+a BackSpace\". See help(\"keys\")."
        return self._call("pressKey", values, by_position(["keys", "target"], options))

    @overload
    def type_text(self, target: Target | None, text: str, /, *, delay: float | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    @overload
    def type_text(self, text: str, /, *, delay: float | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    def type_text(self, /, *values: Any, **options: Any) -> Any:
        "Types exactly this text at the caret, after focusing the target if there is one. \\n is Return and \\t is Tab. It keeps pace with the app, or waits delay ms between keys."
        return self._call("typeText", values, by_position(["target", "text"], options))

    @overload
    def scroll(self, target: Target | None, dy: float, /, *, dx: float | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    @overload
    def scroll(self, target: Target | None, /, *, dx: float | None = None, dy: float | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    @overload
    def scroll(self, target: Target | None, direction: Direction, pages: float | None = None, /, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    def scroll(self, /, *values: Any, **options: Any) -> Any:
        "Scrolls by lines (positive is down or right) or by pages. A null target is the middle of the window."
        return self._call("scroll", values, by_position(["direction", "pages", "target"], options))

    @overload
    def drag(self, from_: Target, to: Target, /, *, button: Literal["left", "right", "middle"] | None = None, modifiers: Sequence[Modifier] | str | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    @overload
    def drag(self, path: Sequence[Point], /, *, button: Literal["left", "right", "middle"] | None = None, modifiers: Sequence[Modifier] | str | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    def drag(self, /, *values: Any, **options: Any) -> Any:
        "Presses at the first, moves through the rest, and releases at the last. Takes button and modifiers."
        return self._call("drag", values, by_position(["from_", "path", "to"], options))

    def set_value(self, target: Target, value: FieldValue, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Replaces a field's or cell's text, or sets a slider, checkbox or combo box, and reads it back."
        return self._call("setValue", [target, value], {"foreground": foreground, "timeout": timeout, "window": window})

    def focus(self, target: Target, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Moves the app's keyboard focus there."
        return self._call("focus", [target], {"foreground": foreground, "timeout": timeout, "window": window})

    @overload
    def select_text(self, target: Target, /, *, start: float | None = None, length: float | None = None, selection_type: Literal["text", "cursor_before", "cursor_after"] | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    @overload
    def select_text(self, target: Target, text: str, /, *, prefix: str | None = None, suffix: str | None = None, selection_type: Literal["text", "cursor_before", "cursor_after"] | None = None, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None: ...
    def select_text(self, /, *values: Any, **options: Any) -> Any:
        "Selects by offsets, or the one place where the text occurs. selectionType \"cursor_before\" or \"cursor_after\" places the caret instead."
        return self._call("selectText", values, by_position(["target", "text"], options))

    def perform_secondary_action(self, target: Target, name: str, *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Does one of listActions(target)."
        return self._call("performSecondaryAction", [target, name], {"foreground": foreground, "timeout": timeout, "window": window})


class Tab(App):
    id: int

    def goto(self, url: str) -> None:
        "Loads the page and waits for it, even in a hung or crashed tab. A redirect, a failed load or an HTTP error is a notice in the result."
        return self._call("goto", [url], {})

    def back(self) -> None:
        "Goes to the previous page."
        return self._call("back", [], {})

    def forward(self) -> None:
        "Goes to the next page."
        return self._call("forward", [], {})

    def reload(self) -> None:
        "Loads the page again."
        return self._call("reload", [], {})

    def close(self) -> None:
        "Closes the tab, whatever its page says."
        return self._call("close", [], {})

    def url(self) -> str:
        "The present URL."
        return self._call("url", [], {})

    def title(self) -> str:
        "The page's title."
        return self._call("title", [], {})

    def dialog(self) -> Dialog | None:
        "The open alert, confirm or prompt, or null: {type, message, defaultValue, accept(text), dismiss()}. Until it is answered, reads show it in place of the page."
        return self._call("dialog", [], {})

    def page_text(self) -> str:
        "Returns the page's text, with that of its frames, or the text of the PDF that the tab shows."
        return self._call("pageText", [], {})

    def evaluate(self, code: str, *args: Any) -> Any:
        "Runs in the page's main frame, and returns the result as JSON. Over 8 MB is an error. The function sees its arguments, not your variables. An element from find() arrives as its DOM node."
        return self._call("evaluate", [code, *args], {})

    def styles(self, target: Target, *, timeout: float | None = None, window: WindowRef | Window | None = None) -> list[StyleRule]:
        "The CSS rules that apply to the element, the strongest first: [{selector, style, media, source}]."
        return self._call("styles", [target], {"timeout": timeout, "window": window})

    def dismiss_consent(self, *, accept: bool | None = None, timeout: float | None = None) -> Literal["rejected", "accepted", "none"]:
        "Answers a known cookie consent wall, with its refusal unless accept is true. Returns \"rejected\", \"accepted\" or \"none\"."
        return self._call("dismissConsent", [], {"accept": accept, "timeout": timeout})

    def authenticate(self, login: Mapping[str, Any]) -> None:
        "Gives the HTTP password that the tab's site asks for, and loads the page again."
        return self._call("authenticate", [login], {})

    def webauthn(self, *, verified: bool | None = None) -> list[Passkey]:
        "Gives the tab a virtual authenticator that makes and uses passkeys unasked, and returns those that it holds. With verified: false, the user's PIN or fingerprint is wrong."
        return self._call("webauthn", [], {"verified": verified})

    def upload(self, target: Target, paths: str | PathLike[str] | Sequence[str | PathLike[str]], *, foreground: bool | None = None, timeout: float | None = None, window: WindowRef | Window | None = None) -> None:
        "Gives files to an input, or to a button that opens a chooser. They must be inside the config's files.allow."
        return self._call("upload", [target, paths], {"foreground": foreground, "timeout": timeout, "window": window})

    def downloads(self, *, timeout: float | None = None) -> list[Download]:
        "Waits for the downloads in progress, or for one to begin (1 s, or the timeout), and returns [{name, path, url, bytes, state}]."
        return self._call("downloads", [], {"timeout": timeout})

    def pdf(self, *, name: str | None = None, paper: Literal["A3", "A4", "A5", "Letter", "Legal"] | None = None, landscape: bool | None = None, background: bool | None = None, scale: float | None = None, pages: str | None = None) -> str:
        "Prints the page to a file, or saves the PDF that the tab shows, and returns its path."
        return self._call("pdf", [], {"name": name, "paper": paper, "landscape": landscape, "background": background, "scale": scale, "pages": pages})

    def cookies(self, *, url: str | None = None) -> list[Cookie]:
        "The cookies of the tab's site, or of another approved URL: [{name, value, domain, path, expires, httpOnly, secure, sameSite}]."
        return self._call("cookies", [], {"url": url})

    def set_cookies(self, cookies: Sequence[Cookie]) -> None:
        "Sets cookies, and reads them back."
        return self._call("setCookies", [cookies], {})

    def clear_cookies(self) -> None:
        "Removes the cookies of the tab's site."
        return self._call("clearCookies", [], {})

    def storage(self, options: Mapping[str, Any] | None = None) -> Storage:
        "Makes any changes, where null removes a key, and returns {local, session}."
        return self._call("storage", [options], {})

    def logs(self, *, clear: bool | None = None) -> list[LogEntry]:
        "The last 500 console messages and errors: [{level, text, source, stack}]. Places go through source maps."
        return self._call("logs", [], {"clear": clear})

    def network(self, *, url: Match | None = None, bodies: bool | None = None, headers: bool | None = None, timings: bool | None = None, clear: bool | None = None) -> list[Exchange]:
        "The last 500 requests, its workers' too: [{method, url, status, type, failure}]. bodies adds requestBody and body, headers adds requestHeaders and headers, and timings adds timing: {started, waiting, total} in ms."
        return self._call("network", [], {"url": url, "bodies": bodies, "headers": headers, "timings": timings, "clear": clear})

    def route(self, pattern: Match, reply: RouteReply | Literal["abort"] | None) -> None:
        "Answers matching requests in place of the server. pattern is a URL, a RegExp, or a glob that begins with ** or /, such as \"**\\/api/*\". The latest route wins. delay is in ms, and alone it only holds the request up."
        return self._call("route", [pattern, reply], {})

    def unroute(self, pattern: Match | None = None) -> None:
        "Removes that route, or all of them."
        return self._call("unroute", [pattern], {})

    def emulate(self, options: Emulation | None) -> None:
        "viewport is {width, height, scale}, device \"phone\", \"tablet\" or \"desktop\", colorScheme \"dark\" or \"light\", locale as in \"de-DE\", timezone an IANA name, geolocation {latitude, longitude, accuracy}, and throttle \"3g\", \"slow-4g\", \"4g\" or \"none\". reducedMotion and offline are booleans. Each lasts until emulate(null)."
        return self._call("emulate", [options], {})


class Window(Handle):
    index: int
    id: int
    title: str
    frame: Frame

    def move(self, x: float, y: float) -> None:
        return self._call("move", [x, y], {})

    def resize(self, width: float, height: float) -> None:
        return self._call("resize", [width, height], {})

    def minimize(self) -> None:
        return self._call("minimize", [], {})

    def restore(self) -> None:
        return self._call("restore", [], {})

    def raise_(self) -> None:
        return self._call("raise", [], {})

    def close(self) -> None:
        return self._call("close", [], {})


class Dialog(Handle):
    type: Literal["alert", "confirm", "prompt", "beforeunload"]
    message: str
    default_value: str

    def accept(self, text: str | None = None) -> None:
        return self._call("accept", [text], {})

    def dismiss(self) -> None:
        return self._call("dismiss", [], {})
