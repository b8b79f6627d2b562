"""Capitals made of single strokes, for a pen or a glass tube to follow."""

from art.paths import Line, trace

# Each is 10 high, and starts at x = 0.
CAPITALS = {
    "3": "0.3,1.5 3,0~ 5.6,2.2~ 4.6,4.2~ 2.4,4.8 5,5.5~ 6,7.6~ 3,10~ 0,8.4",
    "A": "0,10 3.6,0 7.2,10; 1.2,6.8 6,6.8",
    "D": "0,0 0,10 2.4,10 5.7,8.6~ 6.8,5~ 5.7,1.4~ 2.4,0 0,0",
    "E": "5.6,0 0,0 0,10 5.6,10; 0,4.9 4.7,4.9",
    "G": "7,1.6 4.2,0~ 1.1,1.5~ 0,5~ 1.1,8.5~ 4.2,10~ 7.2,8.6 7.2,5.4 4.2,5.4",
    "H": "0,0 0,10; 6.2,0 6.2,10; 0,5 6.2,5",
    "I": "0,0 0,10",
    "K": "0,0 0,10; 5.8,0 0,6; 2,4.2 6.2,10",
    "L": "0,0 0,10 5.4,10",
    "M": "0,10 0,0 4.2,7.4 8.4,0 8.4,10",
    "N": "0,10 0,0 6.4,10 6.4,0",
    "O": "3.9,0~ 1,1.5~ 0,5~ 1,8.5~ 3.9,10~ 6.8,8.5~ 7.8,5~ 6.8,1.5~",
    "P": "0,10 0,0 3,0 5.2,0.8~ 6,2.8~ 5.2,4.8~ 3,5.6 0,5.6",
    "R": "0,10 0,0 3,0 5.2,0.7~ 6,2.6~ 5.2,4.6~ 3,5.3 0,5.3; 3,5.3 6.2,10",
    "S": "5.9,1.4 3.2,0~ 0.9,0.8~ 0.3,2.6~ 1.3,4.2~ 5,5.7~ 6.1,7.4~ 5.3,9.3~ 3,10~ 0,8.4",
    "T": "0,0 7,0; 3.5,0 3.5,10",
    "W": "0,0 2.4,10 5,2 7.6,10 10,0",
    "X": "0,0 6.4,10; 6.4,0 0,10",
    "Y": "0,0 3.3,5.4 6.6,0; 3.3,5.4 3.3,10",
    "Z": "0.2,0 6.2,0 0,10 6.4,10",
}
TUCKED = {"TA", "AT", "WA", "AY"}


def word(
    text: str, centre: complex, height: float, gap: float = 2.4, lean: float = 0
) -> list[Line]:
    """The strokes of a line of text. The `gap` between letters is in tenths of their height."""
    strokes, x = [], 0.0
    for n, letter in enumerate(text):
        if letter == " ":
            x += 3.5
            continue
        glyph = trace(CAPITALS[letter])
        strokes += [stroke + x - 5j for stroke in glyph]
        x += max(stroke.real.max() for stroke in glyph) + gap - 1.6 * (text[n : n + 2] in TUCKED)
    return [centre + (each - (x - gap) / 2 - lean * each.imag) * height / 10 for each in strokes]
