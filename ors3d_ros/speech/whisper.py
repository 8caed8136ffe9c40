"""Whisper, primed for chores, and kept from making up words for what is not speech."""

import re

import torch
import transformers
from huggingface_hub.utils import enable_progress_bars

from ors3d_ros.errors import ErrorCode, Refusal
from ors3d_ros.grant.devices import choose_device, fast_dtype
from ors3d_ros.grant.hub import model_folder
from ors3d_ros.speech.audio import RATE, Samples

# Whisper copies the vocabulary and punctuation of what it takes to have been said before. It may
# also repeat it, so the example is a task that nobody gives, in words that sound like no others.
_EXAMPLE = "Polish the xylophone for 40 minutes, then empty the harpsichord, 2 minutes."
_CHORES = (
    "Household chores for a robot: wipe, dust, mop, sweep, vacuum, hoover, scrub, rinse, soak, "
    "fold, iron, water, charge, heat, boil, bake, knead, clean. Sink, floor, dishwasher, dryer. "
    + _EXAMPLE
)
_PARROTED = re.compile(r"(?i)chores for a robot|dust, mop, sweep|xylophone for 40|harpsichord, 2")
_LOOP = re.compile(r"(?i)(\b\w.{0,40}?)\1{5}")
_LEAST_LIKELY = -1.0  # mean log probability of a token; the Whisper paper's threshold
_TOKENS_A_SECOND = 10  # twice what a fast talker needs
_MISHEARD_NUMBER = re.compile(r"(?i)\b(for|too?)(?= (seconds|minutes)\b)")
_HOMOPHONES = {"for": "4", "to": "2", "too": "2"}


class Whisper:
    def __init__(self, name: str, device: str, *, primed: bool = True) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        enable_progress_bars()
        chosen, folder = choose_device(device), model_folder(name)
        try:
            self._processor = transformers.WhisperProcessor.from_pretrained(folder)
            self._model = transformers.WhisperForConditionalGeneration.from_pretrained(
                folder, dtype=fast_dtype(chosen), use_safetensors=True
            ).to(chosen)
            multilingual = self._model.generation_config.is_multilingual
        except (OSError, ValueError, TypeError, AttributeError) as error:
            message = f"{name} is no Whisper model ({type(error).__name__})"
            raise Refusal(message, ErrorCode.MODELS_UNAVAILABLE) from error
        self._options = {"language": "en", "task": "transcribe"} if multilingual else {}
        if primed:
            self._options["prompt_ids"] = self._processor.get_prompt_ids(_CHORES, "pt").to(chosen)

    def transcribe(self, parts: list[Samples]) -> str:
        """Return the words, or "" if any part is unclear: a task with a hole is another task."""
        texts = [self._transcribe(part) for part in parts]
        return " ".join(texts) if all(texts) else ""

    @torch.inference_mode()
    def _transcribe(self, samples: Samples) -> str:
        features = self._processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        most = 12 + round(_TOKENS_A_SECOND * len(samples) / RATE)
        output = self._model.generate(
            features.to(self._model.device, self._model.dtype),
            max_new_tokens=most,
            force_unique_generate_call=True,
            return_dict_in_generate=True,
            output_scores=True,
            **self._options,
        )
        chances = torch.cat(output.scores).float().log_softmax(dim=1).amax(dim=1)
        tokens = output.sequences[0, -len(chances) :]
        text = self._processor.decode(tokens, skip_special_tokens=True)
        if len(chances) >= most or chances.mean() < _LEAST_LIKELY:
            return ""
        return clean_transcript(text)


def clean_transcript(text: str) -> str:
    """Return the text without captions such as "[Music]", or "" if Whisper made it up."""
    text = re.sub(r"\[.*?\]|\*.*?\*|^\s*\(\D*\)\W*$", "", text)
    if _PARROTED.search(text) or _LOOP.search(text) or not re.search(r"\w", text):
        return ""
    text = _MISHEARD_NUMBER.sub(lambda word: _HOMOPHONES[word[1].lower()], text)
    return " ".join(text.split())
