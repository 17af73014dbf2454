
`timescale 1ns / 1ps

// Verilog-2005 cannot act when a run ends, but these two simulators know `final`.
`ifdef __ICARUS__
    `define TTTM_TB_FINAL
`endif
`ifdef VERILATOR
    `define TTTM_TB_FINAL
`endif
`ifdef TTTM_TB_FINAL
    `begin_keywords "1800-2005"
`endif

module tttm_tb;
`ifdef NO_MINUTE
    // The minute that the design was built with, in clock cycles.
    parameter MINUTE = @OWN_MINUTE@;
`else
    // The minute that the design is given, in clock cycles.
    parameter MINUTE = @MINUTE@;
`endif
    // With a longer minute than this, the games that let minutes pass are left out.
    parameter LONGEST_MINUTE = @LONGEST_MINUTE@;

    // The contract's timing, in cycles.
    localparam SET_UP = 2, SHORT_PRESS = 4, LONG_PRESS = 40, ANSWER = 16, SLACK = 16;

    localparam [3:0] RESET = 4'b1000, ENTER = 4'b0100, UP = 4'b0010, DOWN = 4'b0001;
    localparam [7:0] Q1 = 8'h80, Q2 = 8'h40, Q3 = 8'h20, Q4 = 8'h10;
    localparam [7:0] YOUR_TURN = 8'h08, I_WON = 8'h04, YOU_WON = 8'h02, GAME_DRAWN = 8'h01;
    localparam [1:0] RED = 2'b01, GREEN = 2'b10;
    localparam USER = 1'b1, MACHINE = 1'b0;
    // What a test game leaves open, and what it can expect of a move.
    localparam ANY = -1, TAKEN = 0, REFUSED = 1;

    reg clk = 0;
    reg [3:0] buttons = 0;
    reg [8:0] s = 0;
    wire [7:0] lamps;
    wire [3:0] time_set, time_left;
    wire [17:0] board;

`ifdef NO_MINUTE
    tttm dut (
`else
    tttm #(.MINUTE(MINUTE)) dut (
`endif
        .clk(clk), .s(s),
        .pb_reset(buttons[3]), .pb_enter(buttons[2]), .pb_up(buttons[1]), .pb_down(buttons[0]),
        .led_q1(lamps[7]), .led_q2(lamps[6]), .led_q3(lamps[5]), .led_q4(lamps[4]),
        .led_your_turn(lamps[3]), .led_i_won(lamps[2]), .led_you_won(lamps[1]),
        .led_game_drawn(lamps[0]), .time_set(time_set), .time_left(time_left),
        .sq0(board[1:0]), .sq1(board[3:2]), .sq2(board[5:4]),
        .sq3(board[7:6]), .sq4(board[9:8]), .sq5(board[11:10]),
        .sq6(board[13:12]), .sq7(board[15:14]), .sq8(board[17:16])
    );

    // What the pins should show.
    reg [1:0] user_colour;
    reg [3:0] want_set, want_left;
    reg [17:0] want_board;
    reg [7:0] want_lamp;
    reg user_starts;

    // The contract lets a turn begin at any cycle from the press before it to the answer, and its
    // first minute end up to SLACK cycles early or late.
    localparam [63:0] PERIOD = MINUTE;
    reg [63:0] now = 0, pressed_at = 0, earliest_minute = 0, latest_minute = 0;

    reg [8*40-1:0] name;
    reg failing = 0, was_reset = 0, finished = 0;
    integer step = 0, passed = 0, failed = 0, left_out = 0;

    // ---- Checks ----

    function [8*14-1:0] lamp_name(input [7:0] lit);
        case (lit)
            Q1: lamp_name = "led_q1";
            Q2: lamp_name = "led_q2";
            Q3: lamp_name = "led_q3";
            Q4: lamp_name = "led_q4";
            YOUR_TURN: lamp_name = "led_your_turn";
            I_WON: lamp_name = "led_i_won";
            YOU_WON: lamp_name = "led_you_won";
            GAME_DRAWN: lamp_name = "led_game_drawn";
            0: lamp_name = "no lamp";
            default: lamp_name = ^lit === 1'bx ? "unknown lamps" : "several lamps";
        endcase
    endfunction

    function [8*11-1:0] picture(input [17:0] squares);
        integer n;
        begin
            picture = "   /   /   ";
            for (n = 0; n < 9; n = n + 1)
                case (squares[2*n +: 2])
                    2'b00: picture[8*(10 - n - n/3) +: 8] = ".";
                    RED: picture[8*(10 - n - n/3) +: 8] = "R";
                    GREEN: picture[8*(10 - n - n/3) +: 8] = "G";
                    default: picture[8*(10 - n - n/3) +: 8] = "?";
                endcase
        end
    endfunction

    // Only a game's first fault is reported, since the others follow from it.
    task fail;
        begin
            failing = 1;
            $display("FAIL  %0s, step %0d, cycle %0d", name, step, now);
            $display("      found     %s  time_set %0d  time_left %0d  %0s",
                     picture(board), time_set, time_left, lamp_name(lamps));
        end
    endtask

    task check(input [7:0] lamp);
        if (!failing && {lamps, board, time_set, time_left}
                    !== {lamp, want_board, want_set, want_left}) begin
            fail;
            $display("      expected  %s  time_set %0d  time_left %0d  %0s",
                     picture(want_board), want_set, want_left, lamp_name(lamp));
        end
    endtask

    task insist(input holds, input [8*60-1:0] expected);
        if (!failing && holds !== 1'b1) begin
            fail;
            $display("      expected  %0s", expected);
        end
    endtask

    // ---- The rules ----

    function [8:0] squares_of(input [17:0] squares, input [1:0] symbol);
        integer n;
        for (n = 0; n < 9; n = n + 1) squares_of[n] = squares[2*n +: 2] === symbol;
    endfunction

    function has_line(input [8:0] m);
        has_line = &m[2:0] || &m[5:3] || &m[8:6] || |(m[2:0] & m[5:3] & m[8:6])
                || m[4] && (m[0] && m[8] || m[2] && m[6]);
    endfunction

    function [7:0] lamp_for(input [17:0] squares);
        if (has_line(squares_of(squares, user_colour))) lamp_for = YOU_WON;
        else if (has_line(squares_of(squares, ~user_colour))) lamp_for = I_WON;
        else if (squares_of(squares, 2'b00) == 0) lamp_for = GAME_DRAWN;
        else lamp_for = YOUR_TURN;
    endfunction

    // The number of the one bit that is set, or else ANY.
    function integer only(input [8:0] set);
        integer n;
        begin
            only = ANY;
            for (n = 0; n < 9; n = n + 1) if (set == 9'd1 << n) only = n;
        end
    endfunction

    // ---- The pins ----

    // Inputs change, and outputs are read, while the clock is low.
    task cycles(input integer count);
        repeat (count) begin
            #5 clk = 1;
            #4 clk = 0;
            #1 now = now + 1;
            if (was_reset && !failing
                    && (|(lamps & (lamps - 8'd1)) || |(board & (board >> 1) & 18'h15555))) begin
                fail;
                $display("      expected  never two lamps, and never a square at 11");
            end
        end
    endtask

    task press(input [3:0] button, input [8:0] switches, input integer hold);
        begin
            s = switches;
            cycles(SET_UP);
            pressed_at = now;
            buttons = button;
            cycles(hold);
            buttons = 0;
            cycles(ANSWER);
        end
    endtask

    // ---- The steps of a test game ----

    task play_sit_down(input [8*40-1:0] game, input [1:0] colour, input first, input [3:0] minutes);
        begin
            name = game;
            step = 0;
            failing = 0;
            user_colour = colour;
            user_starts = first;
            want_board = 0;
            want_set = 1;
            want_left = 0;
            press(RESET, 0, SHORT_PRESS);
            was_reset = 1;
            check(Q1);
            press(ENTER, {8'b0, colour == GREEN}, LONG_PRESS);
            check(Q2);
            press(ENTER, {8'b0, first}, SHORT_PRESS);
            check(Q3);
            // One under the least and one over the mark, to try both arrows and both ends.
            arrow(DOWN);
            repeat ({28'b0, minutes}) arrow(UP);
            if (minutes < 9) arrow(DOWN);
            press(ENTER, s, LONG_PRESS);
            want_lamp = Q4;
            check(Q4);
        end
    endtask

    task arrow(input [3:0] button);
        begin
            press(button, s, want_set[0] ? LONG_PRESS : SHORT_PRESS);
            if (button == UP && want_set < 9) want_set = want_set + 1;
            if (button == DOWN && want_set > 1) want_set = want_set - 1;
            check(Q3);
        end
    endtask

    // The machine moves if it is to, on the square given or else on any empty one.
    task answer(input replies, input integer machine);
        integer square;
        begin
            square = machine;
            if (square == ANY)
                square = only(squares_of(want_board, 2'b00) & squares_of(board, ~user_colour));
            if (replies && lamp_for(want_board) == YOUR_TURN) begin
                insist(square != ANY && want_board[2*square +: 2] == 0,
                       "one new mark of the machine's, on an empty square");
                want_board[2*square +: 2] = ~user_colour;
            end
            else insist(machine == ANY, "a move by the machine, where the rules give it none");
            want_lamp = lamp_for(want_board);
            if (want_lamp == YOUR_TURN) want_left = want_set;
            earliest_minute = pressed_at + PERIOD - SLACK;
            latest_minute = now + PERIOD + SLACK;
            check(want_lamp);
        end
    endtask

    task play_new_game(input integer opening);
        begin
            step = step + 1;
            insist(want_lamp != YOUR_TURN, "a result, since another game follows");
            press(ENTER, s, SHORT_PRESS);
            want_board = 0;
            answer(!user_starts, opening);
        end
    endtask

    task play_move(input [8:0] switches, input integer fate, input integer machine,
                   input integer hold);
        integer user;
        begin
            step = step + 1;
            user = only(switches & squares_of(want_board, 2'b00));
            insist(want_lamp == YOUR_TURN, "a game that goes on, since a move follows");
            insist(fate != TAKEN || user != ANY, "a move that the rules allow");
            insist(fate != REFUSED || user == ANY, "a move that the rules refuse");
            insist(machine == ANY || user != ANY, "a reply, to a move that the rules refuse");
            press(ENTER, switches, hold);
            if (user == ANY) check(YOUR_TURN);
            else begin
                want_board[2*user +: 2] = user_colour;
                answer(1, machine);
            end
        end
    endtask

    task play_wait_minutes(input integer count);
        begin
            step = step + 1;
            repeat (count) begin
                if (want_lamp == YOUR_TURN) begin
                    while (now + 1 < earliest_minute) cycles(1);
                    check(YOUR_TURN);
                    while (now < latest_minute) cycles(1);
                    earliest_minute = earliest_minute + PERIOD;
                    latest_minute = latest_minute + PERIOD;
                    want_left = want_left - 1;
                    if (want_left == 0) begin
                        want_lamp = I_WON;
                        cycles(ANSWER);
                    end
                end
                else cycles(PERIOD[31:0]);
                check(want_lamp);
            end
        end
    endtask

    task play_stand_up;
        if (failing) failed = failed + 1;
        else begin
            passed = passed + 1;
            $display("ok    %0s", name);
        end
    endtask

    task play_leave_out(input [8*40-1:0] game);
        begin
            left_out = left_out + 1;
            $display("--    %0s is left out: it waits for minutes of %0d cycles", game, MINUTE);
        end
    endtask

    // ---- The script ----

    // The games are first written down and then played by one loop, because some simulators copy
    // a task's body into every call of it.
    localparam SIT_DOWN = 0, NEW_GAME = 1, MOVE = 2, RESULT = 3, WAIT_MINUTES = 4, STAND_UP = 5,
               LEAVE_OUT = 6;
    reg [5*32-1:0] script [0:@STEPS@];
    reg [8*40-1:0] names [0:@STEPS@];
    integer written, played, kind, a, b, c, d;

    task note(input integer what, input integer p, input integer q, input integer r, input integer t);
        begin
            script[written] = {what, p, q, r, t};
            written = written + 1;
        end
    endtask

    task sit_down(input [8*40-1:0] game, input [1:0] colour, input first, input integer minutes);
        begin
            names[written] = game;
            note(SIT_DOWN, {30'b0, colour}, {31'b0, first}, minutes, 0);
        end
    endtask

    task new_game(input integer opening);
        note(NEW_GAME, opening, 0, 0, 0);
    endtask

    task move(input [8:0] switches, input integer fate, input integer machine, input integer hold);
        note(MOVE, {23'b0, switches}, fate, machine, hold);
    endtask

    task result(input [7:0] lamp);
        note(RESULT, {24'b0, lamp}, 0, 0, 0);
    endtask

    task wait_minutes(input integer count);
        note(WAIT_MINUTES, count, 0, 0, 0);
    endtask

    task stand_up;
        note(STAND_UP, 0, 0, 0, 0);
    endtask

    task leave_out(input [8*40-1:0] game);
        begin
            names[written] = game;
            note(LEAVE_OUT, 0, 0, 0, 0);
        end
    endtask

    task play_script;
        for (played = 0; played < written; played = played + 1) begin
            {kind, a, b, c, d} = script[played];
            case (kind)
                SIT_DOWN: play_sit_down(names[played], a[1:0], b[0], c[3:0]);
                NEW_GAME: play_new_game(a);
                MOVE: play_move(a[8:0], b, c, d);
                RESULT: check(a[7:0]);
                WAIT_MINUTES: play_wait_minutes(a);
                STAND_UP: play_stand_up;
                default: play_leave_out(names[played]);
            endcase
        end
    endtask

    reg [8*256-1:0] waveform;
    initial if ($test$plusargs("vcd")) begin
        if (!$value$plusargs("vcd=%s", waveform)) waveform = "tttm_tb.vcd";
        $dumpfile(waveform);
        $dumpvars(0, dut);
    end

`ifdef TTTM_TB_FINAL
    final if (!finished) begin
        $display("FAIL: the run was ended at cycle %0d, before the last game was over", now);
        $fatal(1);
    end
`endif

    // ---- The test games. Switch 0 is the rightmost bit. ----

    initial begin
        written = 0;

@GAMES@
        play_script;
        finished = 1;
        if (failed != 0) begin
            $display("FAIL: %0d of %0d games failed", failed, passed + failed + left_out);
            $fatal(1);
        end
        else if (left_out != 0)
            $display("PASS: %0d of %0d games; the others need a shorter minute",
                     passed, passed + left_out);
        else
            $display("PASS: all %0d games", passed);
        $finish;
    end
endmodule

`ifdef TTTM_TB_FINAL
    `end_keywords
`endif
