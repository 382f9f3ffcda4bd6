"""Perfect matchings in graphs where nearly every pair is allowed.

A field of 2,000 has two million possible pairs, too many to list for a graph library. Here a
vertex's neighbours are one integer used as a set of bits, and vertices of one kind share their
costs, so the work grows with the players and not with the pairs.
"""
