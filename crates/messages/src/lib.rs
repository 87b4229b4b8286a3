//! Everything Jipsa says, in Korean and English.
//!
//! Code passes around a [`Message`] or a [`Problem`]: an id and its arguments. Words are chosen
//! only at the edge, where the reader's language is known. The words live in `locales/`.

mod catalog;
mod lang;
mod message;
mod particle;

pub use lang::Lang;
pub use message::{Message, Problem, Report};
pub use particle::{is_particle_after, without_object_particle};

/// Builds a [`Message`]: `message!("server_removed", server = name)`.
#[macro_export]
macro_rules! message {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($id)$(.with(stringify!($name), &$value))*
    };
}

/// Builds a [`Problem`], as [`message!`] builds a message.
#[macro_export]
macro_rules! problem {
    ($($message:tt)*) => {
        $crate::Problem::from($crate::message!($($message)*))
    };
}

/// At most `bytes` of a text, with a mark where it was cut.
pub fn clip(text: &str, bytes: usize) -> String {
    match text.floor_char_boundary(bytes) {
        end if end < text.len() => format!("{}…", &text[..end]),
        _ => text.to_owned(),
    }
}
