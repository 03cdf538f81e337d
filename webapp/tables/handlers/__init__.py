"""One file for each kind of command. A handler takes a `Request` and its command, and returns a step or refuses.

It stores nothing and sends nothing: the pipeline does that. `dispatch` chooses the handler.
"""
