"""The artwork, drawn by code. Pictures are float arrays of rows from the top, with values 0..1."""
