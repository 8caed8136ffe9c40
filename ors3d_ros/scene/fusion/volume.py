"""Open3D's TSDF, with a short memory and a surface that is brought up to date block by block."""

from collections.abc import Iterable

import numpy as np
import open3d as o3d

from ors3d_ros.scene.frame import Frame, transform
from ors3d_ros.scene.scene import Voxels
from ors3d_ros.scene.space.grid import cell_codes

_SIDE = 8  # voxels along a block
_STRIDES = (1, _SIDE, _SIDE**2)  # between voxels along x, y and z
_TRUNCATION = 3.0  # voxels
_MEMORY = 8.0  # frames that a voxel's past is worth at most, however long it was watched
_FAINT = 0.2  # the weight of a past that the next reading is to outvote
_BLOCK_BYTES = 20 * _SIDE**3
_FIRST_BLOCKS = 9000  # enough for a room, since growing the buffers holds up the camera
_BATCH = 2000  # blocks handled at once, which bounds the scratch memory
_ATTRIBUTES = ("tsdf", "weight", "color")
_NOWHERE = np.empty((0, 3), np.float32)
_NO_POINTS = np.empty((0, 4), np.float32)


class Volume:
    def __init__(self, voxel_size: float, megabytes: float, *, mostly_floor: bool = False) -> None:
        self.voxel_size = voxel_size
        self.full = False  # a new place has been left out for want of room
        self._most_blocks = int(megabytes * 1e6 / _BLOCK_BYTES)
        self._grid = self._empty_grid(_FIRST_BLOCKS)
        # A plane that lies exactly on the lattice has no zero crossing, and floors are at z = 0.
        self._to_grid = np.eye(4)
        self._to_grid[:3, 3] = 0.37 * voxel_size
        if mostly_floor:  # which then fills one layer of blocks, and not two
            self._to_grid[2, 3] += _SIDE // 2 * voxel_size
        self._blocks = np.empty((0, 3), np.int32)
        # By block's code: rows of x, y and z in the grid's frame, and four bytes of colour.
        self._patches: dict[int, np.ndarray] = {}

    @classmethod
    def of(cls, voxels: Voxels, megabytes: float) -> "Volume":
        volume = cls(voxels.size, max(megabytes, (len(voxels.blocks) + 1) * _BLOCK_BYTES / 1e6))
        volume._to_grid = voxels.to_grid
        if len(voxels.blocks):
            rows = volume._find(volume._admit(voxels.blocks))
            tsdf, weight, color = volume._values()
            tsdf[rows], weight[rows] = voxels.tsdf, voxels.weight
            color[rows] = voxels.color
            volume._extract(voxels.blocks)
        return volume

    def voxels(self) -> Voxels:
        blocks = self._blocks[np.argsort(cell_codes(self._blocks))]
        batches = np.array_split(self._find(blocks), len(blocks) // _BATCH + 1)
        tsdf, weight, color = self._values()
        return Voxels(
            self.voxel_size,
            self._to_grid,
            blocks,
            np.concatenate([tsdf[rows].astype(np.float16) for rows in batches]),
            np.concatenate([np.ceil(weight[rows]).astype(np.uint8) for rows in batches]),
            np.concatenate([_bytes(color[rows]) for rows in batches]),
        )

    @property
    def megabytes(self) -> float:
        return len(self._blocks) * _BLOCK_BYTES / 1e6

    def move(self, motion: np.ndarray) -> None:
        self._to_grid = self._to_grid @ np.linalg.inv(motion)

    def forget(self, points: np.ndarray) -> None:
        """Make the blocks around these points as if they had never been seen."""
        blocks, (tsdf, weight, _) = self._around(points), self._values()
        rows = self._find(blocks)
        tsdf[rows] = weight[rows] = 0
        self._refresh(blocks)

    def integrate(
        self,
        frames: Iterable[Frame],
        max_depth: float,
        doubted: np.ndarray = _NOWHERE,
        faded: np.ndarray = _NOWHERE,
    ) -> None:
        """Average frames in near their readings, and around the `doubted` points.

        Around the points that have `faded`, what a frame shows replaces the past at once.
        """
        touched = [self._average_in(frame, max_depth, doubted, faded) for frame in frames]
        self._refresh(np.vstack(touched))

    def _average_in(
        self, frame: Frame, max_depth: float, doubted: np.ndarray, faded: np.ndarray
    ) -> np.ndarray:
        """Average one frame in, and return the blocks that it touched."""
        depth = o3d.t.geometry.Image(frame.millimetres())
        color = o3d.t.geometry.Image(np.ascontiguousarray(frame.color))
        extrinsics = np.linalg.inv(self._to_grid @ frame.pose)
        view = o3d.core.Tensor(frame.intrinsics), o3d.core.Tensor(extrinsics), 1000.0
        near = self._grid.compute_unique_block_coordinates(depth, *view, max_depth, _TRUNCATION)
        blocks, emptied = self._admit(near.numpy()), self._around(doubted)
        weight, rows = self._values()[1], self._find(self._around(faded))
        weight[rows] = np.minimum(weight[rows], _FAINT)
        # A reading too far to be fused still shows that the way to it is clear.
        others = blocks[~np.isin(cell_codes(blocks), cell_codes(emptied))]
        for some, reach in ((emptied, 1e3), (others, max_depth)):
            if len(some):
                self._grid.integrate(o3d.core.Tensor(some), depth, color, *view, reach, _TRUNCATION)
        blocks = np.vstack([blocks, emptied])
        weight, rows = self._values()[1], self._find(blocks)
        weight[rows] = np.minimum(weight[rows], _MEMORY)
        return blocks

    def surface(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the points and their colours. The same frames give the same order."""
        rows = np.concatenate([_NO_POINTS, *map(self._patches.__getitem__, sorted(self._patches))])
        return self._in_scene(rows), rows.view(np.uint8)[:, 12:15].copy()

    def surface_before(self, frame: Frame, max_depth: float) -> np.ndarray:
        """Return the points of the blocks that reach into a frame's view, hidden or not."""
        side = _SIDE * self.voxel_size
        pixels, z = frame.project(self._in_scene((self._blocks + np.float32(0.5)) * side))
        middle = np.array(frame.depth.shape[::-1]) / 2
        slack = side * frame.intrinsics[0, 0] / np.maximum(z, 1e-3)[:, None]
        inside = (z > 0) & (z < max_depth) & (abs(pixels - middle) < middle + slack).all(axis=1)
        patches = (self._patches[code] for code in cell_codes(self._blocks[inside]).tolist())
        return self._in_scene(np.concatenate([_NO_POINTS, *patches]))

    def touches(self, points: np.ndarray) -> np.ndarray:
        """Mark the points that lie on a surface, give or take the truncation."""
        voxels = np.rint(transform(self._to_grid, points) / self.voxel_size).astype(np.int32)
        rows, within = self._find(voxels // _SIDE), voxels % _SIDE @ _STRIDES
        tsdf, weight, _ = self._values()
        return (rows >= 0) & (weight[rows, within] > 0) & (abs(tsdf[rows, within]) < 0.9)

    def _values(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return views of Open3D's buffers, a row a block, which hold until a block is added."""
        tsdf, weight, color = (self._grid.attribute(name).numpy() for name in _ATTRIBUTES)
        shape = len(tsdf), _SIDE**3
        return tsdf.reshape(shape), weight.reshape(shape), color.reshape(*shape, 3)

    def _find(self, blocks: np.ndarray) -> np.ndarray:
        """Return each block's row, or -1."""
        if not len(blocks):
            return np.empty(0, int)
        rows, found = self._grid.hashmap().find(o3d.core.Tensor(np.ascontiguousarray(blocks)))
        return np.where(found.numpy(), rows.numpy(), -1).astype(int)

    def _held(self, blocks: np.ndarray) -> np.ndarray:
        """Return those of the blocks that exist, each once."""
        blocks = blocks.reshape(-1, 3)
        blocks = blocks[np.unique(cell_codes(blocks), return_index=True)[1]]
        return blocks[self._find(blocks) >= 0]

    def _around(self, points: np.ndarray) -> np.ndarray:
        reach = _TRUNCATION * (2 * np.indices((2, 2, 2)).reshape(3, -1).T - 1)
        voxels = transform(self._to_grid, points)[:, None] / self.voxel_size + reach
        return self._held((voxels // _SIDE).astype(np.int32))

    def _admit(self, blocks: np.ndarray) -> np.ndarray:
        """Make the blocks that are new, if there is room, and return those that then exist."""
        known = self._find(blocks) >= 0
        count = len(self._blocks) + int(np.count_nonzero(~known))
        if count > self._most_blocks:
            self.full, blocks, count = True, blocks[known], len(self._blocks)
        # Open3D doubles its buffers unless they have room for every block that it is handed.
        if count + 2 * len(blocks) > self._grid.hashmap().capacity():
            self._grow(min(int(1.4 * count), self._most_blocks) + 3 * min(len(blocks), 3000))
        if count > len(self._blocks):
            self._grid.hashmap().activate(o3d.core.Tensor(blocks[~known]))
            self._blocks = np.vstack([self._blocks, blocks[~known]])
        return blocks

    def _empty_grid(self, capacity: int) -> o3d.t.geometry.VoxelBlockGrid:
        return o3d.t.geometry.VoxelBlockGrid(
            _ATTRIBUTES, (o3d.core.float32,) * 3, (1, 1, 3), self.voxel_size, _SIDE, capacity
        )

    def _grow(self, capacity: int) -> None:
        """Move to larger buffers. Open3D's own `reserve` would hold up the camera for seconds."""
        if capacity <= self._grid.hashmap().capacity():
            return
        old_rows, old_values = self._find(self._blocks), self._values()
        self._grid = self._empty_grid(capacity)
        if len(self._blocks):
            self._grid.hashmap().activate(o3d.core.Tensor(self._blocks))
        rows = self._find(self._blocks)
        for new, old in zip(self._values(), old_values, strict=True):
            for start in range(0, len(rows), _BATCH):
                new[rows[start : start + _BATCH]] = old[old_rows[start : start + _BATCH]]

    def _refresh(self, blocks: np.ndarray) -> None:
        """Extract the surface of these blocks and of those before them, which share crossings."""
        self._extract(self._held(blocks[:, None] - np.eye(4, 3, dtype=np.int32)))

    def _extract(self, blocks: np.ndarray) -> None:
        for batch in (blocks[start : start + _BATCH] for start in range(0, len(blocks), _BATCH)):
            owners, points = map(np.concatenate, zip(*self._crossings(batch), strict=True))
            ends = np.bincount(owners, minlength=len(batch)).cumsum().tolist()
            points = points.take(np.argsort(owners, kind="stable"), axis=0)
            # Copies, or one block that is never seen again would keep the whole batch alive.
            patches = (points[a:b].copy() for a, b in zip([0, *ends], ends, strict=False))
            self._patches.update(zip(cell_codes(batch).tolist(), patches, strict=True))

    def _crossings(self, blocks: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each axis, return where the distance changes sign, and in which of the blocks."""
        tsdf, _, color = self._values()
        rows, voxels = self._find(blocks), np.arange(_SIDE**3)
        corners = np.column_stack([voxels // stride % _SIDE for stride in _STRIDES])
        own = tsdf[rows]  # zero where nothing was seen, which crosses nothing
        found = []
        for axis, stride in enumerate(_STRIDES):
            beside = self._find(blocks + np.eye(3, dtype=np.int32)[axis])
            last = corners[:, axis] == _SIDE - 1
            onward = np.where(last, voxels - (_SIDE - 1) * stride, voxels + stride)
            ahead = np.roll(own, -stride, axis=1)
            ahead[:, last] = tsdf[beside[:, None], onward[last]] * (beside >= 0)[:, None]
            flat = np.flatnonzero(own * ahead < 0)
            owner, voxel = np.divmod(flat, _SIDE**3)
            share = own.take(flat) / (own.take(flat) - ahead.take(flat))
            first, second = (
                color.reshape(-1, 3).take(row * _SIDE**3 + index, axis=0)
                for row, index in (
                    (rows[owner], voxel),
                    (np.where(last[voxel], beside[owner], rows[owner]), onward[voxel]),
                )
            )
            points = np.zeros((len(flat), 4), np.float32)
            points[:, :3] = blocks.take(owner, axis=0) * _SIDE + corners.take(voxel, axis=0)
            points[:, axis] += share
            points *= self.voxel_size
            points.view(np.uint8)[:, 12:15] = _bytes(first + share[:, None] * (second - first))
            found.append((owner, points))
        return found

    def _in_scene(self, rows: np.ndarray) -> np.ndarray:
        return transform(np.linalg.inv(self._to_grid), rows[:, :3])


def _bytes(color: np.ndarray) -> np.ndarray:
    return (color + 0.5).astype(np.uint8)
