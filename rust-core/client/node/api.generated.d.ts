// This file is made from rust-core/api/src/methods.rs. Do not edit it.

export declare namespace Glovebox {
  /** In the pixels of the window's screenshot, from its top-left corner. */
  type Point = [x: number, y: number];
  type Frame = [x: number, y: number, width: number, height: number];
  /** A string matches the whole text, apart from case and a closing colon or ellipsis. */
  type Match = string | RegExp;
  /** An index, a point, a label, a query or an element. */
  type Target = number | Point | Match | Query | Element | TextRun | { any: (Match | Query)[] };
  /** `["File", "Export…"]`, or `"File > Export"`. */
  type MenuPath = Match | Match[];
  type FieldValue = Match | number | boolean | (Match | number)[];
  /** An index, a title or an id. */
  type WindowRef = number | Match | { id: number };
  type MouseButton = "left" | "right" | "middle";
  type Modifier = "shift" | "ctrl" | "alt" | "super" | "mod";

  interface Query {
    role?: Match;
    label?: Match;
    /** Another name for `label`. */
    name?: Match;
    id?: Match;
    value?: Match | number;
    placeholder?: Match;
    help?: Match;
    /** Looks inside the label, value and placeholder. */
    text?: Match;
    focused?: boolean;
    selected?: boolean;
    checked?: boolean;
    disabled?: boolean;
    expanded?: boolean;
    editable?: boolean;
    required?: boolean;
    invalid?: boolean;
    busy?: boolean;
    /** A CSS selector. Only in a tab. */
    css?: string;
    /** Words that OCR finds in the window's pixels. It combines only with `within`, `nth` and `languages`. */
    ocr?: Match;
    languages?: string[];
    /** A frame only with `ocr`. */
    within?: Target | Frame;
    nth?: number;
  }

  interface Element {
    index: number;
    role: string;
    label: string;
    /** Null where there is none, and for a password. */
    value: string | null;
    id: string;
    placeholder: string;
    help: string;
    /** The first words of the row that holds it. */
    row?: string;
    focused: boolean;
    selected: boolean;
    checked: boolean;
    disabled: boolean;
    expanded: boolean;
    actions: string[];
    depth: number;
    frame: Frame | null;
  }

  interface Screenshot extends Uint8Array {
    width: number;
    height: number;
    /** Where the picture's top-left corner lies in the window. */
    origin: Point;
    mimeType: string;
    /** The same bytes as base64. */
    data: string;
  }

  /** Words that OCR found together. `x` and `y` are their middle. */
  interface TextRun {
    text: string;
    x: number;
    y: number;
    frame: Frame;
    confidence: number;
    /** The longer run that these words were found in. */
    partOf?: string;
  }

  /** A string is always text, and null empties the cell. */
  type CellValue = string | number | boolean | null | { formula: string };

  interface TextFormat {
    font?: string;
    /** In points, or in a tab in CSS pixels. */
    size?: number | "mixed";
    bold?: boolean | "mixed";
    italic?: boolean | "mixed";
    underline?: boolean | "mixed";
    /** As "#rrggbb". */
    color?: string;
    background?: string;
    /** The name of the paragraph's style. */
    style?: string;
  }

  interface Table {
    columns: string[];
    rows: string[][];
    /** The row count, or a sheet's used range. Null where the app does not say. */
    total: number | null;
    complete: boolean;
  }

  interface WindowInfo {
    index: number;
    id: number;
    title: string;
    /** In screen points. */
    frame: Frame;
  }

  interface WindowControls {
    move(x: number, y: number): Promise<void>;
    resize(width: number, height: number): Promise<void>;
    minimize(): Promise<void>;
    restore(): Promise<void>;
    raise(): Promise<void>;
    close(): Promise<void>;
  }

  interface Window extends WindowInfo, WindowControls {}

  interface AppInfo {
    name: string;
    id: string;
    bundleId: string;
    pid: number | null;
    running: boolean;
    active: boolean;
  }

  interface Permissions {
    platform: "linux" | "macos" | "windows";
    accessibility: boolean;
    routes: Route[];
    notes: string[];
    [grant: string]: unknown;
  }

  type Route = "accessibility" | "background" | "foreground";

  type Region = Frame | { x: number; y: number; width: number; height: number } | Exclude<Target, Point>;
  type Direction = "up" | "down" | "left" | "right";

  /** What a call throws. `sent` says whether anything reached the app. */
  interface CallError extends Error {
    kind: "invalid" | "notFound" | "refused" | "unsupported" | "timeout" | "failed";
    sent: "no" | "maybe" | "yes";
  }

  interface View {
    window: number;
    width: number;
    height: number;
    scale: number;
  }

  interface ListedWindow {
    id: number;
    app: string;
    pid: number;
    title: string | null;
    frame: Frame;
  }

  interface MenuEntry {
    label: string;
    /** In a window with no tree, this and `checked` are absent from a menu's items. */
    submenu: boolean;
    disabled: boolean;
    checked: boolean;
  }

  interface TabInfo {
    id: number;
    /** Only the origin, until that is approved. */
    url: string;
    title: string | null;
    profile: string | null;
    /** For one of the user's own tabs: "attached", or the name of the browser that is driven as an app. */
    browser?: string;
  }

  interface Dialog {
    type: "alert" | "confirm" | "prompt" | "beforeunload";
    message: string;
    defaultValue: string;
    accept(text?: string): Promise<void>;
    dismiss(): Promise<void>;
  }

  /** As a change, null removes a key. */
  interface Storage {
    local: Record<string, string | null>;
    session: Record<string, string | null>;
  }

  interface Exchange {
    url: string;
    method?: string;
    status?: number;
    type?: string;
    failure?: string;
    requestBody?: string;
    body?: string;
    requestHeaders?: Record<string, string>;
    headers?: Record<string, string>;
    timing?: { started: number; waiting?: number; total?: number };
  }

  interface LogEntry {
    level: string;
    text: string;
    source?: string;
    stack?: string[];
  }

  interface StyleRule {
    selector: string;
    style: string;
    media?: string;
    source?: string;
  }

  interface Passkey {
    credentialId: string;
    rpId: string;
    userName: string;
    signCount: number;
  }

  interface Download {
    name: string;
    path: string | null;
    url: string;
    bytes: number;
    state: "inProgress" | "complete" | "failed";
  }

  interface Tab extends Omit<App, "id">, TabMembers {
    readonly id: number;
  }

  interface Desktop {
    /** Another way to say `openTab`. There is one browser, whatever the id. */
    createBrowserTab(browserId: unknown, url: string, options?: TabOptions): Promise<Tab>;
  }

  interface App {
    readonly name: string;
    readonly id: string;
    readonly bundleId: string;
    readonly pid: number;
  }
}

// The rest is made from rust-core/api/src/methods.rs. Do not edit it.
// prettier-ignore
export declare namespace Glovebox {
  interface GetAppOptions {
    open?: string;
    devtools?: boolean;
    activate?: boolean;
    foreground?: boolean;
    emit?: boolean;
  }
  interface ListAppsOptions {
    installed?: boolean;
    emit?: boolean;
  }
  interface EmitOptions {
    emit?: boolean;
  }
  interface TimeoutOptions {
    timeout?: number;
  }
  interface ActionOptions extends WaitOptions {
    foreground?: boolean;
  }
  interface WaitOptions extends WindowOptions {
    timeout?: number;
  }
  interface WindowOptions {
    window?: WindowRef;
  }
  interface StateOptions extends WindowOptions {
    disableDiffing?: boolean;
    frames?: boolean;
    menus?: boolean;
    root?: Target;
    full?: boolean;
    maxNodes?: number;
    maxDepth?: number;
    emit?: boolean;
  }
  interface ScreenshotOptions extends WindowOptions, PictureOptions {
    emit?: boolean;
  }
  interface PictureOptions {
    region?: Region;
    fullPage?: boolean;
    format?: "png" | "jpeg";
    quality?: number;
  }
  interface StateAndScreenshotOptions extends StateOptions, PictureOptions {
  }
  interface FindOptions extends WindowOptions {
    all?: boolean;
    menus?: boolean;
  }
  interface TableOptions extends WaitOptions {
    from?: number;
    limit?: number;
    formulas?: boolean;
  }
  interface TextOptions extends WindowOptions {
    region?: Region;
    languages?: string[];
    disableDiffing?: boolean;
    emit?: boolean;
  }
  interface MenusOptions extends WaitOptions {
    emit?: boolean;
  }
  interface NodesOptions extends WindowOptions {
    menus?: boolean;
  }
  interface FormatOptions extends WaitOptions {
    prefix?: string;
    suffix?: string;
  }
  interface SettleOptions extends WaitOptions {
    stableFor?: number;
  }
  interface ChooseFileOptions extends ActionOptions {
    replace?: boolean;
  }
  interface ExpectOptions extends WaitOptions {
    gone?: boolean;
    message?: string;
  }
  interface ClickOptions extends ActionOptions {
    button?: "left" | "right" | "middle";
    mouseButton?: "left" | "right" | "middle";
    count?: number;
    clickCount?: number;
    modifiers?: Modifier[] | string;
    raw?: boolean;
    optional?: boolean;
  }
  interface KeyOptions extends ActionOptions {
    repeat?: number;
  }
  interface TypeOptions extends ActionOptions {
    delay?: number;
  }
  interface ScrollOptions extends ActionOptions {
    dx?: number;
    dy?: number;
  }
  interface DragOptions extends ActionOptions {
    button?: "left" | "right" | "middle";
    modifiers?: Modifier[] | string;
  }
  interface SelectOptions extends ActionOptions {
    start?: number;
    length?: number;
    prefix?: string;
    suffix?: string;
    selectionType?: "text" | "cursor_before" | "cursor_after";
  }
  interface TabOptions {
    profile?: string;
    headless?: boolean;
    reuse?: boolean;
    emit?: boolean;
  }
  interface ListTabsOptions {
    all?: boolean;
    emit?: boolean;
  }
  interface GetTabOptions {
    timeout?: number;
    emit?: boolean;
  }
  interface AttachOptions {
    dataDir?: string;
    emit?: boolean;
  }
  interface ConsentOptions {
    accept?: boolean;
    timeout?: number;
  }
  interface WebAuthnOptions {
    verified?: boolean;
  }
  interface PdfOptions {
    name?: string;
    paper?: "A3" | "A4" | "A5" | "Letter" | "Legal";
    landscape?: boolean;
    background?: boolean;
    scale?: number;
    pages?: string;
  }
  interface CookiesOptions {
    url?: string;
  }
  interface LogsOptions {
    clear?: boolean;
  }
  interface NetworkOptions {
    url?: Match;
    bodies?: boolean;
    headers?: boolean;
    timings?: boolean;
    clear?: boolean;
  }
  interface Emulation {
    viewport?: Viewport;
    device?: "phone" | "tablet" | "desktop";
    colorScheme?: "dark" | "light";
    reducedMotion?: boolean | "reduce" | "no-preference";
    locale?: string;
    timezone?: string;
    geolocation?: Geolocation;
    offline?: boolean;
    throttle?: "3g" | "slow-4g" | "4g" | "none";
  }
  interface Viewport {
    width: number;
    height: number;
    scale?: number;
  }
  interface Geolocation {
    latitude: number;
    longitude: number;
    accuracy?: number;
  }
  interface ExportOptions {
    save?: string;
    last?: number;
    emit?: boolean;
  }
  interface Cookie {
    name: string;
    value: string;
    url?: string;
    domain?: string;
    path?: string;
    expires?: number;
    httpOnly?: boolean;
    secure?: boolean;
    sameSite?: "Strict" | "Lax" | "None";
  }
  interface RouteReply {
    status?: number;
    headers?: Record<string, string>;
    contentType?: string;
    body?: string;
    json?: unknown;
    delay?: number;
  }

  interface Desktop {
    /** A handle to an app, by name, id, "pid:123", {pid} or {windowId}. Starts it if need be. Its tree is printed when the call ends, unless you read it or pass emit: false. open is the path of a file or folder for it to open. devtools starts an Electron app so that its handle has a tab's speed and calls too. */
    getApp(query: string | { pid: number }, options: GetAppOptions & { devtools: true }): Promise<App & TabMembers>;
    getApp(query: string | { pid: number } | { windowId: number }, options?: GetAppOptions): Promise<App>;
    /** Prints and returns [{name, id, bundleId, pid, running, active}]. */
    listApps(options?: ListAppsOptions): Promise<AppInfo[]>;
    /** [{id, app, pid, title, frame}]. The title is null until the app is approved. */
    listWindows(): Promise<ListedWindow[]>;
    /** Prints and returns {apps, tabs}. */
    getState(options?: EmitOptions): Promise<{ apps: AppInfo[]; tabs: TabInfo[] }>;
    /** What the system has granted, the input routes that exist here, and notes on them. */
    permissions(): Promise<Permissions>;
    /** The text on the user's own clipboard, or null. It is approved like an app named "clipboard". */
    readClipboard(): Promise<string | null>;
    /** Replaces what is on the user's own clipboard. To put text into an app, use paste. */
    writeClipboard(text: string): Promise<void>;
    /** A handle to a new tab in Glovebox's own browser, with an app's reads and actions; queries also take css. Its tree is printed when the call ends. A named profile keeps logins; without one they end with the session. reuse gives an open tab that shows that page, the user's too, if there is one. */
    openTab(url: string, options?: TabOptions): Promise<Tab>;
    /** Prints and returns [{id, url, title, profile}] for this session's tabs, popups included. all adds the user's own: those of an attached browser, and by accessibility those of any other, once the user approves. */
    listTabs(options?: ListTabsOptions): Promise<TabInfo[]>;
    /** A handle to one of those, for which it waits up to 3 s. url and title are the whole, a part or a RegExp. */
    getTab(query: number | TabInfo | { url?: Match; title?: Match }, options?: GetTabOptions): Promise<Tab>;
    /** Connects to the user's running Chrome, Chromium, Edge or Brave, where they are logged in, and prints and returns its tabs. The user is asked first. dataDir is its data folder, if that is not the usual one. */
    attachBrowser(options?: AttachOptions): Promise<TabInfo[]>;
    /** Keeps the tabs of Glovebox's own browser, with their cookies and storage, in a file. Returns its path. */
    saveCheckpoint(name: string): Promise<string>;
    /** Opens those tabs again, logged in as they were, and returns their handles. */
    restoreCheckpoint(name: string): Promise<Tab[]>;
    /** Keeps a function for every session, as lib.NAME(...), and returns its file's path. It cannot use this session's variables: get the app inside it, and pass the rest as parameters. */
    save(name: string, fn: (...args: any[]) => unknown): Promise<string>;
    /** [{name, summary, path}] for what lib has. It runs nothing. */
    listSaved(): Promise<{ name: string; summary: string; path: string }[]>;
    /** Prints and returns this session's successful actions as a script with queries in place of indices. save: NAME also keeps it as lib.NAME; last: N takes only the last N steps. Passwords become arguments. */
    export(options?: ExportOptions): Promise<string>;
  }

  interface App {
    /** {window, width, height, scale}: the current window's index and the size of its screenshot. */
    readonly view: Promise<View | null>;
    /** How the last action went: "accessibility", "background" or "foreground". */
    readonly lastRoute: Promise<Route | null>;
    /** [{index, id, title, frame}], with frames in screen points. A window keeps its index for the session. */
    windows(): Promise<WindowInfo[]>;
    /** The current window, or another by index or title. It has move(x, y) and resize(width, height) in screen points, minimize(), restore(), raise() and close(). Each is checked. */
    window(which?: WindowRef): Promise<Window> & WindowControls;
    /** Asks the app to quit. Returns false, and says why, if it stayed. */
    quit(options?: TimeoutOptions): Promise<boolean>;
    /** Brings the app to the front. It interrupts the user, and is seldom needed. */
    activate(options?: ActionOptions): Promise<void>;
    /** Waits for the app to react, then prints and returns the window's tree: whole at first, then only what changed. disableDiffing prints it whole; frames adds @x,y wxh; menus adds closed menus; root reads one branch or folded bar; full turns off the outline of a big window; emit: false returns the whole tree without printing. */
    getAXState(options?: StateOptions): Promise<string>;
    /** Shows the window, even when it is covered. Returns a Uint8Array with width, height, origin, mimeType and base64 data. region is [x, y, w, h] or an element; fullPage is for a tab. */
    getScreenshot(options?: ScreenshotOptions): Promise<Screenshot>;
    /** Both at once: {state, screenshot}. */
    getAXStateAndScreenshot(options?: StateAndScreenshotOptions): Promise<{ state: string; screenshot: Screenshot }>;
    /** The first match or null, or with all a list; it neither waits nor prints. An element is {index, role, label, value, id, placeholder, help, focused, selected, checked, disabled, expanded, actions, depth, frame}. */
    find(query: Target, options: FindOptions & { all: true }): Promise<Element[]>;
    find(query: Target, options?: FindOptions & { all?: false }): Promise<Element | null>;
    /** Returns {columns, rows, total, complete} for a list, tree, table or sheet, rows out of view included. Each row is an array of strings. The target may be left out, or be a sheet's range such as "A1:F40". limit is 2000; a negative from counts from the end; formulas gives them in place of their results. complete means that it was read to its last row. */
    table(target?: Target | null, options?: TableOptions): Promise<Table>;
    table(options: TableOptions): Promise<Table>;
    /** Reads the pixels by local OCR. Prints "text" @x,y lines, later only what changed, and returns [{text, x, y, frame, confidence}]. Act on them with {ocr: "text"}. */
    getText(options?: TextOptions): Promise<TextRun[]>;
    /** Prints and returns the menus, or the items of one. */
    menus(path?: MenuPath, options?: MenusOptions): Promise<MenuEntry[]>;
    /** Every element, silently. */
    nodes(options?: NodesOptions): Promise<Element[]>;
    /** The whole value, uncut, also of a long editor. For a container, the text inside it, a line an element. With no target, all of the window's one document or text area, or else of a dialog. */
    text(options?: WaitOptions): Promise<string>;
    text(target: Target, options?: WaitOptions): Promise<string>;
    /** Returns {font, size, bold, italic, underline, color, background, style} for the target's text, or for the one place in it where the text occurs. What varies is "mixed", and what the app does not tell is left out. */
    format(target: Target, options?: WaitOptions): Promise<TextFormat>;
    format(target: Target, text: string, options?: FormatOptions): Promise<TextFormat>;
    /** [x, y, w, h] in screenshot pixels. */
    frame(target: Target, options?: WaitOptions): Promise<Frame>;
    /** [x, y]: the middle of its visible part. */
    center(target: Target, options?: WaitOptions): Promise<Point>;
    /** The names that performSecondaryAction takes. */
    listActions(target: Target, options?: WaitOptions): Promise<string[]>;
    /** Waits up to 5 s for the app to differ from when it was last looked at. Returns {changed, ms}. */
    waitForChange(options?: WaitOptions): Promise<{ changed: boolean; ms: number }>;
    /** Waits up to 5 s until nothing has changed for stableFor (300 ms). Returns {stable, ms}. */
    settle(options?: SettleOptions): Promise<{ stable: boolean; ms: number }>;
    /** Sets text fields, choices, checkboxes, radio buttons and sliders in order, and reads each back. An index can stand for a label. An array is all of a control's choices. If one fails, the error says which were set. */
    fill(fields: Record<string, FieldValue> | [Target, FieldValue][], options?: ActionOptions): Promise<void>;
    /** Picks from a combo box, list, tab list or radio group. An array is all the choices, or a path in a tree or from a menu button. A miss lists the choices. */
    select(target: Target, item: MenuPath, options?: ActionOptions): Promise<void>;
    /** Writes rows into a sheet from that cell on, and reads them back. A string is always text, null empties a cell, and a formula is {formula: "=B1*2"}. */
    setRange(at: string, rows: CellValue[][], options?: ActionOptions): Promise<void>;
    /** Picks a menu command. A miss lists the items. */
    menu(path: MenuPath, options?: ActionOptions): Promise<void>;
    /** Opens the target's context menu and picks the item, or a path of items. */
    contextMenu(target: Target, item: MenuPath, options?: ActionOptions): Promise<void>;
    /** Finishes the open or save dialog that is showing or about to, and waits for it to close. replace agrees to save over a file. If the app asks whether to keep the format that the path names, it says yes. */
    chooseFile(path: string, options?: ChooseFileOptions): Promise<void>;
    /** Scrolls until it is in view, and returns it. */
    scrollTo(query: Target, options?: ActionOptions): Promise<Element | TextRun>;
    /** Pastes the text, then puts the user's clipboard back. */
    paste(target: Target | null, text: string, options?: ActionOptions): Promise<void>;
    paste(text: string, options?: ActionOptions): Promise<void>;
    /** Returns the text that the app copies for its selection, then puts the user's clipboard back. */
    copy(target?: Target, options?: ActionOptions): Promise<string>;
    /** Waits up to 5 s for a match, also in a dialog that opens late, or for the function to give a truthy value. Returns it, or throws. gone waits for the opposite. */
    waitFor<T>(condition: () => T, options?: ExpectOptions): Promise<Awaited<T>>;
    waitFor(query: Target, options?: ExpectOptions): Promise<Element | null>;
    /** Like waitFor, for 3 s, and prints the window's state if it fails. */
    expect<T>(condition: () => T, options?: ExpectOptions): Promise<Awaited<T>>;
    expect(query: Target, options?: ExpectOptions): Promise<Element | null>;
    /** Presses the element, or clicks the point. modifiers is a list such as ["ctrl"]; raw forces the mouse. With optional it returns whether anything matched by the timeout. In a sheet, "B2:D9" selects that range. */
    click(target: Target, options: ClickOptions & { optional: true }): Promise<boolean>;
    click(target: Target, options?: ClickOptions): Promise<void>;
    /** click with count: 2. */
    doubleClick(target: Target, options?: ClickOptions): Promise<void>;
    /** Opens the context menu, whose items then show in getAXState(). */
    rightClick(target: Target, options?: ClickOptions): Promise<void>;
    /** Moves the pointer there. */
    hover(target: Target, options?: ActionOptions): Promise<void>;
    /** Presses keys, as in "Return", "mod+s" or the sequence "ctrl+a BackSpace". See help("keys"). */
    pressKey(target: Target | null, keys: string, options?: KeyOptions): Promise<void>;
    pressKey(keys: string, options?: KeyOptions): Promise<void>;
    /** Types exactly this text at the caret, after focusing the target if there is one. \n is Return and \t is Tab. It keeps pace with the app, or waits delay ms between keys. */
    typeText(target: Target | null, text: string, options?: TypeOptions): Promise<void>;
    typeText(text: string, options?: TypeOptions): Promise<void>;
    /** Scrolls by lines (positive is down or right) or by pages. A null target is the middle of the window. */
    scroll(target: Target | null, dy: number, options?: Omit<ScrollOptions, 'dy'>): Promise<void>;
    scroll(target: Target | null, lines: ScrollOptions): Promise<void>;
    scroll(target: Target | null, direction: Direction, pages?: number, options?: ActionOptions): Promise<void>;
    /** Presses at the first, moves through the rest, and releases at the last. Takes button and modifiers. */
    drag(from: Target, to: Target, options?: DragOptions): Promise<void>;
    drag(path: Point[], options?: DragOptions): Promise<void>;
    /** Replaces a field's or cell's text, or sets a slider, checkbox or combo box, and reads it back. */
    setValue(target: Target, value: FieldValue, options?: ActionOptions): Promise<void>;
    /** Moves the app's keyboard focus there. */
    focus(target: Target, options?: ActionOptions): Promise<void>;
    /** Selects by offsets, or the one place where the text occurs. selectionType "cursor_before" or "cursor_after" places the caret instead. */
    selectText(target: Target, range?: Omit<SelectOptions, 'prefix' | 'suffix'>): Promise<void>;
    selectText(target: Target, text: string, options?: Omit<SelectOptions, 'start' | 'length'>): Promise<void>;
    /** Does one of listActions(target). */
    performSecondaryAction(target: Target, name: string, options?: ActionOptions): Promise<void>;
  }

  interface TabMembers {
    /** Loads the page and waits for it, even in a hung or crashed tab. A redirect, a failed load or an HTTP error is a notice in the result. */
    goto(url: string): Promise<void>;
    /** Goes to the previous page. */
    back(): Promise<void>;
    /** Goes to the next page. */
    forward(): Promise<void>;
    /** Loads the page again. */
    reload(): Promise<void>;
    /** Closes the tab, whatever its page says. */
    close(): Promise<void>;
    /** The present URL. */
    url(): Promise<string>;
    /** The page's title. */
    title(): Promise<string>;
    /** The open alert, confirm or prompt, or null: {type, message, defaultValue, accept(text), dismiss()}. Until it is answered, reads show it in place of the page. */
    dialog(): Promise<Dialog | null>;
    /** Returns the page's text, with that of its frames, or the text of the PDF that the tab shows. */
    pageText(): Promise<string>;
    /** Runs in the page's main frame, and returns the result as JSON. Over 8 MB is an error. The function sees its arguments, not your variables. An element from find() arrives as its DOM node. */
    evaluate(code: ((...args: any[]) => unknown) | string, ...args: unknown[]): Promise<any>;
    /** The CSS rules that apply to the element, the strongest first: [{selector, style, media, source}]. */
    styles(target: Target, options?: WaitOptions): Promise<StyleRule[]>;
    /** Answers a known cookie consent wall, with its refusal unless accept is true. Returns "rejected", "accepted" or "none". */
    dismissConsent(options?: ConsentOptions): Promise<"rejected" | "accepted" | "none">;
    /** Gives the HTTP password that the tab's site asks for, and loads the page again. */
    authenticate(login: { username: string; password: string }): Promise<void>;
    /** Gives the tab a virtual authenticator that makes and uses passkeys unasked, and returns those that it holds. With verified: false, the user's PIN or fingerprint is wrong. */
    webauthn(options?: WebAuthnOptions): Promise<Passkey[]>;
    /** Gives files to an input, or to a button that opens a chooser. They must be inside the config's files.allow. */
    upload(target: Target, paths: string | string[], options?: ActionOptions): Promise<void>;
    /** Waits for the downloads in progress, or for one to begin (1 s, or the timeout), and returns [{name, path, url, bytes, state}]. */
    downloads(options?: TimeoutOptions): Promise<Download[]>;
    /** Prints the page to a file, or saves the PDF that the tab shows, and returns its path. */
    pdf(options?: PdfOptions): Promise<string>;
    /** The cookies of the tab's site, or of another approved URL: [{name, value, domain, path, expires, httpOnly, secure, sameSite}]. */
    cookies(options?: CookiesOptions): Promise<Cookie[]>;
    /** Sets cookies, and reads them back. */
    setCookies(cookies: Cookie[]): Promise<void>;
    /** Removes the cookies of the tab's site. */
    clearCookies(): Promise<void>;
    /** Makes any changes, where null removes a key, and returns {local, session}. */
    storage(options?: Partial<Storage>): Promise<Storage>;
    /** The last 500 console messages and errors: [{level, text, source, stack}]. Places go through source maps. */
    logs(options?: LogsOptions): Promise<LogEntry[]>;
    /** The last 500 requests, its workers' too: [{method, url, status, type, failure}]. bodies adds requestBody and body, headers adds requestHeaders and headers, and timings adds timing: {started, waiting, total} in ms. */
    network(options?: NetworkOptions): Promise<Exchange[]>;
    /** Answers matching requests in place of the server. pattern is a URL, a RegExp, or a glob that begins with ** or /, such as "**\/api/*". The latest route wins. delay is in ms, and alone it only holds the request up. */
    route(pattern: Match, reply: RouteReply | "abort" | null): Promise<void>;
    /** Removes that route, or all of them. */
    unroute(pattern?: Match): Promise<void>;
    /** viewport is {width, height, scale}, device "phone", "tablet" or "desktop", colorScheme "dark" or "light", locale as in "de-DE", timezone an IANA name, geolocation {latitude, longitude, accuracy}, and throttle "3g", "slow-4g", "4g" or "none". reducedMotion and offline are booleans. Each lasts until emulate(null). */
    emulate(options: Emulation | null): Promise<void>;
  }
}
