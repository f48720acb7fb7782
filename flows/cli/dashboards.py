"""Commands that hand the publication to other tools."""

from pathlib import Path
from typing import Annotated

import typer

from gamerec.errors import UserError
from gamerec.flows.cli.home import home_of

app = typer.Typer()


@app.command()
def superset(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="Where to write it. [default: HOME/superset.zip]")
    ] = None,
    published: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where Superset sees HOME/published, as in a container."),
    ] = None,
) -> None:
    """Write four dashboards for Apache Superset to import."""
    from gamerec.flows.progress import say
    from gamerec.warehouse.superset import write_bundle

    home = home_of(context)
    if file and file.suffix != ".zip":
        raise UserError(f"The bundle is a ZIP file: give a name that ends in .zip, not {file}.")
    file = file or home.root / "superset.zip"
    write_bundle(home, file, published)
    typer.echo(file)
    say("Import it in Superset under Dashboards, or with `superset import-dashboards`.")


@app.command()
def postgres(context: typer.Context) -> None:
    """Copy the current publication to PostgreSQL now. Every run does so too."""
    from gamerec.flows.progress import progress, say
    from gamerec.warehouse.database import open_warehouse
    from gamerec.warehouse.postgres import copy_to_postgres
    from gamerec.warehouse.publications import require_publication

    home = home_of(context)
    require_publication(home)
    # Held, so that this copy cannot land after a newer one, or after `forget`.
    with open_warehouse(home), progress("Copy to PostgreSQL"):
        home.postgres_pause.unlink(missing_ok=True)
        if not copy_to_postgres(home):
            raise UserError(f"No schema is named: set `postgres.schema` in {home.settings_file}.")
    say("PostgreSQL has the current publication.")
