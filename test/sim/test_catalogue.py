import csv
from pathlib import Path

import numpy as np
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.grant import grounder
from ors3d_ros.sim.catalogue import catalogue, load
from ors3d_ros.sim.stock import Stock, label_of
from ors3d_ros.sim.tables import table


def names_in(entry):
    """Every class or design that a piece of rooms.yaml asks for."""
    if isinstance(entry, dict):
        yield from (name for key in ("any", "first", "fillers") for name in entry.get(key, ()))
        entry = list(entry.values())
    if isinstance(entry, list):
        for inner in entry:
            yield from names_in(inner)


def test_missing_furniture_names_its_package(tmp_path):
    with pytest.raises(Refusal, match="apt install sweethome3d-furniture"):
        catalogue(tmp_path)


def test_a_model_stands_on_the_floor_at_its_true_size():
    washer = load(catalogue()["Scopia#clothes_washing_machine"])
    assert washer.box == pytest.approx([-0.3, -0.3, 0, 0.3, 0.3, 0.84], abs=0.01)


def test_held_out_models_appear_only_when_asked_for():
    models = catalogue()
    assert 0.25 <= np.mean([model.held_out for model in models.values()]) < 0.3
    for held_out in (False, True):
        stock = Stock(np.random.default_rng(0), held_out=held_out)
        picked = {stock.pick("coffee table").model for _ in range(40)}
        assert {models[name].held_out for name in picked} == {held_out}


def test_every_name_in_a_recipe_is_in_stock_and_a_known_class():
    designs = table("designs")
    stocked = {model.label for model in catalogue().values() if not model.held_out}
    stocked |= {label_of(name) for name, entry in designs.items() if not entry.get("mounted")}
    assert set(names_in(table("rooms"))) <= stocked | set(designs)
    with Path(grounder.__file__).with_name("classes.csv").open() as classes:
        assert stocked <= {row["name"] for row in csv.DictReader(classes)}
