"""All of a specification's layouts to one `Protocol`, and the decoder that interprets it.

`figures` makes a structure of each layout, `links` joins those, and `planning` works out how each
is read and built, for the decoder and the generators alike.
"""
