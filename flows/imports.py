"""An import from start to end: say how the file was read, and then keep it."""

from collections.abc import Callable

from gamerec.errors import UserError
from gamerec.flows.output import printable
from gamerec.flows.progress import progress, say
from gamerec.sources.tables.report import Incidents, Report
from gamerec.warehouse.home import Home
from gamerec.warehouse.imports.storing import Reading, store


def run_import(home: Home, read: Callable[[Home], Reading], *, dry_run: bool = False) -> None:
    """The report comes last, so that it is never shown for an import that then fails."""
    if home.is_simulated:
        raise UserError(f"{home.root} holds simulated data: import into another, with --home.")
    with progress("Reading"):
        reading = read(home)
    with progress("Storing"):
        stored = None if dry_run else store(home, reading)
    lines = [f"{reading.origin}: {reading.report.form}", *report_lines(reading.report)]
    print("\n".join(map(printable, lines)))
    if stored is None:
        say("This was a dry run: nothing was written.")
        return
    say(
        f"Stored as import {stored.load_id}. `gamerec refresh` publishes it, and "
        f"`gamerec import undo {stored.load_id}` takes it back."
        if stored.is_new
        else f"Import {stored.load_id} already holds this file: nothing has changed."
    )
    if any(how in ("game", "favourite games") for _, how in reading.report.columns):
        say("`gamerec import review` lists the titles that find no sure game in the catalogue.")
    if stored.has_barred:
        say("Rows of forgotten players were left out.")
    if stored.has_forgotten_more:
        from gamerec.flows.forget import erase

        say("The file links a forgotten player to another id, which is now erased too, for good.")
        erase(home)


def report_lines(report: Report) -> list[str]:
    width = min(max(len(name) for name, _ in report.columns), 60)
    lines = [f"  {name:<{width}}  {reading}" for name, reading in report.columns]
    lines.append(
        f"Rows: {report.read:,} read, {report.kept:,} kept, {report.rejected.count:,} rejected."
    )
    lines += _incident_lines(report.rejected)
    if report.blanked.count:
        lines.append(f"Rows kept with a cell left blank: {report.blanked.count:,}.")
        lines += _incident_lines(report.blanked)
    return lines + report.notes


def _incident_lines(incidents: Incidents) -> list[str]:
    lines = [f"  row {row}: {cause}" for row, cause in incidents.first]
    more = incidents.count - len(lines)
    return [*lines, f"  and {more:,} more"] if more else lines
