"""Dice that show each outcome in turn, so that a play can be weighed exactly."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, first
from labsim.core.fast.pile import zeros
from labsim.core.fast.random_streams import mix

WHOLE: Final = 6**10
"""The weight of all branches together."""
FACES: Final = 0b1111110


@final
class DiceTree:
    """Walks the tree of a play's rolls, depth first. The play is made again for each branch.

    Faces that have the same result share a branch. Below `finest`, a branch forks no more, and its
    dice fall at random.
    """

    def __init__(self) -> None:
        self.walking = False
        self.finest: i64 = WHOLE
        self.weight: i64 = WHOLE
        self.luck: i64 = 0
        self.depth: i64 = 0
        self.forks: i64 = 0
        self.untried: Final = zeros(64)
        """For each fork on the way, the lowest face of this branch and of those still to come."""

    def begin(self, finest: i64, luck: i64) -> None:
        self.walking = True
        self.finest = finest
        self.luck = luck
        self.weight = WHOLE
        self.depth = self.forks = 0

    def next_branch(self) -> bool:
        """Turn to the next branch, and say whether there is one."""
        self.forks = self.depth
        self.weight = WHOLE
        self.depth = 0
        while self.forks:
            faces = self.untried[self.forks - 1]
            self.untried[self.forks - 1] = faces & (faces - 1)
            if faces & (faces - 1):
                return True
            self.forks -= 1
        return False

    def die(self, one_result: i64, another: i64) -> i64:
        """A die on which a new result begins at each of two faces, which may be the same."""
        return self.die_with(bit(clamp(one_result, 1, 7)) | bit(clamp(another, 1, 7)))

    def die_with(self, results: i64) -> i64:
        """A die on which a new result begins at each face of a bit set."""
        faces = (bit(1) | results) & FACES
        if faces == bit(1):
            return 1
        return self._fork(faces, 6)

    def lower_of_two(self) -> i64:
        """The lower of two dice: 1 in 11 of 36 rolls, 2 in 9, and 4 (about their mean) in 16."""
        rolls = self._fork(bit(1) | bit(12) | bit(21), 36)
        return i64(1) if rolls < 12 else i64(2) if rolls < 21 else i64(4)

    def _fork(self, faces: i64, sides: i64) -> i64:
        if self.weight < self.finest:
            self.luck = mix(self.luck + 1)
            return 1 + ((self.luck * sides) >> 32)
        if self.depth == self.forks:
            self.untried[self.forks] = faces
            self.forks += 1
        faces = self.untried[self.depth]
        self.depth += 1
        face = first(faces)
        self.weight = self.weight // sides * (first((faces & (faces - 1)) | bit(sides + 1)) - face)
        return face
