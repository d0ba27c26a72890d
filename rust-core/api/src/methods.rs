//! Every method of the script API.
//!
//! An entry names the function in `session::ops` that runs the method, and that function's arguments. The
//! JavaScript methods, `help()`, the declarations and `docs/reference.md` are made from the table.

use std::path::PathBuf;

use desktop::{CellRange, Storage};
use state::BrowserPower;

use crate::*;

/// Passes the table to the macro `$make`.
#[macro_export]
macro_rules! with_methods {
    ($make:ident) => { $make! {

"apps" {
    /// A handle to an app, by name, id, "pid:123", {pid} or {windowId}. Starts it if need be. Its tree is printed when
    /// the call ends, unless you read it or pass emit: false. open is the path of a file or folder for it to open.
    /// devtools starts an Electron app so that its handle has a tab's speed and calls too.
    Read Gb "getApp" get_app(query: AppQuery, options: GetAppOptions).returns("App").overloads(&[
        "(query: string | { pid: number }, options: GetAppOptions & { devtools: true }): Promise<App & TabMembers>",
        "(query: string | { pid: number } | { windowId: number }, options?: GetAppOptions): Promise<App>",
    ]);
    /// Prints and returns [{name, id, bundleId, pid, running, active}].
    Read Gb "listApps" list_apps(options: ListAppsOptions).prints("AppInfo[]");
    /// [{id, app, pid, title, frame}]. The title is null until the app is approved.
    Read Gb "listWindows" list_windows(_ignored: Rest).returns("ListedWindow[]");
    /// Prints and returns {apps, tabs}.
    Read Gb "getState" get_state(options: EmitOptions).prints("{ apps: AppInfo[]; tabs: TabInfo[] }");
    /// What the system has granted, the input routes that exist here, and notes on them.
    Read Gb "permissions" permissions(_ignored: Rest).returns("Permissions");
    /// The text on the user's own clipboard, or null. It is approved like an app named "clipboard".
    Read Gb "readClipboard" read_clipboard(_ignored: Rest).returns("string | null");
    /// Replaces what is on the user's own clipboard. To put text into an app, use paste.
    Action Gb "writeClipboard" write_clipboard(text: PastedText);
    /// {window, width, height, scale}: the current window's index and the size of its screenshot.
    Read App "view" view().property("View | null");
    /// How the last action went: "accessibility", "background" or "foreground".
    Read App "lastRoute" last_route().property("Route | null");
    /// [{index, id, title, frame}], with frames in screen points. A window keeps its index for the session.
    Read App "windows" windows(_ignored: Rest).returns("WindowInfo[]")
        .goes_to(AppPart::Native);
    /// The current window, or another by index or title. It has move(x, y) and resize(width, height) in screen points,
    /// minimize(), restore(), raise() and close(). Each is checked.
    Read App "window" window(which: Option<WindowRef>)
        .overloads(&["(which?: WindowRef): Promise<Window> & WindowControls"])
        .goes_to(AppPart::Native);
    /// Asks the app to quit. Returns false, and says why, if it stayed.
    Leave App "quit" quit(options: TimeoutOptions).returns("boolean")
        .goes_to(AppPart::Native);
    /// Brings the app to the front. It interrupts the user, and is seldom needed.
    Action App "activate" activate(options: ActionOptions).usage("{window}")
        .goes_to(AppPart::Native);
}

"reading" {
    /// Waits for the app to react, then prints and returns the window's tree: whole at first, then only what changed.
    /// disableDiffing prints it whole; frames adds @x,y wxh; menus adds closed menus; root reads one branch or folded bar;
    /// full turns off the outline of a big window; emit: false returns the whole tree without printing.
    Read App "getAXState" get_ax_state(options: StateOptions).prints("string");
    /// Shows the window, even when it is covered. Returns a Uint8Array with width, height, origin, mimeType and base64
    /// data. region is [x, y, w, h] or an element; fullPage is for a tab.
    Read App "getScreenshot" get_screenshot(options: ScreenshotOptions).prints("Screenshot")
        .usage("{region, fullPage, format, quality, emit}");
    /// Both at once: {state, screenshot}.
    Read App "getAXStateAndScreenshot" get_state_and_screenshot(options: StateAndScreenshotOptions)
        .prints("{ state: string; screenshot: Screenshot }").usage("options");
    /// The first match or null, or with all a list; it neither waits nor prints. An element is {index, role, label,
    /// value, id, placeholder, help, focused, selected, checked, disabled, expanded, actions, depth, frame}.
    Read App "find" find(query: Target, options: FindOptions).returns("Element | null").overloads(&[
        "(query: Target, options: FindOptions & { all: true }): Promise<Element[]>",
        "(query: Target, options?: FindOptions & { all?: false }): Promise<Element | null>",
    ]);
    /// Returns {columns, rows, total, complete} for a list, tree, table or sheet, rows out of view included. Each row is
    /// an array of strings. The target may be left out, or be a sheet's range such as "A1:F40". limit is 2000; a
    /// negative from counts from the end; formulas gives them in place of their results. complete means that it was
    /// read to its last row.
    Read App "table" table(target: TableTarget, options: TableOptions).returns("Table").overloads(&[
        "(target?: Target | null, options?: TableOptions): Promise<Table>",
        "(options: TableOptions): Promise<Table>",
    ]);
    /// Reads the pixels by local OCR. Prints "text" @x,y lines, later only what changed, and returns [{text, x, y,
    /// frame, confidence}]. Act on them with {ocr: "text"}.
    Read App "getText" get_text(options: TextOptions).prints("TextRun[]");
    /// Prints and returns the menus, or the items of one.
    Read App "menus" menus(path: ListedMenu, options: MenusOptions).prints("MenuEntry[]")
        .goes_to(AppPart::Native);
    /// Every element, silently.
    Read App "nodes" nodes(options: NodesOptions).returns("Element[]");
    /// The whole value, uncut, also of a long editor. For a container, the text inside it, a line an element. With no
    /// target, all of the window's one document or text area, or else of a dialog.
    Read App "text" text(target: TextTarget, options: WaitOptions).returns("string").usage("target?")
        .overloads(&["(options?: WaitOptions): Promise<string>", "(target: Target, options?: WaitOptions): Promise<string>"]);
    /// Returns {font, size, bold, italic, underline, color, background, style} for the target's text, or for the one
    /// place in it where the text occurs. What varies is "mixed", and what the app does not tell is left out.
    Read App "format" format(target: Target, text: SoughtText, options: FormatOptions).returns("TextFormat")
        .usage("target, text?, {prefix, suffix}").overloads(&[
        "(target: Target, options?: WaitOptions): Promise<TextFormat>",
        "(target: Target, text: string, options?: FormatOptions): Promise<TextFormat>",
    ]);
    /// [x, y, w, h] in screenshot pixels.
    Read App "frame" frame(target: Target, options: WaitOptions).returns("Frame");
    /// [x, y]: the middle of its visible part.
    Read App "center" center(target: Target, options: WaitOptions).returns("Point");
    /// The names that performSecondaryAction takes.
    Read App "listActions" list_actions(target: Target, options: WaitOptions).returns("string[]");
    /// Waits up to 5 s for the app to differ from when it was last looked at. Returns {changed, ms}.
    Read App "waitForChange" wait_for_change(options: WaitOptions).returns("{ changed: boolean; ms: number }")
        .usage("{timeout}");
    /// Waits up to 5 s until nothing has changed for stableFor (300 ms). Returns {stable, ms}.
    Read App "settle" settle(options: SettleOptions).returns("{ stable: boolean; ms: number }")
        .usage("{timeout, stableFor}");
}

"steps" {
    /// Sets text fields, choices, checkboxes, radio buttons and sliders in order, and reads each back. An index can
    /// stand for a label. An array is all of a control's choices. If one fails, the error says which were set.
    Action App "fill" fill(fields: Form, options: ActionOptions).usage("{label: value, …} | [[target, value], …]");
    /// Picks from a combo box, list, tab list or radio group. An array is all the choices, or a path in a tree or from
    /// a menu button. A miss lists the choices.
    Action App "select" select(target: Target, item: Choice, options: ActionOptions);
    /// Writes rows into a sheet from that cell on, and reads them back. A string is always text, null empties a cell,
    /// and a formula is {formula: "=B1*2"}.
    Action App "setRange" set_range(at: CellRange, rows: Block, options: ActionOptions).usage(r#""A1", rows"#);
    /// Picks a menu command. A miss lists the items.
    Action App "menu" menu(path: MenuPath, options: ActionOptions).usage(r#""File > Export" | ["File", "Export…"]"#)
        .goes_to(AppPart::Native);
    /// Opens the target's context menu and picks the item, or a path of items.
    Action App "contextMenu" context_menu(target: Target, item: MenuPath, options: ActionOptions)
        .goes_to(AppPart::Native);
    /// Finishes the open or save dialog that is showing or about to, and waits for it to close. replace agrees to save
    /// over a file. If the app asks whether to keep the format that the path names, it says yes.
    Action App "chooseFile" choose_file(path: PathBuf, options: ChooseFileOptions).usage("path, {replace}")
        .goes_to(AppPart::Native);
    /// Scrolls until it is in view, and returns it.
    Action App "scrollTo" scroll_to(query: Target, options: ActionOptions).returns("Element | TextRun");
    /// Pastes the text, then puts the user's clipboard back.
    Action App "paste" paste(target: KeyTarget, text: PastedText, options: ActionOptions).usage("[target,] text");
    /// Returns the text that the app copies for its selection, then puts the user's clipboard back.
    Action App "copy" copy(target: Option<Target>, options: ActionOptions).returns("string");
    /// Waits up to 5 s for a match, also in a dialog that opens late, or for the function to give a truthy value.
    /// Returns it, or throws. gone waits for the opposite.
    Wait App "waitFor" wait_for(query: Target, options: ExpectOptions).returns("Element | null")
        .usage("query | function, {timeout, gone}").overloads(WAIT_FORMS);
    /// Like waitFor, for 3 s, and prints the window's state if it fails.
    Wait App "expect" expect(query: Target, options: ExpectOptions).returns("Element | null")
        .usage("query | function, {timeout, gone, message}").overloads(WAIT_FORMS);
}

"acting" {
    /// Presses the element, or clicks the point. modifiers is a list such as ["ctrl"]; raw forces the mouse.
    /// With optional it returns whether anything matched by the timeout. In a sheet, "B2:D9" selects that range.
    Action App "click" click(target: Target, options: ClickOptions).returns("boolean | undefined")
        .usage("target, {button, count, modifiers, raw, optional}").overloads(&[
            "(target: Target, options: ClickOptions & { optional: true }): Promise<boolean>",
            "(target: Target, options?: ClickOptions): Promise<void>",
        ]);
    /// click with count: 2.
    Action App "doubleClick" double_click(target: Target, options: ClickOptions).usage("target");
    /// Opens the context menu, whose items then show in getAXState().
    Action App "rightClick" right_click(target: Target, options: ClickOptions).usage("target");
    /// Moves the pointer there.
    Action App "hover" hover(target: Target, options: ActionOptions);
    /// Presses keys, as in "Return", "mod+s" or the sequence "ctrl+a BackSpace". See help("keys").
    Action App "pressKey" press_key(target: KeyTarget, keys: Keys, options: KeyOptions).usage("[target,] keys, {repeat}");
    /// Types exactly this text at the caret, after focusing the target if there is one. \n is Return and \t is Tab.
    /// It keeps pace with the app, or waits delay ms between keys.
    Action App "typeText" type_text(target: KeyTarget, text: TypedText, options: TypeOptions)
        .usage("[target,] text, {delay}");
    /// Scrolls by lines (positive is down or right) or by pages. A null target is the middle of the window.
    Action App "scroll" scroll(target: Option<Target>, amount: ScrollAmount, options: ScrollOptions)
        .usage(r#"target, dy | {dx, dy} | "down", pages"#).overloads(&[
        "(target: Target | null, dy: number, options?: Omit<ScrollOptions, 'dy'>): Promise<void>",
        "(target: Target | null, lines: ScrollOptions): Promise<void>",
        "(target: Target | null, direction: Direction, pages?: number, options?: ActionOptions): Promise<void>",
    ]);
    /// Presses at the first, moves through the rest, and releases at the last. Takes button and modifiers.
    Action App "drag" drag(path: Stops, options: DragOptions).usage("from, to | [points]").overloads(&[
        "(from: Target, to: Target, options?: DragOptions): Promise<void>",
        "(path: Point[], options?: DragOptions): Promise<void>",
    ]);
    /// Replaces a field's or cell's text, or sets a slider, checkbox or combo box, and reads it back.
    Action App "setValue" set_value(target: Target, value: FieldValue, options: ActionOptions);
    /// Moves the app's keyboard focus there.
    Action App "focus" focus(target: Target, options: ActionOptions);
    /// Selects by offsets, or the one place where the text occurs. selectionType "cursor_before" or "cursor_after"
    /// places the caret instead.
    Action App "selectText" select_text(target: Target, text: SoughtText, options: SelectOptions)
        .usage("target, {start, length} | text, {prefix, suffix, selectionType}").overloads(&[
        "(target: Target, range?: Omit<SelectOptions, 'prefix' | 'suffix'>): Promise<void>",
        "(target: Target, text: string, options?: Omit<SelectOptions, 'start' | 'length'>): Promise<void>",
    ]);
    /// Does one of listActions(target).
    Action App "performSecondaryAction" perform_secondary_action(target: Target, name: String, options: ActionOptions);
}

"tabs" {
    /// A handle to a new tab in Glovebox's own browser, with an app's reads and actions; queries also take css. Its
    /// tree is printed when the call ends. A named profile keeps logins; without one they end with the session. reuse
    /// gives an open tab that shows that page, the user's too, if there is one.
    Action Gb "openTab" open_tab(url: Url, options: TabOptions).returns("Tab");
    /// Prints and returns [{id, url, title, profile}] for this session's tabs, popups included. all adds the user's
    /// own: those of an attached browser, and by accessibility those of any other, once the user approves.
    Read Gb "listTabs" list_tabs(options: ListTabsOptions).prints("TabInfo[]");
    /// A handle to one of those, for which it waits up to 3 s. url and title are the whole, a part or a RegExp.
    Read Gb "getTab" get_tab(query: TabQuery, options: GetTabOptions).returns("Tab")
        .usage("id | {url, title}, {timeout, emit}");
    /// Connects to the user's running Chrome, Chromium, Edge or Brave, where they are logged in, and prints and returns
    /// its tabs. The user is asked first. dataDir is its data folder, if that is not the usual one.
    Action Gb "attachBrowser" attach_browser(options: AttachOptions).prints("TabInfo[]").needs(BrowserPower::Attach);
    /// Keeps the tabs of Glovebox's own browser, with their cookies and storage, in a file. Returns its path.
    Action Gb "saveCheckpoint" save_checkpoint(name: PlainName).returns("string").needs(BrowserPower::Cookies);
    /// Opens those tabs again, logged in as they were, and returns their handles.
    Action Gb "restoreCheckpoint" restore_checkpoint(name: PlainName).returns("Tab[]").needs(BrowserPower::Cookies);
    /// Loads the page and waits for it, even in a hung or crashed tab. A redirect, a failed load or an HTTP error is a
    /// notice in the result.
    Leave Tab "goto" goto(url: Url);
    /// Goes to the previous page.
    Leave Tab "back" back();
    /// Goes to the next page.
    Leave Tab "forward" forward();
    /// Loads the page again.
    Action Tab "reload" reload();
    /// Closes the tab, whatever its page says.
    Leave Tab "close" close_tab();
    /// The present URL.
    Read Tab "url" url().returns("string");
    /// The page's title.
    Read Tab "title" title().returns("string");
    /// The open alert, confirm or prompt, or null: {type, message, defaultValue, accept(text), dismiss()}. Until it is
    /// answered, reads show it in place of the page.
    Read Tab "dialog" dialog().returns("Dialog | null");
    /// Returns the page's text, with that of its frames, or the text of the PDF that the tab shows.
    Read Tab "pageText" page_text().returns("string");
    /// Runs in the page's main frame, and returns the result as JSON. Over 8 MB is an error. The function sees its
    /// arguments, not your variables. An element from find() arrives as its DOM node.
    Action Tab "evaluate" evaluate(code: PageCode, args: PageArguments).returns("any").usage("fn | expression, ...args")
        .overloads(&["(code: ((...args: any[]) => unknown) | string, ...args: unknown[]): Promise<any>"])
        .needs(BrowserPower::Evaluate);
    /// The CSS rules that apply to the element, the strongest first: [{selector, style, media, source}].
    Read Tab "styles" styles(target: Target, options: WaitOptions).returns("StyleRule[]");
    /// Answers a known cookie consent wall, with its refusal unless accept is true. Returns "rejected", "accepted" or "none".
    Action Tab "dismissConsent" dismiss_consent(options: ConsentOptions).returns(r#""rejected" | "accepted" | "none""#);
    /// Gives the HTTP password that the tab's site asks for, and loads the page again.
    Action Tab "authenticate" authenticate(login: Login).usage("{username, password}");
    /// Gives the tab a virtual authenticator that makes and uses passkeys unasked, and returns those that it holds.
    /// With verified: false, the user's PIN or fingerprint is wrong.
    Action Tab "webauthn" webauthn(options: WebAuthnOptions).returns("Passkey[]");
    /// Gives files to an input, or to a button that opens a chooser. They must be inside the config's files.allow.
    Action Tab "upload" upload(target: Target, paths: Vec<PathBuf>, options: ActionOptions);
    /// Waits for the downloads in progress, or for one to begin (1 s, or the timeout), and returns [{name, path, url,
    /// bytes, state}].
    Read Tab "downloads" downloads(options: TimeoutOptions).returns("Download[]");
    /// Prints the page to a file, or saves the PDF that the tab shows, and returns its path.
    Read Tab "pdf" pdf(options: PdfOptions).returns("string");
    /// The cookies of the tab's site, or of another approved URL: [{name, value, domain, path, expires, httpOnly,
    /// secure, sameSite}].
    Read Tab "cookies" cookies(options: CookiesOptions).returns("Cookie[]").needs(BrowserPower::Cookies);
    /// Sets cookies, and reads them back.
    Action Tab "setCookies" set_cookies(cookies: Vec<Cookie>).usage("[{name, value, …}]").needs(BrowserPower::Cookies);
    /// Removes the cookies of the tab's site.
    Action Tab "clearCookies" clear_cookies().needs(BrowserPower::Cookies);
    /// Makes any changes, where null removes a key, and returns {local, session}.
    Read Tab "storage" storage(options: Option<Storage>).returns("Storage").usage("{local, session}");
    /// The last 500 console messages and errors: [{level, text, source, stack}]. Places go through source maps.
    Read Tab "logs" logs(options: LogsOptions).returns("LogEntry[]");
    /// The last 500 requests, its workers' too: [{method, url, status, type, failure}]. bodies adds requestBody and
    /// body, headers adds requestHeaders and headers, and timings adds timing: {started, waiting, total} in ms.
    Read Tab "network" network(options: NetworkOptions).returns("Exchange[]");
    /// Answers matching requests in place of the server. pattern is a URL, a RegExp, or a glob that begins with **
    /// or /, such as "**/api/*". The latest route wins. delay is in ms, and alone it only holds the request up.
    Action Tab "route" route(pattern: UrlPattern, reply: RouteAnswer)
        .usage(r#"pattern, {status, headers, contentType, body | json, delay} | "abort""#).needs(BrowserPower::Route);
    /// Removes that route, or all of them.
    Action Tab "unroute" unroute(pattern: Option<UrlPattern>);
    /// viewport is {width, height, scale}, device "phone", "tablet" or "desktop", colorScheme "dark" or "light", locale as
    /// in "de-DE", timezone an IANA name, geolocation {latitude, longitude, accuracy}, and throttle "3g", "slow-4g", "4g"
    /// or "none". reducedMotion and offline are booleans. Each lasts until emulate(null).
    Action Tab "emulate" emulate(options: EmulationChange).overloads(&["(options: Emulation | null): Promise<void>"]);
}

"saving" {
    /// Keeps a function for every session, as lib.NAME(...), and returns its file's path. It cannot use this session's
    /// variables: get the app inside it, and pass the rest as parameters.
    Read Gb "save" save(name: String, source: String).returns("string").usage("name, fn")
        .overloads(&["(name: string, fn: (...args: any[]) => unknown): Promise<string>"]);
    /// [{name, summary, path}] for what lib has. It runs nothing.
    Read Gb "listSaved" list_saved(_ignored: Rest).returns("{ name: string; summary: string; path: string }[]");
    /// Prints and returns this session's successful actions as a script with queries in place of indices. save: NAME
    /// also keeps it as lib.NAME; last: N takes only the last N steps. Passwords become arguments.
    Read Gb "export" export(options: ExportOptions).prints("string");
}

// The prelude calls these, and passes the first argument of those on a window or a dialog.
"" {
    Action Window "moveWindow" move_window(window: WindowRef, x: ScreenPoints, y: ScreenPoints).member("move");
    Action Window "resizeWindow" resize_window(window: WindowRef, width: ScreenPoints, height: ScreenPoints).member("resize");
    Action Window "minimizeWindow" minimize_window(window: WindowRef).member("minimize");
    Action Window "restoreWindow" restore_window(window: WindowRef).member("restore");
    Action Window "raiseWindow" raise_window(window: WindowRef).member("raise");
    Action Window "closeWindow" close_window(window: WindowRef, options: TimeoutOptions).member("close");
    Action Dialog "acceptDialog" accept_dialog(serial: DialogSerial, text: Option<PromptAnswer>).member("accept");
    Action Dialog "dismissDialog" dismiss_dialog(serial: DialogSerial).member("dismiss");
    Read Gb "print" print(text: String);
    Read Gb "emitImage" emit_image(data: String);
    Read Gb "readSaved" read_saved(name: String).returns("string");
}

    }};
}

const WAIT_FORMS: &[&str] = &[
    "<T>(condition: () => T, options?: ExpectOptions): Promise<Awaited<T>>",
    "(query: Target, options?: ExpectOptions): Promise<Element | null>",
];

macro_rules! describe {
    ($($group:literal {$(
        $(#[doc = $help:literal])*
        $effect:ident $receiver:ident $name:literal $function:ident($($parameter:ident: $type:ty),*)
        $(.$setting:ident($value:expr))*;
    )*})*) => {
        pub const METHODS: &[Method] = &[$($(Method {
            group: $group,
            help: concat!($($help),*),
            parameters: &[$(Parameter::of::<$type>(stringify!($parameter))),*],
            ..Method::new(Effect::$effect, Receiver::$receiver, $name)$(.$setting($value))*
        },)*)*];
    };
}

with_methods!(describe);
