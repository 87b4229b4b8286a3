use jipsa_store::{Home, Secrets, Vault};

use crate::sandbox;

#[test]
fn a_token_too_long_for_one_credential_stays_out_of_files() {
    let user = sandbox();
    let secrets = Secrets::of(&Home::at(&user.path(".jipsa")).unwrap());
    let token = "토큰.🔑".repeat(1500);
    assert_eq!(secrets.set("mcp:long", &token), Ok(Vault::Keychain));
    assert_eq!(secrets.get("mcp:long"), Ok(Some(token)));
    secrets.remove("mcp:long").unwrap();
    assert_eq!(secrets.get("mcp:long"), Ok(None));
}
