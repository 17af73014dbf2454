//! The rules of BlackJack, which judge the program.

use std::cmp::Ordering;

/// What the program does that a player can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The left number, the right one and the LEDs.
    Show(u16, u16, u8),
    /// In slots.
    Pause(u16),
}

/// What a round needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// A card, after this many.
    Deal(u8),
    /// BTN2 or BTN3.
    Choice,
    /// A card for the player.
    Hit,
    /// A card for the house.
    House,
    /// Nothing: it is over, with these points for the house and the player.
    Over(u16, u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    pub phase: Phase,
    pub player: u16,
    house: u16,
    face: u16,
}

impl Round {
    pub const NEW: Self = Self {
        phase: Phase::Deal(0),
        player: 0,
        house: 0,
        face: 0,
    };

    pub fn card(&mut self, card: u16) -> Vec<Event> {
        let hand = match self.phase {
            Phase::Deal(0 | 2) | Phase::Hit => &mut self.player,
            Phase::Deal(_) | Phase::House => &mut self.house,
            _ => panic!("a card that {self:?} does not need"),
        };
        let points = if card == 1 && *hand < 11 {
            11
        } else {
            card.min(10)
        };
        *hand += points;
        let leds = match self.phase {
            Phase::Deal(dealt @ 0..3) => {
                self.phase = Phase::Deal(dealt + 1);
                return Vec::new();
            }
            Phase::House => return [vec![self.sums(), Event::Pause(500)], self.stay()].concat(),
            Phase::Hit => 0xaf,
            _ => {
                self.face = points;
                if self.player == 21 { 0xaa } else { 0xaf }
            }
        };
        self.phase = match self.player {
            ..21 => Phase::Choice,
            21 => Phase::Over(0, 1),
            _ => Phase::Over(1, 0),
        };
        vec![Event::Show(self.face, self.player, leds)]
    }

    pub fn stay(&mut self) -> Vec<Event> {
        // It is never shown again, and fewer states are quicker to go through.
        self.face = 0;
        self.phase = match (self.house, self.house.cmp(&self.player)) {
            (..17, _) => {
                self.phase = Phase::House;
                return Vec::new();
            }
            (21, _) => Phase::Over(1, 0),
            (22.., _) | (_, Ordering::Less) => Phase::Over(0, 1),
            (_, Ordering::Greater) => Phase::Over(1, 0),
            (_, Ordering::Equal) => Phase::Over(0, 0),
        };
        vec![self.sums()]
    }

    fn sums(&self) -> Event {
        Event::Show(self.house, self.player, 0xff)
    }
}
