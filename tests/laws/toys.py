"""Simple learners, scalers and distances, so that no law leans on the code that it is judging."""

from functools import update_wrapper


class Toy:
    """A function that prints as its name, so that a failing call can be pasted."""

    def __init__(self, function):
        update_wrapper(self, function)

    def __call__(self, *arguments, **options):
        return self.__wrapped__(*arguments, **options)

    def __repr__(self):
        return f"toys.{self.__name__}"


@Toy
def mean_y(X, y):
    """The learner that ignores x."""
    return lambda x: sum(y) / len(y)


@Toy
def first_y(X, y):
    """A learner whose answer can be dictated."""
    return lambda x: y[0]


@Toy
def tally(X, y):
    """A learner that gives away what it has seen: the sum of x, and of every row's `mark`."""
    # Slicing insists on sequences: a real learner reads its rows more than once.
    seen = sum(mark(x_i, y_i) for x_i, y_i in zip(X[:], y[:], strict=True))
    return lambda x: seen + sum(x)


def mark(x_i, y_i):
    """Changes if the row changes, or is paired with another row's y."""
    return (1 + 2 * sum(x_i)) * (1 + 2 * y_i)


@Toy
def from_the_top(X):
    """A scaler that measures each column down from its largest value."""
    tops = [max(column) for column in zip(*X, strict=True)]
    return lambda x: [top - x_j for top, x_j in zip(tops, x, strict=True)]


@Toy
def by_halving(X):
    """A scaler that shrinks wide columns. It divides by powers of two, so nothing is rounded."""
    sizes = [2 ** int(max(column) - min(column)).bit_length() for column in zip(*X, strict=True)]
    return lambda x: [x_j / size for size, x_j in zip(sizes, x, strict=True)]


@Toy
def overdone(X):
    """A scaler that turns wide columns into narrow ones, so that applying it twice shows."""
    widths = [max(column) - min(column) for column in zip(*X, strict=True)]
    return lambda x: [100 * x_j / width**2 for width, x_j in zip(widths, x, strict=True)]


@Toy
def last_gap(a, b):
    """A distance that looks at the last column alone."""
    return abs(a[-1] - b[-1])


class Array:
    """Stands in for a NumPy array, which is to be read through `tolist` and in no other way."""

    def __init__(self, values):
        self.values = values

    def tolist(self):
        return self.values

    def __repr__(self):
        return f"toys.Array({self.values!r})"
