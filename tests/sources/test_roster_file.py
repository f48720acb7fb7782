import pytest

from gamerec.errors import UserError
from gamerec.sources.roster_file import read_accounts

ANN, BO = "76561197960287930", "76561197960287931"


@pytest.mark.parametrize(
    "content",
    [
        f"Accounts\n{ANN}\n{BO}\n",
        f"{ANN}\n# Steam ID\n{BO}\n",
        f"Members\n\nSteam ID\n{ANN}\n{BO}\n",
        f"{ANN}  # Ann, our tester\n{BO} # Bo\n",
        f'name,steam64\nAnn,="{ANN}"\nBo,{BO}\nCy,n/a\n',
    ],
)
def test_titles_and_comments_are_no_accounts(tmp_path, content):
    (file := tmp_path / "accounts").write_text(content)
    assert read_accounts(file) == [ANN, BO]


def test_ids_that_a_spreadsheet_rounded_are_refused(tmp_path):
    (file := tmp_path / "accounts").write_text("".join(f"7656119796028{n}900\n" for n in range(3)))
    with pytest.raises(UserError, match="rounded by a spreadsheet"):
        read_accounts(file)


@pytest.mark.parametrize("content", ["player_id,plan\nann,gold\n", "username\nann\n"])
def test_the_users_own_ids_are_not_taken_for_vanity_names(tmp_path, content):
    (file := tmp_path / "accounts").write_text(content)
    with pytest.raises(UserError, match="other people's"):
        read_accounts(file)


@pytest.mark.parametrize("header", ["", "steam_id\n"])
def test_vanity_names_stand_in_a_plain_list_or_under_steams_name(tmp_path, header):
    (file := tmp_path / "accounts").write_text(f"{header}ann\nplayer\n")
    assert read_accounts(file) == ["ann", "player"]
