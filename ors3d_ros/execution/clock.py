"""The time that the work runs on. It never goes back, whatever the other clocks do."""

import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_DOUBT = 60 * 10**9  # by which a wall clock may lag across a boot before it is called wrong


@dataclass(frozen=True)
class Clocks:
    """What every clock reads at one moment, in nanoseconds."""

    boot: str  # differs after a power cut
    uptime: int
    wall: int
    simulated: int | None = None  # None without use_sim_time, and 0 until /clock is heard

    @classmethod
    def read(cls, simulated: int | None) -> "Clocks":
        return cls(_boot(), time.clock_gettime_ns(time.CLOCK_BOOTTIME), time.time_ns(), simulated)


@dataclass
class WorkClock:
    """Journalled with the work, so that the time for which the process was dead counts too."""

    elapsed: int = 0
    last: Clocks | None = None

    @property
    def now(self) -> float:
        return self.elapsed / 1e9

    def advance(self, reading: Clocks) -> bool:
        """Return whether it is known how much time has passed. If not, the least is counted."""
        last, passed, known = self.last, 0, True
        if reading.simulated == 0:
            return True
        if last is None:
            pass
        elif reading.simulated is not None and last.simulated is not None:
            passed = max(0, reading.simulated - last.simulated)
        elif reading.simulated is not None or last.simulated is not None:
            known = False
        elif reading.boot == last.boot and reading.uptime >= last.uptime:
            passed = reading.uptime - last.uptime
        else:  # only the wall clock spans a boot, and a board with no battery resets it
            passed = max(reading.wall - last.wall, reading.uptime)
            known = reading.wall - last.wall > reading.uptime - _DOUBT
        self.elapsed, self.last = self.elapsed + passed, reading
        return known


@cache
def _boot() -> str:
    return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
