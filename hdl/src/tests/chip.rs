//! Whole sittings at the pins.

use tttm_testgames::Button::{Down, Reset, Up};
use tttm_testgames::Lamp::{GameDrawn, IWon, Q1, Q3, YouWon, YourTurn};

use super::panel::{MINUTE, Panel};

#[test]
fn the_answers_choose_the_colours_and_who_starts() {
    for (green, user_first, board) in [
        (false, true, "... .G. R.."),
        (true, true, "... .R. G.."),
        (false, false, ".G. .G. R.."),
        (true, false, ".R. .R. G.."),
    ] {
        let mut panel = Panel::playing("expert", green, user_first, 1);
        panel.play(&[6]);
        panel.shows(YourTurn, board);
    }
}

#[test]
fn the_minutes_stop_at_one_and_nine_and_change_only_at_question_3() {
    let mut panel = Panel::new("expert");
    for _ in 0..2 {
        panel.press(&[Up], 4);
        panel.enter(&[]);
    }
    assert_eq!((panel.lamp(), panel.time_set()), (Some(Q3), 1));
    let ups = [2, 3, 4, 5, 6, 7, 8, 9, 9].map(|minutes| (Up, minutes));
    let downs = [8, 7, 6, 5, 4, 3, 2, 1, 1].map(|minutes| (Down, minutes));
    for (arrow, minutes) in [&ups[..], &downs, &[(Up, 2)]].concat() {
        panel.press(&[arrow], 4);
        assert_eq!(panel.time_set(), minutes);
    }
    for arrow in [Up, Down] {
        panel.enter(&[]);
        panel.press(&[arrow], 4);
        assert_eq!(panel.time_set(), 2);
    }
}

#[test]
fn a_move_needs_exactly_one_switch_on_an_empty_square() {
    let mut panel = Panel::playing("expert", false, true, 1);
    panel.play(&[0]);
    for switches in [&[][..], &[0], &[4], &[0, 4], &[1, 8]] {
        panel.enter(switches);
        panel.shows(YourTurn, "R.. .G. ...");
    }
    panel.enter(&[0, 4, 8]);
    panel.shows(YourTurn, "RG. .G. ..R");
}

#[test]
fn a_result_stays_on_show_until_enter_starts_the_next_game() {
    for (opponent, moves, lamp, board) in [
        ("expert", &[0, 8, 7, 2, 3][..], GameDrawn, "RGR RGG GRR"),
        ("expert", &[0, 8, 2], IWon, "RGR .G. .GR"),
        ("original", &[4, 8, 2, 6], YouWon, "GGR .RG R.R"),
    ] {
        let mut panel = Panel::playing(opponent, false, true, 2);
        panel.play(moves);
        panel.wait(3 * MINUTE);
        panel.shows(lamp, board);
        assert_eq!(panel.time_left(), 2);
        panel.enter(&[5]);
        panel.shows(YourTurn, "... ... ...");
    }
}

/// Plays a letter a game, as the machine sees it: `W`on by a line, won by `F`orfeit, `L`ost, or
/// `D`rawn. Capitals are an expert's games, and small letters a beginner's.
fn play_games(panel: &mut Panel, games: &str) {
    for game in games.chars() {
        let mut trial = panel.clone();
        trial.play(&[0, 1]);
        let blocks = trial.board().starts_with("RRG");
        assert_eq!(blocks, game.is_uppercase(), "{game} of {games}");

        let (moves, lamp) = match game {
            'W' => (&[0, 8, 2][..], IWon),
            'F' | 'f' => (&[][..], IWon),
            'D' => (&[0, 8, 7, 2, 3][..], GameDrawn),
            'l' => (&[0, 1, 2][..], YouWon),
            _ => panic!("no such game: {game}"),
        };
        panel.play(moves);
        if moves.is_empty() {
            panel.wait(MINUTE);
        }
        assert_eq!(panel.lamp(), Some(lamp), "{game} of {games}");
        panel.enter(&[]);
    }
}

#[test]
fn the_third_win_and_the_third_loss_change_the_mode() {
    let mut panel = Panel::playing("expert", false, true, 1);
    play_games(&mut panel, "WDFDWlfffflflWWDFlllD");
}

#[test]
fn losses_as_an_expert_do_not_count_against_the_beginner() {
    let mut panel = Panel::playing("original", false, true, 1);
    for _ in 0..3 {
        panel.play(&[4, 8, 2, 6]);
        panel.enter(&[]);
    }
    play_games(&mut panel, "FFFlllF");
}

#[test]
fn reset_clears_the_board_the_time_the_mode_and_the_counts() {
    for games in ["WW", "WWWll"] {
        let mut panel = Panel::playing("expert", false, true, 3);
        play_games(&mut panel, games);
        panel.play(&[0]);
        panel.press(&[Reset], 1);
        panel.shows(Q1, "... ... ...");
        assert_eq!((panel.time_set(), panel.time_left()), (1, 0));
        panel.start(false, true, 1);
        play_games(&mut panel, "WWWlllD");
    }
}

#[test]
fn two_people_take_turns_and_a_line_on_the_ninth_move_wins() {
    for (user_first, lamp, board) in [(true, YouWon, "RGR GRG GRR"), (false, IWon, "GRG RGR RGG")] {
        let mut panel = Panel::playing("human", false, user_first, 1);
        // More games than would change a machine's mode.
        for _ in 0..4 {
            panel.play(&[0, 1, 2, 3, 4, 5, 7, 6, 8]);
            panel.shows(lamp, board);
            panel.enter(&[]);
        }
        panel.play(&[0, 4, 8, 1, 7, 6, 2, 5, 3]);
        assert_eq!(panel.lamp(), Some(GameDrawn));
    }
}

#[test]
fn of_two_people_whoever_runs_out_of_time_loses() {
    for (moves, lamp) in [(&[][..], IWon), (&[4], YouWon), (&[4, 0], IWon)] {
        let mut panel = Panel::playing("human", false, true, 1);
        panel.play(moves);
        panel.wait(MINUTE - 1);
        assert_eq!(panel.lamp(), Some(YourTurn));
        for _ in 0..3 {
            panel.wait(1);
            assert_eq!(panel.lamp(), Some(lamp));
        }
    }
}
