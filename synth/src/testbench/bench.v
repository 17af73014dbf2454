
`timescale 1ns / 1ps

module tttm_tb;
    // The minute that the design under test was built with, in clock cycles.
    parameter [63:0] MINUTE = 64'd@MINUTE@;
    // With a longer minute than this, the games that let minutes pass are left out.
    parameter [63:0] LONGEST_MINUTE = 64'd@LONGEST_MINUTE@;

    // The contract's timing, in cycles.
    localparam SET_UP = 2, SHORT_PRESS = 4, LONG_PRESS = 40, ANSWER = 16;

    localparam [3:0] RESET = 4'b1000, ENTER = 4'b0100, UP = 4'b0010, DOWN = 4'b0001;
    localparam [7:0] Q1 = 8'h80, Q2 = 8'h40, Q3 = 8'h20, Q4 = 8'h10;
    localparam [7:0] YOUR_TURN = 8'h08, I_WON = 8'h04, YOU_WON = 8'h02, GAME_DRAWN = 8'h01;
    localparam [1:0] RED = 2'b01, GREEN = 2'b10;
    localparam USER = 1'b1, MACHINE = 1'b0;
    localparam NONE = -1;

    reg clk = 0;
    reg [3:0] buttons = 0;
    reg [8:0] s = 0;
    wire [7:0] lamps;
    wire [3:0] time_set, time_left;
    wire [17:0] board;

    tttm dut (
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

    // The contract lets a turn begin at any cycle from the press before it to the answer.
    reg [63:0] now = 0, pressed_at = 0, earliest_minute = 0, latest_minute = 0;

    reg [8*40-1:0] name;
    reg failing = 0;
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

    // ---- The pins ----

    // Inputs change, and outputs are read, while the clock is low.
    task cycles(input integer count);
        repeat (count) begin
            #5 clk = 1;
            #4 clk = 0;
            #1 now = now + 1;
            if (!failing && (|(lamps & (lamps - 8'd1)) || |(board & (board >> 1) & 18'h15555))) begin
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
            want_board = 0;
            want_set = 1;
            want_left = 0;
            // Power-up acts as a reset, so the first game presses none.
            if (now == 0) cycles(ANSWER);
            else press(RESET, 0, SHORT_PRESS);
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

    task answer(input integer machine, input [7:0] lamp);
        begin
            step = step + 1;
            if (machine != NONE) want_board[2*machine +: 2] = ~user_colour;
            if (lamp == YOUR_TURN) want_left = want_set;
            earliest_minute = pressed_at + MINUTE;
            latest_minute = now + MINUTE;
            check(lamp);
        end
    endtask

    task play_new_game(input integer opening);
        begin
            press(ENTER, s, SHORT_PRESS);
            want_board = 0;
            answer(opening, YOUR_TURN);
        end
    endtask

    // The last press of a game is a long one, which must not start the next game.
    task play_move(input [8:0] switches, input integer user, input integer machine, input [7:0] lamp);
        begin
            press(ENTER, switches, lamp == YOUR_TURN ? SHORT_PRESS : LONG_PRESS);
            want_board[2*user +: 2] = user_colour;
            answer(machine, lamp);
        end
    endtask

    task play_refused(input [8:0] switches);
        begin
            step = step + 1;
            press(ENTER, switches, SHORT_PRESS);
            check(YOUR_TURN);
        end
    endtask

    task play_wait_minutes(input integer count);
        begin
            step = step + 1;
            repeat (count) begin
                while (now + 1 < earliest_minute) cycles(1);
                check(YOUR_TURN);
                while (now < latest_minute + ANSWER) cycles(1);
                earliest_minute = earliest_minute + MINUTE;
                latest_minute = latest_minute + MINUTE;
                want_left = want_left - 1;
                check(want_left == 0 ? I_WON : YOUR_TURN);
            end
            if (want_left == 0) cycles(ANSWER);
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
    localparam SIT_DOWN = 0, NEW_GAME = 1, MOVE = 2, REFUSED = 3, WAIT_MINUTES = 4, STAND_UP = 5,
               LEAVE_OUT = 6;
    reg [4*32+7:0] script [0:@STEPS@];
    reg [8*40-1:0] names [0:@STEPS@];
    integer written, played, kind, a, b, c;
    reg [7:0] d;

    task note(input integer what, input integer p, input integer q, input integer r, input [7:0] t);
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

    task move(input [8:0] switches, input integer user, input integer machine, input [7:0] lamp);
        note(MOVE, {23'b0, switches}, user, machine, lamp);
    endtask

    task refused(input [8:0] switches);
        note(REFUSED, {23'b0, switches}, 0, 0, 0);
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
                REFUSED: play_refused(a[8:0]);
                WAIT_MINUTES: play_wait_minutes(a);
                STAND_UP: play_stand_up;
                default: play_leave_out(names[played]);
            endcase
        end
    endtask

    // ---- The test games. Switch 0 is the rightmost bit. ----

    initial begin
        written = 0;

@GAMES@
        play_script;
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
