"""Finds the listings with no players that are only another entry for a game that has some."""

import re
from collections import Counter, defaultdict

import numpy as np

from gamerec.data import Catalogue, Ints, Mask
from gamerec.titles.editions import makers_of, without_edition
from gamerec.titles.words import SUBTITLE, normalise

# Above this share of twins with players of their own, a twin is a good bet and no spare.
COMPANION_SHARE = 0.25
CANDIDATES = 2  # with more, the bare title is that of a series
SPACES = 4  # a longer subtitle names a game as well as its edition
EPISODE = re.compile(r"\W+episode \d+", re.IGNORECASE)


def with_spare_listings(games: Catalogue, is_played: Mask) -> Ints:
    """`games.edition`, with each spare listing joined to its twin.

    Twins share their exact name and a developer. One with no players of its own is mostly a spare
    entry, of which Steam keeps many. But a catalogue may list a campaign and its multiplayer that
    way, which shows in both having players: where that is common, no twin is taken for a spare.
    """
    uses = Counter(games.names)
    namesakes = [row for row, name in enumerate(games.names) if uses[name] > 1]
    first_with: dict[tuple[str, int], int] = {}
    twin_of = {}
    for row in sorted(namesakes, key=lambda row: not is_played[row]):
        for maker in makers_of(games.features["developers"], row):
            if (first := first_with.setdefault((games.names[row], maker), row)) != row:
                twin_of[row] = first
    numbers = games.edition.copy()
    has_players = [is_played[row] for row, first in twin_of.items() if is_played[first]]
    if sum(has_players) <= COMPANION_SHARE * len(has_players):
        for row, first in twin_of.items():
            if not is_played[row]:
                numbers[row] = numbers[first]
    return numbers


def with_longer_names(games: Catalogue, is_played: Mask, edition: Ints) -> Ints:
    """`edition`, with each unplayed game joined to a played one whose name it only adds to.

    What it adds is an edition: Ghosts - Digital Hardened Edition. Title and subtitle may have
    changed places: Total War: Napoleon. Or the played game is a bare title that found no sure
    match, and what is added is an episode's number, or a subtitle that few games add: Monaco.
    """
    has_labels = np.any([np.diff(part.matrix.indptr) for part in games.features.values()], axis=0)
    played = {normalise(games.names[row]): row for row in np.flatnonzero(is_played).tolist()}
    bare = {name: row for name, row in played.items() if not has_labels[row]}
    swapped = {
        _parts(games.names[row])[::-1]: row
        for row in played.values()
        if len(SUBTITLE.findall(games.names[row])) == 1
    }
    is_apart = edition == np.arange(len(games))
    numbers, subtitled = edition.copy(), defaultdict(list)
    for row in np.flatnonzero(has_labels & games.is_game & is_apart & ~is_played).tolist():
        name = games.names[row]
        if not (bare or name.endswith(" Edition")):
            continue
        # Only the last part may go, or a spin-off's edition would join the first of its series.
        *_, end = len(name), *(found.start() for found in SUBTITLE.finditer(name))
        whole, start = normalise(name), normalise(name[:end])
        is_edition = name.endswith(" Edition") and name[end:].count(" ") <= SPACES
        if whole in bare:
            numbers[row] = edition[bare[whole]]
        elif is_edition and start in played:
            numbers[row] = edition[played[start]]
        elif is_edition and (parts := _parts(name[:end])) in swapped:
            numbers[row] = edition[swapped[parts]]
        elif start in bare:
            subtitled[bare[start]].append(row)
            if EPISODE.fullmatch(name, end):
                numbers[row] = edition[bare[start]]
    for original, rows in subtitled.items():
        if len(rows) <= CANDIDATES:
            numbers[rows] = edition[original]
    return numbers


def _parts(name: str) -> tuple[str, ...]:
    return tuple(without_edition(normalise(part)) for part in SUBTITLE.split(name))
