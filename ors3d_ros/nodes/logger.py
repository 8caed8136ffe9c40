"""A ROS logger that spells out control characters, since messages quote what users typed."""

from pathlib import Path
from typing import Any

from rclpy.impl import rcutils_logger

from ors3d_ros.terminal import printable

# rclpy keeps a severity for each calling line, so it must look past this file for the caller.
rcutils_logger._internal_callers.append(str(Path(__file__).resolve()))


class PrintableLogger(rcutils_logger.RcutilsLogger):
    def log(self, message: str, severity: Any, **options: Any) -> bool:
        return super().log(printable(message), severity, **options)
