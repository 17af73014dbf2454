// The top of a proof about the opponent alone: it plays every game that game.sv allows.
//
// Its wires have the same names as those of harness.sv, so a property can watch either. The macro
// OPPONENT names the module that plays.

module arena (
    input clk, clear, ask, land, be_beginner,
    input [3:0] pick
);
  reg beginner = 0;
  reg [8:0] user = 0, machine = 0;
  wire next_beginner;
  wire [8:0] next_user, next_machine;
  always @(posedge clk) {beginner, user, machine} <= {next_beginner, next_user, next_machine};

  // verilator lint_off UNUSEDSIGNAL
  wire start, done, thinking, last_chance;
  wire [8:0] square;
  wire [4:0] rule;
  wire [8:0] marked = user | machine;
  wire user_line = holds_a_line(user), machine_line = holds_a_line(machine);
  // verilator lint_on UNUSEDSIGNAL

  game game (.pick(9'd1 << pick), .*);
  `OPPONENT opponent (
      .clk(clk), .start(start), .beginner(beginner),
      .user(user), .machine(machine), .empty(~marked),
      .done(done), .square(square), .rule(rule)
  );

  `PROPERTY watch (.*);
endmodule
