"""Other programs' formats, as pure functions of text.

Given any text, each returns a result or raises BadInputError. What isn't ours is left as it was,
line endings included. Bytes that aren't UTF-8 travel as surrogate escapes.
"""
