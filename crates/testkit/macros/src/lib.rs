//! A test can't decide to be ignored once it runs, so these decide while it is compiled.
//!
//! When `CI` is set they ignore nothing, and a test fails for what it lacks.

#![allow(clippy::unwrap_used)]

#[allow(unreachable_pub, reason = "the test kit exports them")]
#[path = "../../src/needs.rs"]
mod needs;

use std::env;

use proc_macro::{TokenStream, TokenTree};

/// Ignores a test unless these public data sets are there: `#[needs_data("scans", "documents")]`.
#[proc_macro_attribute]
pub fn needs_data(sets: TokenStream, test: TokenStream) -> TokenStream {
    let sets = sets.into_iter().filter(|token| matches!(token, TokenTree::Literal(_)));
    let mut sets = sets.map(|set| set.to_string().replace('"', ""));
    let absent = sets.find(|set| needs::data_set(set).is_none());
    let lack = |set| format!("the data set `{set}` is absent; point JIPSA_TEST_DATA at its parent");
    ignored_for(absent.map(lack), test)
}

/// Ignores a test unless the system lets a user mount disks.
#[proc_macro_attribute]
pub fn needs_mounts(_: TokenStream, test: TokenStream) -> TokenStream {
    let tried = needs::with_own_mounts("true").output();
    let is_refused = !tried.is_ok_and(|output| output.status.success());
    ignored_for(is_refused.then(|| "this system lets no user mount a disk".to_owned()), test)
}

fn ignored_for(lack: Option<String>, test: TokenStream) -> TokenStream {
    // Cargo compiles a crate again when a variable that it names changes.
    let mut before =
        r#"const _: [Option<&str>; 2] = [option_env!("CI"), option_env!("JIPSA_TEST_DATA")];"#
            .to_owned();
    if let Some(reason) = lack.filter(|_| env::var_os("CI").is_none()) {
        before += &format!("#[ignore = {reason:?}]");
    }
    before.parse::<TokenStream>().unwrap().into_iter().chain(test).collect()
}
