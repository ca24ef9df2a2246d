"""A process in a namespace that takes lines on standard input and prints JSON events."""

import json
import os
import subprocess
import threading
from pathlib import Path

from tests.support.netns import wait_for

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, host, *words):
        lab = host.network.lab
        # Inside a namespace the defaults are safe, and they are what players get.
        environment = {key: value for key, value in os.environ.items() if key != "PGNET_BIND"}
        environment["PGNET_HOME"] = str(lab.folder / host.namespace.name)
        self.events = []
        self._errors = lab.enter_context((lab.folder / f"errors-{id(self)}").open("w"))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._errors}
        self._process = host.start(*words, env=environment, cwd=ROOT, encoding="utf-8", **pipes)
        self._reader = threading.Thread(target=self._read)
        self._reader.start()
        lab.callback(self.kill)

    @property
    def errors(self):
        return Path(self._errors.name).read_text()

    def tell(self, line):
        print(line, file=self._process.stdin, flush=True)

    def all(self, kind, **values):
        wanted = {"event": kind, **values}.items()
        return [event for event in self.events if wanted <= event.items()]

    def expect(self, kind, count=1, seconds=90, **values):
        """The event of this kind, with these values, that makes up the count."""

        def explain():
            return f"no {kind} {values} after {self.events[-5:]}\n{self.errors}"

        def has_come():
            return not self._reader.is_alive() or len(self.all(kind, **values)) >= count

        wait_for(has_come, seconds, explain)
        assert len(self.all(kind, **values)) >= count, explain()
        return self.all(kind, **values)[count - 1]

    def wait(self):
        status = self._process.wait(timeout=90)
        self._reader.join()
        return status

    def kill(self):
        self._process.kill()
        self.wait()

    def _read(self):
        for line in self._process.stdout:
            if line.endswith("\n"):
                self.events.append(json.loads(line))
