//! One app's top-level objects, asked for without ever blocking on the app.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use desktop::{Rect, Result, Role, Window, WindowId, WindowKind};

use crate::atspi::{APPLICATION, Bus, COMPONENT, Object, Pending, Reply, State};
use crate::roles;

/// Above every X window's id.
pub const FIRST_ID: u64 = 1 << 32;
static NEXT_ID: AtomicU64 = AtomicU64::new(FIRST_ID);

const WINDOW_COORDINATES: u32 = 1;
/// AT-SPI's role for a window with no frame, which GTK 3 gives to the one around a menu.
const BARE_WINDOW: u32 = 69;
const FILE_CHOOSER: u32 = 19;

#[derive(Clone)]
pub struct Top {
    pub object: Object,
    pub window: Window,
    pub active: bool,
}

/// What the app said last.
#[derive(Clone, Default)]
pub struct Shown {
    pub name: String,
    /// Oldest first.
    pub tops: Vec<Top>,
    pub popups: Vec<Object>,
}

/// The questions that are out: first about the app, then about each of its `children`.
struct Round {
    began: Instant,
    pending: Pending,
    children: Option<Vec<Object>>,
}

pub struct Tops {
    root: Object,
    is_qt: bool,
    name: String,
    round: Option<Round>,
    /// When the last round that was answered began.
    answered: Option<Instant>,
    pub shown: Option<Shown>,
}

impl Tops {
    pub fn new(root: Object) -> Self {
        Self { root, is_qt: false, name: String::new(), round: None, answered: None, shown: None }
    }

    /// Takes the answers that have come and asks what is next. True once there is nothing to wait for:
    /// the app has answered questions put after `since`, or has let `patience` go by.
    pub fn advance(&mut self, bus: &Bus, since: Instant, patience: Duration) -> Result<bool> {
        while !self.is_fresh(since) {
            let Some(round) = &mut self.round else {
                let root = &self.root;
                let questions = [root.ask("GetChildren"), root.name(), root.get(APPLICATION, "ToolkitName")];
                self.round =
                    Some(Round { began: Instant::now(), pending: bus.send(questions)?, children: None });
                continue;
            };
            let began = round.began;
            let Some(replies) = round.pending.replies(Duration::ZERO) else {
                return Ok(began.elapsed() >= patience);
            };
            match self.round.take().and_then(|round| round.children) {
                Some(children) => {
                    self.shown = Some(self.interpret(children, &replies));
                    self.answered = Some(began);
                }
                None => {
                    let children = replies[0].objects();
                    self.name = replies[1].property().unwrap_or_default();
                    self.is_qt = replies[2].property::<String>().is_some_and(|toolkit| toolkit == "Qt");
                    let pending = bus.send(children.iter().flat_map(|top| {
                        let size = top.call(COMPONENT, "GetExtents", &WINDOW_COORDINATES);
                        [top.name(), top.ask("GetState"), top.ask("GetRole"), size]
                    }))?;
                    self.round = Some(Round { began, pending, children: Some(children) });
                }
            }
        }
        Ok(true)
    }

    pub fn is_fresh(&self, since: Instant) -> bool {
        self.answered.is_some_and(|began| began >= since)
    }

    fn interpret(&self, children: Vec<Object>, replies: &[Reply]) -> Shown {
        let mut shown = Shown { name: self.name.clone(), ..Shown::default() };
        for (object, replies) in children.into_iter().zip(replies.chunks(4)) {
            // GTK 4.8 never calls a dialog showing (seen here).
            let state = replies[1].state().filter(|state| state.intersects(State::SHOWING | State::VISIBLE));
            let (Some(state), Some(number)) = (state, replies[2].get::<u32>()) else { continue };
            let title: String = replies[0].property().unwrap_or_default();
            let role = if number == FILE_CHOOSER { Role::Dialog } else { roles::role(number, state) };
            let size = replies[3].extents().unwrap_or_default();
            if role == Role::Menu || number == BARE_WINDOW && title.is_empty() {
                shown.popups.extend(state.contains(State::SHOWING).then_some(object));
            } else if role != Role::Tooltip && !size.is_empty() {
                let is_dialog = matches!(role, Role::Dialog | Role::Alert);
                // Qt 6.4 calls no dialog modal (seen here), and lets a press through to the window behind one.
                let modal = state.contains(State::MODAL) || is_dialog && self.is_qt;
                let window = Window {
                    id: self.id_of(&object),
                    title,
                    frame: Rect::new(0.0, 0.0, size.width, size.height),
                    scale: 1.0,
                    kind: if is_dialog || modal { WindowKind::Dialog } else { WindowKind::Normal },
                    modal,
                    owner: None,
                    main: false,
                    minimized: false,
                    popups: Vec::new(),
                };
                shown.tops.push(Top { object, window, active: state.contains(State::ACTIVE) });
            }
        }
        shown.tops.sort_by_key(|top| top.window.id);
        let rank = |top: &&mut Top| (top.window.kind == WindowKind::Normal, top.active);
        if let Some(main) = shown.tops.iter_mut().max_by_key(rank) {
            main.window.main = true;
        }
        shown
    }

    fn id_of(&self, object: &Object) -> WindowId {
        let known = self.shown.iter().flat_map(|shown| &shown.tops).find(|top| top.object == *object);
        known.map_or_else(|| WindowId(NEXT_ID.fetch_add(1, Ordering::Relaxed)), |top| top.window.id)
    }
}
