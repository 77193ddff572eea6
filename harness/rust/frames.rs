//! The harness's input, and the frames that it sends.
use std::fs::{self, File};
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::unix::io::FromRawFd;
use std::process;
use std::sync::Mutex;

const DESCRIPTOR: i32 = 3;

/// Tests may assert from several threads.
static SENDING: Mutex<()> = Mutex::new(());

/// Reads the input and deletes it.
pub fn take_input() -> &'static [u8] {
    let bytes = fs::read("assize-input").unwrap_or_default();
    let _ = fs::remove_file("assize-input");
    bytes.leak()
}

pub fn send(kind: &str, rest: &[u8]) {
    let length = (kind.len() + rest.len()) as u32;
    let frame = [&length.to_le_bytes(), kind.as_bytes(), rest].concat();
    let _turn = SENDING.lock();
    let mut file = ManuallyDrop::new(unsafe { File::from_raw_fd(DESCRIPTOR) });
    if file.write_all(&frame).is_err() {
        process::exit(1);
    }
}

/// Writes to standard output, after all that the sample has printed.
pub fn print(bytes: &[u8]) {
    let mut output = io::stdout();
    let _ = output.write_all(bytes).and_then(|()| output.flush());
}

pub fn shorten(text: &str) -> String {
    const LONGEST: usize = 1000;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_string(),
    }
}
