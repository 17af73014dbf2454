// The top of a proof about the chip: the chip, and one property that watches it.
//
// Nothing drives the inputs, so the prover may set them as it likes on every cycle. A property
// names the wires that it wants in its list of ports. These macros shape the proof:
//
//   PROPERTY    the module to watch with
//   MINUTE      the length of a minute, in clock cycles
//   TWO_PEOPLE  1 if a second person plays the machine's side, otherwise 0
//   STAND_INS   defined if the Timer and the opponent have given way to those of stand_ins.sv
//   PLAYER      defined if a random player presses the buttons

module harness (
`ifdef STAND_INS
    input any_minute, any_done,
    input [8:0] any_square,
`endif
`ifdef PLAYER
    input [47:0] dice,
`else
    input pb_reset, pb_enter, pb_up, pb_down,
    input [8:0] s,
`endif
    input clk
);
`ifdef PLAYER
  wire pb_reset, pb_enter, pb_up, pb_down;
  wire [8:0] s;
  player player (.*);
`endif

  // Each property reads only some of the wires below.
  // verilator lint_off UNUSEDSIGNAL
  wire led_q1, led_q2, led_q3, led_q4, led_your_turn, led_i_won, led_you_won, led_game_drawn;
  wire [3:0] time_set, time_left;
  wire [1:0] sq0, sq1, sq2, sq3, sq4, sq5, sq6, sq7, sq8;
  tttm chip (.*);

  // What no pin shows. Yosys joins a `hierconn` wire to the chip's wire of that name. Those that
  // end in `$dff.next` come from next.v.
  // verilator lint_off UNDRIVEN
  (* hierconn *) wire \chip.datapath.user_colour.high , \chip.datapath.who_starts.high ;
  (* hierconn *) wire \chip.datapath.timer.run , \chip.datapath.timer.minute_is_up ;
  (* hierconn *) wire \chip.datapath.decision.opponent.start ;
  (* hierconn *) wire \chip.datapath.decision.opponent.beginner ;
  (* hierconn *) wire [8:0] \chip.datapath.decision.opponent.user ;
  (* hierconn *) wire [8:0] \chip.datapath.decision.opponent.machine ;
  (* hierconn *) wire [8:0] \chip.datapath.decision.opponent.empty ;
  (* hierconn *) wire \chip.datapath.decision.opponent.done ;
  (* hierconn *) wire [8:0] \chip.datapath.decision.opponent.square ;
  (* hierconn *) wire [4:0] \chip.datapath.decision.opponent.rule ;
  (* hierconn *) wire \chip.datapath.mode_master.current$dff.next ;
  (* hierconn *) wire [17:0] \chip.datapath.symbol_registers.square$dff.next ;
  // verilator lint_on UNDRIVEN

  wire user_is_green = \chip.datapath.user_colour.high ;
  wire user_first = \chip.datapath.who_starts.high ;
  wire timer_runs = \chip.datapath.timer.run ;
  wire minute_is_up = \chip.datapath.timer.minute_is_up ;
  wire start = \chip.datapath.decision.opponent.start ;
  wire beginner = \chip.datapath.decision.opponent.beginner ;
  wire done = \chip.datapath.decision.opponent.done ;
  wire [8:0] square = \chip.datapath.decision.opponent.square ;
  wire [4:0] rule = \chip.datapath.decision.opponent.rule ;
  wire next_beginner = \chip.datapath.mode_master.current$dff.next ;
  wire [17:0] next_board = \chip.datapath.symbol_registers.square$dff.next ;
  wire [26:0] board_shown = {
    \chip.datapath.decision.opponent.user ,
    \chip.datapath.decision.opponent.machine ,
    \chip.datapath.decision.opponent.empty
  };

  wire [7:0] lamps =
      {led_game_drawn, led_you_won, led_i_won, led_your_turn, led_q4, led_q3, led_q2, led_q1};
  wire result_shown = led_i_won || led_you_won || led_game_drawn;

  // From power-up or a reset until question 1 is asked.
  reg reset_pending = 1;
  wire restarting = reset_pending && !led_q1;
  always @(posedge clk) reset_pending <= pb_reset || restarting;

  // The board as sets of squares, with square n in bit n.
  wire [8:0] red = {sq8[0], sq7[0], sq6[0], sq5[0], sq4[0], sq3[0], sq2[0], sq1[0], sq0[0]};
  wire [8:0] green = {sq8[1], sq7[1], sq6[1], sq5[1], sq4[1], sq3[1], sq2[1], sq1[1], sq0[1]};
  wire [8:0] marked = red | green;
  (* keep *) wire [8:0] user = user_is_green ? green : red;
  (* keep *) wire [8:0] machine = user_is_green ? red : green;
  wire user_line = holds_a_line(user), machine_line = holds_a_line(machine);

  // What the coming clock edge does to the board.
  wire [8:0] next_red, next_green;
  for (genvar n = 0; n < 9; n++) begin : each_square
    assign {next_green[n], next_red[n]} = next_board[2*n+:2];
  end
  wire [8:0] next_marked = next_red | next_green;
  wire [8:0] placing = next_marked & ~marked;

  // Whose move it is, if the sides take turns.
  reg user_moves_next = 0;
  wire users_move = marked == 0 ? user_first : user_moves_next;
  always @(posedge clk) user_moves_next <= users_move ^ (placing != 0);

  wire thinking, last_chance, rested;
  question question (.abandon(pb_reset), .*);
  // verilator lint_on UNUSEDSIGNAL

`ifdef STAND_INS
  // Any Timer that keeps to timer.sv, and any opponent that keeps to answers.sv.
  assign \chip.datapath.timer.minute_is_up = timer_runs && any_minute;
  if (!`TWO_PEOPLE) begin : any_opponent
    wire forbidden = thinking && done && !(is_one(any_square) && (any_square & marked) == 0);
    assign \chip.datapath.decision.opponent.done = any_done || last_chance;
    assign \chip.datapath.decision.opponent.square = forbidden ? lowest(~marked) : any_square;
  end

  reg [17:0] foreseen = 0;
  always @(posedge clk) foreseen <= {next_red, next_green};
  always @* the_next_board_comes_true: assert ({red, green} == foreseen);
`endif

  `PROPERTY watch (.*);
endmodule
