import os
import shutil
from contextlib import closing

import pytest

from pgnet.errors import BadInput
from pgnet.home import Home
from pgnet.session import saved
from tests.pgnet.client.room import Room


@pytest.fixture
def home(tmp_path):
    """One game: played by Ada, left by Bo, and later watched twice."""
    with closing(Room(tmp_path)) as room:
        ada, bo = room.started("Ada", "Bo")
        room.do(bo.session.leave)
        for name in ("Cy", "Di"):
            room.join(name, ada, watch=True)
    home = Home(tmp_path / "home")
    home.prepare()
    for number, name in enumerate(["ada", "bo", "cy", "di"]):
        (store,) = Home(tmp_path / str(number)).stores()
        os.utime(shutil.copy(store, home.path / "games" / f"{name}.game"), (1e9, 1e9 + number))
    return home


def test_a_watched_game_is_listed_once_and_as_such(home):
    listed = [(game.name, game.status) for game in saved.saved_games(home)]
    assert listed == [("di", "watched"), ("bo", "left"), ("ada", "paused")]


def test_a_watched_game_is_resumed_only_if_there_is_no_other(home):
    for name in ("ada", "bo", "di"):
        path = saved.to_resume(home)
        assert path.stem == name
        path.unlink()


def test_a_record_is_not_taken_for_a_damaged_game(home, tmp_path):
    (record := tmp_path / "friday.pgnet").touch()
    with pytest.raises(BadInput, match="pgnet replay"):
        saved.find(home, str(record))
