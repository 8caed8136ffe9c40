"""How the executor walks a plan."""

from typing import Literal

from pydantic import Field

from ors3d_ros.config import Config


class ExecutorConfig(Config):
    step_mode: Literal["manual", "timed", "action"] = Field(
        "manual", description="What ends a step: a report, its planned time, or perform_step."
    )
    navigate: bool = Field(False, description="Drive to each step with Nav2's navigate_to_pose.")
    confirm: bool | Literal["auto"] = Field(
        "auto", description="A plan waits for confirm. auto: if the robot may move."
    )
    recheck_notice: float = Field(
        60.0, ge=0, le=3600, description="Seconds before it is due that a recheck is announced."
    )
    recheck_grace: float = Field(
        60.0, ge=0, le=3600, description="Seconds past its deadline at which a recheck is missed."
    )
    retries: int = Field(
        1, ge=0, le=100, description="More tries that a failed hands-on step or recheck gets."
    )
    let_go_time: float = Field(
        10.0,
        gt=0,
        le=600,
        description="Seconds that a skill needs to break off. Three times this raises the alarm.",
    )
    patience: float = Field(
        3.0,
        ge=1,
        description="A drive or skill fails after this many times its planned time, and 2 minutes.",
    )
    look_time: float = Field(
        60.0, gt=0, le=3600, description="Seconds that the scene may take to show a box's move."
    )
    close_look: bool = Field(
        True, description="With navigate: look at a target before its step, and after a carry's."
    )
    head_time: float = Field(
        8.0, gt=0, le=120, description="Seconds that the head and the camera get to show a point."
    )
    search_time: float = Field(
        600.0,
        ge=0,
        le=86400,
        description="With navigate: seconds to search for an object. 0: none.",
    )
    explore_time: float = Field(
        1800.0, gt=0, le=86400, description="Seconds after which exploring stops, and says so."
    )
    ask: bool = Field(True, description="Ask which object is meant. False takes the best guess.")
    sure_score: float = Field(
        0.6, ge=0, le=1, description="A target that scores less gets a second opinion."
    )
    answer_time: float = Field(
        300.0, gt=0, description="Seconds that a robot with no other work waits for an answer."
    )
    base_frame: str = Field("base_link", min_length=1, description="The robot's frame in TF.")

    @property
    def may_move(self) -> bool:
        return self.navigate or self.step_mode == "action"

    @property
    def looks_closely(self) -> bool:
        return self.navigate and self.close_look

    @property
    def searches(self) -> bool:
        return self.navigate and self.search_time > 0

    @property
    def time_to_stop(self) -> float:
        """Seconds after which a drive or a skill that was cancelled and goes on is an alarm."""
        return 3 * self.let_go_time

    @property
    def least_work(self) -> float:
        """Seconds; hands-on work is not begun, or resumed, for less."""
        return max(30.0, 2 * self.let_go_time)

    @property
    def asks_first(self) -> bool:
        return self.may_move if self.confirm == "auto" else self.confirm
