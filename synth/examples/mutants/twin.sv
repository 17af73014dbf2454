// In every game, the mutant's opponent gives the same answer as the core's, on the same cycle.
// By the lemma `fair-play`, the two chips then agree on every pin.

module twin (
    input clk, start, beginner, thinking, done,
    input [8:0] user, machine, marked, square
);
  wire true_done;
  wire [8:0] true_square;
  unmutated unmutated (
      .clk(clk), .start(start), .beginner(beginner),
      .user(user), .machine(machine), .empty(~marked),
      .done(true_done), .square(true_square), .rule()
  );

  always @* if (thinking) assert (done == true_done && (!done || square == true_square));
endmodule
