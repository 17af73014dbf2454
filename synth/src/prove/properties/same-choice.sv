// `expert` and `compact` choose the same square by the same rule, on the same cycle.
//
// The opponent under proof is one of the two. `twin` is the other, and is asked the same questions.

module same_choice (
    input clk, start, beginner, thinking, done,
    input [8:0] user, machine, marked, square,
    input [4:0] rule
);
  localparam [4:0] IMPOSE_CORNER = 5, SIDE = 7;

  wire twin_done;
  wire [8:0] twin_square;
  wire [4:0] twin_rule;
  twin twin (.empty(~marked), .done(twin_done), .square(twin_square), .rule(twin_rule), .*);

  always @* if (thinking) begin
    both_answer_on_the_same_cycle: assert (done == twin_done);
    if (done) begin
      both_choose_the_same_square: assert (square == twin_square);
      both_name_the_same_rule: assert (rule == twin_rule);

      the_expert_imposes_with_a_corner: cover (!beginner && twin_rule == IMPOSE_CORNER);
      the_beginner_takes_a_side: cover (beginner && twin_rule == SIDE);
    end
  end
endmodule
