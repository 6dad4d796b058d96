"""The hour-by-hour rules, written once.

The rules are plain scalar functions of the `tables`, which never change, and a party's `state`. They
run as ordinary Python for one journey or a move at the table, and numba compiles the same functions
for a large batch. So they use no containers, text or exceptions, and only `backends` imports numba.
"""
