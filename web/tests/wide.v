// The chip's pins around no game at all: 64-bit arithmetic, a RAM and a ROM, for the lock-step test.
module tttm (
    input clk, pb_reset, pb_enter, pb_up, pb_down,
    input [8:0] s,
    output led_q1, led_q2, led_q3, led_q4, led_your_turn, led_i_won, led_you_won, led_game_drawn,
    output [3:0] time_set, time_left,
    output [1:0] sq0, sq1, sq2, sq3, sq4, sq5, sq6, sq7, sq8
);
  reg [63:0] a = 64'hfedcba9876543210, b = 64'h8000000000000001, c = 0;
  reg [63:0] ram[0:7];
  reg [39:0] rom[0:3];
  initial begin
    rom[0] = 40'h8012345678;
    rom[1] = 40'h00000000ff;
    rom[2] = 40'hffffffffff;
    rom[3] = 0;
  end
  wire [63:0] shifted = (a << b[5:0]) | (b >> a[63:58]);
  wire [63:0] stored = ram[a[62:60]];
  wire below = a < b, equal = a[61:60] == b[33:32], differs = c[40:39] != a[1:0];

  always @(posedge clk) begin
    a <= a * 64'h5851f42d4c957f2d + {s, pb_reset, pb_enter, pb_up, pb_down, 1'b1};
    b <= a;
    c <= below ? shifted - stored : (c ^ b) & ~{24'b0, rom[a[50:49]]};
    if (a[47]) ram[b[58:56]] <= c;
  end

  assign {led_q1, led_q2, led_q3, led_q4, led_your_turn, led_i_won} = c[63:58];
  assign {led_you_won, led_game_drawn, time_set, time_left} = {equal, differs, c[7:0]};
  assign {sq0, sq1, sq2, sq3, sq4, sq5, sq6, sq7, sq8} = c[57:40] ^ c[39:22] ^ c[25:8];
endmodule
