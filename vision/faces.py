"""What is kept of one gallery picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.colours import is_plain, is_sparse
from vision.framing import frame_card
from vision.keypoints import FACE_WIDTH, describe
from vision.patterns import COARSE, FINE, THUMB, pattern
from vision.photo import Photo
from vision.template import Template

_FEATURES = 300


@dataclass(frozen=True, slots=True)
class Face:
    thumb: Array
    coarse: Array
    fine: Array
    """Half precision: a large gallery must fit a Pi's memory."""
    colours: Array
    """BGR, at the coarse size."""
    places: Array
    """For each keypoint: x, y, size and angle, on a face `FACE_WIDTH` wide."""
    descriptors: Array
    plain: Array
    """Whether it has large areas of flat colour, as a single truth value."""
    sparse: Array
    """Whether it is mostly bare paper and print, as a single truth value."""
    has_layout: Array
    """Whether it has the layout that the recogniser was told, as a single truth value."""
    aspect: Array
    """Height over width, as a single number."""


def learn_face(photo: Photo, template: Template | None) -> Face:
    quad, has_layout = frame_card(photo, template)
    aspect = quads.height(quad) / quads.width(quad)
    grey = photo.grey(quad, (FACE_WIDTH, round(FACE_WIDTH * aspect))).astype(np.uint8)
    places, descriptors = describe(cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX), most=_FEATURES)
    colours, fine = photo.cut(quad, COARSE), pattern(photo.grey(quad, FINE))
    return Face(
        thumb=pattern(photo.grey(quad, THUMB)),
        coarse=pattern(photo.grey(quad, COARSE)).astype(np.float16),
        fine=fine.astype(np.float16),
        colours=colours,
        places=places,
        descriptors=descriptors,
        plain=np.array(is_plain(colours)),
        sparse=np.array(is_sparse(colours, fine)),
        has_layout=np.array(has_layout),
        aspect=np.array(aspect),
    )
