//! A live session, driven by cycles instead of by the time of day.

mod inspector;
mod recording;
mod session;

use tttm_hdl::io::FrontEnd;
use tttm_hdl::{Minute, Opponent};
use tttm_sim::EngineKind;
use tttm_sim::play::{Event, Input, Session, Setup};
use tttm_testgames::{Colour, Side, Square};

const MINUTE: u64 = 1000;

/// A red user who moves first, with one minute of [`MINUTE`] cycles.
fn setup(opponent: &str) -> Setup {
    Setup {
        opponent: Opponent::named(opponent).unwrap(),
        minute: Minute::from_cycles(MINUTE).unwrap(),
        front_end: FrontEnd::Panel,
        engine: EngineKind::Compiled,
        answers: answers(Colour::Red, Side::User, 1),
        waveform: None,
    }
}

fn answers(symbol: Colour, first: Side, minutes: u8) -> Vec<Input> {
    vec![
        Input::Colour(symbol),
        Input::First(first),
        Input::Minutes(minutes),
    ]
}

fn start(setup: Setup) -> Session {
    let mut session = Session::start(setup).unwrap();
    settle(&mut session);
    session
}

fn settle(session: &mut Session) {
    let limit = session.cycles() + 1_000_000;
    while session.is_busy() {
        session.step();
        assert!(session.cycles() < limit, "the session never settles");
    }
}

fn idle(session: &mut Session, cycles: u64) {
    (0..cycles).for_each(|_| session.step());
    settle(session);
}

fn make(session: &mut Session, input: Input) {
    session.make(input);
    settle(session);
}

/// Returns all that has happened since the events were last taken.
fn play(session: &mut Session, moves: &[usize]) -> Vec<Event> {
    for square in squares(moves) {
        make(session, Input::Move(square));
    }
    session.take_events()
}

fn squares(numbers: &[usize]) -> Vec<Square> {
    numbers.iter().map(|&number| Square::ALL[number]).collect()
}
