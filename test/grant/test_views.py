from dataclasses import replace

import numpy as np
import pytest
import torch

from ors3d_ros.grant.encoder.views import ViewCache


@pytest.fixture(scope="module")
def corner(kitchen):
    return replace(kitchen, keyframes=kitchen.keyframes[:2])


@pytest.fixture(scope="module")
def first_look(grant, corner):
    views = (cache := ViewCache(grant.priors)).look(corner)
    return views, {name: cache.saved(name) for name in cache.names}


def test_saved_encodings_give_the_same_views_with_no_model(grant, corner, first_look):
    (views, encodings), cache = first_look, ViewCache(grant.priors)
    again = cache.look(replace(corner, encodings=encodings))
    assert cache.fresh == []
    for before, after in zip(views.values(), again.values(), strict=True):
        assert all(map(torch.equal, before.patches, after.patches))
        assert np.array_equal(before.frame.depth, after.frame.depth)


def test_only_new_keyframes_are_encoded_and_moved_ones_follow(grant, kitchen, first_look):
    cache, (retired, kept, new) = ViewCache(grant.priors), kitchen.keyframes[:3]
    cache.look(replace(kitchen, keyframes=(retired, kept), encodings=first_look[1]))
    moved = replace(kept, pose=new.pose)
    views = cache.look(replace(kitchen, keyframes=(moved, new)))
    assert (cache.fresh, cache.names) == ([new.id], [kept.id, new.id])
    assert np.array_equal(views[kept.id].frame.pose, new.pose)


def test_encodings_of_other_models_or_damaged_ones_are_made_anew(grant, corner, first_look):
    (first, other), (second, _) = first_look[1].items()
    other = other.replace(grant.priors.fingerprint, bytes(32))
    (cache := ViewCache(grant.priors)).look(replace(corner, encodings={first: other, second: b"?"}))
    assert cache.fresh == [first, second]
