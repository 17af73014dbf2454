use super::{EMPTY, GREEN, RED, set, tick};
use crate::user_input_driver::UserInputDriver;

fn offered(driver: &UserInputDriver) -> [u64; 9] {
    driver.to_store.each_ref().map(|port| port.val().to_u64())
}

#[test]
fn a_move_is_exactly_one_raised_switch_on_an_empty_square() {
    let mut driver = UserInputDriver::default();
    for board in [
        [EMPTY; 9],
        [RED, EMPTY, GREEN, EMPTY, RED, EMPTY, GREEN, EMPTY, RED],
        [GREEN, RED, EMPTY, GREEN, GREEN, RED, RED, GREEN, EMPTY],
        [EMPTY, GREEN, RED, RED, EMPTY, GREEN, EMPTY, RED, GREEN],
    ] {
        for (port, symbol) in driver.symbols.iter_mut().zip(board) {
            port.next = symbol.into();
        }
        driver.taken.next = set(&Vec::from_iter((0..9).filter(|&n| board[n] != EMPTY)));
        for switches in 0..512 {
            driver.switches.next = switches.into();
            tick!(driver);
            let picks = |&n: &usize| switches >> n & 1 == 1 && board[n] == EMPTY;
            let picked: Vec<_> = (0..9).filter(picks).collect();
            assert_eq!(driver.move_ready.val(), picked.len() == 1, "{switches:09b}");
            assert_eq!(driver.square.val(), set(&picked));
            if let [square] = picked[..] {
                let mut expected = board;
                expected[square] = RED;
                assert_eq!(offered(&driver), expected);
            }
        }
    }
}

#[test]
fn the_mark_is_that_of_the_side_to_move() {
    let mut driver = UserInputDriver::default();
    driver.switches.next = set(&[5]);
    for (user_is_green, machine_turn, mark) in [
        (false, false, RED),
        (false, true, GREEN),
        (true, false, GREEN),
        (true, true, RED),
    ] {
        driver.user_is_green.next = user_is_green;
        driver.machine_turn.next = machine_turn;
        tick!(driver);
        assert_eq!(offered(&driver)[5], mark);
    }
}

#[test]
fn hold_keeps_the_square_until_it_ends() {
    let mut driver = UserInputDriver::default();
    driver.switches.next = set(&[2]);
    tick!(driver);
    let judged = offered(&driver);
    assert_eq!(judged[2], RED);

    driver.switches.next = set(&[7]);
    driver.hold.next = true;
    tick!(driver);
    assert_eq!(offered(&driver), judged);

    driver.hold.next = false;
    tick!(driver);
    assert_eq!(driver.square.val(), set(&[7]));
}
