//! Everything Jipsa says, in Korean and English.
//!
//! Code passes around a [`Message`] or a [`Problem`]: an id and its arguments. Words are chosen
//! only at the edge, where the reader's language is known. The words live in `locales/LANG/messages/`.

mod catalog;
mod cure;
mod kind;
mod message;
mod problem;

pub use cure::Cure;
pub use jipsa_locales::Lang;
pub use jipsa_locales::korean::{is_particle_after, without_object_particle};
pub use kind::Kind;
pub use message::Message;
pub use problem::{Problem, Quote, Report};

/// Builds a [`Message`]: `message!("server_removed", server = name)`.
#[macro_export]
macro_rules! message {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($id)$(.with(stringify!($name), &$value))*
    };
}

/// Builds a [`Problem`], as [`message!`] builds a message. Its [`Kind`] comes first, unless it
/// simply failed: `problem!(NotFound: "routine_unknown", name = name)`.
#[macro_export]
macro_rules! problem {
    ($kind:ident: $($message:tt)*) => {
        $crate::Problem::new($crate::Kind::$kind, $crate::message!($($message)*))
    };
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
