"""The hour-by-hour rules, written once.

Every function here is a plain scalar one of the tables `t` and the state `s`. They run as ordinary
Python for one logged journey or a move at the table, and numba compiles the same functions for a
batch. So they use no containers, keywords or exceptions, and nothing here imports numba.
"""
