//! What is waiting on standard input. Nothing here blocks.

/// What standard input holds for a program that hasn't read from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unread {
    /// Bytes from a pipe or a file.
    Data,
    /// A pipe that is empty so far. Its writer may be slow, or may never write.
    EmptyPipe,
    Nothing,
}

/// Looks at standard input, and takes nothing out of it.
pub fn unread() -> Unread {
    os::unread().unwrap_or(Unread::Nothing)
}

/// Forgets the keys that were pressed at the terminal and not yet read.
pub fn discard_typed() {
    os::discard_typed();
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod os {
    use std::fs::File;
    use std::io::{self, IsTerminal, stdin};
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;

    use super::Unread;

    pub(super) fn unread() -> io::Result<Unread> {
        let mut bytes: libc::c_int = 0;
        // SAFETY: this request writes one integer, and `bytes` outlives the call.
        let status = unsafe { libc::ioctl(libc::STDIN_FILENO, libc::FIONREAD, &raw mut bytes) };
        if status == 0 && bytes > 0 && !stdin().is_terminal() {
            return Ok(Unread::Data);
        }
        let kind = File::from(stdin().as_fd().try_clone_to_owned()?).metadata()?.file_type();
        Ok(if kind.is_fifo() { Unread::EmptyPipe } else { Unread::Nothing })
    }

    pub(super) fn discard_typed() {
        // SAFETY: the call takes only integers, and fails harmlessly on what is no terminal.
        unsafe { libc::tcflush(libc::STDIN_FILENO, libc::TCIFLUSH) };
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod os {
    use std::fs::File;
    use std::io::{self, IsTerminal, Seek, stdin};
    use std::os::windows::io::{AsHandle, AsRawHandle};

    use windows::Win32::Foundation::HANDLE;
    use windows::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
    use windows::Win32::System::Console::FlushConsoleInputBuffer;
    use windows::Win32::System::Pipes::PeekNamedPipe;

    use super::Unread;

    pub(super) fn unread() -> io::Result<Unread> {
        let mut input = File::from(stdin().as_handle().try_clone_to_owned()?);
        let handle = HANDLE(input.as_raw_handle());
        // SAFETY: `input` keeps the handle open.
        Ok(match unsafe { GetFileType(handle) } {
            FILE_TYPE_DISK if input.stream_position()? < input.metadata()?.len() => Unread::Data,
            // Git Bash's terminal is a pipe too.
            FILE_TYPE_PIPE if !input.is_terminal() => {
                let mut bytes = 0;
                // SAFETY: with no buffer, the call writes only `bytes`, which outlives it.
                unsafe { PeekNamedPipe(handle, None, 0, None, Some(&raw mut bytes), None) }?;
                if bytes > 0 { Unread::Data } else { Unread::EmptyPipe }
            }
            _ => Unread::Nothing,
        })
    }

    pub(super) fn discard_typed() {
        // SAFETY: the call fails harmlessly on a handle that is no console's.
        unsafe { FlushConsoleInputBuffer(HANDLE(stdin().as_raw_handle())) }.ok();
    }
}
