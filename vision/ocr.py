"""The text-reading network, reduced to the letters and digits that titles use."""

import os
import string
import unicodedata
from importlib.metadata import distribution

import cv2
import numpy as np

from vision.arrays import Array

ALPHABET = string.ascii_uppercase + string.digits
BLANK = len(ALPHABET)
LINE_HEIGHT = 48
# RapidOCR's wheel carries PaddleOCR's model. Its own pipeline would also load a text detector, and hides the scores.
_MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"


def letters(text: str) -> str:
    """A title without its case, accents, spaces and punctuation."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text).upper() if letter in ALPHABET)


class LineReader:
    def __init__(self) -> None:
        # Otherwise the import writes a device id to the home folder and looks up a host. No later call stops that.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime  # late: a full gallery may never need its 60 MB

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        model = str(distribution("rapidocr").locate_file(_MODEL))
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        symbols = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        self._folding = np.zeros((len(symbols), BLANK + 1), np.float32)
        for row, symbol in zip(self._folding, symbols, strict=True):
            if len(letter := letters(symbol)) == 1:
                row[ALPHABET.index(letter)] = 1
            # The icon beside a title is read as a digit or a foreign sign, so those may be passed over at a price.
            row[BLANK] = 0 if letter.isalpha() else 1 if symbol.isascii() and not letter else 0.3

    def read(self, line: Array) -> Array:
        """For each step along a BGR strip `LINE_HEIGHT` high, the log-probability of each letter and of the blank."""
        scaled = cv2.dnn.blobFromImage(line, 1 / 127.5, mean=(127.5, 127.5, 127.5))
        chances = self._session.run(None, {"x": scaled})[0][0] @ self._folding
        logs: Array = np.log(chances + 1e-7)
        return logs
