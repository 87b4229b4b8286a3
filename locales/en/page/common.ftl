name = Jipsa
just_now = just now
back = Back
cancel = Cancel
close = Close
copy = Copy
copied = Copied
next = Continue
remove = Remove
remove_named = Remove { $name }
save = Save
show_all = Show all
show_more = Show { $count } more
optional = { $label } (optional)
milliseconds = { $count } ms
seconds = { NUMBER($count, minimumFractionDigits: 1, maximumFractionDigits: 1) } s

## The connection to the service

connection_down = Jipsa isn't running. Start it again, and this page will carry on by itself.
connection_signed_out = Open Jipsa to sign in
connection_signed_out_why = This page signs in through a link that works once. Start the Jipsa app, or run “jipsa” in a terminal, and a signed-in page will open.
connection_broken = Jipsa can't read its settings
connection_picture_lost = Attach { $name } again. A picture isn't kept until it is sent.
connection_retry = Try again
