//! What an agent is told about the things that Wayland keeps from other programs.

use desktop::{App, Error, ErrorKind, Input};

const UNDER_XWAYLAND: &str =
    "quit the app and let getApp start it under Xwayland, which needs DISPLAY set for Glovebox";

pub const NO_TREE: &str = "This native Wayland window shows nothing through accessibility. Read again, or quit the app \
    and let getApp start it.";

pub const STRAY_POPUP: &str = "Note: a pop-up has opened in a native Wayland window, and may have taken the user's keys. \
    Finish with it now, or press Escape in it.";

/// It completes "Glovebox cannot …".
pub fn sending(input: &Input) -> &'static str {
    match input {
        Input::Keys(_) | Input::Text(_) => "send it keys",
        _ => "send it pointer input",
    }
}

pub fn needs_foreground() -> Error {
    Error::unsupported("A native Wayland window takes keys and pointer input only while it has the focus.")
}

pub fn would_take_keys() -> Error {
    Error::unsupported("In a native Wayland window, a menu or pop-up takes the user's keys as it opens.")
}

/// `cause` is why there is no adapter to ask. Any other failure is left as it is.
pub fn without_adapter(app: &App, what: &str, cause: Error) -> Error {
    if cause.kind != ErrorKind::Unsupported {
        return cause;
    }
    Error::unsupported(format!(
        "{} has a native Wayland window, so Glovebox cannot {what}. {cause} Use getAXState(), and setValue and click \
         on elements, or {UNDER_XWAYLAND}.",
        app.name
    ))
}

pub fn cannot_hand_back(app: &App) -> String {
    format!(
        "Note: {} opened a window. If the compositor gave it the focus, Glovebox cannot hand that back.",
        app.name
    )
}

pub fn notes(has_adapter: bool, has_xwayland: bool) -> [String; 2] {
    let native = if has_adapter {
        "This is a Wayland desktop. In a native Wayland app, reads, setValue, click on elements and typeText into a \
         named field work in the background. Other keys, pointer input and open menus take the user's focus."
    } else {
        "This is a Wayland desktop. In a native Wayland app, reads, setValue, click on elements and typeText into a \
         named field work; other keys, pointer input, activation and screenshots do not."
    };
    let others = if has_xwayland {
        "Apps that getApp starts run under Xwayland, where the input routes and screenshots work as on X11."
    } else {
        "No X display is in reach, so Xwayland apps have the same limits."
    };
    [format!("{native} One without accessibility is not listed."), others.into()]
}
