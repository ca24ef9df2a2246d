"""Run the protocol's fault simulator over a range of seeds. A seed repeats its run exactly.

python scripts/simulate_faults.py --seeds 2000
python scripts/simulate_faults.py --first 17 --seeds 1 --traceback
python scripts/simulate_faults.py --plant sending_before_storing
"""

import argparse
import sys
import time
from collections import Counter
from contextlib import nullcontext

from tqdm import tqdm

from tests.protocol.simulator.bugs import BUGS
from tests.protocol.simulator.run import simulate


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=200, help="how many to run")
    parser.add_argument("--plant", choices=BUGS, help="a bug that the runs should expose")
    parser.add_argument("--traceback", action="store_true", help="stop at the first failure")
    arguments = parser.parse_args()

    tally: Counter[str] = Counter()
    failures = 0
    with BUGS[arguments.plant]() if arguments.plant else nullcontext():
        for seed in tqdm(range(arguments.first, arguments.first + arguments.seeds), disable=None):
            try:
                tally += simulate(seed)
            except Exception as failure:  # a crash is as much a finding as a broken promise
                if arguments.traceback:
                    raise
                failures += 1
                tqdm.write(f"seed {seed}: {type(failure).__name__}: {failure}")
    for name, count in sorted(tally.items()):
        print(f"{count:8} {name.replace('_', ' ')}")
    print(f"{failures} of {arguments.seeds} seeds failed, in {time.process_time():.0f} s of CPU")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
