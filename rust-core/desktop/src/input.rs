use crate::{Chord, Error, Modifiers, Point, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    /// Reaches the window wherever it is, and leaves the user's focus and pointer alone.
    Background,
    /// Uses the user's own keyboard and pointer, so the window must have the focus.
    Foreground,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    #[default]
    Left,
    Right,
    Middle,
}

/// One gesture. Points are in window points.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Keys(Vec<Chord>),
    /// Exactly this text. `\n` is Return and `\t` is Tab; it has no other control characters.
    Text(String),
    Click {
        at: Point,
        button: Button,
        count: u8,
        modifiers: Modifiers,
    },
    Hover {
        at: Point,
    },
    /// Presses at the first point and releases at the last. The backend adds the steps between.
    Drag {
        path: Vec<Point>,
        button: Button,
        modifiers: Modifiers,
    },
    /// In lines; positive is right and down.
    Scroll {
        at: Point,
        dx: i32,
        dy: i32,
    },
}

impl Input {
    /// How long a drag rests before its last move. An app may drop a move that closely follows another, and then end
    /// the drag short (seen here in Audacity 3.2).
    pub const BEFORE_LAST_MOVE: std::time::Duration = std::time::Duration::from_millis(50);

    /// How far one line of a scroll is meant to move the view: the usual height of a line of text.
    pub const LINE_POINTS: f64 = 20.0;

    /// Where the pointer goes. Keys have no point.
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Click { at, .. } | Self::Hover { at } | Self::Scroll { at, .. } => std::slice::from_ref(at),
            Self::Drag { path, .. } => path,
            Self::Keys(_) | Self::Text(_) => &[],
        }
    }

    /// The points that a drag passes after its first. `moves` gives their number for a leg of that length.
    pub fn stops_along(path: &[Point], moves: impl Fn(f64) -> f64) -> Vec<Point> {
        let stops_of = |leg: &[Point]| {
            let (from, to) = (leg[0], leg[1]);
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let count = moves(dx.hypot(dy)).ceil();
            let parts = (1..count as u32).map(move |step| f64::from(step) / count);
            parts.map(move |part| Point::new(from.x + dx * part, from.y + dy * part)).chain([to])
        };
        path.windows(2).flat_map(stops_of).collect()
    }

    /// Refuses keys that the system would take before any app does. Through those a script could open a
    /// launcher or a terminal, or lock the screen, with only one harmless app approved.
    pub fn refuse_system_shortcuts(&self, is_system_shortcut: impl Fn(&Chord) -> bool) -> Result<()> {
        let Self::Keys(chords) = self else { return Ok(()) };
        let Some(position) = chords.iter().position(is_system_shortcut) else { return Ok(()) };
        Err(Error::refused(format!(
            "Key {} of these is a system-wide shortcut, which would reach beyond the app. Use gb.getApp for another \
             app, and write an app's own shortcuts with mod, as in \"mod+s\".",
            position + 1
        )))
    }
}
