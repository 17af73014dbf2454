// The expert plays by the seven rules with the fork guard, and the beginner by its four.

module rules (
    input thinking, done, beginner,
    input [8:0] user, machine, marked, square
);
  localparam [8:0] CENTRE = 9'o020, SIDES = 9'o252, CORNERS = 9'o505;

  function automatic [8:0] first_corner(input [8:0] m);  // in the order 0 6 2 8
    first_corner = lowest(m & (m[6] ? CORNERS & ~9'o004 : CORNERS));
  endfunction

  logic [8:0] line, open, wins, blocks, threats, forks, imposing, due;
  always @* begin
    {wins, blocks, threats, forks, imposing} = 0;
    for (integer n = 0; n < 8; n++) begin
      line = ALL_LINES[9*n+:9];
      open = line & ~marked;
      if ((line & user) == 0 && is_one(open)) wins |= open;
      if ((line & machine) == 0 && is_one(open)) blocks |= open;
      if ((line & machine) == 0 && is_one(line & user)) begin
        forks |= threats & open;
        threats |= open;
      end
    end
    // Of two open squares, one imposes if the other, the forced reply, is no fork.
    for (integer n = 0; n < 8; n++) begin
      line = ALL_LINES[9*n+:9];
      open = line & ~marked;
      if ((line & user) == 0 && is_one(line & machine) && (open & ~forks) != 0)
        imposing |= (open & forks) == 0 ? open : open & forks;
    end
    if (beginner) {blocks, imposing} = 0;

    if (wins != 0) due = lowest(wins);
    else if (blocks != 0) due = lowest(blocks);
    else if ((CENTRE & ~marked) != 0) due = CENTRE;
    else if ((SIDES & imposing) != 0) due = lowest(SIDES & imposing);
    else if ((CORNERS & imposing) != 0) due = first_corner(imposing);
    else if ((CORNERS & ~marked) != 0) due = first_corner(~marked);
    else due = lowest(~marked);
  end

  always @* if (thinking && done) begin
    the_first_rule_that_applies_decides: assert (square == due);
    a_fork_is_guarded_against: cover ((forks & square & imposing) != 0 && (wins | blocks) == 0);
    the_beginner_is_left_a_side: cover (beginner && wins == 0 && (square & SIDES) != 0);
  end
endmodule
