"""The `ors3d` command. A command imports what it needs when it runs, so the rest stay quick."""

import signal
import sys

import click

from ors3d_ros import __version__, runtime
from ors3d_ros.cli import (
    answers,
    bench,
    demo,
    doctor,
    download,
    evaluate,
    plan,
    rearrange,
    robot,
    scenes,
    simulate,
    solve,
    train,
)
from ors3d_ros.errors import Refusal, is_out_of_memory
from ors3d_ros.launching import stop_signals
from ors3d_ros.terminal import set_up_logging


@click.group(
    commands=[
        demo.demo,
        plan.plan,
        plan.ground,
        plan.ask,
        rearrange.rearrange,
        scenes.fuse,
        scenes.scene_commands,
        solve.solve,
        robot.up,
        simulate.sim,
        robot.play,
        robot.call,
        robot.status,
        robot.tell,
        robot.policy,
        download.download,
        doctor.doctor,
        train.train,
        evaluate.evaluate,
        bench.bench,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="ors3d")
def ors3d() -> None:
    """Chores in words and a room in RGB-D go in; an optimal schedule and 3D goals come out."""


def main() -> None:
    set_up_logging()
    runtime.wait_without_spinning()
    for number in stop_signals():  # each unwinds, so that children are stopped
        signal.signal(number, signal.default_int_handler)
    try:
        sys.exit(ors3d.main(prog_name="ors3d", standalone_mode=False))
    except click.Abort:
        sys.exit(130)
    except click.exceptions.NoArgsIsHelpError as usage:
        usage.show()
        sys.exit(usage.exit_code)
    except click.ClickException as error:
        _refuse(error.format_message(), error.exit_code)
    except (Refusal, OSError) as error:
        _refuse(str(error), 1)
    except (MemoryError, RuntimeError) as error:
        if not is_out_of_memory(error):
            raise
        _refuse("out of memory: free some, use a smaller scene, or choose another --device", 1)


def _refuse(message: str, status: int) -> None:
    if "--json" in sys.argv:
        answers.show(({"ok": False, "message": message}, message), as_json=True)
    answers.note(f"ors3d: {' '.join(message.split())}")
    sys.exit(status)
