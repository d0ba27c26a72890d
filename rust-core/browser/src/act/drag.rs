//! Drags with the mouse, which a page may turn into its own drag and drop.

use std::time::Duration;

use desktop::{Button, Error, Input, Modifiers, Point};
use serde_json::{Value, json};

use super::aim::Aimed;
use super::borders::frames_of;
use super::gesture::{Flow, Gesture};
use super::keys::modifier_bits;
use super::pointer::{MOUSE, Mouse};

const DRAG: &str = "Input.dispatchDragEvent";
/// Pages tell a drag from a click by several moves.
const LEAST_MOVES: usize = 8;
const HANDOVER_TIME: Duration = Duration::from_secs(1);

impl Gesture<'_> {
    pub fn drag(
        &mut self,
        path: &[Point],
        aimed: Option<&Aimed>,
        button: Button,
        modifiers: Modifiers,
    ) -> Flow {
        let &[start, .., end] = path else { return Err(Error::invalid("A drag needs two points.").into()) };
        let (mouse, moves) = (Mouse { button, modifiers }, moves_along(path));
        self.admit_points(path)?;
        if self.would_take_focus()? {
            return Err(Error::unsupported(
                "A drag takes a real press, which brings the page's window to the front.",
            )
            .into());
        }
        // Otherwise the system would run the drag, with the user's own pointer.
        self.send("Input.setInterceptDrags", json!({ "enabled": true }))?;
        self.tab.acting.0.lock().dragged = None;
        let mut is_down = false;
        let pressed = self.guarded(start, aimed, mouse, |gesture| {
            gesture.commit();
            is_down = true;
            gesture.progress = Some("The drag was given up before its end.".into());
            gesture.send(MOUSE, mouse.with_button("mousePressed", start, 1))
        });
        let carried = pressed.and_then(|()| self.carry(&moves, end, aimed, mouse));
        if carried.is_err() {
            self.tab.send("Input.cancelDragging", json!({}));
        }
        let at = if carried.is_ok() { end } else { start };
        let outcome = if is_down {
            self.release(carried, MOUSE, mouse.with_button("mouseReleased", at, 1))
        } else {
            carried
        };
        self.tab.send("Input.setInterceptDrags", json!({ "enabled": false }));
        outcome
    }

    fn carry(&mut self, moves: &[Point], end: Point, aimed: Option<&Aimed>, mouse: Mouse) -> Flow {
        let source = aimed.map_or_else(|| frames_of(self.tab).swap_remove(0), |aimed| aimed.frame.clone());
        let dragged = |gesture: &Self| gesture.tab.acting.0.lock().dragged.clone();
        let event = |kind: &str, at: Point, data: &Value| {
            // A page can name local files in what it drags.
            let data = json!({ "items": data["items"], "dragOperationsMask": data["dragOperationsMask"] });
            json!({ "type": kind, "x": at.x, "y": at.y, "data": data, "modifiers": modifier_bits(mouse.modifiers) })
        };
        let mut carried = None;
        for &at in moves {
            match &carried {
                // A frame that is not approved may be passed over, and hears nothing of it.
                _ if self.admit_points(&[at]).is_err() => self.check()?,
                Some(data) => self.send(DRAG, event("dragOver", at, data))?,
                None => {
                    self.send(MOUSE, mouse.with_button("mouseMoved", at, 0))?;
                    carried = match self.run(&source, "hasBegunDrag", json!([]))? == true {
                        true => self.watch(&self.context.within(HANDOVER_TIME), || dragged(self)).ok(),
                        false => dragged(self),
                    };
                    if let Some(data) = &carried {
                        self.send(DRAG, event("dragEnter", at, data))?;
                    }
                }
            }
        }
        self.admit_points(&[end])?;
        self.commit();
        if let Some(data) = &carried {
            // A drop is taken only where the page has already answered a dragover.
            self.send(DRAG, event("dragOver", end, data))?;
            self.run(&source, "nextDrawing", json!([]))?;
        }
        self.progress = None;
        carried.map_or(Ok(()), |data| self.send(DRAG, event("drop", end, &data)))
    }
}

fn moves_along(path: &[Point]) -> Vec<Point> {
    let steps = LEAST_MOVES.div_ceil(path.len() - 1);
    Input::stops_along(path, |_| steps as f64)
}
