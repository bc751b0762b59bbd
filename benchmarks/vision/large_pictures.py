"""One photo at 50 megapixels, in each form that is dear to decode."""

import cv2
import numpy as np
from PIL import Image
from pillow_heif import from_bytes

SIZE = (8160, 6120)
_QUICK_HEIC = {"quality": 60, "enc_params": {"preset": "ultrafast"}}


def _with_alpha(image):
    return np.dstack([image, np.broadcast_to(np.linspace(255, 230, SIZE[0]).astype(np.uint8), SIZE[::-1])])


def _deep(image):
    return image.astype(np.uint16) * 257


def _pillow(path, image, **options):
    Image.fromarray(image).save(path, **options)


def _png(path, image, level=1):
    cv2.imwrite(str(path), image[..., [2, 1, 0, 3][: image.shape[2]]], (cv2.IMWRITE_PNG_COMPRESSION, level))


def _heic(path, mode, image):
    from_bytes(mode, SIZE, image.tobytes()).save(path, **_QUICK_HEIC)


FORMS = {
    "plain.jpg": _pillow,
    "progressive.jpg": lambda path, image: _pillow(path, image, progressive=True, subsampling=0),
    "lossy.webp": lambda path, image: _pillow(path, image, method=0),
    "lossless-alpha.webp": lambda path, image: _pillow(path, _with_alpha(image), lossless=True, method=0, quality=0),
    "uncompressed.png": lambda path, image: _png(path, image, level=0),
    "8-bit.heic": lambda path, image: _heic(path, "RGB", image),
    "16-bit-alpha.png": lambda path, image: _png(path, _deep(_with_alpha(image))),
    "alpha.webp": lambda path, image: _pillow(path, _with_alpha(image), method=0),
    "10-bit.heic": lambda path, image: _heic(path, "RGB;16", _deep(image)),
    "alpha.heic": lambda path, image: _heic(path, "RGBA", _with_alpha(image)),
}


def large_pictures(photo, folder):
    """Their paths. Those that are in the folder already are not made again."""
    folder.mkdir(parents=True, exist_ok=True)
    image = cv2.resize(cv2.imread(str(photo))[..., ::-1], SIZE)
    for name, write in FORMS.items():
        if not (folder / name).exists():
            write(folder / name, image)
    return [folder / name for name in FORMS]
