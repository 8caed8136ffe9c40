"""Audio in, text out; and the dialogue that decides what spoken words may do."""

import os

# ONNX Runtime reads this on import. Otherwise it reports its use, and keeps an id in /tmp.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
