image_saved = Saved the image as { $path } (id { $id })
image_kept = Gemini keeps what it draws, with its prompt, for up to 55 days. To have it keep none, turn that off in Settings > Model, or write keep_drawings = false in config.toml.
image_help =
    Model: { $model }
    Aspect ratios: { $ratios }
    Thinking levels: { $levels }
    Files to edit: PNG, JPEG or WebP, up to { $most } MB
    Saved in: { $folder }
image_key_missing = I have no API key for images.
    .hint = Drawing takes a Gemini or OpenAI key, which may also be in GEMINI_API_KEY or OPENAI_API_KEY. A key goes only to the address that it was given for.
image_model_invalid = '{ $value }' is not an image model.
    .hint = Write gemini:NAME or openai:NAME.
image_url_invalid = The image provider's address '{ $url }' is not an http or https URL.
image_prompt_empty = The prompt is empty.
    .hint = Say what to draw or change.
image_ratio_invalid = '{ $value }' is not a valid aspect ratio. The valid ones are { $known }.
image_file_invalid = { $path } is not a PNG, JPEG or WebP image, so it was not uploaded.
image_file_damaged = { $path } is damaged, so I could not remove its position and other details, and did not upload it.
    .hint = Open it, save a copy, and edit that.
image_file_large = { $path } is larger than { $most } MB, so it was not uploaded.
    .hint = Save a smaller copy, and edit that.
image_id_unknown = I know of no image with that id.
    .hint = Use an interaction_id that an image tool gave, or edit the file with edit_local_image.
image_gone = The provider no longer has that image, and { $path } is gone too.
    .hint = If you moved the file, edit it with edit_local_image.
image_bad_key = { $provider } rejected the API key as invalid.
    .hint = If the key is in a variable, check that.
image_quota_spent = Your { $provider } quota or credit for images is used up.
    .hint = Retrying won't help. Check your plan and billing there.
image_rate_limited = { $provider } says that your rate limit or short-term quota is reached.
    .hint = Try again in a minute.
image_failing = { $provider } is overloaded or failing (HTTP { $status }).
    .hint = The request may have been billed, so I did not repeat it. Try again in a moment.
image_blocked = The safety filter of { $provider } blocked this image.
    .hint = The same request would be blocked again. Describe something else.
image_missing = The reply from { $provider } holds no image.
    .hint = It may have been billed, so I did not repeat it. Try other words.
image_declined = { $provider } sent no image, and said: { $words }
    .hint = It may have been billed, so I did not repeat it. Try other words.
image_model_unknown = The image model { $model } was not found.
    .hint = Name another with image_model in config.toml.
image_rejected = { $provider } refused the request (HTTP { $status }): { $cause }
image_unreachable = I could not connect to { $provider }: { $cause }
    .hint = Nothing was sent. Check the network, and try again.
image_unanswered = No whole reply came from { $provider }: { $cause }
    .hint = The request may have been billed, so I did not repeat it.
