"""A game over a network that loses, delays and cuts off, for a test and for a longer script."""

import time

from tests.networks.players import assert_finished, let_bots_play, play_until, seat_by_invite

LOSS_PERCENT = 20
DELAY_MS = 200


def play_through_faults(lab, players, end_at, partition_seconds):
    """Every packet between two players is delayed by DELAY_MS, and one in five is lost."""
    lan = lab.network()
    machines = [lan.host() for _ in range(players)]
    for machine in machines:
        machine.delay(DELAY_MS // 2)
    table = seat_by_invite(machines, end_at=end_at)
    play_until(table, 1)
    for machine in machines:
        machine.lose(LOSS_PERCENT)
    let_bots_play(table)
    table[0].wait_for_entry(4)
    with machines[-1].cut_off():
        time.sleep(partition_seconds)  # the length of the fault, not a wait for anything
        assert not any(peer.all("over") for peer in table)
    report = assert_finished(table)
    assert any(machine.dropped() for machine in machines)
    return report
