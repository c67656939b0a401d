"""Every open choice made the other way.

Tuples, fractions, Cramer's rule, ties broken at random on each call, sd with n - 1, a constant
column at one half, labels listed with no votes, a generator of its own, and input checks.
"""
