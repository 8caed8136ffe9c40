"""The time that the work runs on. It never goes back, whatever the other clocks do."""

import ctypes
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_DOUBT = 60 * 10**9  # a wall clock that is stepped by less than this has only been trimmed
_UNSYNCHRONISED = 5  # TIME_ERROR, in adjtimex(2)


@dataclass(frozen=True)
class Clocks:
    """What every clock reads at one moment, in nanoseconds."""

    boot: str  # differs after a power cut
    uptime: int
    wall: int
    simulated: int | None = None  # None without use_sim_time, and 0 until /clock is heard
    synchronised: bool = False  # the wall clock has been set from a time server

    @classmethod
    def read(cls, simulated: int | None) -> "Clocks":
        uptime, wall = time.clock_gettime_ns(time.CLOCK_BOOTTIME), time.time_ns()
        state = _libc().adjtimex(ctypes.create_string_buffer(512))  # it only reads
        return cls(_boot(), uptime, wall, simulated, 0 <= state < _UNSYNCHRONISED)


@dataclass
class WorkClock:
    """Journalled with the work, so that the time for which the process was dead counts too."""

    elapsed: int = 0
    last: Clocks | None = None
    epoch: int | None = None  # the wall time at which `elapsed` was zero, while a boot is in doubt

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
            known, self.epoch = False, None
        elif reading.boot == last.boot and reading.uptime >= last.uptime:
            passed = reading.uptime - last.uptime
        else:
            # Only the wall clock spans a boot. A board with no battery resets it, or has it go on
            # from the time that it last saved, which looks as if no time had passed.
            passed = max(reading.wall - last.wall, reading.uptime)
            known = reading.synchronised and reading.wall - last.wall > reading.uptime - _DOUBT
            if not known and self.epoch is None:
                self.epoch = last.wall - self.elapsed
        self.elapsed, self.last = self.elapsed + passed, reading
        return known

    def take_lost_time(self) -> float:
        """Return, once, the seconds without power that the wall clock shows when it is set."""
        if self.epoch is None or self.last is None:
            return 0.0
        lost = self.last.wall - self.epoch - self.elapsed
        if lost <= _DOUBT:
            return 0.0
        self.epoch = None
        return lost / 1e9


@cache
def _boot() -> str:
    return Path("/proc/sys/kernel/random/boot_id").read_text().strip()


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)
