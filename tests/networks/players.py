"""Real `pgnet` processes on the machines of a lab, with the network settings that players get."""

from tests.support.netns import wait_for
from tests.support.peers import verified

NAMES = ["Adalbert", "Bernadette", "Cornelius"]  # too long to turn up in ciphertext by chance


def run(machine, name, *arguments):
    return machine.peer(*arguments, "--name", name, "--home", machine.network.lab.folder / name)


def seat_by_invite(machines, *options, end_at=3):
    """The first machine hosts a short game, and the others join. Nobody moves yet."""
    table = ("--players", len(machines), "--end-at", end_at)
    host = run(machines[0], NAMES[0], "host", *table, *options)
    invite = host.wait("invite")["invite"]
    guests = zip(machines[1:], NAMES[1:], strict=False)
    return [host, *(run(machine, name, "join", invite) for machine, name in guests)]


def play_until(table, seq):
    """Make the plainest moves until that entry is final, so that the game then stands still."""
    answered = dict.fromkeys(table, 0)

    def is_there():
        if all(max(peer.hashes(), default=0) >= seq for peer in table):
            return True
        for peer in table:
            for turn in peer.all("turn")[answered[peer] :]:
                answered[peer] += 1
                peer.send("pass" if "pass" in turn["legal"] else turn["legal"][0])
        return False

    wait_for(is_there, lambda: [peer.events[-2:] for peer in table])


def until_connected(peer, count):
    """Wait until the peer shows that many connected, itself included."""

    def shown():
        return [sum(each["connected"] for each in news["peers"]) for news in peer.all("peers")]

    wait_for(lambda: shown()[-1:] == [count], shown)


def let_bots_play(table):
    for peer in table:
        peer.send("away easy")


def assert_finished(table):
    """Everyone saw the same entries, and the last peer's record verifies."""
    results = [peer.finish() for peer in table]
    told = {entry for peer in table for entry in peer.hashes().items()}
    assert len(told) == len(dict(told))
    report = verified(results[-1]["record"])
    assert (report["finished"], report["culprits"]) == (True, [])
    assert {over["state_hash"] for over in results} == {report["state_hash"]}
    return report


def chat(table):
    table[-1].send("say the coal is all mine")
    table[0].wait("chat")


def assert_unreadable(traffic, table):
    """No name, chat or move of this table is in those bytes, which do hold a game's worth."""
    assert len(traffic) > 20_000
    moves = {each["move"] for entry in table[0].all("moves") for each in entry["moves"]}
    texts = [*NAMES, table[0].wait("chat")["text"], *(move for move in moves if len(move) > 7)]
    assert any(text.startswith("build ") for text in texts)
    assert [text for text in texts if text.encode() in traffic] == []
