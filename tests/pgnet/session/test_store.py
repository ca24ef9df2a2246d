import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest

from pgnet.errors import Failure
from pgnet.session import store
from pgnet.session.store import Store


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "games" / "one.game"
    with closing(Store.create(path)) as saved:
        saved.append([b"first", b"second"], sync=True, local=b"old settings")
        saved.append([b"third"], sync=False, local=b"new settings")
    return path


def tamper(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


def test_rows_come_back_in_order_with_the_latest_settings(path):
    saved, contents = Store.open(path)
    assert (contents.rows, contents.local) == ([b"first", b"second", b"third"], b"new settings")
    saved.append([b"fourth"], sync=True)
    assert store.read(path).rows[3:] == [b"fourth"]
    saved.close()


def test_a_game_cannot_be_opened_twice(path):
    saved, _ = Store.open(path)
    assert store.is_open(path)
    with pytest.raises(store.InUse):
        Store.open(path)
    saved.close()
    assert not store.is_open(path)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE rows SET data = x'00' WHERE rowid = 2",
        "UPDATE rows SET data = 'text' WHERE rowid = 2",
        "UPDATE rows SET kind = 1 WHERE rowid = 2",
        "DELETE FROM rows WHERE rowid = 2",
        "DROP TABLE rows",
        "PRAGMA application_id = 7",
    ],
)
def test_damage_is_refused_and_leaves_the_game_unlocked(path, statement):
    tamper(path, statement)
    with pytest.raises(Failure, match="is damaged"):
        Store.open(path)
    assert not store.is_open(path)


@pytest.mark.parametrize("keep", [0, 50, 4096])
def test_a_cut_file_is_refused(path, keep):
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(Failure, match="is damaged"):
        Store.open(path)


def test_a_newer_store_asks_for_an_upgrade(path):
    tamper(path, f"PRAGMA user_version = {store.STORE_VERSION + 1}")
    with pytest.raises(Failure, match="upgrade pgnet"):
        Store.open(path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_only_the_owner_can_read_a_store(path):
    saved, _ = Store.open(path)
    saved.append([b"secret"], sync=True)
    for file in (path.parent, *path.parent.iterdir()):
        assert stat.S_IMODE(file.stat().st_mode) & 0o077 == 0
    saved.close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_game_cannot_be_opened_twice_under_another_name(path, tmp_path):
    (link := tmp_path / "link.game").symlink_to(path)
    with closing(Store.open(path)[0]), pytest.raises(store.InUse):
        Store.open(link)


def test_reading_a_crashed_game_leaves_its_files_as_they_are(path, tmp_path):
    with closing(Store.open(path)[0]) as saved:
        saved.append([b"last"], sync=True)
        for suffix in ("", "-wal"):
            shutil.copy(f"{path}{suffix}", tmp_path / f"crashed.game{suffix}")
    crashed = tmp_path / "crashed.game"
    before = crashed.read_bytes()
    assert store.read(crashed).rows[-1] == b"last"
    assert crashed.read_bytes() == before


@pytest.mark.parametrize(
    ("place", "uri"),
    [
        ("file:///C:/games/one.game", "file:///C:/games/one.game?mode=ro"),
        ("file://nas/ada/one.game", "file:////nas/ada/one.game?mode=ro"),
    ],
)
def test_a_home_on_a_windows_drive_or_share_can_be_read(place, uri):
    path = Mock(**{"resolve.return_value.as_uri.return_value": place})
    assert store._read_only(path) == uri
