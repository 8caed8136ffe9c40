"""Spatial language apart from perception: descriptions against true boxes and labels."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from ors3d_ros.grant.grounder.ranking import rank
from ors3d_ros.grant.grounder.vocabulary import Vocabulary
from ors3d_ros.grant.model import Grant
from ors3d_ros.records import read_records
from ors3d_ros.scene.boxes import box_around


def measure_relations(model: Grant, folder: Path) -> Iterator[dict[str, Any]]:
    scenes = defaultdict(list)
    for thing in read_records(folder / "objects.jsonl", "scene", "id", "label", "box", "rgb"):
        scenes[thing["scene"]].append(thing)
    hits = defaultdict(list)
    queries = read_records(folder / "queries.jsonl", "scene", "source", "text", "object_ids")
    for query in tqdm(queries, "Descriptions"):
        things = scenes[query["scene"]]
        boxes, colors = (np.array([thing[key] for thing in things]) for key in ("box", "rgb"))
        fit_of = partial(_label_fit, model.vocabulary, [thing["label"] for thing in things])
        reference = model.reference(query["text"])
        room = box_around(boxes.reshape(-1, 3))
        chosen = rank(reference, fit_of(reference.phrase), fit_of, boxes, colors / 255, room)[0]
        hits[query["source"]].append(things[chosen[0]]["id"] in query["object_ids"])
    for source, right in hits.items():
        accuracy = float(np.mean(right))
        yield {"measure": "true boxes", "source": source, "count": len(right), "right": accuracy}


def _label_fit(words: Vocabulary, labels: list[str], phrase: str) -> np.ndarray:
    """Return how like the phrase each true label is, in place of perception's fit."""
    texts = torch.stack(words.embed_all([phrase, *labels]))
    texts = functional.normalize(texts - words.embeddings.mean(0), dim=1)
    named = words.class_of(phrase)
    same = [named is not None and words.class_of(label) == named for label in labels]
    return 8 * (texts[1:] @ texts[0]).cpu().numpy() + 3 * np.array(same)
