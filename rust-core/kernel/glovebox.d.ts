// The API that a Glovebox script sees. Times are in milliseconds, and positions count from 0.

/** The desktop. */
declare var gb: Glovebox.Desktop;
/** Another name for `gb`. */
declare var cua: Glovebox.Desktop;
/** What followed `--` on the command line. */
declare var args: string[];
/** The saved scripts. Each is loaded at its first call, and again when its file has changed. */
declare var lib: Record<string, (...args: any[]) => Promise<any>>;
declare var nodeRepl: {
  /** Prints the text with no newline. */
  write(text: unknown): void;
  /** Adds a picture to the result. */
  emitImage(image: Uint8Array | string | { bytes?: Uint8Array; data?: string; mimeType?: string }): void;
};
/** Prints the list of calls, or the details of one call or topic. */
declare function help(topic?: string): string;
declare function sleep(ms: number): Promise<void>;

declare namespace Glovebox {
  /** In the pixels of the window's screenshot, from its top-left corner. */
  type Point = [x: number, y: number];
  type Frame = [x: number, y: number, width: number, height: number];
  /** A string matches the whole text, apart from case and a closing colon or ellipsis. */
  type Match = string | RegExp;
  /** An index, a point, a label, a query or an element. */
  type Target = number | Point | Match | Query | Element | TextRun;
  /** `["File", "Export…"]`, or `"File > Export"`. */
  type MenuPath = Match | Match[];
  type FieldValue = string | number | boolean;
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
    platform: "linux" | "macos";
    accessibility: boolean;
    routes: Route[];
    notes: string[];
    [grant: string]: unknown;
  }

  type Route = "accessibility" | "background" | "foreground";

  interface WindowOptions {
    window?: WindowRef;
  }
  interface WaitOptions extends WindowOptions {
    timeout?: number;
  }
  interface ExpectOptions extends WaitOptions {
    gone?: boolean;
    message?: string;
  }
  interface ActionOptions extends WaitOptions {
    foreground?: boolean;
  }
  interface ClickOptions extends ActionOptions {
    button?: MouseButton;
    mouseButton?: MouseButton;
    count?: number;
    clickCount?: number;
    modifiers?: Modifier[] | string;
    /** Use the mouse even where accessibility could press the element. */
    raw?: boolean;
  }
  interface DragOptions extends ActionOptions {
    button?: MouseButton;
    modifiers?: Modifier[] | string;
  }
  interface SelectOptions extends ActionOptions {
    selectionType?: "text" | "cursor_before" | "cursor_after";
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
  interface ScreenshotOptions extends WindowOptions {
    region?: Frame | { x: number; y: number; width: number; height: number } | Exclude<Target, Point>;
    /** The whole of a tab's page. */
    fullPage?: boolean;
    format?: "png" | "jpeg";
    quality?: number;
    emit?: boolean;
  }

  interface TextOptions extends Pick<ScreenshotOptions, "window" | "region" | "emit"> {
    /** BCP 47 tags, the likeliest first. */
    languages?: string[];
    disableDiffing?: boolean;
  }

  interface TabOptions {
    /** Keeps cookies and storage under this name. */
    profile?: string;
    headless?: boolean;
    emit?: boolean;
  }
  interface PdfOptions {
    name?: string;
    paper?: "A3" | "A4" | "A5" | "Letter" | "Legal";
    landscape?: boolean;
    background?: boolean;
    scale?: number;
    /** As in "1-3, 5". */
    pages?: string;
  }
  interface Emulation {
    viewport?: { width: number; height: number; scale?: number };
    timezone?: string;
    geolocation?: { latitude: number; longitude: number; accuracy?: number };
  }

  interface TabInfo {
    id: number;
    /** Only the origin, until that is approved. */
    url: string;
    title: string | null;
    profile: string | null;
  }

  interface Dialog {
    type: "alert" | "confirm" | "prompt" | "beforeunload";
    message: string;
    defaultValue: string;
    accept(text?: string): Promise<void>;
    dismiss(): Promise<void>;
  }

  interface Cookie {
    name: string;
    value: string;
    domain?: string;
    path?: string;
    /** In seconds since 1970. */
    expires?: number;
    httpOnly?: boolean;
    secure?: boolean;
    sameSite?: "Strict" | "Lax" | "None";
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
  }

  interface RouteReply {
    status?: number;
    headers?: Record<string, string>;
    contentType?: string;
    body?: string;
    json?: unknown;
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

  interface TabMembers {
    goto(url: string): Promise<void>;
    back(): Promise<void>;
    forward(): Promise<void>;
    reload(): Promise<void>;
    close(): Promise<void>;
    url(): Promise<string>;
    title(): Promise<string>;
    dialog(): Promise<Dialog | null>;
    pageText(): Promise<string>;
    /** The function runs in the page, so it sees its arguments and none of the script's variables. */
    evaluate(code: ((...args: any[]) => unknown) | string, ...args: unknown[]): Promise<any>;
    upload(target: Target, paths: string | string[], options?: ActionOptions): Promise<void>;
    downloads(options?: { timeout?: number }): Promise<Download[]>;
    /** Returns the file's path. */
    pdf(options?: PdfOptions): Promise<string>;
    cookies(options?: { url?: string }): Promise<Cookie[]>;
    setCookies(cookies: (Cookie & { url?: string })[]): Promise<void>;
    clearCookies(): Promise<void>;
    storage(changes?: Partial<Storage>): Promise<Storage>;
    logs(options?: { clear?: boolean }): Promise<{ level: string; text: string; source?: string }[]>;
    network(options?: { url?: Match; bodies?: boolean; clear?: boolean }): Promise<Exchange[]>;
    route(pattern: Match, reply: RouteReply | "abort" | null): Promise<void>;
    unroute(pattern?: Match): Promise<void>;
    emulate(emulation: Emulation): Promise<void>;
  }

  interface Desktop {
    getApp(
      query: string | { pid: number } | { windowId: number },
      options?: { activate?: boolean; foreground?: boolean; emit?: boolean },
    ): Promise<App>;
    listApps(options?: { installed?: boolean; emit?: boolean }): Promise<AppInfo[]>;
    listWindows(): Promise<{ id: number; app: string; pid: number; title: string | null; frame: Frame }[]>;
    getState(options?: { emit?: boolean }): Promise<{ apps: AppInfo[]; tabs: TabInfo[] }>;
    openTab(url: string, options?: TabOptions): Promise<Tab>;
    /** Another way to say `openTab`. There is one browser, whatever the id. */
    createBrowserTab(browserId: unknown, url: string, options?: TabOptions): Promise<Tab>;
    listTabs(options?: { emit?: boolean }): Promise<TabInfo[]>;
    /** `url` is a URL, a part of one, or a RegExp. */
    getTab(
      query: number | TabInfo | { url: Match },
      options?: { timeout?: number; emit?: boolean },
    ): Promise<Tab>;
    permissions(): Promise<Permissions>;
    /** Writes `lib/NAME.mjs`, and returns its path. */
    save(name: string, fn: (...args: any[]) => unknown): Promise<string>;
    listSaved(): Promise<{ name: string; summary: string; path: string }[]>;
    /** The session's successful actions, as a script. */
    export(options?: { save?: string; last?: number; emit?: boolean }): Promise<string>;
  }

  interface App {
    readonly name: string;
    readonly id: string;
    readonly bundleId: string;
    readonly pid: number;
    /** The current window's index, and the size and scale of its screenshot. */
    readonly view: { window: number; width: number; height: number; scale: number } | null;
    readonly lastRoute: Route | null;
    windows(): Promise<WindowInfo[]>;
    window(which?: WindowRef): Promise<Window> & WindowControls;
    /** False if the app stayed. */
    quit(options?: { timeout?: number }): Promise<boolean>;
    activate(options?: WindowOptions): Promise<void>;

    getAXState(options?: StateOptions): Promise<string>;
    getScreenshot(options?: ScreenshotOptions): Promise<Screenshot>;
    getAXStateAndScreenshot(
      options?: StateOptions & ScreenshotOptions,
    ): Promise<{ state: string; screenshot: Screenshot }>;
    find(query: Target, options: WindowOptions & { all: true; menus?: boolean }): Promise<Element[]>;
    find(query: Target, options?: WindowOptions & { all?: false; menus?: boolean }): Promise<Element | null>;
    nodes(options?: WindowOptions & { menus?: boolean }): Promise<Element[]>;
    text(target: Target, options?: WaitOptions): Promise<string>;
    frame(target: Target, options?: WaitOptions): Promise<Frame>;
    center(target: Target, options?: WaitOptions): Promise<Point>;
    listActions(target: Target, options?: WaitOptions): Promise<string[]>;
    table(target?: Target | null, options?: WaitOptions & { from?: number; limit?: number }): Promise<Table>;
    table(options: WaitOptions & { from?: number; limit?: number }): Promise<Table>;
    getText(options?: TextOptions): Promise<TextRun[]>;
    menus(
      path?: MenuPath,
      options?: WaitOptions & { emit?: boolean },
    ): Promise<{ label: string; submenu: boolean; disabled: boolean; checked: boolean }[]>;
    waitFor<T>(condition: () => T, options?: ExpectOptions): Promise<Awaited<T>>;
    waitFor(query: Target, options?: ExpectOptions): Promise<Element | null>;
    expect<T>(condition: () => T, options?: ExpectOptions): Promise<Awaited<T>>;
    expect(query: Target, options?: ExpectOptions): Promise<Element | null>;
    waitForChange(options?: WaitOptions): Promise<{ changed: boolean; ms: number }>;
    settle(options?: WaitOptions & { stableFor?: number }): Promise<{ stable: boolean; ms: number }>;

    click(target: Target, options?: ClickOptions): Promise<void>;
    doubleClick(target: Target, options?: ClickOptions): Promise<void>;
    rightClick(target: Target, options?: ClickOptions): Promise<void>;
    hover(target: Target, options?: ActionOptions): Promise<void>;
    pressKey(keys: string, options?: ActionOptions & { repeat?: number }): Promise<void>;
    pressKey(
      target: Target | null,
      keys: string,
      options?: ActionOptions & { repeat?: number },
    ): Promise<void>;
    typeText(text: string, options?: ActionOptions): Promise<void>;
    typeText(target: Target | null, text: string, options?: ActionOptions): Promise<void>;
    scroll(target: Target | null, dy: number, options?: ActionOptions & { dx?: number }): Promise<void>;
    scroll(target: Target | null, lines: ActionOptions & { dx?: number; dy?: number }): Promise<void>;
    scroll(
      target: Target | null,
      direction: "up" | "down" | "left" | "right",
      pages?: number,
      options?: ActionOptions,
    ): Promise<void>;
    drag(from: Target, to: Target, options?: DragOptions): Promise<void>;
    drag(path: Point[], options?: DragOptions): Promise<void>;
    setValue(target: Target, value: string | number | boolean, options?: ActionOptions): Promise<void>;
    focus(target: Target, options?: ActionOptions): Promise<void>;
    selectText(target: Target, range?: SelectOptions & { start?: number; length?: number }): Promise<void>;
    selectText(
      target: Target,
      text: string,
      options?: SelectOptions & { prefix?: string; suffix?: string },
    ): Promise<void>;
    fill(fields: Record<string, FieldValue> | [Target, FieldValue][], options?: ActionOptions): Promise<void>;
    select(target: Target, item: MenuPath, options?: ActionOptions): Promise<void>;
    menu(path: MenuPath, options?: ActionOptions): Promise<void>;
    contextMenu(target: Target, item: MenuPath, options?: ActionOptions): Promise<void>;
    scrollTo(query: Target, options?: ActionOptions): Promise<Element | TextRun>;
    paste(text: string, options?: ActionOptions): Promise<void>;
    paste(target: Target | null, text: string, options?: ActionOptions): Promise<void>;
    performSecondaryAction(target: Target, name: string, options?: ActionOptions): Promise<void>;
  }
}
