//! A self-checking Verilog bench of the 18 games, for any module `tttm`.
//!
//! Its expectations come from the games' files and the contract, never from our hardware.

use tttm_fpga::SIGNATURE;
use tttm_hdl::Minute;
use tttm_testgames::model::Position;
use tttm_testgames::{Action, Game, Outcome, Side, Sitting, Square, builtin};
use tttm_verilog::comment;

/// The bench's module.
pub const TOP: &str = "tttm_tb";
/// The longest turn has four refused moves, which must all fit in one minute.
pub const SHORTEST_MINUTE: u64 = 150;
/// With a longer minute, an event simulator would take too long over the games that wait.
pub const LONGEST_MINUTE: u64 = 100_000;

/// A minute in which the bench's player would run out of time.
#[derive(Debug, thiserror::Error)]
#[error(
    "the testbench needs a minute of at least {SHORTEST_MINUTE} cycles to make its moves in; \
     this one has {0}"
)]
pub struct MinuteTooShort(u64);

/// The bench for a design whose minute is `minute`.
pub fn testbench(minute: Minute) -> Result<String, MinuteTooShort> {
    testbench_of(&builtin(), minute)
}

/// The same for other games, each of which must state all of the machine's moves.
pub fn testbench_of(games: &[(&str, Sitting)], minute: Minute) -> Result<String, MinuteTooShort> {
    if minute.cycles() < SHORTEST_MINUTE {
        return Err(MinuteTooShort(minute.cycles()));
    }
    let header = format!(
        "Tic-Tac-Toe Master: the 18 test games, played against the `expert`.\n\
         It uses only the pins and the timing of the contract, so it suits any module tttm:\n\n    \
         iverilog -o bench {TOP}.v tttm.v && vvp bench\n\n\
         It ends with PASS, or with FAIL and $fatal.\n\n\
         {SIGNATURE} {}.\n\
         SPDX-License-Identifier: {}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
    );
    let lines = games
        .iter()
        .flat_map(|(name, sitting)| steps_of_sitting(name, sitting));
    let games: String = lines
        .map(|line| format!("        {line}").trim_end().to_owned() + "\n")
        .collect();
    let bench = include_str!("bench.v")
        .replace("\r\n", "\n")
        .replace("@MINUTE@", &minute.cycles().to_string())
        .replace("@LONGEST_MINUTE@", &LONGEST_MINUTE.to_string())
        .replace("@STEPS@", &games.lines().count().to_string())
        .replace("@GAMES@\n", &games);
    Ok(comment("//", &header) + &bench)
}

fn steps_of_sitting(name: &str, sitting: &Sitting) -> Vec<String> {
    let answers = format!("{}, {}, {}", sitting.symbol, sitting.first, sitting.minutes);
    let mut steps = vec![format!("sit_down({name:?}, {});", answers.to_uppercase())];
    steps.extend(sitting.games.iter().flat_map(steps_of_game));
    steps.push("stand_up;".into());

    let mut turns = sitting.games.iter().flat_map(|game| &game.turns);
    if turns.any(|turn| matches!(turn.action, Some(Action::Wait(_)))) {
        steps.iter_mut().for_each(|step| step.insert_str(0, "    "));
        let guard = format!("if (MINUTE > LONGEST_MINUTE) leave_out({name:?}); else begin");
        steps = [vec![guard], steps, vec!["end".into()]].concat();
    }
    let title = comment("//", &format!("Shows: {}", sitting.title));
    [vec![title], steps, vec![String::new()]].concat()
}

fn steps_of_game(game: &Game) -> Vec<String> {
    let first = game.turns.first().filter(|turn| turn.action.is_none());
    let opening = first.and_then(|turn| turn.machine);
    let mut position = with(Position::default(), opening, Side::Machine);
    let mut steps = vec![format!("new_game({});", number(opening))];
    for turn in &game.turns {
        let raised = match &turn.action {
            Some(Action::User(square)) => std::slice::from_ref(square),
            Some(Action::Switches(squares)) => squares,
            Some(Action::Wait(minutes)) => {
                steps.push(format!("wait_minutes({minutes});"));
                continue;
            }
            // They steer only an opponent's chance, and the expert has none.
            Some(Action::Cycles(_)) | None => continue,
        };
        let switches = raised
            .iter()
            .fold(0, |all, square| all | 1 << square.index());
        let on_empty: Vec<_> = raised
            .iter()
            .filter(|&&square| position.at(square).is_none())
            .collect();
        let [&user] = on_empty[..] else {
            steps.push(format!("refused(9'b{switches:09b});"));
            continue;
        };
        position = with(position.with(user, Side::User), turn.machine, Side::Machine);
        let lamp = match position.outcome() {
            None => "YOUR_TURN",
            Some(Outcome::Machine) => "I_WON",
            Some(Outcome::User) => "YOU_WON",
            Some(Outcome::Draw) => "GAME_DRAWN",
        };
        let reply = number(turn.machine);
        steps.push(format!("move(9'b{switches:09b}, {user}, {reply}, {lamp});"));
    }
    steps
}

fn with(position: Position, square: Option<Square>, side: Side) -> Position {
    square.map_or(position, |square| position.with(square, side))
}

fn number(square: Option<Square>) -> String {
    square.map_or("NONE".into(), |square| square.to_string())
}
