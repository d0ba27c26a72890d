/** @type {Record<string, string>} */
export const TOPICS = {
  targets: `A target is one of:
  12                            an index from a read. It names one element for the whole session.
  "Save" or /^Save/             a control's label, or the words of a text
  {role: "button", label: "OK"} a query: role, label, id, value, placeholder, help, text, within (a target), nth, and
                                focused, selected, checked, disabled, expanded, editable, required, invalid, busy
  {ocr: "Open"}                 words in the window's pixels, for what the tree lacks; takes within and nth
  an element                    from find() or nodes()
  [x, y]                        pixels of the window's screenshot
Strings match whole, apart from case and a closing colon or ellipsis; text and RegExps match a part. ARIA roles work.
{role: "menu item", label} also reaches into closed menus.
An action waits up to timeout (3000) for its query. If several match, or the element is gone, disabled or
relabelled, it throws and sends nothing. Every action also takes window and foreground.`,

  windows: `Reads and actions take {window}: an index, a title, a RegExp or {id}. Later calls stay with that window.
Without it they use a modal dialog of the current window, else a window that your own action opened, else the last
one used, else the main one. An index always acts in its own window, and a point in the one last read or captured.`,

  keys: `Names are xdotool's, in any case: Return, Tab, Escape, BackSpace, Delete, space, Left, Right, Up, Down, Home, End,
Page_Up, Page_Down, Insert, Menu, F1 to F24, KP_0, KP_Enter, plus, minus, or any single character.
Modifiers: shift, ctrl, alt, super (Cmd), and mod, which is Cmd on macOS and Ctrl elsewhere.
"ctrl+S" is the same as "ctrl+s": write "ctrl+shift+s" for Shift. Spaces separate the chords of a sequence.`,

  session: `Top-level names last until a reset, and can be declared again. Top-level await and return work, and the last
expression is printed. Other globals: sleep(ms), console, nodeRepl.write(text), nodeRepl.emitImage(bytes), args, timers,
performance.now, TextEncoder, TextDecoder, URL, atob, btoa, structuredClone. There are no files, network or imports.
A result holds 20,000 bytes of text and 1 MB of images. A timeout or a stop keeps your variables.`,

  errors: `An error from a call has kind: "invalid", "notFound", "refused", "unsupported", "timeout" or "failed". It also has sent:
"no", "maybe" or "yes", for whether anything reached the app. Unless sent is "no", read the app before you try again.
undefined as a query's field, a fill value or a text is an error. As an option it means the default.`,

  approval: `The user approves each app, in a dialog or with "glovebox allow APP". Terminals, password managers, system
settings and script runners need that command. If an app is refused, ask the user; do not look for another way in.
Tabs and frames are approved in the same way by origin, and local files by the config's files.allow.
The tabs of the user's own browsers are approved as "user-browser".`,
};
