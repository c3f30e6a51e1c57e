//! Simpler versions of a failing situation.

use crate::backgammon::{Position, Situation};

/// Returns `case` with fewer checkers in several ways, the smallest first. Each side keeps one.
pub fn generate_shrink_candidates(case: &Situation) -> Vec<Situation> {
    let track = case.position.to_track();
    let map_counts = |get_count: &dyn Fn(usize, i8) -> i8| {
        std::array::from_fn(|point| get_count(point, track[point]))
    };
    let remove_where = |is_removed: &dyn Fn(usize, i8) -> bool| {
        map_counts(&|point, count| if is_removed(point, count) { 0 } else { count })
    };
    let mut tracks = vec![
        map_counts(&|_, count| count.clamp(-2, 1)),
        map_counts(&|_, count| count.clamp(-2, 2)),
    ];
    for point in (0..track.len()).filter(|&point| track[point] != 0) {
        let sign = track[point].signum();
        for new_count in [0, track[point] / 2, track[point] - sign] {
            tracks.push(map_counts(&|other, count| if other == point { new_count } else { count }));
        }
        tracks.push(remove_where(&|other, count| other != point && count.signum() == sign));
        tracks.push(remove_where(&|other, count| other < point && count > 0));
        tracks.push(remove_where(&|other, count| other > point && count > 0));
    }
    let mut positions: Vec<_> =
        tracks.into_iter().filter_map(|track| Position::from_track(track).ok()).collect();
    positions.retain(|position| !position.is_finished() && *position != case.position);
    positions.sort_by_key(|&position| (position.count_checkers(), position));
    positions.dedup();
    positions.into_iter().map(|position| Situation { position, ..*case }).collect()
}
