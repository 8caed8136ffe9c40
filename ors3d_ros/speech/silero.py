"""Silero's voice detector, from the ONNX file that its package ships."""

from importlib.metadata import distribution

import numpy as np
import onnxruntime

from ors3d_ros.speech.audio import RATE, Samples

FRAME = 512  # samples, as Silero takes them
_CONTEXT = 64  # samples of the frame before, which it wants in front


class Silero:
    def __init__(self) -> None:
        # Importing silero_vad would set torch to one thread, and so slow down Whisper and GRANT.
        file = distribution("silero-vad").locate_file("silero_vad/data/silero_vad.onnx")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._model = onnxruntime.InferenceSession(str(file), options, ["CPUExecutionProvider"])
        self.reset()

    def reset(self) -> None:
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context: Samples = np.zeros(_CONTEXT, np.float32)

    def score(self, frame: Samples) -> float:
        """Return how likely it is that the next frame of the stream holds a voice."""
        sound = np.concatenate([self._context, frame])[None]
        score, self._state = self._model.run(
            None, {"input": sound, "state": self._state, "sr": np.array(RATE, np.int64)}
        )
        self._context = frame[-_CONTEXT:]
        return float(score.item())
