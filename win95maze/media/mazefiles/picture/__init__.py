"""Reading a maze from a picture.

`colours` proposes colours for the walls and `grids` proposes where the blocks lie. `redraw` checks
each proposal against the picture, `readings` chooses among those that match, and `marks` finds the
ends. Arrays are indexed [y, x].
"""
