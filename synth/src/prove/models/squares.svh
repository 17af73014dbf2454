// Questions about a set of squares, with square n in bit n.

// Three rows, three columns and two diagonals. An octal digit is one row of the board.
localparam [71:0] ALL_LINES = {9'o007, 9'o070, 9'o700, 9'o111, 9'o222, 9'o444, 9'o421, 9'o124};

function automatic holds_a_line(input [8:0] m);
  holds_a_line = 0;
  for (integer n = 0; n < 8; n++) holds_a_line |= &(m | ~ALL_LINES[9*n+:9]);
endfunction

// Its lowest square alone.
function automatic [8:0] lowest(input [8:0] m);
  lowest = m & ~(m << 1 | m << 2 | m << 3 | m << 4 | m << 5 | m << 6 | m << 7 | m << 8);
endfunction

function automatic is_one(input [8:0] m);
  is_one = m != 0 && m == lowest(m);
endfunction
