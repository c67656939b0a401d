"""Every right way to hand out a query's k votes.

Rows inside the k-th distance get a vote each. The places that are left go to rows on the edge: to
any choice of them, or to all in equal shares. A row is on the edge if rounding could make it tie.
By the same token rounding may split the edge, so that only a part of it shares.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product

from .. import knn
from .accepted import MOST_ANSWERS, OneOf, Ranking, Undecidable
from .distances import Distances

SHARED, FIRST, LAST = "ties are shared", "ties go to the first rows", "ties go to the last rows"
NEARER, TIED, FARTHER = 0, 1, 2
MOST_GROUPS = 6  # The edge can split in 3 ** groups ways.

Votes = Mapping[int, int | Fraction]


def ranking(distances: Distances, k: int) -> Ranking:
    """The rows that may stand in each of the first k places."""
    places = []
    for place in range(k):
        tie = distances.could_take(place)
        rows, rank = distances.order[tie], place - tie.start
        certain = len(distances.inseparable(rows)) == 1
        conventions = {FIRST: rows[rank], LAST: rows[-1 - rank]} if certain else {}
        places.append(OneOf(rows, conventions=conventions))
    return Ranking(places)


class Neighbourhood:
    """The rows `inside`, which must vote, and those on the `edge`, with `places` left for them."""

    def __init__(self, distances: Distances, k: int) -> None:
        tie = distances.could_take(k - 1)
        start, stop = (tie.start, tie.stop) if tie.stop > k else (k, k)
        self.inside, self.edge = distances.order[:start], distances.order[start:stop]
        self.places = k - start
        self.groups = distances.inseparable(self.edge)

    def conventions(self) -> dict[str, Votes]:
        """The votes under each habit that has a name, unless rounding has a say in them."""
        if len(self.groups) > 1:
            return {}
        return {
            SHARED: next(self.sharings()),
            FIRST: dict.fromkeys(self.inside + self.edge[: self.places], 1),
            LAST: dict.fromkeys(self.inside + self.edge[::-1][: self.places], 1),
        }

    def sharings(self) -> Iterator[Votes]:
        """The chapter's votes, for each way in which rounding could rank the edge's groups."""
        if len(self.groups) > MOST_GROUPS:
            raise Undecidable
        rows = [i for group in self.groups for i in group]
        for ranks in product((TIED, NEARER, FARTHER), repeat=len(self.groups)):
            seen_as = [rank for rank, group in zip(ranks, self.groups, strict=True) for _ in group]
            votes = knn.votes(seen_as, self.places) if rows else {}
            yield {**dict.fromkeys(self.inside, 1), **{rows[i]: vote for i, vote in votes.items()}}

    def totals(self, y: Sequence[int]) -> set[int | Fraction]:
        """Every right value of Σ voteᵢ yᵢ."""
        inside = sum(y[i] for i in self.inside)
        chosen = {inside + s for s in subset_sums([y[i] for i in self.edge], self.places)}
        return {total(votes, y) for votes in self.sharings()} | chosen

    def possible_winners(self, labels: Sequence[str]) -> set[str]:
        """Every label that can have most votes, alone or jointly."""
        inside, edge = (Counter(labels[i] for i in rows) for rows in (self.inside, self.edge))
        candidates = inside + edge

        def can_win(label: str) -> bool:
            # Give it all the places that it can take. The others must fit in without passing it.
            best = inside[label] + min(edge[label], self.places)
            room = sum(min(edge[other], best - inside[other]) for other in candidates)
            return best >= max(inside.values(), default=0) and room >= self.places

        by_sharing = {label for votes in self.sharings() for label in winners(votes, labels)}
        return by_sharing | set(filter(can_win, candidates))


def total(votes: Votes, y: Sequence[int]) -> int | Fraction:
    """Σ voteᵢ yᵢ."""
    return sum(vote * y[i] for i, vote in votes.items())


def winners(votes: Votes, labels: Sequence[str]) -> list[str]:
    """The labels with most votes."""
    tally: dict[str, int | Fraction] = defaultdict(int)
    for i, vote in votes.items():
        tally[labels[i]] += vote
    most = max(tally.values())
    return [label for label in tally if tally[label] == most]


def subset_sums(values: Sequence[int], size: int) -> set[int]:
    """The sum of every choice of `size` values.

    >>> sorted(subset_sums([0, 0, 1, 10], size=2))
    [0, 1, 10, 11]
    """
    sums = {0: {0}}  # By how many have been chosen so far.
    unseen = len(values)
    for value, copies in Counter(values).items():
        unseen -= copies
        before, sums = sums, defaultdict(set)
        for count, so_far in before.items():
            for taken in range(max(0, size - count - unseen), min(copies, size - count) + 1):
                sums[count + taken].update(s + taken * value for s in so_far)
        if max(map(len, sums.values())) > MOST_ANSWERS:
            raise Undecidable
    return sums[size]
