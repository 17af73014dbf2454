//! Goes through a sitting turn by turn.

use tttm_support::interrupt;
use tttm_testgames::{Action, Game, Side, Sitting, Square, Turn};

use super::idle_cycles;
use super::report::{Failure, GameLog, Reply, Report, Step, ending};
use crate::bench::PRESS_CYCLES;
use crate::moves::{Exchange, Table};
use crate::{Bench, Design, Engine, Error, Lamp};

/// A long wait is cut into pieces, between which Ctrl-C is heard.
const WAIT_PIECE: u64 = 1 << 14;

enum Stop {
    Unmet { expected: String, happened: String },
    Error(Error),
}

fn unmet(expected: impl ToString, happened: impl ToString) -> Stop {
    Stop::Unmet {
        expected: expected.to_string(),
        happened: happened.to_string(),
    }
}

fn against_the_rules(happened: String) -> Stop {
    unmet("the chip keeps to the rules", happened)
}

struct Player<'a, E> {
    design: &'a Design,
    bench: Bench<E>,
    table: Table,
    progress: &'a dyn Fn(u64),
    games: Vec<GameLog>,
    game: Option<usize>,
    turn: Option<usize>,
    line: Option<usize>,
}

pub fn play<E: Engine>(
    design: &Design,
    bench: Bench<E>,
    sitting: &Sitting,
    progress: &dyn Fn(u64),
) -> Result<Report, Error> {
    let mut player = Player {
        design,
        bench,
        table: Table::new(design, sitting),
        progress,
        games: Vec::new(),
        game: None,
        turn: None,
        line: None,
    };
    let failure = match player.play_sitting(sitting) {
        Ok(()) => None,
        Err(Stop::Error(error)) => return Err(error),
        Err(Stop::Unmet { expected, happened }) => Some(Failure {
            game: player.game,
            turn: player.turn,
            line: player.line,
            expected,
            happened,
            outputs: player.bench.outputs(),
        }),
    };
    Ok(Report {
        games: player.games,
        failure,
        cycles: player.bench.cycles(),
    })
}

impl<E: Engine> Player<'_, E> {
    fn play_sitting(&mut self, sitting: &Sitting) -> Result<(), Stop> {
        self.bench.answer(sitting).map_err(against_the_rules)?;
        for (number, game) in (1..).zip(&sitting.games) {
            (self.game, self.line) = (Some(number), game.line());
            self.play_game(game)?;
            (self.turn, self.line) = (None, game.line());
            match (game.result, self.bench.outputs().outcome()) {
                (Some(expected), result) if result != Some(expected) => {
                    return Err(unmet(ending(game.result), ending(result)));
                }
                (_, None) if number < sitting.games.len() => {
                    return Err(unmet("a result, since another game follows", ending(None)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn play_game(&mut self, game: &Game) -> Result<(), Stop> {
        // The opening follows ENTER at once, so cycles that are to steer it must come before.
        let machine_opens = self.table.first == Side::Machine && !self.table.two_people;
        let mut passed_early = 0;
        for turn in game.turns.iter().filter(|_| machine_opens) {
            let Some(Action::Cycles(cycles)) = turn.action else {
                break;
            };
            self.wait(cycles.into())?;
            passed_early += 1;
        }

        let started = self.table.start(&mut self.bench);
        let mode = self.bench.mode();
        self.games.push(GameLog {
            mode,
            steps: Vec::new(),
            result: None,
        });
        let mut opening = Some(self.step_of(None, started.map_err(against_the_rules)?))
            .filter(|step| step.reply.is_some() || step.forfeit);
        opening.iter().for_each(|step| self.log(step));
        if let Some((expected, mode)) = game
            .mode
            .zip(mode)
            .filter(|(expected, mode)| expected != mode)
        {
            return Err(unmet(format!("{expected} mode"), format!("{mode} mode")));
        }

        for (index, turn) in game.turns.iter().enumerate() {
            (self.turn, self.line) = (Some(index + 1), turn.line());
            let action = turn.action.as_ref().filter(|_| index >= passed_early);
            let step = action.map(|action| self.act(action, turn)).transpose()?;
            if matches!(action, Some(Action::User(_) | Action::Switches(_))) {
                opening = None;
            }
            self.check(turn, opening.as_ref().or(step.as_ref()))?;
        }
        Ok(())
    }

    fn act(&mut self, action: &Action, turn: &Turn) -> Result<Step, Stop> {
        let step = match action {
            Action::User(square) => {
                let mover = Some(Side::User).filter(|_| turn.refused != Some(true));
                self.offer(action, &[*square], mover)?
            }
            Action::Switches(squares) => self.offer(action, squares, None)?,
            Action::Wait(_) | Action::Cycles(_) => {
                let before = self.bench.outputs();
                self.wait(idle_cycles(self.design, action).unwrap_or_default())?;
                let outputs = self.bench.outputs();
                Step {
                    action: Some(action.clone()),
                    second_person: false,
                    refused: false,
                    forfeit: outputs.lamp() != before.lamp(),
                    reply: None,
                    outputs,
                }
            }
        };
        self.log(&step);
        Ok(step)
    }

    fn offer(
        &mut self,
        action: &Action,
        switches: &[Square],
        mover: Option<Side>,
    ) -> Result<Step, Stop> {
        self.pause()?;
        let before = self.bench.outputs();
        if before.lamp() != Some(Lamp::YourTurn) {
            let over = self.explained(format!("the game is over: {}", ending(before.outcome())));
            return Err(unmet("the chip waits for a move", over));
        }
        let to_move = self.table.mover(self.table.position(before));
        if let Some(mover) = mover.filter(|mover| *mover != to_move) {
            return Err(unmet(turn_of(mover), turn_of(to_move)));
        }
        let exchange = self.table.offer(&mut self.bench, switches);
        Ok(Step {
            second_person: to_move == Side::Machine,
            ..self.step_of(Some(action), exchange.map_err(against_the_rules)?)
        })
    }

    fn check(&mut self, turn: &Turn, step: Option<&Step>) -> Result<(), Stop> {
        let happened = |player: &mut Self| {
            player.explained(step.map_or("the machine makes no move".into(), Step::to_string))
        };
        match turn.refused {
            Some(refused) if refused != step.is_some_and(|step| step.refused) => {
                let verb = if refused { "refused" } else { "taken" };
                return Err(unmet(format!("the move is {verb}"), happened(self)));
            }
            _ => {}
        }

        let mut square = turn.machine;
        if let Some(square) = square.take_if(|_| self.table.two_people) {
            let step = self.offer(&Action::User(square), &[square], Some(Side::Machine))?;
            self.log(&step);
            if step.outputs.mark(square).is_none() || step.refused {
                let expected = format!("the second person plays {square}");
                return Err(unmet(expected, self.explained(step.to_string())));
            }
        }
        let reply = step.and_then(|step| step.reply.as_ref());
        let square_fits = square.is_none_or(|square| reply.is_some_and(|r| r.square == square));
        let is_by = |reply: &Reply, rule| {
            (reply.rule.as_ref()).is_none_or(|own| own.eq_ignore_ascii_case(rule))
        };
        let rule_fits =
            (turn.rule.as_ref()).is_none_or(|rule| reply.is_some_and(|reply| is_by(reply, rule)));
        if square_fits && rule_fits {
            return Ok(());
        }
        let square = square.map_or(String::new(), |square| format!(" {square}"));
        let rule = (turn.rule.as_ref()).map_or(String::new(), |rule| format!(" by {rule}"));
        let expected = format!("the machine plays{square}{rule}");
        Err(unmet(expected, happened(self)))
    }

    fn step_of(&mut self, action: Option<&Action>, exchange: Exchange) -> Step {
        Step {
            action: action.cloned(),
            second_person: false,
            refused: action.is_some() && exchange.taken.is_none() && !exchange.forfeit,
            forfeit: exchange.forfeit,
            reply: exchange.reply.map(|square| Reply {
                square,
                rule: self.bench.rule().map(Into::into),
            }),
            outputs: exchange.outputs,
        }
    }

    fn log(&mut self, step: &Step) {
        if let Some(game) = self.games.last_mut() {
            game.result = step.outputs.outcome();
            game.steps.push(step.clone());
        }
    }

    /// A forfeit that nobody meant is most often due to the short minute.
    fn explained(&mut self, happened: String) -> String {
        if self.bench.outputs().time_left() > 0 {
            return happened;
        }
        let minute = self.design.minute().cycles();
        format!("{happened} (time is up: a minute is {minute} cycles, a press {PRESS_CYCLES})")
    }

    fn wait(&mut self, mut cycles: u64) -> Result<(), Stop> {
        while cycles > 0 {
            self.pause()?;
            self.bench.wait(cycles.min(WAIT_PIECE));
            cycles = cycles.saturating_sub(WAIT_PIECE);
        }
        Ok(())
    }

    fn pause(&self) -> Result<(), Stop> {
        (self.progress)(self.bench.cycles());
        interrupt::check().map_err(|stop| Stop::Error(stop.into()))
    }
}

fn turn_of(side: Side) -> &'static str {
    match side {
        Side::User => "it is the user's turn",
        Side::Machine => "it is the second person's turn",
    }
}
