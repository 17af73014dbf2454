// Follows one question to the opponent, from `start` until `done` or until it is abandoned.

module question (
    input clk, start, done, abandon,
    output thinking,  // an answer is due, on this cycle or a later one
    output last_chance,  // it is due on this cycle: the eighth after `start`
    output rested  // the last question was answered over a cycle ago, or is over 8 cycles old
);
  reg was_thinking = 0;
  reg [3:0] age = 7;  // so that the first two cycles after power-up have no question
  assign thinking = start || was_thinking;
  assign last_chance = was_thinking && age == 8;
  assign rested = age == 0;

  always @(posedge clk) begin
    was_thinking <= thinking && !done && !abandon;
    if (thinking && done) age <= 8;
    else if (age == 8) age <= 0;
    else if (start || !rested) age <= age + 1;
  end
endmodule
