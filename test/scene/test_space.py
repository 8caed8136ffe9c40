"""Surfaces, the things on them, and rooms."""

import numpy as np
from missions import shell, solid

from ors3d_ros.scene.boxes import box_around, oriented_box
from ors3d_ros.scene.space.rooms import split_into_rooms
from ors3d_ros.scene.space.surfaces import level_surfaces, things_on

FLOOR, TOP = solid((0, 0, 0, 3, 3, 0)), solid((1, 1, 0.8, 2.2, 1.7, 0.8))


def test_things_on_a_counter_are_told_apart_from_each_other_and_from_the_wall():
    cup, book = (1.2, 1.2, 0.8, 1.3, 1.3, 0.9), (1.6, 1.3, 0.8, 1.8, 1.45, 0.825)
    points = np.vstack([FLOOR, TOP, solid((0, 1.7, 0, 3, 1.7, 2)), shell(cup), shell(book)])
    surfaces = level_surfaces(points, 0.0)
    found = [box_around(points[own]) for own in things_on(surfaces, points, 0.025)]
    assert [round(surface.height, 2) for surface in surfaces] == [0.8]
    assert np.allclose(sorted(found, key=lambda box: box[0]), [cup, book], atol=0.03)


def test_an_oriented_box_lies_along_its_object():
    turn = np.array([[np.cos(0.5), -np.sin(0.5), 0], [np.sin(0.5), np.cos(0.5), 0], [0, 0, 1]])
    pose, size = oriented_box(solid((-0.2, -0.05, 0, 0.2, 0.05, 0.1)) @ turn.T)
    assert np.allclose([*pose, *size], [0, 0, 0.05, 0.5, 0.4, 0.1, 0.1], atol=0.01)


def test_a_floor_is_split_at_a_doorway_and_not_at_a_lamp_or_a_wide_opening():
    def rooms(opening):
        walls = [(3, 0, 0, 3.1, 3 - opening, 2), (0, 0, 0, 6, 0, 2), (0, 3, 0, 6, 3, 2)]
        lamp = solid((1.4, 1.4, 0, 1.6, 1.6, 1.6))
        points = np.vstack([solid((0, 0, 0, 6, 3, 0)), lamp, *map(solid, walls)])
        return split_into_rooms(points, 0.0).at(np.array([[0.8, 1], [2.4, 2], [5, 1]]), -1).tolist()

    assert (rooms(0.9), rooms(2.0)) == ([0, 0, 1], [0, 0, 0])
