"""Play a game between real processes through 20% loss, 200 ms of delay and a partition.

A longer form of tests/networks/test_bad_network.py, whose partition outlasts the links. It needs
root and the tools that tests/support/netns.py names.

    python scripts/bad_network.py --players 3 --end-at 5 --partition 30
"""

import argparse
import time

from tests.networks.bad_network import play_through_faults
from tests.support.netns import Lab


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, choices=(2, 3), default=3)
    parser.add_argument("--end-at", type=int, default=5, metavar="CITIES")
    parser.add_argument("--partition", type=float, default=30, metavar="SECONDS")
    options = parser.parse_args()
    start = time.monotonic()
    with Lab() as lab:
        report = play_through_faults(lab, options.players, options.end_at, options.partition)
    print(f"Finished and verified in {time.monotonic() - start:.0f} s: {report['state_hash']}")


if __name__ == "__main__":
    main()
