# Replies to what `talk.rules` reads. Every example must work with no model.
talk = { $say ->
        [hello] Hello! What can I do for you? Say "help" for examples.
        [thanks] You're welcome.
        [bye] Goodbye!
        [help]
            Here are some things to say:
            Programs: "open the calculator", "volume 30", "lock the screen"
            Reminders: "set a timer for 10 minutes", "remind me to call Mom tomorrow at 9"
            Notes: "add milk to my shopping list", "remember that my locker is 42"
            Answers: "15% of 84", "100 dollars in won", "weather in Seoul"
            Files: "index my Documents", "files I got today"
            The web: "search Google for pasta recipes", "play some jazz music"
            With a language model, I also answer questions and use your own MCP servers.
       *[okay] Okay.
    }
offer_one = Did you mean "{ $label }"?
offer_several = Did you mean the first of these? If not, say a number.
closest = Without one, the closest is "{ $about ->
        [timer] set a timer for 10 minutes
        [alarm] wake me up at 7
        [reminder] remind me to call Mom tomorrow at 9
        [note] note: buy stamps
        [list] add milk to my shopping list
        [memory] remember that my locker is 42
        [weather] weather in Seoul
        [money] 100 dollars in won
        [units] 5 miles in km
        [sum] 15% of 84
        [time] what time is it in London
        [volume] volume 30
        [play] play some jazz music
        [screenshot] take a screenshot
        [clipboard] show my clipboard
        [status] how much battery is left
        [power] lock the screen
        [files] files I got today
        [web] search Google for pasta recipes
       *[program] open the calculator
    }".
closest_none = Say "help" for what works without one.
