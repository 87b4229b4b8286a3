use jipsa_messages::{Lang, Message, Problem, problem};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

/// The circumstances of one call.
#[derive(Debug, Clone, Default)]
pub struct Call {
    pub lang: Lang,
    pub cancel: CancellationToken,
    pub(crate) status: watch::Sender<String>,
}

impl Call {
    pub fn new(lang: Lang) -> Self {
        Self { lang, ..Self::default() }
    }

    /// Says what the tool is doing now. The caller hears of it only if the call takes a while.
    pub fn report(&self, status: String) {
        self.status.send_replace(status);
    }

    /// A result, with a sentence that says it to a person.
    pub fn done<T>(&self, data: T, text: &Message) -> Result<Done<T>, Problem> {
        Ok(Done { data, text: text.render(self.lang) })
    }

    /// Blocks on asynchronous work, giving up when the caller does.
    pub fn wait<T>(&self, work: impl Future<Output = T>) -> Result<T, Problem> {
        Handle::current()
            .block_on(self.cancel.run_until_cancelled(work))
            .ok_or(problem!(Cancelled: "cancelled"))
    }
}

/// What a tool gives back: data for programs, short text for people.
#[derive(Debug)]
pub struct Done<T> {
    pub data: T,
    pub text: String,
}
