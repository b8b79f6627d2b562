"""One module a command, each with `add_arguments(parser)` and `run(arguments)`.

Only the command that runs is imported, so none of them slows the screensaver's start.
"""
