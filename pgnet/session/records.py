"""Record files: reading one with every check, and writing one whole or not at all."""

from contextlib import suppress
from pathlib import Path

from pgnet.errors import BadInput, Failure, asks_to_upgrade
from pgnet.session.game import Game
from protocol import Report
from protocol.errors import BadRecord
from protocol.limits import MAX_RECORD
from protocol.record.verify import verify


def open_record(path: Path) -> Report[Game]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_RECORD + 1)
    except OSError as error:
        raise BadInput(
            f"Cannot read {path} ({error.strerror}); 'pgnet export' writes a saved game's record."
        ) from None
    try:
        return verify(Game.opening, data)
    except BadRecord as error:
        raise InvalidRecord(path, str(error)) from None


class InvalidRecord(Failure):
    def __init__(self, path: Path, cause: str) -> None:
        verdict = "cannot be checked by this pgnet" if asks_to_upgrade(cause) else "is not valid"
        super().__init__(f"{path} {verdict}. {cause}")
        self.cause = cause


def write_record(path: Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Failure(
            f"Cannot write {path} ({error.strerror}); the game is still saved, so make room or "
            "choose another place, and run 'pgnet export'."
        ) from None
