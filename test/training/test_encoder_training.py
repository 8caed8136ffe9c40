import json

import numpy as np
import pytest

from ors3d_ros.errors import Refusal
from ors3d_ros.grant.encoder.network import SceneNetwork
from ors3d_ros.grant.encoder.scene_encoder import BARE, SceneEncoder
from ors3d_ros.grant.grounder.calibration import Calibration
from ors3d_ros.scene.scene import Scene
from ors3d_ros.scene.sources.saving import write_cloud
from ors3d_ros.training.calibration import calibrate
from ors3d_ros.training.encoder import train_encoder
from ors3d_ros.training.rooms import TrainingRoom, cache_rooms, read_scan, scan_makers
from ors3d_ros.training.run import join_team


@pytest.fixture(scope="module")
def scan_folder(scan, tmp_path_factory):
    """A generated bathroom, saved as a user's own labelled scan would be."""
    folder, instances = tmp_path_factory.mktemp("scan"), scan.instances
    write_cloud(Scene(scan.scene.points, scan.scene.colors), folder / "cloud.ply")
    np.save(folder / "instance.npy", np.where(instances < 0, -1, instances + 100))
    objects = ({"id": index + 100, "label": label} for index, label in enumerate(scan.labels))
    (folder / "objects.jsonl").write_text("\n".join(map(json.dumps, objects)))
    return folder


@pytest.fixture(scope="module")
def files(grant, scan_folder, tmp_path_factory):
    return cache_rooms(tmp_path_factory.mktemp("run"), grant.priors, 0, [scan_folder])


def test_the_network_learns_which_queries_of_a_users_scan_are_objects(grant, files, tmp_path):
    device = grant.priors.device
    network = SceneNetwork.load(
        train_encoder(files, tmp_path, grant.priors, join_team("auto"), steps=60, seed=0), device
    )
    room = TrainingRoom.load(files[0], device)
    encoder = SceneEncoder(grant.priors, grant.vocabulary, network, grant.scene_encoder.calibration)
    queries = encoder.queries(room.superpoints, [room.lifted], bare=True, blend=BARE)
    truth = room.superpoints.sum(room.instances[:, None] == np.arange(len(room.labels)))
    shared = queries.members @ truth
    sizes = queries.members @ np.bincount(room.superpoints.labels)
    ious = (shared / (sizes[:, None] + truth.sum(axis=0) - shared)).max(axis=1)
    assert np.corrcoef(ious, np.exp(queries.quality))[0, 1] > 0.5


def test_calibration_refits_only_the_kind_of_scene_that_it_was_shown(grant, scan_folder, tmp_path):
    old = grant.scene_encoder.calibration
    new = Calibration.load(calibrate(scan_makers(0, [scan_folder]), tmp_path, grant, 0))
    assert new.with_frames == old.with_frames
    assert new.bare != old.bare
    strong, weak = np.array([[-0.5, -0.2, 0, 3, 2, 0.9, 0], [-12, -2, -5, 0, 0, 0.1, -3]])
    assert new.bare(strong) > 0.5 > new.bare(weak)


def test_labels_that_do_not_fit_the_cloud_are_refused(scan_folder, tmp_path):
    for name in ("cloud.ply", "objects.jsonl"):
        (tmp_path / name).symlink_to(scan_folder / name)
    np.save(tmp_path / "instance.npy", np.zeros(5))
    with pytest.raises(Refusal, match="one id for each"):
        read_scan(tmp_path)
