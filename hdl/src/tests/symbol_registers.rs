use super::{EMPTY, GREEN, RED, members, set, tick};
use crate::parts::SymbolRegisters;

#[track_caller]
fn holds(board: &SymbolRegisters, expected: [u64; 9]) {
    let holding = |symbol| Vec::from_iter((0..9).filter(|&n| expected[n] == symbol));
    assert_eq!(board.symbols.each_ref().map(|port| port.val()), expected);
    assert_eq!(members(board.red.val()), holding(RED));
    assert_eq!(members(board.green.val()), holding(GREEN));
    assert_eq!(members(!board.taken.val()), holding(EMPTY));
}

#[test]
fn each_register_loads_from_its_mux_holds_and_clears() {
    for (machine, user) in [(RED, GREEN), (GREEN, RED)] {
        for square in 0..9 {
            let other = (square + 1) % 9;
            let mut board = SymbolRegisters::default();
            let mut expected = [EMPTY; 9];
            board.machine_mark.next = machine.into();
            board.user_square.next = set(&[other]);
            board.from_user[square].next = machine.into();
            board.from_user[other].next = user.into();

            board.machine_square.next = set(&[square]);
            tick!(board);
            expected[square] = machine;
            holds(&board, expected);

            board.machine_square.next = set(&[]);
            expected[other] = user;
            for store in [true, false] {
                board.take_user.next = store;
                tick!(board);
                holds(&board, expected);
                assert_eq!(members(board.user.val()), [other]);
                assert_eq!(members(board.machine.val()), [square]);
            }

            board.machine_square.next = set(&[square]);
            board.take_user.next = true;
            board.clear.next = true;
            tick!(board);
            holds(&board, [EMPTY; 9]);
            assert_eq!(board.user.val() | board.machine.val(), 0);
        }
    }
}

#[test]
fn the_users_side_of_every_mux_is_stored_as_it_is_offered() {
    let offered = [RED, GREEN, EMPTY, GREEN, RED, RED, EMPTY, EMPTY, GREEN];
    let mut board = SymbolRegisters::default();
    for (port, symbol) in board.from_user.iter_mut().zip(offered) {
        port.next = symbol.into();
    }
    board.machine_square.next = set(&[2]);
    board.machine_mark.next = RED.into();
    board.take_user.next = true;
    tick!(board);
    assert_eq!(board.symbols.each_ref().map(|port| port.val()), offered);
}
