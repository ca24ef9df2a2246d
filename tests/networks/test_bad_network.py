from tests.networks.bad_network import play_through_faults


def test_a_game_finishes_through_loss_delay_and_a_partition_that_heals(lab):
    assert play_through_faults(lab, players=2, end_at=1, partition_seconds=3)["handovers"] == []
