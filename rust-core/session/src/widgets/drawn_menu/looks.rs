//! What pixels say about a menu: where it has been drawn, and how its items are marked.

use desktop::{Point, Rect};

use super::items::Item;
use crate::driver::Picture;

/// Changes are looked for in squares of this many points.
const SQUARE: f64 = 4.0;
/// Colours that differ by no more belong to one gradient.
const SAME_COLOUR: u8 = 8;
/// A disabled item has less than this share of the contrast of its menu's plainest one.
const FAINT_SHARE: f64 = 0.62;
const SMALLEST_MENU: (f64, f64) = (32.0, 16.0);

fn distance(one: [u8; 3], other: [u8; 3]) -> u8 {
    one.into_iter().zip(other).map(|(one, other)| one.abs_diff(other)).max().unwrap_or_default()
}

/// The item lies on another colour than its menu does.
pub fn is_highlighted(picture: &Picture, item: &Item, menu: Rect) -> bool {
    distance(picture.ground(item.frame.grown(2.0)), picture.ground(menu)) > SAME_COLOUR
}

/// A bar may have a gradient, so only one line of it is compared: the one above the words.
pub fn is_title_lit(picture: &Picture, title: &Item) -> bool {
    let line = Rect { y: (title.frame.y - 2.0).max(0.0), height: 1.0, ..title.frame };
    let across = Rect { x: 0.0, width: picture.scene.window.frame.width, ..line };
    distance(picture.ground(line), picture.ground(across)) > SAME_COLOUR
}

/// How far the area's strongest mark stands out from its ground.
fn contrast(picture: &Picture, area: Rect) -> u8 {
    let ground = picture.ground(area.grown(1.0));
    picture.colours(area).into_iter().map(|colour| distance(colour, ground)).max().unwrap_or_default()
}

pub fn has_marks(picture: &Picture, area: Rect) -> bool {
    contrast(picture, area) > 4 * SAME_COLOUR
}

pub fn is_faint(picture: &Picture, item: &Item, items: &[Item], menu: Rect) -> bool {
    let strength = |item: &Item| f64::from(contrast(picture, item.frame));
    let plainest = items.iter().map(strength).fold(0.0, f64::max);
    strength(item) < FAINT_SHARE * plainest && !is_highlighted(picture, item, menu)
}

/// The box around the largest connected change that comes into `near`. Changes in `apart` do not count.
pub fn changed_area(before: &Picture, after: &Picture, near: Rect, apart: &[Rect]) -> Option<Rect> {
    let window = after.scene.window.frame.local();
    let (columns, rows) = ((window.width / SQUARE) as usize, (window.height / SQUARE) as usize);
    let square =
        |(column, row): (usize, usize)| Rect::new(column as f64, row as f64, 1.0, 1.0).scaled(SQUARE);
    let mut is_seen = vec![false; columns * rows];
    let mut is_new_change = |(column, row): (usize, usize)| {
        let Rect { x, y, .. } = square((column, row));
        column < columns
            && row < rows
            && !std::mem::replace(&mut is_seen[row * columns + column], true)
            && apart.iter().all(|area| area.intersection(square((column, row))).is_none())
            && before.differs_at(after, Point::new(x, y), SQUARE)
    };
    let mut areas = Vec::new();
    let all = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    for start in all.filter(|&it| square(it).intersection(near).is_some()) {
        let (mut pending, mut area) = (vec![start], None);
        while let Some((column, row)) = pending.pop() {
            if is_new_change((column, row)) {
                area = Some(square((column, row)).union(area.unwrap_or(square(start))));
                let (left, above) = (column.saturating_sub(1), row.saturating_sub(1));
                pending.extend((left..=column + 1).flat_map(|x| (above..=row + 1).map(move |y| (x, y))));
            }
        }
        areas.extend(area);
    }
    areas.retain(|area| area.width >= SMALLEST_MENU.0 && area.height >= SMALLEST_MENU.1);
    areas.into_iter().max_by(|a, b| a.area().total_cmp(&b.area()))
}

/// Most of what changed in the area from `closed` to `open` is still so.
pub fn still_shows(closed: &Picture, open: &Picture, now: &Picture, area: Rect) -> bool {
    let [closed, open, now] = [closed, open, now].map(|picture| picture.colours(area));
    let drawn = || closed.iter().zip(&open).zip(&now).filter(|((closed, open), _)| closed != open);
    2 * drawn().filter(|((_, open), now)| open == now).count() > drawn().count()
}
