"""Checks a proof from `simtb prove --proof`, or a certificate from `simtb check --certificate`.

    pip install zstandard
    python3 check_proof.py FILE

It needs no simtb, and follows docs/reference/proofs.md. A set of cells is an integer whose bit i is cell i, the players
are 0 and 1, and a position is a pair of sets. With monotone turns or offers it goes on with its phase: the cells on
offer, how many are taken in this turn, and whether the move is handed over.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, reduce
from io import BufferedReader, RawIOBase, TextIOWrapper
from itertools import combinations, cycle, groupby, islice, pairwise
from operator import or_
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, NoReturn, TextIO, TypeVar

Position = tuple[int, ...]
PLAYERS = ["first", "second"]
RESULTS = [*PLAYERS, "draw"]
DRAW = 2
MOST_CELLS, LONGEST_HEADER, LONGEST_LINE = 256, 1 << 28, 1 << 24
#: A weight of 1.
UNIT = 2**100
place = "header"
#: By the numbers of their lines.
lemmas: "dict[int, Lemma]" = {}
#: By their lines and essences.
nimbers: dict[tuple[int, object], int] = {}
#: The lemmas of a game on a graph, by their lines.
links: "dict[int, Link]" = {}
#: The side, the bound and the essence of each line about a length.
lengths: dict[int, tuple[int, int, object]] = {}


def refuse(problem: object, position: Position | None = None) -> NoReturn:
    lists = [" ".join(names[cell] for cell in members(owned)) for owned in (position or ())[:2]]
    sys.exit(f"rejected: {place}{', at `' + ' / '.join(lists).strip() + '`' if lists else ''}: {problem}")


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def members(cells: int) -> list[int]:
    return [cell for cell in range(cells.bit_length()) if cells >> cell & 1]


def moved(images: Sequence[int], cells: int) -> int:
    return sum(1 << images[cell] for cell in members(cells))


def named(cells: list[str]) -> int:
    return union(1 << names.index(name) for name in cells)


def after(position: Position, player: int, cell: int) -> Position:
    return (position[0], position[1] | 1 << cell) if player else (position[0] | 1 << cell, position[1])


def natural(word: str, base: int = 10) -> int:
    if not re.fullmatch("[0-9a-fA-F]+", word):
        refuse(f"expected a number, and found `{word}`")
    return int(word, base)


def composed(steps: Iterable[int]) -> list[int]:
    return reduce(lambda so_far, step: [symmetries[step][cell] for cell in so_far], steps, list(CELLS))


def legal(position: Position) -> int:
    return BOARD & ~(position[0] | position[1]) if position[0] | position[1] else first_moves


def score(player: int, owned: int) -> int:
    if scoring == "degree":
        return max(((cells & owned).bit_count() for cells in sets[player]), default=0)
    sizes = [cells.bit_count() for cells in listed[player] if not cells & ~owned]
    return len(sizes) if scoring == "sets" else 1 + len(set(sizes))


def by_score(position: Position, lead: int | None) -> int:
    return by_lead(score(0, position[0]) - score(1, position[1]), lead)


def by_lead(ahead: int, lead: int | None) -> int:
    """Who wins if the first player ends so far ahead, and needs `lead`."""
    if lead is not None:
        return 0 if ahead >= lead else 1
    return 0 if ahead > 0 else 1 if ahead < 0 else DRAW


def result(position: Position, turns_left: int, out_of_turns: int, lead: int | None = None) -> int | None:
    """Who has won, or None."""
    for player in (0, 1):
        if not scoring and any(not cells & ~position[player] for cells in sets[player]):
            return player if is_race else 1 - player
    if scoring and not turns_left:
        return by_score(position, lead)
    return None if turns_left else out_of_turns


def weighed(rests: Iterable[int], base: int) -> dict[int, int]:
    """The weight of each rest that holds no other, in `UNIT`s."""
    weights: dict[int, int] = {}
    for rest in sorted(rests, key=int.bit_count):
        if all(other & ~rest for other in weights):
            weights[rest] = -(-UNIT // base ** rest.bit_count())
    return weights


def share(weights: dict[int, int], cell: int) -> int:
    return sum(weight for rest, weight in weights.items() if rest >> cell & 1)


def is_guarded(rests: Iterable[int], answers: int = 1) -> bool:
    """Whether the potential stops a player who moves first, if each of their moves gets so many answers."""
    weights = weighed(rests, 1 + answers)
    largest = max((share(weights, cell) for cell in members(union(weights))), default=0)
    return sum(weights.values()) + answers * largest < UNIT


def falls_short(cells: int, rests: list[int], need: int, splits: Iterator[int]) -> bool:
    """Whether no `need` of the cells are free of all the rests, as shown by the next of the splits."""
    if cells.bit_count() < need or not need:
        return need > 0
    rests = [rest for rest in rests if not rest & ~cells]
    for cell in members(cells):
        group = 1 << cell | union(rest for rest in rests if rest >> cell & 1)
        if group.bit_count() <= 2:
            return falls_short(cells & ~group, rests, need - 1, splits)
    split = next(splits, MOST_CELLS)
    if split >= MOST_CELLS or not cells >> split & 1:
        return False
    others = cells ^ 1 << split
    shortened = [rest & others for rest in rests]
    barred = union(rest for rest in shortened if rest.bit_count() == 1)
    return falls_short(others, rests, need, splits) and falls_short(others & ~barred, shortened, need - 1, splits)


def linked(vertex: int, held: int) -> int:
    """In a game on a graph, the vertices that a path from `vertex` reaches if all its inner vertices are held."""
    reached = fresh = 1 << vertex
    while fresh:
        around = union(neighbours[inner] for inner in members(fresh))
        fresh = around & held & ~reached
        reached |= around
    return reached


@cache
def column(player: int, cell: int) -> int:
    """Bit i says whether the player's set i holds the cell."""
    return int("0" + "".join(str(cells >> cell & 1) for cells in reversed(listed[player])), 2)


def sets_within(player: int, cells: int) -> Iterator[int]:
    chosen = 2 ** len(listed[player]) - 1 & ~union(column(player, cell) for cell in members(BOARD & ~cells))
    return (listed[player][found.start()] for found in re.finditer("1", f"{chosen:b}"[::-1]))


class Lemma(NamedTuple):
    """That one side wins moving second, where Maker has `owned`, `zone` is free, and Breaker has the rest."""

    maker: int
    maker_wins: bool
    owned: int
    zone: int

    def rests(self) -> set[int]:
        return {cells & self.zone for cells in sets_within(self.maker, self.owned | self.zone)}

    def after(self, won: int, lost: int = 0) -> "Lemma":
        return self._replace(owned=self.owned | (won if self.maker_wins else lost), zone=self.zone & ~won & ~lost)

    def settles(self, game: "Lemma", images: Sequence[int] | None = None) -> bool:
        """Whether this lemma, with its cells renamed, shows that its winner wins `game` too."""
        worse, better = (self, game) if self.maker_wins else (game, self)
        if self[:2] != game[:2]:
            return False
        if not (images or worse.owned & better.zone or (worse.owned | worse.zone) & ~(better.owned | better.zone)):
            return True
        own = {moved(images, rest) for rest in self.rests()} if images else self.rests()
        larger, smaller = (own, game.rests()) if self.maker_wins else (game.rests(), own)
        shortest_first = sorted(smaller, key=int.bit_count)
        return all(any(not other & ~rest for other in shortest_first) for rest in larger - smaller)

    def follows(self, rule: list[str]) -> bool:
        match rule:
            case ["done"]:
                return self.maker_wins and 0 in self.rests()
            case ["block", *items] if not self.maker_wins:
                written = (item.split("-") for item in items if "-" in item)
                pairs = [cell_in(self.zone, one) | cell_in(self.zone, other) for one, other in written]
                parts = [lemmas[natural(item)] for item in items if "-" not in item]
                answered = union(pairs) | union(part.zone for part in parts)
                are_apart = answered.bit_count() == 2 * len(pairs) + sum(part.zone.bit_count() for part in parts)
                denied = pairs + [rest for part in parts for rest in part.rests()]
                left = (rest & ~answered for rest in self.rests() if all(cells & ~rest for cells in denied))
                return are_apart and not any(part.maker_wins for part in parts) and is_guarded(left)
            case ["like", line, cells] if "-" in cells:
                (one, other), images = map(natural, cells.split("-")), list(CELLS)
                images[one], images[other] = other, one
                return lemmas[natural(line)].settles(self, images)
            case ["like", line, *steps]:
                return lemmas[natural(line)].settles(self, composed(map(natural, steps)) if steps else None)
        return follows_by_answers(self, lemmas, rule)


@dataclass(frozen=True)
class Link:
    """A lemma of a game on a graph, in which Maker wants a path between the two vertices of `goal`."""

    maker_wins: bool
    owned: int
    zone: int
    goal: tuple[int, int]

    def held(self) -> int:
        return self.owned | union(1 << vertex for vertex in (*self.goal, *ENDS))

    def has_path(self, extra: int = 0) -> bool:
        return bool(linked(min(self.goal), self.held() | extra) >> max(self.goal) & 1)

    def after(self, won: int, lost: int = 0) -> "Link":
        return replace(self, owned=self.owned | (won if self.maker_wins else lost), zone=self.zone & ~won & ~lost)

    def settles(self, game: "Link") -> bool:
        if self.maker_wins != game.maker_wins or sorted(self.goal) != sorted(game.goal):
            return False
        worse, better = (self, game) if self.maker_wins else (game, self)
        stops = worse.zone | union(1 << vertex for vertex in self.goal)
        lost_links = (linked(stop, worse.held()) & stops & ~linked(stop, better.held()) for stop in members(stops))
        if not worse.zone & ~(better.zone | better.held()) and not (worse.held() & ~better.held() and any(lost_links)):
            return True
        return better.has_path() or not worse.has_path(worse.zone)

    def is_series(self, parts: Sequence["Link"]) -> bool:
        if not all(near in part.goal for near, part in zip(self.goal, parts)):
            return False
        middle, other_middle = (sum(part.goal) - near for near, part in zip(self.goal, parts))
        fit = all(part.maker_wins and not part.owned & ~self.held() and not part.zone & ~self.zone for part in parts)
        return fit and middle == other_middle and bool(self.held() >> middle & 1) and not parts[0].zone & parts[1].zone

    def follows(self, rule: list[str]) -> bool:
        match rule:
            case ["done"]:
                return self.maker_wins and self.has_path()
            case ["block"]:
                return not self.maker_wins and not self.has_path(self.zone)
            case ["series", one, other]:
                return self.maker_wins and self.is_series([links[natural(one)], links[natural(other)]])
            case ["like", line]:
                return links[natural(line)].settles(self)
        return follows_by_answers(self, links, rule)


def cell_in(zone: int, word: str) -> int:
    return 1 << natural(word) if zone >> natural(word) & 1 else refuse(f"the cell {word} is not in the zone")


def follows_by_answers(game: "AnyLemma", earlier: "dict[int, AnyLemma]", rule: list[str]) -> bool:
    """The rules `cases` and `pair`, which are the same for sets and for graphs."""
    match rule:
        case ["cases", *cases] if cases:
            unanswered = game.zone
            for cell, colon, line in (case.rpartition(":") for case in cases):
                taken, known = cell_in(game.zone, cell) if colon else 0, earlier[natural(line)]
                unanswered &= known.zone | taken
                if not known.settles(game.after(taken)):
                    return False
            return not unanswered
        case ["pair", cells, line]:
            one, other = (cell_in(game.zone, cell) for cell in cells.split("-"))
            known = earlier[natural(line)]
            are_apart = one != other and not known.zone & (one | other)
            return are_apart and known.settles(game.after(one, other)) and known.settles(game.after(other, one))
    return False


AnyLemma = TypeVar("AnyLemma", Lemma, Link)


class Claim:
    """That `side` gets one of the `good` results, where running out of turns gives `default` or the score decides."""

    def __init__(self, side: int, good: set[int], default: int, lead: int | None) -> None:
        self.side, self.other, self.good, self.default = side, 1 - side, good, default
        self.lead, self.attacks = lead, default not in good
        self.has_zones = is_race and self.attacks
        #: The zone of each essence. From version 2 the number of its line goes with it.
        self.proved: dict[object, int] = {}

    def survey(self, position: Position, turns: list[int]) -> tuple[list[frozenset[int]], list[int], object]:
        """Each player's rests and safe cells, and the essence."""
        free, rests, safe = BOARD & ~(position[0] | position[1]), [], []
        for player in (0, 1):
            own = {cells & free for cells in sets[player] if not scoring and not cells & position[1 - player]}
            losers = 0 if is_race else union(rest for rest in own if rest.bit_count() == 1)
            most = turns.count(player) if is_race and (player == self.side) == self.attacks else len(names)
            rests.append(frozenset(rest for rest in own if not rest & losers and rest.bit_count() <= most))
            safe.append(free & ~losers)
        tangled = union(rests[0] | rests[1])
        loose = [(cells & ~tangled).bit_count() for cells in (safe[0] & safe[1], safe[0], safe[1])]
        essence = position if scoring else (*rests, safe[0] & tangled, safe[1] & tangled, *loose, len(turns))
        return rests, safe, essence

    def check(self, position: Position, turns: list[int]) -> int:
        """Reads the proof of a position, and returns its zone."""
        winner = result(position, len(turns), self.default, self.lead)
        if winner is not None:
            if winner not in self.good:
                refuse("the game is over, and not as claimed", position)
            return 0 if self.has_zones else BOARD
        word = next(words, "")
        if turns[0] == self.side:
            cell = self.cell(word, legal(position), position)
            return self.check(after(position, self.side, cell), turns[1:]) | 1 << cell
        if word == "(":
            return self.cases(position, turns)
        if word.startswith("slots:") and not is_race and not scoring and self.has_slots(word, position, turns):
            return BOARD
        listing = re.sub("^(=|@|block:|paving:|slots:.*|[a-z]*$)", "", word)
        numbers = [natural(number) for number in listing.split(",") if number]
        if word.startswith("="):
            line = numbers.pop(0) if has_lines else None
            images = composed(numbers)
            essence = self.survey((moved(images, position[0]), moved(images, position[1])), turns)[2]
            zone = self.proved.get((line, essence))
            if zone is None:
                refuse("no position that is already proved is like this one", position)
            return sum(1 << cell for cell in CELLS if zone >> images[cell] & 1)
        rests, safe, _ = self.survey(position, turns)
        if word.startswith("@") and is_race and self.is_settled_by(lemmas[natural(word[1:])], position, turns):
            return BOARD
        if word.startswith("block:") and is_race and self.blocks(numbers, rests[self.other], turns):
            return BOARD
        if word.startswith("paving:") and is_race and self.is_paved(numbers, rests[self.other], turns):
            return BOARD
        if word == "beck" and is_race and self.answers(turns) and is_guarded(rests[self.other], self.answers(turns)):
            return BOARD
        if word == "count" and not is_race and not scoring and self.outlasts(rests, safe, turns):
            return BOARD
        if word == "lu" and not is_race and not scoring and self.is_light(rests[self.side], safe, turns):
            return BOARD
        own = position[self.side]
        at_worst = (own, BOARD & ~own) if self.side == 0 else (BOARD & ~own, own)
        if word == "score" and scoring and by_score(at_worst, self.lead) in self.good:
            return BOARD
        refuse(f"`{word}` is no reason that holds", position)

    def cell(self, word: str, allowed: int, position: Position) -> int:
        if not re.fullmatch("[0-9]+", word) or not allowed >> int(word) & 1:
            refuse(f"expected one of the cells {members(allowed)}, and found `{word}`", position)
        return int(word)

    def cases(self, position: Position, turns: list[int]) -> int:
        rests, safe, essence = self.survey(position, turns)
        threats, dangers = (union(rest for rest in rests[p] if rest.bit_count() == 1) for p in (self.side, self.other))
        unanswered, zone = legal(position) & safe[self.other], BOARD if rests[self.other] else 0
        if threats and not dangers and turns[1:2] == [self.side]:
            unanswered &= threats if threats.bit_count() == 1 else 0
            zone = union(1 << cell for cell in members(threats)[:2])
            zone |= union(rest for rest in rests[self.other] if rest.bit_count() == 2)
        while (word := next(words, "")) != ")":
            cell = self.cell(word, unanswered, position)
            used = self.check(after(position, self.other, cell), turns[1:])
            zone |= used
            unanswered &= (used | dangers) & ~(1 << cell)
            if is_race:
                unanswered &= union(rest for rest in rests[0] | rests[1] if not rest >> cell & 1)
        if unanswered:
            refuse(f"there is no case for {' '.join(names[cell] for cell in members(unanswered))}", position)
        zone = zone if self.has_zones else BOARD
        if version == 1:
            self.proved[None, essence] = zone
        return zone

    def is_settled_by(self, known: Lemma, position: Position, turns: list[int]) -> bool:
        maker, free = self.side if self.attacks else self.other, BOARD & ~(position[0] | position[1])
        game = Lemma(maker, self.attacks, position[maker], free)
        if any(a == b for a, b in pairwise(turns)) or not known.settles(game):
            return False
        if not self.attacks:
            return True
        # The opponent must not be able to complete a set without blocking all of ours.
        used = game._replace(zone=known.zone & free).rests()
        is_safe = not any(any(sets_within(self.other, BOARD & ~game.owned & ~rest)) for rest in used)
        return is_safe and len(turns) == free.bit_count()

    def blocks(self, cells: list[int], rests: frozenset[int], turns: list[int]) -> bool:
        pairs = [1 << one | 1 << other for one, other in zip(cells[::2], cells[1::2])]
        left = (rest & ~union(pairs) for rest in rests if all(pair & ~rest for pair in pairs))
        are_apart = union(pairs).bit_count() == len(cells) == 2 * len(pairs) and not union(pairs) & ~BOARD
        takes_one = (self.other, self.other) not in pairwise(turns)
        return not self.attacks and takes_one and are_apart and is_guarded(left)

    def answers(self, turns: list[int]) -> int:
        """The fewest plies of ours between two of the opponent's. It is 0 if we attack."""
        theirs = [ply for ply, mover in enumerate(turns) if mover == self.other]
        gaps = (later - earlier - 1 for earlier, later in pairwise(theirs))
        return 0 if self.attacks else min(gaps, default=MOST_CELLS)

    def is_paved(self, cells: list[int], rests: frozenset[int], turns: list[int]) -> bool:
        if not self.answers(turns) or any(
            cell >= len(names) or cells.count(cell) > self.answers(turns) for cell in cells
        ):
            return False
        pairs = [1 << one | 1 << other for one, other in zip(cells[::2], cells[1::2]) if one != other]
        return len(cells) == 2 * len(pairs) and all(any(not pair & ~rest for pair in pairs) for rest in rests)

    def has_slots(self, word: str, position: Position, turns: list[int]) -> bool:
        _, private_text, *lists = word.split(":")
        private = natural(private_text, 16)
        paired, splits = ([natural(cell) for cell in text.removesuffix(",").split(",") if text] for text in lists)
        if max(paired, default=0) >= MOST_CELLS or len(paired) % 2 or any(a == b for a, b in pairwise(turns)):
            return False
        rests, safe, _ = self.survey(position, turns)
        pairs = [1 << one | 1 << other for one, other in zip(paired[::2], paired[1::2])]
        cells = private | union(pairs)
        all_differ = cells.bit_count() == private.bit_count() + len(paired)
        at_risk = (rest for rest in rests[self.side] if not rest & ~cells)
        are_safe = not cells & ~safe[self.side] and all(any(not pair & ~rest for pair in pairs) for rest in at_risk)
        if not all_differ or not are_safe or private & safe[self.other]:
            return False
        slots, our_turns = private.bit_count() + len(pairs), len(turns) // 2
        if not self.attacks and our_turns <= slots:
            return not splits
        need = min(len(turns) - our_turns, slots + 1) if self.attacks else slots + 1
        unused = iter(splits)
        return falls_short(safe[self.other], [*rests[self.other], *pairs], need, unused) and not list(unused)

    def is_light(self, rests: frozenset[int], safe: list[int], turns: list[int]) -> bool:
        dead_needed = len(turns) - (safe[0] | safe[1]).bit_count()
        if self.attacks or dead_needed > 1 or (self.side, self.side) in pairwise(turns):
            return False
        losing = [1 << cell for cell in members(safe[self.other] & ~safe[self.side])]
        weights = weighed([*losing, *rests], 2)
        potential = sum(weights.values()) + (UNIT // 2 if dead_needed == 1 else 0)
        limit = UNIT // 2 if turns[-1] == self.side else UNIT
        left = (potential - share(weights, cell) for cell in members(safe[self.other]))
        return potential < 2 * UNIT and all(after_reply < limit for after_reply in left)

    def outlasts(self, rests: list[frozenset[int]], safe: list[int], turns: list[int]) -> bool:
        own, theirs = (sorted(rests[p], key=lambda rest: (rest.bit_count(), rest)) for p in (self.side, self.other))
        kept, open_to_them, packed, held_back = safe[self.side], safe[self.other], 0, 0
        paired = [cell for rest in own if rest.bit_count() == 2 for cell in members(rest)]
        for rest in own:
            if not rest & ~kept:
                kept ^= 1 << max(members(rest), key=lambda cell: (open_to_them >> cell & 1, paired.count(cell), cell))
        for rest in theirs:
            if not rest & packed:
                packed, held_back = packed | rest, held_back + 1
        contested = kept & open_to_them if all(a != b for a, b in pairwise(turns)) else 0
        sure = (kept & ~open_to_them).bit_count() + contested.bit_count() // 2
        most = open_to_them.bit_count() - held_back - (contested & ~packed).bit_count() // 2
        own_end = ([ply for ply, mover in enumerate(turns) if mover == self.side][sure:] + [len(turns)])[0]
        their_end = ([ply for ply, mover in enumerate(turns) if mover == self.other][most:] + [len(turns)])[0]
        return their_end < own_end or own_end == len(turns) and not self.attacks


def mover_at(position: Position) -> int | None:
    """With monotone turns or offers. None if the board has no move left."""
    left = len(names) - (position[0] | position[1]).bit_count()
    return None if left < (bias[1] + 1 if way == "waiter-client" else 1) else position[4] ^ (way == "client-waiter")


def has_phase(position: Position) -> bool:
    free, (offered, taken, handed) = BOARD & ~(position[0] | position[1]), position[2:]
    if way == "monotone":
        return not offered and handed in (0, 1) and 0 <= taken <= min(bias[handed], position[handed].bit_count())
    is_full = offered.bit_count() == bias[1] + 1 or offered == free
    may_stand = offered and (is_full or way == "client-waiter") if handed else not offered or not is_full
    fits = not offered & ~free and offered.bit_count() <= bias[1] + 1 and handed in (0, 1)
    return bool(may_stand) and fits and taken == 0 and (not offered or mover_at(position) is not None)


def successors(position: Position) -> dict[int, Position]:
    """Each move, of which `end` is the cell after the last, with the position that it leads to."""
    owned, (offered, taken, handed), end = position[:2], position[2:], len(names)
    free, waiter = BOARD & ~union(owned), int(way == "client-waiter")
    if way == "monotone":
        takes = {c: (*after(owned, handed, c), 0, min(taken + 1, bias[handed]), handed) for c in members(free)}
        return takes | ({end: (*owned, 0, 0, 1 - handed)} if taken >= bias[handed] else {})
    if not handed:
        offers = {cell: offered | 1 << cell for cell in members(free & ~offered)}
        adds = {c: (*owned, o, 0, int(o.bit_count() > bias[1] or o == free)) for c, o in offers.items()}
        return adds | ({end: (*owned, offered, 0, 1)} if offered and way == "client-waiter" else {})
    picks = {}
    for cell in members(offered):
        pair = list(after(owned, 1 - waiter, cell))
        pair[waiter] |= offered ^ 1 << cell
        if mover_at((*pair, 0, 0, 0)) is None and result(tuple(pair), 1, DRAW) is None:
            pair[waiter] |= free & ~offered
        picks[cell] = (*pair, 0, 0, 0)
    return picks


class PhasedClaim(Claim):
    """With monotone turns or offers, where only the number of `turns` counts."""

    def survey(self, position: Position, turns: list[int]) -> tuple[list[frozenset[int]], list[int], object]:
        if way == "monotone":
            rests, safe, essence = super().survey(position, turns)
            return rests, safe, (essence, position[2:])
        free = BOARD & ~(position[0] | position[1])
        rests = [frozenset(cells & free for cells in sets[p] if not cells & position[1 - p]) for p in (0, 1)]
        return rests, [free, free], (*rests, free.bit_count(), len(turns), position[2:])

    def follow(self, position: Position, later: Position, turns: list[int]) -> int:
        plies = (later[0] ^ position[0] | later[1] ^ position[1]).bit_count()
        if plies <= len(turns):
            return self.check(later, turns[plies:])
        return refuse("the game is not over in time", later) if self.attacks else BOARD

    def check(self, position: Position, turns: list[int]) -> int:
        mover = mover_at(position)
        if (winner := result(position, 0 if mover is None else len(turns), self.default)) is not None:
            return BOARD if winner in self.good else refuse("the game is over, and not as claimed", position)
        word, moves = next(words, ""), successors(position)
        if mover == self.side:
            return self.follow(position, moves[self.cell(word, union(1 << cell for cell in moves), position)], turns)
        rests, safe, _ = self.survey(position, turns)
        if word == "(":
            unanswered = union(1 << cell for cell in moves) & (safe[self.other] | 1 << len(names))
            while (word := next(words, "")) != ")":
                unanswered ^= 1 << (cell := self.cell(word, unanswered, position))
                self.follow(position, moves[cell], turns)
            return refuse(f"there is no case for {members(unanswered)}", position) if unanswered else BOARD
        if word.startswith("="):
            line, *steps = map(natural, word[1:].removesuffix(",").split(","))
            image = (*(moved(composed(steps), cells) for cells in position[:3]), *position[3:])
            if (line, self.survey(image, turns)[2]) in self.proved:
                return BOARD
        if word == "weights" and way != "monotone" and self.weighs(rests[0] | rests[1], position, len(turns)):
            return BOARD
        refuse(f"`{word}` is no reason that holds", position)

    def weighs(self, rests: frozenset[int], position: Position, turns: int) -> bool:
        if way == "waiter-client":
            return not self.attacks and sum(Fraction(1, (bias[1] + 1) ** rest.bit_count()) for rest in rests) < 1
        if self.attacks:
            return turns == len(names) - union(position[:2]).bit_count() and 1 in map(int.bit_count, rests)
        picks = ([r & ~position[2] for r in rests if r & position[2] in (0, 1 << c)] for c in members(position[2]))
        return all(sum(Fraction(2, 2 ** rest.bit_count()) for rest in left) < 1 for left in picks)


def joined(rests: Iterable[int]) -> list[int]:
    """The cells of each part: rests that meet are in one."""
    groups: list[int] = []
    for rest in rests:
        groups = [rest | union(group for group in groups if group & rest), *(g for g in groups if not g & rest)]
    return groups


class Part(NamedTuple):
    """With one colour: safe cells, and what they lack of each avoided set that only safe cells could complete."""

    cells: int
    rests: frozenset[int]

    @staticmethod
    def of(taken: int, free: int) -> "Part":
        return Part(free, frozenset(cells & free for cells in avoided if not cells & ~(taken | free))).without(0)

    def without(self, played: int) -> "Part":
        rests = {rest & ~played for rest in self.rests}
        losers = union(rest for rest in rests if rest.bit_count() == 1)
        return Part(self.cells & ~played & ~losers, frozenset(rest for rest in rests if rest and not rest & losers))

    def after(self, word: str) -> "Part":
        return self.without(1 << natural(word)) if self.cells >> natural(word) & 1 else refuse(f"{word} is not safe")

    def essence(self, images: Sequence[int]) -> object:
        ranks = {cell: rank for rank, cell in enumerate(sorted(members(self.cells), key=images.__getitem__))}
        return frozenset(union(1 << ranks[cell] for cell in members(rest)) for rest in self.rests), len(ranks)

    def read_sum(self) -> int:
        """Its nimber, from a word for each of its parts."""
        groups = joined(self.rests)
        total = (self.cells & ~union(groups)).bit_count() % 2
        for cells in sorted(groups, key=lambda group: group & -group):
            word, part = next(words, ""), Part(cells, frozenset(rest for rest in self.rests if rest & cells))
            line, *steps = map(natural, word[1:].split(",")) if word[:1] == "=" else refuse("a part has no word")
            total ^= nimbers[line, part.essence(composed(steps))]
        return total

    def has(self, nimber: int) -> bool:
        unanswered, reached = self.cells, set()
        for case in words:
            cell, colon, reply = case.partition(":")
            if not colon:
                reached.add(self.after(cell).read_sum())
            elif self.after(cell).after(reply).read_sum() != nimber:
                return False
            unanswered &= ~(1 << natural(cell))
        return not unanswered and nimber not in reached and all(smaller in reached for smaller in range(nimber))


def wins_one_colour(side: int) -> bool:
    board = Part.of(first, BOARD & ~first)
    if any(complete) or not turns_left:
        return side == (out_of_turns if not any(complete) else (ply - is_race) % 2) and "nimber" not in head
    if "nimber" in head:
        return board.read_sum() == head["nimber"] and (side == turns_left[0]) == (head["nimber"] != 0)
    if is_race and any((cells & ~first).bit_count() == 1 for cells in sets[0]):
        return side == turns_left[0]
    return (board.after(next(words, "")) if side == turns_left[0] else board).read_sum() == 0


class Remainder(NamedTuple):
    """In a game of length: the unmet sets, or else the safe cells of each set that only those could complete."""

    rests: list[int]
    moves: int

    @staticmethod
    def of(taken: int) -> "Remainder":
        if is_to_meet:
            unmet = sorted(cells for cells in sets[0] if not cells & taken)
            return Remainder(unmet, union(unmet))
        barred = union(cells & ~taken for cells in sets[0] if (cells & ~taken).bit_count() == 1)
        return Remainder(sorted({cells & ~taken for cells in sets[0] if not cells & barred}), BOARD & ~taken & ~barred)

    def loose(self) -> int:
        return (self.moves & ~union(self.rests)).bit_count()

    def range(self) -> tuple[int, int]:
        """The least and the most moves that any play can take."""
        packed = disjoint = 0
        for rest in self.rests:
            if not rest & packed:
                packed |= rest
                disjoint += 1
        if is_to_meet:
            return disjoint, len(self.rests)
        return self.loose() + min(disjoint, 1), self.moves.bit_count() - disjoint

    def essence(self) -> object:
        parts = []
        for cells in joined(self.rests):
            ranks = {cell: rank for rank, cell in enumerate(members(cells))}
            parts.append(sorted(union(1 << ranks[cell] for cell in members(r)) for r in self.rests if r & cells))
        return self.loose(), sorted(parts)


def keeps_length(side: int, taken: int, bound: int, is_own_turn: bool) -> bool:
    """Reads the words that show that Min ends the game within `bound` moves, or that Max makes it last so long."""
    word, is_min = next(words, ""), PLAYERS[side] == head["min"]
    if word == "count":
        least, most = Remainder.of(taken).range()
        return most <= bound if is_min else least >= bound
    if is_own_turn:
        is_legal = natural(word) in members(Remainder.of(taken).moves)
        return is_legal and keeps_length(side, taken | 1 << natural(word), bound - 1, False)
    line, *steps = map(natural, word[1:].split(",")) if word[:1] == "=" else refuse(f"`{word}` is no reason")
    known_side, known_bound, essence = lengths[line]
    is_enough = known_bound <= bound if is_min else known_bound >= bound
    return known_side == side and is_enough and essence == Remainder.of(moved(composed(steps), taken)).essence()


def check_line_of_length(number: int, fields: list[str]) -> None:
    global words
    match fields:
        case ["length", side, taken_text, bound_text, *rest]:
            player, taken, bound = PLAYERS.index(side), natural(taken_text, 16), natural(bound_text)
            words, left = iter(rest), Remainder.of(taken)
            is_past_the_end = not is_to_meet and any(not cells & ~taken for cells in sets[0])
            if taken & ~BOARD or is_past_the_end or bound > MOST_CELLS or not left.moves:
                refuse("this is no position in which the game goes on")
            for cell in members(left.moves):
                if natural(next(words, "")) != cell or not keeps_length(player, taken | 1 << cell, bound - 1, True):
                    refuse("the bound does not follow from its cases")
            lengths[number] = (player, bound, left.essence())
        case ["claim", side, *rest]:
            player, words = PLAYERS.index(side), iter(rest)
            if not keeps_length(player, first, head["length"], turns_left[:1] == [player]):
                refuse("the words do not lead to a count, or to a line above, that keeps to the length")
        case _:
            refuse("this is no line of a proof of a length")


def winner_on_graph(position: Position) -> int | None:
    game = Link(True, position[graph_maker], BOARD & ~union(position), ENDS)
    return graph_maker if game.has_path() else None if game.has_path(game.zone) else 1 - graph_maker


def check_line_on_graph(number: int, fields: list[str]) -> None:
    global words
    match fields:
        case [("maker" | "breaker") as winner, side, owned, zone, *rule] if side == PLAYERS[graph_maker]:
            words, goal = iter([]), ENDS
            if rule[0] == "between" and winner == "maker":
                one, other = map(natural, rule[1].split("-"))
                goal, rule = (one, other), rule[2:]
            link = Link(winner == "maker", natural(owned, 16), natural(zone, 16), goal)
            is_on_board = max(goal) <= ENDS[1] and not (link.owned | link.zone) & ~BOARD
            if not is_on_board or link.held() & link.zone or not link.follows(rule):
                refuse("the lemma does not follow by its rule")
            links[number] = link
        case ["claim", side, *rest]:
            player, position, words = PLAYERS.index(side), start, iter(rest)
            if winner_on_graph(position) is None and turns_left[0] == player:
                position = after(position, player, cell_in(legal(position), next(words, "")).bit_length() - 1)
            if (winner_now := winner_on_graph(position)) is None:
                word = next(words, "")
                left = Link(player == graph_maker, position[graph_maker], BOARD & ~union(position), ENDS)
                winner_now = player if word[:1] == "@" and links[natural(word[1:])].settles(left) else None
            if winner_now != player:
                refuse("the words do not lead to the end of the game as claimed, or to a lemma above that settles it")
        case _:
            refuse("this is no line of a proof on a graph")


def check_lines(claims: dict[int, Claim], turns: list[int]) -> None:
    """The lines of version 2 or 3, each of which rests only on those above it."""
    global place, words
    unproved = set(claims)
    for number, line in enumerate(iter(lambda: read_line(LONGEST_LINE), ""), 2):
        place = f"line {number}"
        match line.split():
            case fields if "min" in head or "connection" in head:
                (check_line_of_length if "min" in head else check_line_on_graph)(number, fields)
                if fields[0] == "claim":
                    unproved.remove(PLAYERS.index(fields[1]))
            case ["nimber", taken_text, free_text, nimber, *rest] if way == "one-colour":
                taken, free, words = natural(taken_text, 16), natural(free_text, 16), iter(rest)
                part = Part.of(taken, free)
                if taken & free or (taken | free) & ~BOARD or not part.has(natural(nimber)):
                    refuse("the nimber does not follow from its cases")
                nimbers[number, part.essence(CELLS)] = natural(nimber)
            case ["claim", side, *rest] if way == "one-colour":
                words = iter(rest)
                if not wins_one_colour(claims[PLAYERS.index(side)].side):
                    refuse("the words do not lead to parts above whose nimbers add up as claimed")
                unproved.remove(PLAYERS.index(side))
            case _ if way == "one-colour":
                refuse("this is no line of a proof of one colour")
            case [("maker" | "breaker") as winner, maker, owned, zone, *rule]:
                lemma = Lemma(PLAYERS.index(maker), winner == "maker", natural(owned, 16), natural(zone, 16))
                if lemma.owned & lemma.zone or (lemma.owned | lemma.zone) & ~BOARD or not lemma.follows(rule):
                    refuse("the lemma does not follow by its rule")
                lemmas[number], words = lemma, iter([])
            case ["position", side, first, second, zone, *rest]:
                phase = rest.pop(0)[6:].split(",") if rest[0].startswith("phase:") else ["0"] * 3
                offered, in_turn, handed = natural(phase[0], 16), *map(natural, phase[1:])
                position: Position = (natural(first, 16), natural(second, 16), offered, in_turn, handed)
                if not (has_phase(position) and mover_at(position) is not None if bias else not any(position[2:])):
                    refuse("this phase cannot arise")
                claim, position, words = claims[PLAYERS.index(side)], position if bias else position[:2], iter(rest)
                taken = position[0] | position[1]
                later = turns[taken.bit_count() - ply :] if taken.bit_count() >= ply else []
                is_open = result(position, len(later), DRAW) is None and legal(position) == BOARD & ~taken
                if position[0] & position[1] or taken & ~BOARD or not is_open:
                    refuse("this is no position in which the game goes on")
                if natural(zone, 16) & ~BOARD:
                    refuse("its zone has a cell that is not on the board")
                if claim.check(position, later) & ~natural(zone, 16):
                    refuse("its proof does not stay within its zone", position)
                claim.proved[number, claim.survey(position, later)[2]] = natural(zone, 16)
            case ["claim", side, *rest]:
                words = iter(rest)
                claims[PLAYERS.index(side)].check(start, turns)
                unproved.remove(PLAYERS.index(side))
            case _:
                refuse("this is no line of a proof")
        if next(words, None):
            refuse("there is more after the end of the proof")
    if unproved:
        refuse(f"the file ends with no claim for the {PLAYERS[min(unproved)]} player")


def check_proof() -> str:
    winner, plies = RESULTS.index(head["winner"]), head.get("plies")
    has_bad_limit = plies is not None and (type(plies) is not int or plies < 0 or winner == DRAW or scoring)
    if has_bad_limit or winner == DRAW and out_of_turns != DRAW:
        refuse("`winner` or `plies` does not suit this game")
    value, nimber = head.get("value"), head.get("nimber")
    if value is not None and (version < 3 or type(value) is not int or not scoring or by_lead(value, lead) != winner):
        refuse("`value` needs version 3, a scoring game, and the `winner` that it gives")
    if nimber is not None and (version < 3 or type(nimber) is not int or way != "one-colour" or is_race):
        refuse("`nimber` needs version 3, and a game of one colour in which completing a set loses")
    length = head.get("length")
    is_length = version == 3 and type(length) is int and 0 <= length < 2**16 and winner == DRAW and nimber is None
    if ("min" in head or length is not None) and not ("min" in head and is_length):
        refuse("`length` needs version 3, and goes with `min` and with a `winner` of draw")
    turns, sides = turns_left[:plies], (0, 1) if winner == DRAW else (winner,)
    kind, default = PhasedClaim if bias else Claim, out_of_turns if turns == turns_left else DRAW
    if value is None:
        claims = {side: kind(side, {side, winner}, default, lead) for side in sides}
    else:
        # The first player can lead by the value, and not by one more.
        claims = {side: Claim(side, {side}, 1, value + side) for side in (0, 1)}
    if has_lines:
        check_lines(claims, turns)
    else:
        for claim in claims.values():
            claim.check(start, turns)
    limit = "" if plies is None else f" within {plies} plies"
    if length is not None:
        return f"best play lasts exactly {length} more moves"
    if value is not None:
        return f"with best play the first player's score less the second's is exactly {value}"
    shown = "each player can force a draw" if winner == DRAW else f"the {RESULTS[winner]} player wins{limit}"
    return shown if nimber is None else f"the nimber is {nimber}, so {shown}"


def check_certificate() -> str:
    # Every symmetry is a product of one permutation from each level. Those of level k fix the cells before k.
    levels = [{cell: list(CELLS)} for cell in CELLS]
    pending, kept = list(symmetries), []
    while pending:
        images = pending.pop()
        for cell, level in enumerate(levels):
            if images[cell] not in level:
                level[images[cell]] = images
                kept.append(images)
                pending += [[a[c] for c in b] for other in kept for a, b in ((images, other), (other, images))]
                break
            images = [level[images[cell]].index(image) for image in images]

    @cache
    def least(position: Position) -> tuple[int, ...]:
        boards = {tuple(0 if position[0] >> c & 1 else 1 if position[1] >> c & 1 else 2 for c in CELLS)}
        for level in levels:
            best = min(board[cell] for board in boards for cell in level)
            chosen = [(board, images) for board in boards for cell, images in level.items() if board[cell] == best]
            boards = {tuple(map(board.__getitem__, images)) if len(level) > 1 else board for board, images in chosen}
        return min(boards)

    side, outcomes = PLAYERS.index(head["side"]), ["loss", "draw", "win"]
    children: dict[tuple[int, ...], list[Position]] = {}
    known: dict[tuple[int, ...], int] = {}
    for decision in head["decisions"]:
        position, replies = (named(decision["position"][0]), named(decision["position"][1])), named(decision["replies"])
        if not replies or replies & ~legal(position) or position[0] & position[1]:
            refuse("the replies are not legal moves", position)
        children.setdefault(least(position), []).extend(after(position, side, cell) for cell in members(replies))

    def worst(position: Position) -> int:
        turns = turns_left[(position[0] | position[1]).bit_count() - ply :]
        if (winner := result(position, len(turns), out_of_turns, lead)) is not None:
            outcome = 1 if winner == DRAW else 2 * (winner == side)
            return outcome if outcome >= claimed else refuse("the game is over, and not as claimed", position)
        if (key := least(position)) not in known:
            moves = [after(position, turns[0], cell) for cell in members(legal(position))]
            later = children.get(key) if turns[0] == side else moves
            known[key] = min(map(worst, later or refuse("there is no decision for this position", position)))
        return known[key]

    claimed = outcomes.index(head["guarantees"])
    if worst(start) != claimed:
        refuse(f"the replies guarantee a {outcomes[worst(start)]}, not a {head['guarantees']}")
    if head["guarantees"] == "loss":
        return f"the replies are legal, but guarantee the {head['side']} player nothing"
    return f"the replies guarantee the {head['side']} player a {head['guarantees']}"


class Frames(RawIOBase):
    """Decompresses a little at a time, since a small file can hold gigabytes."""

    def __init__(self, file: BinaryIO) -> None:
        self.pieces, self.piece = self.decompressed(file), memoryview(b"")

    @staticmethod
    def decompressed(file: BinaryIO) -> Iterator[bytes]:
        import zstandard

        data = file.read(256)
        while data:
            frame = zstandard.ZstdDecompressor().decompressobj()
            while not frame.eof:
                try:
                    yield frame.decompress(data or refuse("the file is damaged: it ends within a frame"))
                except zstandard.ZstdError as error:
                    refuse(f"the file is damaged: {error}")
                data = frame.unused_data or file.read(256)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.piece = self.piece or memoryview(next(filter(None, self.pieces), b""))
        count = min(len(buffer), len(self.piece))
        buffer[:count], self.piece = self.piece[:count], self.piece[count:]
        return count


def opened(path: Path) -> TextIO:
    file = path.open("rb")
    is_compressed = re.match(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", file.peek(4))
    return TextIOWrapper(BufferedReader(Frames(file)) if is_compressed else file, encoding="utf-8")


def read_line(longest: int) -> str:
    line = text.readline(longest)
    return line if len(line) < longest else refuse(f"a line is longer than the limit of {longest} characters")


def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object of JSON, without its nulls."""
    if len(dict(pairs)) < len(pairs):
        refuse("a field is given twice")
    return {field: value for field, value in pairs if value is not None}


def read_words(text: Iterable[str]) -> Iterator[str]:
    global place
    for number, line in enumerate(text, 2):
        place = f"line {number}"
        yield from line.split()


def whole_turns(starter: int, bias: Sequence[int], plies: int) -> list[int]:
    return list(islice(cycle([starter] * bias[starter] + [1 - starter] * bias[1 - starter]), plies))


def turns_from_start(turns: list[int]) -> list[int]:
    """A proof with lines states them. In the other files `turns` run from the empty board."""
    free = len(names) - ply
    if has_lines:
        if len(turns) > free or scoring and len(turns) < free or starter is not None and turns[:1] == [1 - starter]:
            refuse("`turns` do not suit `start` or `to_move`")
        return turns
    if turns[0] or len(turns) > len(names) or scoring and len(turns) < len(names):
        refuse("`turns` are not those of a game")
    if starter is None:
        if ply > len(turns) or sum(turns[:ply]) != start[1].bit_count() or ply and not start[0] & first_moves:
            refuse("`start` cannot arise in this game")
        return turns[ply:]
    runs = [len(list(run)) for _, run in groupby(turns)]
    bias = [*runs, 1][:2]
    is_regular = turns == whole_turns(0, bias, len(names)) and first_moves == BOARD
    is_cut_short = starter == 1 and len(runs) < 3 and free > bias[1]
    if version != 1 or not is_regular or is_cut_short or any(complete):
        refuse("this game or position takes no handicap")
    return whole_turns(starter, bias, free)


def start_of_way() -> Position:
    """`start` with any phase. Refuses rules and turns that do not suit `way`."""
    free, is_limited, waiter = len(names) - ply, "plies" in head, int(way == "client-waiter")
    mover = turns_left[0] if turns_left else starter or 0
    is_plain = has_lines and not scoring and first_moves == BOARD and (starter is None or not any(complete))
    if way == "one-colour":
        position: Position = start
        last_mover = turns_left[-1] if turns_left and not sets[0] else (len(names) + 1) % 2
        suits = sets[0] == sets[1] and not second and "bias" not in head
        suits &= out_of_turns == (DRAW if "min" in head else last_mover)
        suits &= not (is_limited or head.get("offered") or head.get("taken")) and (starter is None or free > 0)
        turns = whole_turns(ply % 2 if starter is None else starter, [1, 1], free)
    else:
        handed = mover ^ waiter if turns_left or way == "monotone" else 0
        position = (*start, named(head.get("offered", [])), head.get("taken", 0), handed)
        suits = len(bias) == 2 and all(type(cells) is int and 0 < cells < 2**16 for cells in bias)
        suits &= has_phase(position) and (starter is None or position[2:] == (0, 0, starter ^ waiter))
        turns = [] if mover_at(position) is None else [mover] * free
        if way == "monotone":
            suits &= not is_race and not is_limited
        else:
            spare = start[waiter].bit_count() - start[1 - waiter].bit_count() * bias[1]
            has_counts = spare <= 0 if waiter else spare == 0 or 0 < spare <= bias[1] and not free
            suits &= way in ("waiter-client", "client-waiter") and bias[0] == 1 and not sets[waiter]
            suits &= (is_race, out_of_turns) == (waiter, 1) and (has_counts if starter is None else starter == waiter)
    return position if is_plain and suits and turns == turns_left else refuse("the header does not suit `way`")


def read_graph(graph: dict[str, Any]) -> list[int]:
    """The neighbours of each cell, and then of the two ends. Refuses rules that do not suit a graph."""
    around = [0] * len(names) + [named(graph["from"]), named(graph["to"])]
    edges = [(names.index(one), names.index(other)) for one, other in graph["edges"]]
    for one, other in edges + [(end, cell) for end in ENDS for cell in members(around[end])]:
        around[one] |= 1 << other
        around[other] |= 1 << one
    is_bare = not any(sets) and not symmetries and not way and first_moves == BOARD and "plies" not in head
    alternate = len(turns_left) == len(names) - ply and all(a != b for a, b in pairwise(turns_left))
    if version != 3 or not is_bare or not alternate or not is_race or out_of_turns != 1 - graph_maker:
        refuse("the header does not suit `connection`")
    return around


def sim_base(vertices: int) -> int:
    """The number of the first vertex. Refuses rules that are not those of Sim."""
    edges, triples = (list(combinations(range(min(vertices, len(names) + 2)), size)) for size in (2, 3))
    bases = [base for base in (0, 1) if names == [f"{u + base}-{v + base}" for u, v in edges]]
    triangles = {union(1 << edges.index(edge) for edge in combinations(triple, 2)) for triple in triples if bases}
    mover = ply % 2 if starter is None else starter
    is_in_turn = not any(complete) if starter is not None else start[1].bit_count() == ply // 2
    rules = (bool(bases), is_in_turn, sets, head["completing"], turns_left, out_of_turns, first_moves, scoring)
    if way or rules != (
        True,
        True,
        [triangles] * 2,
        "loses",
        whole_turns(mover, [1, 1], len(names) - ply),
        DRAW,
        BOARD,
        None,
    ):
        refuse(f"the rules are not those of {head['game']}")
    return bases[0]


# A line can hold several moves for each cell.
sys.setrecursionlimit(10_000)
try:
    text = opened(Path(sys.argv[1]))
    opening = read_line(LONGEST_HEADER)
    opening += "" if opening.rstrip().endswith("}") else text.read(LONGEST_HEADER)
    head = json.loads(opening, object_pairs_hook=fields)
    version = head.get("proof")
    if json.dumps([version, head.get("certificate")]) not in ("[1, null]", "[2, null]", "[3, null]", "[null, 1]"):
        refuse('it must say `"proof": 3`, 2 or 1, or `"certificate": 1`')
    has_lines = version in (2, 3)
    words = read_words([] if has_lines else text)

    names: list[str] = head["cells"]
    CELLS, BOARD = range(len(names)), 2 ** len(names) - 1
    listed = [[named(cells) for cells in family] for family in head["sets"]]
    sets = [set(family) for family in listed]
    scoring, lead = head.get("scoring"), head.get("lead")
    is_race = bool(["loses", "wins"].index(head["completing"])) and not scoring
    is_to_meet = is_race and "min" in head
    out_of_turns, first_moves = RESULTS.index(head["out_of_turns"]), named(head.get("first_moves", names))
    first, second = map(named, head["start"])
    start: Position = (first, second)
    starter = PLAYERS.index(head["to_move"]) if "to_move" in head else None
    symmetries = [[names.index(name) for name in images] for images in head["symmetries"]]
    ply, complete = (
        (first | second).bit_count(),
        [not scoring and not is_to_meet and any(not s & ~start[p] for s in sets[p]) for p in (0, 1)],
    )
    if not len(set(names)) == len(names) <= MOST_CELLS or not first_moves:
        refuse(f"the cells must be different and at most {MOST_CELLS}, and some must be first moves")
    if scoring != "sets" and (0 in sets[0] | sets[1] or [*map(len, listed)] != [*map(len, sets)]):
        refuse("the sets must be different, with none empty, unless each is a point")
    if (
        scoring not in (None, "sets", "clique", "degree")
        or scoring
        and (head["completing"], out_of_turns == DRAW) != ("wins", lead is None)
        or lead is not None
        and (not scoring or type(lead) is not int)
    ):
        refuse("`scoring` or `lead` does not suit this game")
    if first & second or all(complete):
        refuse("`start` cannot arise in this game")
    turns_left = turns_from_start([PLAYERS.index(mover) for mover in head["turns"]])
    way, bias = head.get("way"), head.get("bias", [])
    if "way" in head or "bias" in head or head.get("offered") or head.get("taken"):
        start = start_of_way()
    if "min" in head and (head["min"] not in PLAYERS or way != "one-colour" or any(complete)):
        refuse("`min` needs a game of one colour, in which no set that is avoided is complete")
    ENDS = (len(names), len(names) + 1)
    if "connection" in head:
        graph_maker = PLAYERS.index(head["connection"]["maker"])
        neighbours = read_graph(head["connection"])
        if not Link(True, BOARD, 0, ENDS).has_path():
            refuse("the graph has no path between its ends")
    lacking_one = {cells ^ 1 << cell for cells in sets[0] if way == "one-colour" for cell in members(cells)}
    avoided = lacking_one if is_race else sets[0]
    for at, images in enumerate(symmetries):
        if sorted(images) != list(CELLS) or any(
            sorted(moved(images, s) for s in own) != sorted(own) for own in [*listed, [first_moves]]
        ):
            refuse(f"symmetry {at} is not a permutation of the cells that keeps the rules")
    sim = re.fullmatch("sim([0-9]*)", head["game"])
    counting = ", counting from 0" if sim and sim_base(int(sim[1] or 6)) == 0 else ""

    place = place if version else "decisions"
    shown = check_proof() if version else check_certificate()
    if next(words, None):
        refuse("there is more after the end of the proof")
except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
    refuse(f"the file is malformed: {error!r}")
except ModuleNotFoundError:
    print("cannot read a compressed file: run `pip install zstandard`, or unpack it with `zstd -d`", file=sys.stderr)
    sys.exit(2)
except (RecursionError, MemoryError):
    refuse("the file is nested too deeply, or is too large")

lists = " / ".join(" ".join(names[cell] for cell in members(owned)) for owned in start[:2])
print(f"verified: {shown} in {head['game'] if sim else 'the game that the file states'}", end="")
print(f" from {lists!r}{counting}" if ply else "", end="")
if bias and start[2]:
    print(f", with {' '.join(names[cell] for cell in members(start[2]))} on offer", end="")
if bias and start[3]:
    print(f", after {start[3]} of this turn's cells", end="")
is_said = starter is not None or bias and turns_left and any(start)
print(f", with the {PLAYERS[turns_left[0] if starter is None else starter]} player to move" if is_said else "", end="")
print(f", played as {way}" if way and "min" not in head else "")
if not sim:
    print(f"The file calls it {head['game']!a}. This has not compared its rules with that game's.")
