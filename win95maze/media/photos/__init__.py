"""The user's photos: finding them, choosing the next, and decoding and framing it.

Read these three first:

    loader      In the program. It takes requests for photos, and never makes a frame wait.
    playlist    A child process. It scans the folders, and says which file has which number.
    decoder     A child process. It makes a framed image of a file, or of two.

They are two processes so that a file which hangs or crashes the decoder costs neither the scan
nor the order, and so that the decoder's memory is given back whenever it is idle.
"""
