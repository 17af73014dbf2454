//! The clock, the driver and the waveform.

use std::time::Duration;

use tttm_sim::play::{Answers, Score, WAVEFORM_CYCLES};
use tttm_sim::waveform::Files;
use tttm_sim::{Button, Lamp};
use tttm_testgames::{Mode, Outcome};

use super::*;

fn in_real_time(front_end: FrontEnd) -> Setup {
    Setup {
        front_end,
        minute: Minute::at_clock_hz(tttm_sim::play::clock_hz(front_end)).unwrap(),
        ..setup("expert")
    }
}

#[test]
fn a_minute_is_sixty_seconds_however_they_are_cut_up() {
    let mut session = start(in_real_time(FrontEnd::Panel));
    let mut pass = |milliseconds: u64| {
        (0..milliseconds / 4).for_each(|_| session.run(Duration::from_millis(4)));
        (session.outputs().lamp(), session.seconds_left())
    };
    assert_eq!(pass(0), (Some(Lamp::YourTurn), Some(60)));
    assert_eq!(pass(59_600), (Some(Lamp::YourTurn), Some(1)));
    assert_eq!(pass(400), (Some(Lamp::IWon), None));
}

#[test]
fn every_front_end_takes_every_answer_and_plays_the_same_game() {
    for (symbol, first, minutes) in [
        (Colour::Red, Side::User, 1),
        (Colour::Green, Side::Machine, 9),
    ] {
        let games = FrontEnd::ALL.map(|front_end| {
            let mut session = start(Setup {
                answers: answers(symbol, first, minutes),
                ..in_real_time(front_end)
            });
            play(
                &mut session,
                if first == Side::User {
                    &[0, 8, 2]
                } else {
                    &[0, 8]
                },
            )
        });
        let held = Answers {
            symbol,
            first,
            minutes,
        };
        assert_eq!(games[0][0], Event::Began(held, Some(Mode::Expert)));
        assert_eq!(games[0].last(), Some(&Event::Ended(Outcome::Machine)));
        assert!(games.iter().all(|game| *game == games[0]), "{games:?}");
    }
}

#[test]
fn a_reset_clears_the_score_and_asks_again() {
    for front_end in FrontEnd::ALL {
        let mut session = start(in_real_time(front_end));
        play(&mut session, &[0, 8, 2]);
        assert_eq!(session.score().machine, 1);
        make(&mut session, Input::Press(Button::Reset));
        assert_eq!(session.take_events(), [Event::Reset]);
        assert_eq!(session.score(), Score::default());
        assert_eq!(session.outputs().lamp(), Some(Lamp::Q1));
    }
}

#[test]
fn a_move_at_the_last_moment_is_taken_or_forfeits_but_starts_no_game() {
    let mut session = start(setup("expert"));
    let mut outcomes = Vec::new();
    for delay in MINUTE - 24..MINUTE - 4 {
        (0..delay).for_each(|_| session.step());
        let events = play(&mut session, &[0]);
        let games = events.iter().filter(|it| matches!(it, Event::Began(..)));
        assert_eq!(games.count(), 1, "{events:?}");
        outcomes.push(session.outputs().outcome());
        idle(&mut session, MINUTE);
        make(&mut session, Input::Press(Button::Enter));
        outcomes.dedup();
    }
    assert_eq!(outcomes, [None, Some(Outcome::Machine)]);
}

#[test]
fn a_long_waveform_is_cut_short_and_kept_while_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let files = Files::at(&folder.path().join("long.vcd"));
    let mut session = start(Setup {
        waveform: Some(files.clone()),
        ..setup("expert")
    });
    idle(&mut session, WAVEFORM_CYCLES);
    make(&mut session, Input::Press(Button::Enter));
    play(&mut session, &[0, 8, 2]);
    assert_eq!(session.score().machine, 2);
    session.finish().unwrap();

    let text = std::fs::read_to_string(&files.vcd).unwrap();
    let end = text.lines().rev().find_map(|line| line.strip_prefix('#'));
    let seconds = WAVEFORM_CYCLES / tttm_sim::play::clock_hz(FrontEnd::Panel);
    assert_eq!(end, Some(format!("{seconds}000000000000").as_str()));
}
