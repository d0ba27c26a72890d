//! What an agent is told about the things that Wayland keeps from other programs.

use desktop::{App, Error, Input};

const UNDER_XWAYLAND: &str = "have the user start the app under Xwayland (GDK_BACKEND=x11 or \
    QT_QPA_PLATFORM=xcb), with DISPLAY set for Glovebox too";
pub const ON_ELEMENTS: &str = "Use setValue and click on elements";

pub const NO_TREE: &str = "This native Wayland window shows nothing through accessibility, and Wayland allows \
    no screenshot of it. Read again, or quit the app and let getApp start it.";

pub fn input(app: &App, input: &Input) -> Error {
    let what = match input {
        Input::Keys(_) | Input::Text(_) => "send it keys",
        _ => "send it pointer input",
    };
    cannot(app, what, ON_ELEMENTS)
}

pub fn activation(app: &App) -> Error {
    cannot(app, "bring it to the front or give it the focus", ON_ELEMENTS)
}

pub fn screenshot(app: &App) -> Error {
    cannot(app, "take a screenshot of it", "Read it with getAXState()")
}

pub fn control(app: &App, what: &str) -> Error {
    cannot(app, what, "Click the window's own buttons or menu items")
}

pub fn cannot(app: &App, what: &str, instead: &str) -> Error {
    Error::unsupported(format!(
        "{} has a native Wayland window, so Glovebox cannot {what}. {instead}, or {UNDER_XWAYLAND}.",
        app.name
    ))
}

pub fn notes(has_xwayland: bool) -> [String; 2] {
    let native = format!(
        "This is a Wayland desktop. In a native Wayland app, reads, setValue and click on elements work; keys, \
         pointer input, activation and screenshots do not, and an app without accessibility is not listed. \
         For those, {UNDER_XWAYLAND}."
    );
    let others = if has_xwayland {
        "The input routes and screenshots are for Xwayland apps only."
    } else {
        "No X display is in reach, so Xwayland apps have the same limits."
    };
    [native, others.into()]
}
