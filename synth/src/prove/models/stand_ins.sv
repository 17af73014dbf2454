// The ports of the Timer and of an opponent, with nothing behind them. The harness drives their
// outputs.

module absent_timer (
    input clk, run,
    output minute_is_up
);
endmodule

module absent_opponent (
    input clk, start, beginner,
    input [8:0] machine, user, empty,
    output done,
    output [8:0] square,
    output [4:0] rule
);
  assign rule = 0;
endmodule
