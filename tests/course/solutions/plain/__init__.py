"""A first attempt: floats, lists, ties by sort order, sd with n, and no input checks."""
