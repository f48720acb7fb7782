"""The `rollback` command's work: the previous lists become current again."""

from gamerec.warehouse.database import open_warehouse
from gamerec.warehouse.home import Home
from gamerec.warehouse.postgres import copy_to_postgres
from gamerec.warehouse.publications import Publication, roll_back
from gamerec.warehouse.runs import recorded_run


def rollback(home: Home) -> Publication:
    with open_warehouse(home):
        # Before the run is recorded: having nothing to go back to is no failure of the job.
        earlier = roll_back(home)
        with recorded_run(home, "rollback"):
            copy_to_postgres(home)
    return earlier
