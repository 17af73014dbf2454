//! `tttm play` in a pseudo-terminal, and an emulator that shows what a person would see.

use std::io::{Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Parser, Screen};

/// Only a game that hangs comes near this. It is then ended, which fails the test.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    reader: Box<dyn Read + Send>,
    /// Made when first needed, since dropping it types Ctrl-D.
    writer: Option<Box<dyn Write + Send>>,
    child: Box<dyn Child + Send + Sync>,
    emulator: Parser,
    /// All that the game has sent.
    received: Vec<u8>,
    settings: String,
    _watchdog: Sender<()>,
}

impl Pty {
    /// Starts the game on 80×24.
    pub fn play(program: impl AsRef<Path>, folder: &Path, args: &str) -> Self {
        Self::start(program, folder, &format!("play {args}"))
    }

    /// Starts any command on 80×24.
    pub fn start(program: impl AsRef<Path>, folder: &Path, args: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program.as_ref());
        command.args(args.split_whitespace());
        command.cwd(folder);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        command.env_remove("RUST_BACKTRACE");
        let settings = settings(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();

        let (watchdog, test_has_ended) = mpsc::channel();
        let mut killer = child.clone_killer();
        std::thread::spawn(move || {
            if test_has_ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                _ = killer.kill();
            }
        });
        Self {
            reader: pair.master.try_clone_reader().unwrap(),
            master: pair.master,
            writer: None,
            child,
            emulator: Parser::new(Parser::DEFAULT_ROWS, Parser::DEFAULT_COLS, 0),
            received: Vec::new(),
            settings,
            _watchdog: watchdog,
        }
    }

    pub fn screen(&self) -> &Screen {
        self.emulator.screen()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        let writer = (self.writer).get_or_insert_with(|| self.master.take_writer().unwrap());
        writer.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until `text` is on the screen.
    pub fn see(&mut self, text: &str) -> &mut Self {
        while self.find(text).is_none() {
            let is_open = self.read();
            assert!(is_open, "no {text:?} in\n{}", self.screen().contents());
        }
        self
    }

    /// The row and column at which `text` starts.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        let mut rows = (0..).zip(self.screen().rows(0, self.screen().size().1.get()));
        rows.find_map(|(y, row)| Some((y, row[..row.find(text)?].chars().count() as u16)))
    }

    /// Reports the mouse on `text` as an xterm does: `code` 0 is a click, and 35 a movement.
    pub fn mouse(&mut self, code: u8, text: &str) -> &mut Self {
        let (row, column) = self.see(text).find(text).unwrap();
        let column = column + text.chars().count() as u16 / 2;
        self.send(&format!("\x1b[<{code};{};{}M", column + 1, row + 1))
    }

    pub fn click(&mut self, text: &str) -> &mut Self {
        self.mouse(0, text)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        let [height, width] = [rows, cols].map(|length| NonZero::new(length).unwrap());
        self.emulator.set_size(height, width);
        let size = PtySize {
            rows,
            cols,
            ..PtySize::default()
        };
        self.master.resize(size).unwrap();
        self
    }

    #[cfg(unix)]
    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Waits for the end, and checks that the terminal is as it was found.
    pub fn ends_with(&mut self, status: u32) -> &mut Self {
        while self.read() {}
        let (ended, screen) = (self.child.wait().unwrap(), self.screen());
        assert_eq!(ended.exit_code(), status, "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(settings(&*self.master), self.settings);
        self
    }

    /// Closes the terminal's window, and returns how the game ended.
    pub fn hang_up(mut self) -> portable_pty::ExitStatus {
        drop((self.master, self.reader, self.writer));
        self.child.wait().unwrap()
    }

    /// Returns false once the game has let go of the terminal.
    ///
    /// It never stops inside a picture, where a button could still be in its old place.
    fn read(&mut self) -> bool {
        loop {
            let mut bytes = [0; 4096];
            let length = self.reader.read(&mut bytes).unwrap_or(0);
            self.emulator.process(&bytes[..length]);
            self.received.extend(&bytes[..length]);
            let last = |mark: &[u8]| self.received.windows(mark.len()).rposition(|at| at == mark);
            if length == 0 || last(b"\x1b[?2026h") <= last(b"\x1b[?2026l") {
                return length > 0;
            }
        }
    }
}

/// Whether the terminal echoes, edits lines, and so on.
#[cfg(unix)]
fn settings(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

#[cfg(not(unix))]
fn settings(_: &dyn MasterPty) -> String {
    String::new()
}
