//! Connected areas of a picture.

pub struct Patch {
    /// Positions in the picture, counted row by row.
    pub pixels: Vec<usize>,
    pub width: usize,
    pub height: usize,
}

/// The pixels to the left and right of one, and above and below it. At an edge it stands in for the missing one.
pub fn beside(at: usize, width: usize, count: usize) -> [usize; 4] {
    let column = at % width;
    [
        if column > 0 { at - 1 } else { at },
        if column + 1 < width { at + 1 } else { at },
        if at >= width { at - width } else { at },
        if at + width < count { at + width } else { at },
    ]
}

/// Divides the pixels that are not `taken` into patches, within which neighbours are `joined`.
pub fn each_patch(
    mut taken: Vec<bool>,
    width: usize,
    joined: impl Fn(usize, usize) -> bool,
    mut visit: impl FnMut(&Patch),
) {
    let (taken, mut patch) = (taken.as_mut_slice(), Patch { pixels: Vec::new(), width: 0, height: 0 });
    for start in 0..taken.len() {
        if std::mem::replace(&mut taken[start], true) {
            continue;
        }
        patch.pixels.clear();
        patch.pixels.push(start);
        let (mut left, mut right, mut last, mut done) = (width, 0, start, 0);
        while let Some(&at) = patch.pixels.get(done) {
            (left, right, last, done) = (left.min(at % width), right.max(at % width), last.max(at), done + 1);
            for &next in &beside(at, width, taken.len()) {
                if !taken[next] && joined(at, next) {
                    taken[next] = true;
                    patch.pixels.push(next);
                }
            }
        }
        (patch.width, patch.height) = (right - left + 1, last / width - start / width + 1);
        visit(&patch);
    }
}
