unknown_provider = '{ $name }' is not a provider.
    .hint = A model is written PROVIDER:NAME. The providers are { $known }.
model_name_missing = { $provider } needs a model's name, as in { $provider }:NAME.
model_url_missing = A compatible server needs an address.
    .hint = Give it with the model, or in JIPSA_MODEL_URL.
model_url_invalid = The model's address '{ $url }' is not an http or https URL.
model_timeout_invalid = JIPSA_MODEL_TIMEOUT must be a whole number of seconds, not '{ $value }'.
model_key_missing = I have no API key for { $provider } at { $host }. A key goes only to the address that it was given for.
model_key_malformed = The API key for { $provider } has spaces or letters that no key has.
    .hint = Copy it again.
model_bad_key = { $given ->
        [none] { model_key_missing }
       *[sent] { $provider } rejected the API key as invalid.
    }
model_quota_spent = Your { $provider } quota or credit is used up.
    .hint = Check your plan and billing there, or choose another provider.
model_rate_limited = { $provider } says that your rate limit or short-term quota is reached.
    .hint = Try again in { $seconds } seconds.
model_overloaded = { $provider } is overloaded or failing (HTTP { $status }).
    .hint = Try again in a moment.
model_unknown = The model { $model } was not found: the provider does not know that name.
model_refused = The model refused this request: { $cause }
model_rejected = { $model } could not take the request: { $cause }
model_unreachable = I could not connect to { $model }: { $cause }
    .hint = Check the network, or that the model's server is running.
model_unreadable = What { $model } sent is not a chat reply.
    .hint = Check the model's address.
model_reply_empty = { $model } sent an empty reply.
    .hint = Check that it is a chat model, and that its server has loaded it.
model_broke_off = The reply from { $model } broke off{ $cause ->
        [none] {"."}
       *[other] : { $cause }
    }
model_timed_out = The model { $model } timed out: no answer in { $seconds } seconds.
    .hint = For a slow model, raise model_timeout in config.toml.
setup_found_key = I found a key for { $provider } in { $variable }. If you use it, your sentences and the passages needed for an answer go to { $provider }.
setup_ask_found_key = Use it? (y/N):
setup_ask_other_key = Press Enter to use the key in { $variable }, or paste another, which won't show:
