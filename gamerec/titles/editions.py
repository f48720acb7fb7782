"""Tells which games are editions of one game."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gamerec.titles.words import normalise, spelling_key

if TYPE_CHECKING:
    from gamerec.data import Features, Ints

# Endings that can only mean an edition.
CLEAR = (
    "goty|game of the year|remastered|remaster|hd|redux|directors cut|final cut|definitive"
    "|multiplayer|multi player|single player|singleplayer|new steam version|free to play"
)
# Endings that may also be part of a name, unless `edition` follows: Pokémon Gold.
VAGUE = (
    "gold|deluxe|complete|enhanced|ultimate|special|premium|platinum|extended|classic"
    "|legendary|collectors|standard|steam|digital|anniversary|\\d+th anniversary|collection|beta"
)
ENDING = re.compile(
    rf"(?: (?:the )?(?:{CLEAR}|{VAGUE})(?: edition| version)?)+$"
    # A number before `edition` is a sequel's: Pathfinder 2nd Edition.
    r"|(?: the)? [^\W\d]+ edition$"
)
CLEAR_ENDING = re.compile(rf"\b(?:{CLEAR}|edition|version)\b")
LAST_WORDS = frozenset(
    ending.split()[-1] for ending in f"{CLEAR}|{VAGUE}|edition|version".split("|")
)


def without_edition(normalised: str) -> str:
    if normalised.rpartition(" ")[2] not in LAST_WORDS:
        return normalised
    base = ENDING.sub("", normalised)
    return normalised if base in ("", "the") else base


def may_be_whole_name(normalised: str) -> bool:
    """Whether what looks like an edition may be another game: Black Gold is not Black."""
    base = without_edition(normalised)
    is_short = " " not in base.removeprefix("the ")
    return is_short and base != normalised and not CLEAR_ENDING.search(normalised, len(base))


def edition_numbers(names: Sequence[str], developers: "Features | None" = None) -> "Ints":
    """One number for each game, which the editions of one game share.

    Games that only share a name stay apart, since nothing says that they are related.
    """
    titles = [normalise(name) for name in names]
    bases = [without_edition(title) for title in titles]
    editions = defaultdict(list)
    for row, (title, base) in enumerate(zip(titles, bases, strict=True)):
        if base != title:
            editions[spelling_key(base)].append(row)
    originals = defaultdict(list)
    for row, title in enumerate(titles):
        if title == bases[row] and (key := spelling_key(title)) in editions:
            originals[key].append(row)

    numbers = np.arange(len(names), dtype=np.int32)
    for key, rows in editions.items():
        firsts = {row: makers_of(developers, row) for row in originals[key]}
        for row in sorted(rows, key=titles.__getitem__):
            makers = makers_of(developers, row)
            related = [first for first, theirs in firsts.items() if makers & theirs]
            if not related and len(firsts) == 1:
                [(first, theirs)] = firsts.items()
                is_clear = bool(CLEAR_ENDING.search(titles[row], len(bases[row])))
                # Another studio often makes the remaster, so two of these three signs will do.
                if is_clear + (" " in bases[row]) + (not makers or not theirs) >= 2:
                    related = [first]
            if len(related) == 1:
                numbers[row] = related[0]
            elif not originals[key]:
                firsts[row] = makers
    return numbers


def makers_of(developers: "Features | None", row: int) -> set[int]:
    if developers is None:
        return set()
    start, end = developers.matrix.indptr[row : row + 2]
    return set(developers.matrix.indices[start:end].tolist())
