"""Plays one game against the core, under cocotb and Icarus Verilog.

Run `tttm verilog -o tttm.v`, and then this file with Python, in the same folder.
"""

import sys
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

MINUTE = 1000  # in clock cycles, in place of the real minute in the file
MARKS = ".RG"  # a square is empty, red or green


async def wait(dut: Any, cycles: int) -> None:
    """Ends on a falling edge, when it is safe to read and to write."""
    await ClockCycles(dut.clk, cycles, rising=False)


async def enter(dut: Any, switches: int = 0) -> None:
    """Sets the switches, presses ENTER and waits for the answer."""
    dut.s.value = switches
    await wait(dut, 2)
    dut.pb_enter.value = 1
    await wait(dut, 4)
    dut.pb_enter.value = 0
    await wait(dut, 16)


def board(dut: Any) -> str:
    marks = "".join(MARKS[int(dut[f"sq{n}"].value)] for n in range(9))
    return f"{marks[:3]}/{marks[3:6]}/{marks[6:]}"


@cocotb.test()
async def a_draw_and_then_a_loss_on_time(dut: Any) -> None:
    for pin in (dut.pb_reset, dut.pb_enter, dut.pb_up, dut.pb_down, dut.s):
        pin.value = 0
    Clock(dut.clk, 10, unit="ns").start(start_high=False)
    await wait(dut, 16)
    assert dut.led_q1.value == 1

    await enter(dut, 0)  # I play red,
    await enter(dut, 1)  # I move first,
    await enter(dut)  # one minute a move is enough,
    await enter(dut)  # and I am ready.
    for square in (0, 1, 6, 5, 7):
        assert dut.led_your_turn.value == 1
        await enter(dut, 1 << square)
        cocotb.log.info("I play %d: %s", square, board(dut))
    assert board(dut) == "RRG/GGR/RRG"
    assert dut.led_game_drawn.value == 1

    await enter(dut)
    await wait(dut, MINUTE)
    assert dut.led_i_won.value == 1


if __name__ == "__main__":
    runner = get_runner("icarus")
    runner.build(
        sources=["tttm.v"],
        hdl_toplevel="tttm",
        parameters={"MINUTE": MINUTE},
        always=True,
    )
    tests, failures = get_results(runner.test(Path(__file__).stem, hdl_toplevel="tttm"))
    sys.exit(tests == 0 or failures > 0)
