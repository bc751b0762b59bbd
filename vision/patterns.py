"""A card's pattern: its edges and strokes, with the light taken out, so that two pictures can be correlated."""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.layout import Box

THUMB = (24, 33)
COARSE = (48, 67)
FINE = (96, 134)


def blur(image: Array, sigma: float) -> Array:
    size = 2 * int(2.5 * sigma) + 1
    return cv2.GaussianBlur(image, (size, size), sigma, borderType=cv2.BORDER_REPLICATE)


def pattern(grey: Array) -> Array:
    """Band-pass, then divide by the local contrast. The floor keeps the noise in flat areas quiet."""
    band = blur(grey, 0.9) - blur(grey, 3.0)
    energy = blur(band * band, 4.0)
    result: Array = band / np.sqrt(energy + (0.15 * cv2.mean(energy)[0] + 0.25))
    return result


@cache
def interior(size: tuple[int, int]) -> Array:
    """Weights that leave out the rim, where the table and the card's round corners show."""
    weights = np.zeros(size[::-1], np.float32)
    rim = max(1, round(size[0] * 0.03))
    weights[rim:-rim, rim:-rim] = 1
    weights.flags.writeable = False
    return weights


def window(box: Box) -> Array:
    """Weights at the fine size that keep one part, given in fractions of the card."""
    weights = np.zeros(FINE[::-1], np.float32)
    left, top, right, bottom = np.multiply(box, FINE * 2).round().astype(int)
    weights[top:bottom, left:right] = 1
    return weights


def unit(image: Array) -> Array:
    """The interior as a vector of length 1, so that a dot product is a correlation."""
    vector: Array = (image * interior((image.shape[1], image.shape[0]))).ravel()
    return vector / (float(np.linalg.norm(vector)) + 1e-6)


def correlation(a: Array, b: Array, weights: Array) -> float:
    weighted = a * weights
    return float(np.vdot(weighted, b) / np.sqrt(np.vdot(weighted, a) * np.vdot(b * weights, b) + 1e-6))


def agreement(a: Array, b: Array, sigma: float) -> Array:
    """The correlation around each pixel. It is near 0 where either side is flat."""
    local: Array = blur(a * b, sigma) / np.sqrt((blur(a * a, sigma) + 0.03) * (blur(b * b, sigma) + 0.03))
    return local


def unexplained(images: Array, rivals: list[Array], visible: Array) -> Array:
    """What is left of each image after taking away the closest blend of the rivals."""
    if not rivals:
        return images
    basis = np.stack(rivals).reshape(len(rivals), -1)
    weighted = basis * visible.ravel()
    normal = weighted @ basis.T
    ridge = np.diag(1e-5 * normal.diagonal() + 1e-4)
    blend = np.linalg.solve(normal + ridge, weighted @ images.reshape(len(images), -1).T)
    rest: Array = images - (blend.T @ basis).reshape(images.shape)
    return rest


def cornerness(grey: Array) -> Array:
    """High where brightness changes in two directions, as in print. Wood grain and shadows change in one."""
    light = np.log(grey.astype(np.float32) + 20)
    return np.sqrt(np.maximum(cv2.cornerMinEigenVal(blur(light, 0.8), 5), 0))
