"""A token bucket."""


class Budget:
    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left = burst
        self._then = 0.0

    def allows(self, now: float) -> bool:
        self.add(max(0.0, now - self._then) * self._per_second)
        self._then = now
        return self._left >= 1

    def add(self, amount: float) -> None:
        self._left = min(self._burst, self._left + amount)

    def spend(self, amount: float = 1) -> None:
        """Work is paid for when it is done, so a budget may run into debt."""
        self._left -= amount
