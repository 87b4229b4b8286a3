/// Spreads from `start` through a grid of this width, to the neighbours of each pixel that `take`
/// accepts. It must accept no pixel twice, and none beyond the last.
pub(crate) fn flood(start: usize, width: usize, mut take: impl FnMut(usize) -> bool) {
    let mut waiting = vec![start];
    while let Some(at) = waiting.pop() {
        if take(at) {
            let x = at % width;
            let (left, right) = ((x > 0).then(|| at - 1), (x + 1 < width).then_some(at + 1));
            waiting.extend(
                [left, right, at.checked_sub(width), Some(at + width)].into_iter().flatten(),
            );
        }
    }
}
