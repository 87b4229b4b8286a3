//! libFuzzer, run from within a unit test so that a parser need not be public.

#![allow(unsafe_code)]

extern crate libfuzzer_sys;

use std::ffi::{CString, c_char, c_int};
use std::sync::OnceLock;
use std::{env, fs, ptr, slice};

use super::Target;

static PROPERTY: OnceLock<fn(&str)> = OnceLock::new();

unsafe extern "C" {
    fn LLVMFuzzerRunDriver(
        count: *mut c_int,
        arguments: *mut *const *const c_char,
        case: unsafe extern "C" fn(*const u8, usize) -> c_int,
    ) -> c_int;
}

/// Keeps its corpus and findings in the working folder, and ends the process.
pub(super) fn run(target: &Target<'_>) {
    PROPERTY.set(target.property).expect("a process can fuzz one target");
    fs::create_dir_all("corpus").unwrap();
    for (number, sample) in target.samples.iter().enumerate() {
        fs::write(format!("corpus/sample-{number}"), sample).unwrap();
    }
    let escaped = |word: &str| word.bytes().map(|it| format!("\\x{it:02x}")).collect::<String>();
    let words = target.words.iter().map(|word| format!("\"{}\"\n", escaped(word)));
    fs::write("words", words.collect::<String>()).unwrap();

    let line = format!("fuzz corpus -dict=words {}", env::var("FUZZ_FLAGS").unwrap());
    let words: Vec<CString> = line.split(' ').map(|word| CString::new(word).unwrap()).collect();
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([ptr::null()]).collect();
    // SAFETY: the arguments are laid out as `main` gets them, and outlive the call.
    unsafe { LLVMFuzzerRunDriver(&mut (words.len() as c_int), &mut pointers.as_ptr(), case) };
}

/// A panic can't leave this function, so it aborts, and libFuzzer saves the input.
unsafe extern "C" fn case(start: *const u8, length: usize) -> c_int {
    // SAFETY: libFuzzer passes a buffer of this length.
    let bytes = unsafe { slice::from_raw_parts(start, length) };
    PROPERTY.wait()(&String::from_utf8_lossy(bytes));
    0
}
