//! Builds the chip that each test game asks for, and each chip only once.

use std::collections::HashSet;
use std::sync::Arc;

use tttm_hdl::{Minute, Opponent, OptionError};
use tttm_support::words::same;
use tttm_testgames::{Sitting, Square};

use super::{DESIGN_MINUTE_CYCLES, MINUTE_CYCLES};
use crate::Design;

/// A line of a test game that names something that no chip has.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Misfit {
    /// The line, if the game came from a file.
    pub line: Option<usize>,
    /// What is wrong there.
    pub cause: String,
}

/// Builds a user's design with a minute, or says why it cannot.
type Builder = Box<dyn Fn(Minute) -> Result<Design, String> + Send + Sync>;

/// The chips for a run of test games.
pub struct Chips {
    opponent: Option<Opponent>,
    minute: Option<Minute>,
    /// What stands in for our own chip.
    builder: Option<Builder>,
    /// The latest first, each with the minute that was asked for.
    built: Vec<(Minute, Arc<Design>)>,
}

impl Chips {
    /// Files can ask for any of 9! orders, so only a few chips are remembered.
    const REMEMBERED: usize = 8;

    /// An `opponent` or a `minute` that is given here overrides each file's.
    pub fn new(opponent: Option<Opponent>, minute: impl Into<Option<Minute>>) -> Self {
        Self {
            opponent,
            minute: minute.into(),
            builder: None,
            built: Vec::new(),
        }
    }

    /// Every game is to be played on the design that `build` makes, whatever opponent it names.
    pub fn of_design(
        build: impl Fn(Minute) -> Result<Design, String> + Send + Sync + 'static,
        minute: Option<Minute>,
    ) -> Self {
        Self {
            builder: Some(Box::new(build)),
            ..Self::new(None, minute)
        }
    }

    /// The chip to play `sitting` on.
    pub fn for_sitting(&mut self, sitting: &Sitting) -> Result<Arc<Design>, Misfit> {
        check_rule_names(sitting)?;
        if let Some(build) = &self.builder {
            let is_stated = self.minute.is_some() || sitting.minute_cycles.is_some();
            let usual = Minute::from_cycles(DESIGN_MINUTE_CYCLES).ok();
            let minute = minute_for(sitting, if is_stated { self.minute } else { usual })?;
            if let Some(known) = self.known(None, minute) {
                return Ok(known);
            }
            let design = build(minute).map_err(|cause| Misfit { line: None, cause })?;
            return Ok(self.remember(minute, design));
        }
        let opponent = self.opponent_of(sitting).map_err(|cause| Misfit {
            line: sitting.opponent_line(),
            cause: cause.to_string(),
        })?;
        let minute = minute_for(sitting, self.minute)?;
        let known = self.known(Some(&opponent), minute);
        Ok(known.unwrap_or_else(|| self.remember(minute, Design::chip(&opponent, minute))))
    }

    fn known(&self, opponent: Option<&Opponent>, minute: Minute) -> Option<Arc<Design>> {
        let mut built = self.built.iter();
        let found = built.find(|(asked, chip)| chip.opponent() == opponent && *asked == minute);
        found.map(|(_, chip)| chip.clone())
    }

    fn remember(&mut self, minute: Minute, design: Design) -> Arc<Design> {
        let chip = Arc::new(design);
        self.built.insert(0, (minute, chip.clone()));
        self.built.truncate(Self::REMEMBERED);
        chip
    }

    fn opponent_of(&self, sitting: &Sitting) -> Result<Opponent, OptionError> {
        let opponent = match (&self.opponent, &sitting.opponent) {
            (Some(given), _) => given.clone(),
            (None, Some(name)) => Opponent::named(name)?,
            (None, None) => Opponent::default(),
        };
        let (None, Some(order)) = (opponent.order(), &sitting.order) else {
            return Ok(opponent);
        };
        let order: Vec<_> = order.iter().map(|square| square.index()).collect();
        match opponent.clone().with_order(&order) {
            // The order went with the opponent that was overridden.
            Err(_) if self.opponent.is_some() => Ok(opponent),
            ordered => ordered,
        }
    }
}

/// The minute to play `sitting` at: the one `given`, or else its own, or else the usual one.
pub fn minute_for(sitting: &Sitting, given: Option<Minute>) -> Result<Minute, Misfit> {
    let own = || Minute::from_cycles(sitting.minute_cycles.map_or(MINUTE_CYCLES, u64::from));
    given.map_or_else(own, Ok).map_err(|cause| Misfit {
        line: None,
        cause: cause.to_string(),
    })
}

/// The rules of all the opponents, each once.
pub fn rule_names() -> Vec<&'static str> {
    let all = Opponent::all().flat_map(|opponent| opponent.rule_names().split_off(1));
    let mut seen = HashSet::new();
    all.filter(|name| seen.insert(*name)).collect()
}

/// A rule of another opponent is a failed expectation, but a rule of none is a typing error.
fn check_rule_names(sitting: &Sitting) -> Result<(), Misfit> {
    let known = rule_names();
    for turn in sitting.games.iter().flat_map(|game| &game.turns) {
        if let Some(rule) = &turn.rule
            && !known.iter().any(|name| same(name, rule))
        {
            return Err(Misfit {
                line: turn.line(),
                cause: format!(
                    "there is no rule {rule:?}; choose from {}",
                    known.join(", ")
                ),
            });
        }
    }
    Ok(())
}

/// Makes `sitting` ask for `opponent`.
pub(crate) fn name_opponent(sitting: &mut Sitting, opponent: &Opponent) {
    sitting.opponent = Some(opponent.name().to_lowercase());
    sitting.order = (opponent.order()).map(|order| order.map(|n| Square::ALL[n]).into());
}
