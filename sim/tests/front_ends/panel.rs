//! What the panel adds to the chip.

use std::sync::LazyLock;

use tttm_hdl::Opponent;
use tttm_sim::{Button, Design, Lamp, io};
use tttm_testgames::{Inputs, Square};

use crate::players::{PanelPlayer, Player};
use crate::{clocking, power_up};

static DESIGN: LazyLock<Design> = LazyLock::new(|| io::panel(&Opponent::default(), clocking()));

fn panel() -> PanelPlayer {
    PanelPlayer::on(&DESIGN, power_up(&DESIGN))
}

fn blinks(panel: &mut PanelPlayer) -> usize {
    let mut look = |_| {
        let lit = panel.shows_a_refusal();
        panel.wait(clocking().blink_cycles() / 4);
        lit
    };
    let looks: Vec<_> = (0..40).map(&mut look).collect();
    looks.windows(2).filter(|pair| pair[0] && !pair[1]).count()
}

#[test]
fn question_1_is_asked_as_soon_as_on_the_bare_chip() {
    let mut panel = panel();
    panel.wait(16);
    assert_eq!(panel.lamp(), Lamp::Q1);
}

#[test]
fn enter_held_from_power_up_does_nothing() {
    let mut panel = panel();
    let enter = Inputs::new(&[Button::Enter], &[]);
    panel.bench.drive(enter);
    panel.wait(4 * clocking().debounce_cycles());
    panel.change(enter, enter.released());
    assert_eq!(panel.lamp(), Lamp::Q1);
}

#[test]
fn a_spike_is_no_press() {
    let mut panel = panel();
    panel.answer(&Default::default());
    for button in Button::ALL {
        for down in [&[button][..], &[]] {
            panel.bench.drive(Inputs::new(down, &[]));
            panel.wait(clocking().debounce_cycles() * 3 / 4);
        }
    }
    assert_eq!(panel.lamp(), Lamp::Q4);
    panel.press(Button::Reset);
    assert_eq!(panel.lamp(), Lamp::Q1);
}

#[test]
fn only_a_refused_move_blinks() {
    let mut panel = panel();
    panel.answer(&Default::default());
    panel.start_game();
    panel.offer(&Square::ALL[..1]);
    assert_eq!(blinks(&mut panel), 0);
    panel.offer(&Square::ALL[..1]);
    assert_eq!(blinks(&mut panel), 4);
}
