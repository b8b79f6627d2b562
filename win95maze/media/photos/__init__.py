"""The user's photos: which comes next, and decoding and framing it."""
