//! What the inspector reads is what the chip does.

use tttm_sim::Button;
use tttm_sim::play::{Explanation, Wire};
use tttm_testgames::Mode;
use tttm_testgames::model::{Position, fork_squares};

use super::*;

/// `win: block:6`
fn trials(explanation: &Explanation) -> String {
    let trials = explanation.tried.iter().map(|trial| {
        let found = trial.candidates.iter().flatten().map(Square::to_string);
        format!("{}:{}", trial.rule, found.collect::<String>())
    });
    trials.collect::<Vec<_>>().join(" ")
}

fn high(wires: &[Wire]) -> Vec<&str> {
    let high = wires.iter().filter(|wire| wire.high);
    high.map(|wire| wire.name.as_str()).collect()
}

#[test]
fn each_opponent_shows_the_candidates_of_each_rule_that_it_tried() {
    let imposing = "win: block: centre: impose-side:";
    for (opponent, moves, tried, forks) in [
        (
            "expert",
            &[4, 8][..],
            format!("{imposing} impose-corner:26"),
            Some(&[2, 5, 6, 7][..]),
        ),
        (
            "compact",
            &[4, 8],
            format!("{imposing} impose-corner:26"),
            None,
        ),
        (
            "original",
            &[4, 8],
            format!("{imposing}13"),
            Some(&[2, 5, 6, 7]),
        ),
        ("priority", &[4], "win: block: list:01235678".into(), None),
        (
            "pic",
            &[0, 8],
            "win: block: open-corner: centre: split-corners:1357".into(),
            None,
        ),
        ("human", &[4, 8], String::new(), None),
    ] {
        let mut session = start(setup(opponent));
        play(&mut session, moves);
        let explanation = session.inspect().explanation;
        assert_eq!(trials(&explanation), tried, "{opponent}");
        assert_eq!(explanation.forks, forks.map(squares), "{opponent}");
    }
}

#[test]
fn the_fork_squares_are_the_models_after_any_two_moves() {
    let mut session = start(setup("expert"));
    let mut seen = 0;
    for [first, second] in (0..81).map(|pair| [pair / 9, pair % 9]) {
        let position = |events: &[Event]| {
            (events.iter()).fold(Position::default(), |position, event| match event {
                Event::Took(side, square) => position.with(*square, *side),
                Event::Replied(choice) => position.with(choice.squares[0], Side::Machine),
                _ => position,
            })
        };
        let events = play(&mut session, &[first, second]);
        if let [earlier @ .., Event::Replied(_)] = events.as_slice() {
            let forks = session.inspect().explanation.forks.unwrap();
            assert_eq!(forks, fork_squares(position(earlier)), "{first} {second}");
            seen += forks.len();
        }
        session.make(Input::Press(Button::Reset));
        let again = answers(Colour::Red, Side::User, 1);
        again.into_iter().for_each(|answer| session.make(answer));
        make(&mut session, Input::Press(Button::Enter));
    }
    assert!(seen > 20);
}

#[test]
fn a_stand_in_hands_over_to_the_beginner_after_three_wins() {
    let mut session = start(setup("priority"));
    for won in 0..3 {
        let chip = session.inspect();
        assert_eq!((chip.mode, chip.games_won), (Mode::Expert, won));
        idle(&mut session, MINUTE);
        make(&mut session, Input::Press(Button::Enter));
    }
    play(&mut session, &[4, 2, 5]);
    let chip = session.inspect();
    assert_eq!(
        (chip.mode, chip.games_won, chip.games_lost),
        (Mode::Beginner, 1, 0)
    );
    assert!(chip.explanation.beginner);
    assert_eq!(trials(&chip.explanation), "win:3");
}

#[test]
fn a_move_can_be_followed_cycle_by_cycle_on_either_engine() {
    let [compiled, reference] = [EngineKind::Compiled, EngineKind::RustHdl].map(|engine| {
        let mut session = start(Setup {
            engine,
            ..setup("expert")
        });
        session.make(Input::Move(Square::ALL[0]));
        let step = |_| {
            session.step();
            session.inspect()
        };
        (0..16).map(step).collect::<Vec<_>>()
    });
    assert_eq!(compiled, reference);
    assert!(
        compiled
            .windows(2)
            .all(|two| two[0].cycle + 1 == two[1].cycle)
    );

    let placing = compiled.iter().find(|it| it.state == "PlaceUser").unwrap();
    assert_eq!((placing.control.len(), placing.status.len()), (13, 5));
    assert_eq!(high(&placing.control), ["place_mark"]);
    let judging = compiled.iter().find(|it| !it.buttons.is_empty()).unwrap();
    assert_eq!(high(&judging.status), ["user_first", "move_ready"]);
    assert_eq!(placing.buttons, [Button::Enter]);
    assert_eq!(placing.switches, squares(&[0]));

    let deciding = compiled.iter().filter(|it| it.state == "Decide");
    let deciding: Vec<_> = deciding.map(|it| trials(&it.explanation)).collect();
    assert_eq!(
        deciding,
        ["", "win:", "win: block:", "win: block: centre:4"]
    );
    assert_eq!(compiled[15].symbols, [0b01, 0, 0, 0, 0b10, 0, 0, 0, 0]);
}
