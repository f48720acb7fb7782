"""Finds the header row, and which column plays which role."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence

from gamerec.errors import UserError
from gamerec.sources.tables.grid import Row

# For each role, the names that a column may have, as `header_key` gives them. Names in an earlier
# string win over those in a later one, and the role's own name wins over all.
Spellings = Mapping[str, Sequence[str]]


def header_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def recogniser(spellings: Spellings, chosen: Mapping[str, str]) -> Callable[[Row], int]:
    """Counts the names in a row that are known or were chosen by the user."""
    known = {key for role in spellings for tier in _tiers(role, spellings) for key in tier}
    known |= {header_key(name) for name in chosen.values() if not name.startswith("#")} - {""}
    return lambda row: len(known.intersection(header_key(cell[:200]) for cell in row))


def find_header(head: list[Row], score: Callable[[Row], int]) -> int:
    """The first row that is about as well recognised, and about as wide, as the best."""
    scores = list(map(score, head))
    best = max(scores)
    widths = {
        place: max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)
        for place, row in enumerate(head)
        if 2 * scores[place] > best or not best
    }
    widest = max(widths.values())
    return next(place for place, width in widths.items() if 3 * width > 2 * widest)


def assign_roles(names: Row, spellings: Spellings, chosen: Mapping[str, str]) -> dict[str, int]:
    """The column of each role. `chosen` is the user's word; an empty name leaves a role out."""
    for role in chosen.keys() - spellings.keys():
        raise UserError(f"--column has no role {role!r}: use one of {', '.join(spellings)}.")
    roles = {role: find_column(names, name) for role, name in chosen.items() if name}
    for role in spellings:
        found = [] if role in chosen else best_named(names, role, spellings, roles.values())
        if len(found) > 1:
            rivals = " and ".join(f"{names[place]!r} (#{place + 1})" for place in found[:2])
            raise UserError(
                f"The columns {rivals} could both be {role}: "
                f"pick one, as in --column '{role}=#{found[0] + 1}'."
            )
        if found:
            roles[role] = found[0]
    return roles


def best_named(
    names: Sequence[str], role: str, spellings: Spellings, taken: Collection[int] = ()
) -> list[int]:
    """The columns whose names fit the role best, leaving out those that are `taken`."""
    keys = {place: header_key(name) for place, name in enumerate(names) if place not in taken}
    matches = ([place for place in keys if keys[place] in tier] for tier in _tiers(role, spellings))
    return next(filter(None, matches), [])


def find_column(names: Row, wanted: str) -> int:
    """By its name, in any spelling, or by its number: #3."""
    found = [place for place, name in enumerate(names) if name == wanted]
    if not found and re.fullmatch(r"#[1-9]\d*", wanted) and int(wanted[1:]) <= len(names):
        return int(wanted[1:]) - 1
    found = found or [
        place for place, name in enumerate(names) if header_key(name) == header_key(wanted)
    ]
    if len(found) > 1:
        raise UserError(f"Several columns are {wanted!r}: pick one by number, as #{found[0] + 1}.")
    if not found:
        raise UserError(f"There is no column {wanted!r}: the file has {listed(names)}.")
    return found[0]


def require(names: Row, roles: Mapping[str, int], *any_of: str) -> None:
    if roles.keys().isdisjoint(any_of):
        raise UserError(
            f"The file has no column {' or '.join(any_of)}, only {listed(names)}: "
            f"add one, or name it with --column {any_of[0]}=NAME."
        )


def listed(names: Sequence[str], most: int = 12) -> str:
    shown = [repr(name[:40]) for name in names if name]
    more = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more


def _tiers(role: str, spellings: Spellings) -> list[list[str]]:
    return [[header_key(role)], *(tier.split() for tier in spellings.get(role, ()))]
