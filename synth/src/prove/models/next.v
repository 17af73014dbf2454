// A map for yosys: it leaves a register as it is, and names the value that it will take next.

module \$dff #(parameter WIDTH = 1, CLK_POLARITY = 1) (
    input CLK,
    input [WIDTH-1:0] D,
    output [WIDTH-1:0] Q
);
  (* keep *) wire [WIDTH-1:0] \_TECHMAP_REPLACE_.next = D;
  \$dff #(.WIDTH(WIDTH), .CLK_POLARITY(CLK_POLARITY)) _TECHMAP_REPLACE_ (.CLK(CLK), .D(D), .Q(Q));
endmodule
