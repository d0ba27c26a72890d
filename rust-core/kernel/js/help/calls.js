/** @type {Record<string, [signature: string, text: string][]>} */
export const CALLS = {
  apps: [
    [
      "gb.getApp(query, {activate, foreground, emit})",
      'A handle to an app, by name, id, "pid:123", {pid} or {windowId}. Starts it if need be. Its tree is printed when the call ends, unless you read it or pass emit: false.',
    ],
    ["gb.listApps({installed, emit})", "Prints and returns [{name, id, bundleId, pid, running, active}]."],
    ["gb.listWindows()", "[{id, app, pid, title, frame}]. The title is null until the app is approved."],
    ["gb.getState({emit})", "Prints and returns {apps, tabs}."],
    ["gb.permissions()", "What the system has granted, the input routes that exist here, and notes on them."],
    ["app.name", "The display name."],
    ["app.id", "The bundle id or desktop-file id."],
    ["app.bundleId", "The same as id."],
    ["app.pid", "The process id."],
    [
      "app.view",
      "{window, width, height, scale}: the current window's index and the size of its screenshot.",
    ],
    ["app.lastRoute", 'How the last action went: "accessibility", "background" or "foreground".'],
    ["app.windows()", "[{index, id, title, frame}]. A window keeps its index for the session."],
    [
      "app.window(which)",
      "The current window, or another by index or title. It has move(x, y) and resize(width, height) in screen points, minimize(), restore(), raise() and close(). Each is checked.",
    ],
    ["app.quit({timeout})", "Asks the app to quit. Returns false, and says why, if it stayed."],
    ["app.activate({window})", "Brings the app to the front. It interrupts the user, and is seldom needed."],
  ],
  reading: [
    [
      "app.getAXState({disableDiffing, frames, menus, window, root, full, maxNodes, maxDepth, emit})",
      "Waits for the app to react, then prints and returns the window's tree: whole at first, then only what changed. disableDiffing prints it whole; frames adds @x,y wxh; menus adds closed menus; root reads one branch; full turns off the outline of a big window; emit: false returns the whole tree without printing.",
    ],
    [
      "app.getScreenshot({window, region, format, quality, emit})",
      "Shows the window, even when it is covered. Returns a Uint8Array with width, height, origin, mimeType and base64 data. region is [x, y, w, h] or an element.",
    ],
    ["app.getAXStateAndScreenshot(options)", "Both at once: {state, screenshot}."],
    [
      "app.find(query, {all, menus, window})",
      "The first match or null, or with all a list; it neither waits nor prints. An element is {index, role, label, value, id, placeholder, help, focused, selected, checked, disabled, expanded, actions, depth, frame}.",
    ],
    [
      "app.table(target, {from, limit})",
      "Returns {columns, rows, total, complete} for a list, tree, table or sheet, rows out of view included. Each row is an array of strings. The target may be left out. limit is 2000; a negative from counts from the end.",
    ],
    [
      "app.getText({region, languages, disableDiffing, emit})",
      'Reads the pixels by local OCR. Prints "text" @x,y lines, later only what changed, and returns [{text, x, y, frame, confidence}]. Act on them with {ocr: "text"}.',
    ],
    ["app.menus(path)", "Prints and returns the menus, or the items of one."],
    ["app.nodes({menus, window})", "Every element, silently."],
    ["app.text(target)", "The whole value, uncut. For a container, the text inside it, a line an element."],
    ["app.frame(target)", "[x, y, w, h] in screenshot pixels."],
    ["app.center(target)", "[x, y]: the middle of its visible part."],
    ["app.listActions(target)", "The names that performSecondaryAction takes."],
    [
      "app.waitForChange({timeout, window})",
      "Waits up to 5 s for the app to differ from when it was last looked at. Returns {changed, ms}.",
    ],
    [
      "app.settle({timeout, stableFor, window})",
      "Waits up to 5 s until nothing has changed for stableFor (300 ms). Returns {stable, ms}.",
    ],
  ],
  steps: [
    [
      "app.fill({label: value, …} | [[target, value], …])",
      "Sets text fields, choices, checkboxes, radio buttons and sliders in order, and reads each back. An index can stand for a label. If one fails, the error says which were set.",
    ],
    [
      "app.select(target, item)",
      "Picks from a combo box, list, tab list or radio group. A miss lists the choices.",
    ],
    ['app.menu("File > Export" | ["File", "Export…"])', "Picks a menu command. A miss lists the items."],
    [
      "app.contextMenu(target, item)",
      "Opens the target's context menu and picks the item, or a path of items.",
    ],
    ["app.scrollTo(query)", "Scrolls until it is in view, and returns it."],
    ["app.paste([target,] text)", "Pastes the text, then puts the user's clipboard back."],
    [
      "app.waitFor(query | function, {timeout, gone})",
      "Waits up to 5 s for a match, also in a dialog that opens late, or for the function to give a truthy value. Returns it, or throws. gone waits for the opposite.",
    ],
    [
      "app.expect(query | function, {timeout, gone, message})",
      "Like waitFor, for 3 s, and prints the window's state if it fails.",
    ],
  ],
  acting: [
    [
      "app.click(target, {button, count, modifiers, raw})",
      'Presses the element, or clicks the point. modifiers is a list such as ["ctrl"]; raw forces the mouse.',
    ],
    ["app.doubleClick(target)", "click with count: 2."],
    ["app.rightClick(target)", "Opens the context menu, whose items then show in getAXState()."],
    ["app.hover(target)", "Moves the pointer there."],
    [
      "app.pressKey([target,] keys, {repeat})",
      'Presses keys, as in "Return", "mod+s" or the sequence "ctrl+a BackSpace". See help("keys").',
    ],
    [
      "app.typeText([target,] text)",
      "Types exactly this text at the caret, after focusing the target if there is one. \\n is Return and \\t is Tab.",
    ],
    [
      'app.scroll(target, dy | {dx, dy} | "down", pages)',
      "Scrolls by lines (positive is down or right) or by pages. A null target is the middle of the window.",
    ],
    [
      "app.drag(from, to | [points])",
      "Presses at the first, moves through the rest, and releases at the last.",
    ],
    [
      "app.setValue(target, value)",
      "Replaces a field's or cell's text, or sets a slider, checkbox or combo box, and reads it back.",
    ],
    ["app.focus(target)", "Moves the app's keyboard focus there."],
    [
      "app.selectText(target, {start, length} | text, {prefix, suffix, selectionType})",
      'Selects by offsets, or the one place where the text occurs. selectionType "cursor_before" or "cursor_after" places the caret instead.',
    ],
    ["app.performSecondaryAction(target, name)", "Does one of listActions(target)."],
  ],
  tabs: [
    [
      "gb.openTab(url, {profile, headless, emit})",
      "A handle to a new tab in Glovebox's own browser, with an app's reads and actions; queries also take css, and getScreenshot fullPage. Its tree is printed when the call ends. A named profile keeps logins; without one they end with the session.",
    ],
    ["gb.createBrowserTab(browserId, url)", "The same as openTab(url)."],
    [
      "gb.listTabs({emit})",
      "Prints and returns [{id, url, title, profile}] for this session's tabs, popups included.",
    ],
    [
      "gb.getTab(id | {url}, {timeout, emit})",
      "A handle to one of them, for which it waits up to 3 s. url is a URL, a part of one or a RegExp.",
    ],
    [
      "tab.goto(url)",
      "Loads the page and waits for it, even in a hung or crashed tab. A redirect, a failed load or an HTTP error is a notice in the result.",
    ],
    ["tab.back()", "Goes to the previous page."],
    ["tab.forward()", "Goes to the next page."],
    ["tab.reload()", "Loads the page again."],
    ["tab.close()", "Closes the tab, whatever its page says."],
    ["tab.url()", "The present URL."],
    ["tab.title()", "The page's title."],
    [
      "tab.dialog()",
      "The open alert, confirm or prompt, or null: {type, message, defaultValue, accept(text), dismiss()}. Until it is answered, reads show it in place of the page.",
    ],
    ["tab.pageText()", "Returns the page's text."],
    [
      "tab.evaluate(fn | expression, ...args)",
      "Runs in the page, and returns the result as JSON. The function sees its arguments, not your variables.",
    ],
    [
      "tab.upload(target, paths)",
      "Gives files to an input, or to a button that opens a chooser. They must be inside the config's files.allow.",
    ],
    [
      "tab.downloads({timeout})",
      "Waits for the downloads in progress, or for one to begin (1 s, or the timeout), and returns [{name, path, url, bytes, state}].",
    ],
    [
      "tab.pdf({name, paper, landscape, background, scale, pages})",
      "Prints the page to a file, and returns its path.",
    ],
    ["tab.cookies({url})", "The cookies of the tab's site, or of another approved URL."],
    ["tab.setCookies([{name, value, …}])", "Sets cookies, and reads them back."],
    ["tab.clearCookies()", "Removes the cookies of the tab's site."],
    [
      "tab.storage({local, session})",
      "Makes any changes, where null removes a key, and returns {local, session}.",
    ],
    ["tab.logs({clear})", "Console messages and errors: [{level, text, source}]."],
    ["tab.network({url, bodies, clear})", "The requests made: [{method, url, status, type, failure}]."],
    [
      'tab.route(pattern, {status, headers, contentType, body | json} | "abort")',
      'Answers matching requests in place of the server. pattern is a RegExp, or a glob such as "**/api/*".',
    ],
    ["tab.unroute(pattern)", "Removes that route, or all of them."],
    [
      "tab.emulate({viewport, timezone, geolocation})",
      "viewport is {width, height, scale}, and geolocation {latitude, longitude, accuracy}.",
    ],
  ],
  saving: [
    [
      "gb.save(name, fn)",
      "Keeps a function for every session, as lib.NAME(...), and returns its file's path. It cannot use this session's variables: get the app inside it, and pass the rest as parameters.",
    ],
    ["gb.listSaved()", "[{name, summary, path}] for what lib has. It runs nothing."],
    [
      "gb.export({save, last, emit})",
      "Prints and returns this session's successful actions as a script with queries in place of indices. save: NAME also keeps it as lib.NAME; last: N takes only the last N steps. Passwords become arguments.",
    ],
  ],
};
