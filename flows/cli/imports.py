"""The `import` commands."""

import sys
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gamerec.errors import UserError
from gamerec.flows.cli.home import home_of
from gamerec.flows.output import Format, print_rows, write_csv
from gamerec.warehouse.home import Home

if TYPE_CHECKING:
    from collections.abc import Callable

    from gamerec.warehouse.imports.storing import Reading

app = typer.Typer(
    help="Bring in games, interactions or a survey, from CSV, TSV, xlsx, Parquet or JSON Lines.",
    no_args_is_help=True,
)

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=NAME",
        help="Which column plays a role, by name or as #3. With no name, none does. Repeatable.",
    ),
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="A workbook's sheet.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1250.")]
DateOrder = Annotated[
    Literal["day-first", "month-first"] | None, typer.Option(help="How to read 01/02/2024.")
]
DecimalMark = Annotated[
    Literal["point", "comma"] | None, typer.Option(help="How to read 1,234 and 1.234.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report, and write nothing.")]


def _as_of(meaning: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        formats=["%Y-%m-%d"], metavar="DATE", help=meaning
    )
    return option


@app.command()
def games(
    context: typer.Context,
    file: File,
    as_of: Annotated[datetime | None, _as_of("The day from which these facts hold.")] = None,
    column: Columns = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    dates: DateOrder = None,
    decimal: DecimalMark = None,
    dry_run: DryRun = False,
) -> None:
    """Import a catalogue: game_id or appid, name, and perhaps tags, genres and more."""
    from gamerec.sources.tables.table import Hints
    from gamerec.warehouse.imports.games import read_games

    hints = Hints(_roles(column), sheet, encoding, dates, decimal)
    _import(context, lambda _: read_games(file, hints, _day(as_of)), dry_run)


@app.command()
def interactions(
    context: typer.Context,
    file: File,
    as_of: Annotated[
        datetime | None, _as_of("Makes it a snapshot: its players' whole libraries on that day.")
    ] = None,
    form: Annotated[
        Literal["steam-200k"] | None, typer.Option("--format", help="A file with no header.")
    ] = None,
    column: Columns = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    dates: DateOrder = None,
    decimal: DecimalMark = None,
    dry_run: DryRun = False,
) -> None:
    """Import libraries or events: player_id; game_id, appid or game; hours, date, liked."""
    from gamerec.sources.tables.table import Hints
    from gamerec.warehouse.imports.interactions import read_interactions
    from gamerec.warehouse.imports.steam_200k import read_steam_200k

    read = read_steam_200k if form else read_interactions
    hints = Hints(_roles(column), sheet, encoding, dates, decimal)
    _import(context, lambda _: read(file, hints, _day(as_of)), dry_run)


@app.command()
def survey(
    context: typer.Context,
    file: File,
    mapping: Annotated[
        Path | None, typer.Option(metavar="FILE", help="TOML that gives scales and columns.")
    ] = None,
    wave: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Exports of one wave share their respondent numbers."),
    ] = None,
    as_of: Annotated[datetime | None, _as_of("The day from which the answers count.")] = None,
    column: Columns = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> None:
    """Import a survey: a row for each respondent, a column for each question."""
    from gamerec.sources.surveys.mapping import read_mapping
    from gamerec.sources.tables.table import Hints
    from gamerec.warehouse.imports.survey import known_questions, read_survey

    hints = Hints(_roles(column), sheet, encoding)
    given = read_mapping(mapping) if mapping else None

    def read(home: Home) -> "Reading":
        known = known_questions(home)
        return read_survey(file, hints, _day(as_of), mapping=given, known=known, wave=wave)

    _import(context, read, dry_run)


@app.command()
def review(
    context: typer.Context,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new CSV file, in place of the screen.")
    ] = None,
) -> None:
    """List, as CSV, the titles that found no sure game. Fill in game_id, then `import aliases`."""
    from gamerec.warehouse.database import open_warehouse
    from gamerec.warehouse.imports.aliases import review_list

    if output and output.exists():
        raise UserError(f"{output} exists, and may hold your corrections: choose another name.")
    with open_warehouse(home_of(context)) as db:
        result = review_list(db)
        columns, rows = [column[0] for column in result.description], result.fetchall()
    if output is None:
        write_csv(sys.stdout, columns, rows)
        return
    # Excel takes a file for UTF-8 only if it has the mark.
    with output.open("x", encoding="utf-8-sig", newline="") as file:
        write_csv(file, columns, rows)
    typer.echo(f"Titles to review: {len(rows):,}.", err=True)


@app.command()
def aliases(
    context: typer.Context,
    file: File,
    column: Columns = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> None:
    """Import which game each title means: title, and game_id or appid."""
    from gamerec.sources.tables.table import Hints
    from gamerec.warehouse.imports.aliases import read_aliases

    _import(context, lambda _: read_aliases(file, Hints(_roles(column), sheet, encoding)), dry_run)


@app.command("list")
def list_imports(
    context: typer.Context, form: Annotated[Format, typer.Option("--format")] = Format.TABLE
) -> None:
    """List the imports so far."""
    from gamerec.warehouse.database import open_warehouse
    from gamerec.warehouse.history import CRAWL_KINDS
    from gamerec.warehouse.queries import run_sql

    with open_warehouse(home_of(context)) as db:
        result = run_sql(db, "imports/list", crawl_kinds=list(CRAWL_KINDS))
        print_rows([column[0] for column in result.description], result.fetchall(), form)


@app.command()
def undo(
    context: typer.Context,
    import_ids: Annotated[
        list[int], typer.Argument(metavar="IMPORT_ID...", help="As `import list` shows them.")
    ],
) -> None:
    """Make imports count no more."""
    from gamerec.warehouse.database import open_warehouse
    from gamerec.warehouse.history import undo_load

    with open_warehouse(home_of(context)) as db:
        undo_load(db, *import_ids)
    typer.echo("Undone. `gamerec refresh` publishes the change.", err=True)


def _import(context: typer.Context, read: "Callable[[Home], Reading]", dry_run: bool) -> None:
    from gamerec.flows.imports import run_import

    run_import(home_of(context), read, dry_run=dry_run)


def _roles(options: list[str] | None) -> dict[str, str]:
    roles = {}
    for option in options or []:
        role, equals, name = option.partition("=")
        if not equals:
            raise UserError(f"--column {option} names no role: write it as player_id={option}.")
        roles[role.strip()] = name.strip()
    return roles


def _day(moment: datetime | None) -> date | None:
    return moment.date() if moment else None
