use tttm_testgames::model::{Position, fork_squares, unfinished_positions};
use tttm_testgames::{Outcome, Side};

use super::{held_by, members, set, settle};
use crate::grid::{CORNERS, SIDES};
use crate::opponents::LineMatcher;

fn users_winning_squares(position: Position) -> Vec<usize> {
    position
        .empty_squares()
        .filter(|&square| position.with(square, Side::User).outcome() == Some(Outcome::User))
        .map(|square| square.index())
        .collect()
}

#[test]
fn finds_the_threats_and_where_there_are_none_the_corners_that_fork() {
    let mut matcher = LineMatcher::default();
    for position in unfinished_positions() {
        let empty = held_by(position, None);
        let threats = users_winning_squares(position);
        let user = held_by(position, Some(Side::User));
        matcher.empty.next = empty;
        matcher.usable.next = user;
        matcher.forking.next = false;
        settle(&mut matcher);
        assert_eq!(members(matcher.found.val() & empty), threats);

        if threats.is_empty() && !empty.get_bit(4) {
            matcher.usable.next = user | empty;
            matcher.forking.next = true;
            settle(&mut matcher);
            let forks: Vec<_> = fork_squares(position).iter().map(|s| s.index()).collect();
            let corners = set(&CORNERS);
            assert_eq!(matcher.found.val() & empty & corners, set(&forks) & corners);
        }
    }
}

#[test]
fn a_waived_square_is_found_without_a_line() {
    let mut matcher = LineMatcher::default();
    for waived in [set(&CORNERS), set(&SIDES)] {
        matcher.waived.next = waived;
        settle(&mut matcher);
        assert_eq!(matcher.found.val(), waived);
    }
}
