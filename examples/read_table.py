"""Reads a table as docs/reference/format.md describes it, and prints what `simtb export` prints.

    pip install zstandard blake3
    python3 read_table.py tables/sim.simtb

It lists the whole group and every set, so it suits small tables only.
"""

import sys
import zlib
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

import blake3
import zstandard

FIRST_MOVES = 2
SCORING = 4
LEAD = 6
ONE_COLOUR = 8
EXTRA_POINTS = 10


class Stream:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    def take(self, count: int) -> bytes:
        self.at += count
        return self.data[self.at - count : self.at]

    def fixed(self, width: int = 1) -> int:
        return int.from_bytes(self.take(width), "little")

    def varint(self) -> int:
        byte = self.fixed()
        return byte if byte < 128 else byte - 128 + 128 * self.varint()

    def record(self) -> "Stream":
        return Stream(self.take(self.varint()))

    def integer(self) -> int:
        byte = self.fixed()
        return byte if byte < 251 else self.fixed(2 ** (byte - 250))

    def items(self, item: Callable[[], object]) -> list:
        return [item() for _ in range(self.integer())]

    def string(self) -> str:
        return self.take(self.integer()).decode()


def require(condition: bool, what: str) -> None:
    if not condition:
        sys.exit(f"bad table: {what}")


def read_body(data: bytes) -> tuple[int, bytes, Stream]:
    header = Stream(data)
    signature, version = header.take(8), header.fixed(4)
    require(signature == b"\x89SIMTB\r\n" and version in (1, 2), "signature or version")
    length, catalogue = header.fixed(8), header.fixed(8)
    require(header.fixed(4) == zlib.crc32(data[:28]), "header checksum")
    body = header.take(length)
    require(all(header.fixed(4) == zlib.crc32(body[at : at + 4096]) for at in range(0, length, 4096)), "checksum")
    return version, body, Stream(body, catalogue).record()


def read_extensions(definition: Stream) -> dict[int, bytes]:
    extensions = {}
    while definition.at < len(definition.data):
        tag = definition.varint()
        require(tag in (FIRST_MOVES, SCORING, LEAD, ONE_COLOUR, EXTRA_POINTS) or tag % 2 == 1, "an unknown extension")
        extensions[tag] = definition.record().data
    return extensions


def read_cell_names(fields: Stream) -> list[str]:
    kind = fields.integer()
    if kind == 0:
        fields.integer()
        return fields.items(lambda: f"{fields.integer() + 1}-{fields.integer() + 1}")
    if kind == 1:
        points = 1
        for side in fields.items(fields.integer):
            points *= side
        return [str(point + 1) for point in range(points)]
    return fields.items(fields.string)


def read_block(version: int, block: Stream, classes: int) -> bytes:
    if not block.data:
        return bytes(classes)
    palette = block.take(block.fixed())
    if version == 2 and len(palette) == 1:
        return palette * classes
    packed = zstandard.decompress(block.data[block.at :], max_output_size=classes)
    bits = 4 if version == 1 or len(palette) > 4 else 2 if len(palette) > 2 else 1
    codes = ((packed[at * bits // 8] >> at * bits % 8) % 2**bits for at in range(classes))
    return bytes(palette[code] for code in codes) if palette else packed


def members(cells: int) -> list[int]:
    return [cell for cell in range(64) if cells >> cell & 1]


def image(element: tuple[int, ...], cells: int) -> int:
    return sum(1 << element[cell] for cell in members(cells))


def generate(generators: list[list[int]], cells: int) -> set[tuple[int, ...]]:
    group, fresh = set(), {tuple(range(cells))}
    while fresh:
        group |= fresh
        fresh = {tuple(step[cell] for cell in element) for element in fresh for step in generators} - group
    return group


def check_rows(rows: Stream, classes: list[int], free: list[int]) -> None:
    low_bits, previous = rows.varint(), 0
    keys = (sum(1 << free.index(cell) for cell in members(second)) for second in classes)
    for row, count in Counter(key >> low_bits for key in keys).items():
        require((rows.varint(), rows.varint()) == (row - previous, count), "rows")
        previous = row


def main(path: str) -> None:
    version, body, catalogue = read_body(Path(path).read_bytes())
    fields = definition = catalogue.record()
    is_outcome, extensions = False, {}
    if version == 2:
        fields, is_outcome, extensions = definition.record(), definition.fixed() == 1, read_extensions(definition)
    fields.string()
    names = read_cell_names(fields)
    first_sets = fields.items(fields.integer)
    second_sets = fields.items(fields.integer) if fields.fixed() else first_sets
    completing_wins, second_moves, out_of_turns = fields.fixed(), fields.items(fields.fixed), fields.fixed()
    fields.take(fields.fixed())
    group = generate(fields.items(lambda: fields.items(fields.fixed)), len(names))
    from_ply, turns = fields.take(2)[1], len(second_moves)
    colours = [0] * turns if ONE_COLOUR in extensions else second_moves

    def column() -> list[int]:
        numbers, width = Stream(body, catalogue.varint()), catalogue.varint()
        return [numbers.fixed(width) for _ in range(catalogue.varint())]

    digest = catalogue.take(32)
    for _ in range((4 if version == 1 else 6) * (turns + 1 - from_ply)):
        catalogue.varint()
    shapes = [column() for _ in range(colours.count(0) + 1)]
    slice_starts, slice_records, block_starts, block_records = (column() for _ in range(4))
    blocks = zip(block_records, block_starts, block_starts[1:])
    scores = b"".join(read_block(version, Stream(body, at).record(), end - start) for at, start, end in blocks)

    game = bytes([len(names), completing_wins, out_of_turns, turns, *second_moves])
    game += b"".join(n.to_bytes(8, "little") for sets in (first_sets, second_sets) for n in (len(sets), *sets))
    if FIRST_MOVES in extensions:
        game += b"F" + extensions[FIRST_MOVES]
    if SCORING in extensions:
        game += b"S" + extensions[SCORING]
        first_sets = second_sets = []  # They end nothing, so every position is live.
    if LEAD in extensions:
        game += b"L" + extensions[LEAD]
    if ONE_COLOUR in extensions:
        game += b"1"
    hashes = blake3.blake3(game).digest() + bytes([from_ply]) + (b"O" if is_outcome else b"")

    def is_stored(ply: int) -> bool:
        return not is_outcome or ply == from_ply or colours[ply - 1 : ply + 1] != [1, 0]

    def completes(first: int) -> bool:
        return any(first & cells == cells for cells in first_sets)

    rows = []
    known: dict[tuple[int, int], int] = {}
    slices = [(ply, shape) for ply in range(from_ply, turns + 1) for shape in shapes[colours[:ply].count(0)]]
    for (ply, shape), start, end, record in zip(slices, slice_starts, slice_starts[1:], slice_records):
        free = [cell for cell in range(len(names)) if not shape >> cell & 1]
        stabiliser = [element for element in group if image(element, shape) == shape]
        choices = (sum(1 << cell for cell in cells) for cells in combinations(free, ply - shape.bit_count()))
        live = (second for second in choices if all(second & cells != cells for cells in second_sets))
        classes = sorted(second for second in live if all(second <= image(element, second) for element in stabiliser))
        require(len(classes) == end - start, "slice length")
        check_rows(Stream(body, record).record(), classes, free)
        hashes += blake3.blake3((scores[start:end] if is_stored(ply) else b"") + shape.to_bytes(8, "little")).digest()
        for index, second in enumerate(classes, start):
            orbit = len(group) // sum(image(element, second) == second for element in stabiliser)
            rows.append((index, shape, second, ply, orbit))
            if ply > from_ply and not is_stored(ply - 1):
                known |= {(image(element, shape), image(element, second)): scores[index] for element in group}

    print("index,position,ply,orbit,winner,plies")
    for index, first, second, ply, orbit in rows:
        score = scores[index]
        if not is_stored(ply):
            after = (first | 1 << cell for cell in range(len(names)) if not (first | second) >> cell & 1)
            score = max(255 * completing_wins if completes(cells) else known[cells, second] for cells in after)
        winner, last = ("second", score) if score < 128 else ("first", 255 - score) if score > 128 else ("draw", turns)
        others = [] if ONE_COLOUR in extensions else ["/", *(names[c] for c in members(second))]
        position = " ".join([*(names[c] for c in members(first)), *others]) or "/"
        print(index, position, ply, orbit, winner, "" if is_outcome else last - ply, sep=",")
    require(blake3.blake3(hashes).digest() == digest, "digest")


if __name__ == "__main__":
    main(sys.argv[1])
