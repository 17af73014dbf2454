use crate::prelude::*;
use crate::{Chip, Minute, Opponent, OptionError};

#[test]
fn a_minute_must_fit_the_timer() {
    for cycles in [2, 3, u64::from(u32::MAX)] {
        assert_eq!(Minute::from_cycles(cycles).unwrap().cycles(), cycles);
    }
    for cycles in [0, 1, 1 << 32, (1 << 32) + 2, u64::MAX] {
        let message = Minute::from_cycles(cycles).unwrap_err().to_string();
        assert!(message.contains(&format!(" {cycles} cycles")), "{message}");
        assert!(message.contains("2 to 4294967295"), "{message}");
    }
}

#[test]
fn a_real_minute_fits_up_to_71_58_megahertz() {
    let cycles = |hz| Minute::at_clock_hz(hz).ok().map(Minute::cycles);
    assert_eq!(cycles(12_000_000), Some(720_000_000));
    assert_eq!(cycles(71_582_788), Some(4_294_967_280));
    for hz in [0, 71_582_789, u64::MAX] {
        assert_eq!(cycles(hz), None);
    }
}

#[test]
fn opponents_are_found_by_name_in_any_case() {
    assert_eq!(Opponent::default().name(), "expert");
    for opponent in Opponent::all() {
        let shouted = opponent.name().to_uppercase();
        assert_eq!(Opponent::named(&shouted).unwrap(), opponent);
    }
}

#[test]
fn an_unknown_name_is_answered_with_the_known_ones() {
    let message = Opponent::named("oracle").unwrap_err().to_string();
    assert!(message.contains("\"oracle\""), "{message}");
    assert!(Opponent::all().all(|opponent| message.contains(opponent.name())));
}

#[test]
fn an_order_is_the_nine_squares_and_only_for_priority() {
    let ordered = |name, order: &[usize]| Opponent::named(name).unwrap().with_order(order);
    let order = [8, 7, 6, 5, 4, 3, 2, 1, 0];
    assert_eq!(ordered("priority", &order).unwrap().order(), Some(order));
    assert!(matches!(
        ordered("pic", &order),
        Err(OptionError::TakesNoOrder("pic"))
    ));
    for bad in [
        &[][..],
        &order[1..],
        &[0, 1, 2, 3, 4, 5, 6, 7, 7],
        &[1, 2, 3, 4, 5, 6, 7, 8, 9],
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 0],
    ] {
        let result = ordered("priority", bad);
        assert!(matches!(result, Err(OptionError::BadOrder)), "{bad:?}");
    }
}

#[test]
fn every_opponent_builds_a_chip_that_rust_hdl_accepts() {
    for opponent in Opponent::all() {
        let mut chip = Chip::new(&opponent, Minute::from_cycles(60).unwrap());
        chip.connect_all();
        check_all(&chip).unwrap();
    }
}

#[test]
fn the_default_chip_is_the_expert_at_12_megahertz() {
    let verilog = |mut chip: Chip| {
        chip.connect_all();
        generate_verilog(&chip)
    };
    let minute = Minute::at_clock_hz(12_000_000).unwrap();
    let built = Chip::new(&Opponent::default(), minute);
    assert!(verilog(Chip::default()) == verilog(built));
}
