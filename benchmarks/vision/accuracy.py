"""The rows about how many cards are named. Each is (input, target, product, baseline, met)."""

import random
import time
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.vision.baseline import Baseline
from benchmarks.vision.marking import Marks, labelled, mark
from companion.games.race.camera.layout import LAYOUT
from companion.games.race.cards.catalogue import titles
from tests.vision.drawing import Table
from vision.gallery import Gallery
from vision.service import Service


@dataclass
class Bench:
    shared: Path
    scratch: Path
    with_baseline: bool
    notes: list = field(default_factory=list)

    @property
    def race_faces(self):
        return self.shared / "vision/faces/rftg"

    def real(self):
        return labelled(self.shared / "vision/photos")

    def scenes(self, *classes, game="rftg"):
        return labelled(self.shared / "vision/scenes", classes=classes or None, game=game)

    def product(self, gallery, layout=LAYOUT):
        """Warmed up, so that start-up is not counted."""
        service = Service(gallery, self.scratch / "cache", titles(), layout=layout)
        service.recognise(self.scenes("phone")[0].path.read_bytes())
        return service

    def both(self, gallery, layout=LAYOUT):
        return [self.product(gallery, layout), Baseline(gallery) if self.with_baseline else None]

    def some_faces(self, gallery, count, seed):
        folder = self.scratch / f"{gallery.parent.name}-{gallery.name}-{count}-{seed}"
        chosen = random.Random(seed).sample(sorted(gallery.glob("*.jpg")), count)
        if not folder.exists():
            folder.mkdir(parents=True)
            for face in chosen:
                (folder / face.name).symlink_to(face)
        return folder, {face.stem for face in chosen}

    def run(self, recognisers, photos, *, among=None, spoil=bytes):
        """Marks for each recogniser. They take turns on each photo, so that a busy machine slows them alike."""
        totals = [Marks() for _ in recognisers]
        for photo in photos:
            data = spoil(photo.path.read_bytes())
            for place, recogniser in enumerate(recognisers):
                if recogniser:
                    start = time.process_time()
                    sightings = recogniser.recognise(data)
                    totals[place] += Marks(seconds=time.process_time() - start) + mark(photo, sightings, among=among)
        self.notes += [f"wrong: {each}" for each in totals[0].wrong]
        return totals


def _named(name, share, marks):
    cells = [f"{each.named}/{each.cards}, {len(each.wrong)} wrong" if each.cards else "" for each in marks]
    ours = marks[0]
    met = not ours.wrong and ours.named >= share * ours.cards
    return name, f"{share:.0%}, none wrong" if share else "none wrong", cells[0], "".join(cells[1:]), met


def _added(*runs):
    return [sum(marks, Marks()) for marks in zip(*runs, strict=True)]


def full(bench):
    both = bench.both(bench.race_faces)
    real, sharp = bench.run(both, bench.real()), bench.run(both, bench.scenes("phone", "overhead"))
    yield _named("real Race photos", 0.99, real)
    yield _named("phone and overhead scenes (synthetic)", 0.99, sharp)
    goods = _added(real, sharp)
    cells = [f"{each.goods_found}/{each.goods}, {each.goods_false} false" if each.goods else "" for each in goods]
    met = goods[0].goods_found >= 0.95 * goods[0].goods and not goods[0].goods_false
    yield "goods in those (synthetic)", "95%, none false", *cells, met
    webcam = bench.run(both, bench.scenes("webcam"))
    yield _named("webcam scenes (synthetic)", 0.95, webcam)
    ours, theirs = (each.seconds for each in _added(sharp, webcam))
    cells = (f"{ours:.1f} s, or {ours / theirs:.2f}", f"{theirs:.1f} s") if theirs else (f"{ours:.1f} s", "")
    yield "CPU time, all Race scenes (synthetic)", "0.20 of SIFT's", *cells, ours <= theirs / 5 if theirs else None
    cosmic = bench.run(bench.both(bench.shared / "vision/faces/cosmic", layout=None), bench.scenes(game="cosmic"))
    yield _named("Cosmic scenes (synthetic)", 0.95, cosmic)


def empty(bench):
    product = [bench.product(bench.scratch / "no-gallery")]
    large = [photo for photo in bench.real() if "8mp" in photo.path.name]
    rest = [photo for photo in bench.real() if photo not in large] + bench.scenes("webcam")
    yield _named("empty gallery: real 8 MP photos", 0.95, bench.run(product, large))
    sharp = bench.run(product, bench.scenes("phone", "overhead"))
    yield _named("empty gallery: phone and overhead (synthetic)", 0.85, sharp)
    yield _named("empty gallery: the 960 px photo, and webcam (synthetic)", 0, bench.run(product, rest))


def taught(bench):
    """Cosmic's cards have no title to read, so each must be offered for naming, and known from its cut-out."""
    faces = sorted((bench.shared / "vision/faces/cosmic").glob("*.jpg"))
    offered, marks = 0, Marks()
    for width in (110, 210):
        with TemporaryDirectory() as folder:
            gallery, order = Gallery(Path(folder) / "gallery"), random.Random(width).sample(faces, len(faces))
            service = Service(gallery.folder, Path(folder), {}, layout=None)
            for first, place, light in ((True, (500, 400, 3), 1.0), (False, (610, 350, 160), 0.75)):
                for face in order:
                    table = Table((1100, 800), width).lay(cv2.imread(str(face)), *place)
                    seen = service.recognise(table.photo(light=light))
                    marks.wrong += [f"{face.stem}: {card.id}" for card in seen if card.id not in (None, face.stem)]
                    if not first:
                        marks += Marks(cards=1, named=[card.id for card in seen] == [face.stem])
                    elif len(seen) == 1:
                        offered += 1
                        gallery.teach(face.stem, seen[0].cutout)
    bench.notes += [f"wrong: {each}" for each in marks.wrong]
    name = "Cosmic cards, offered for naming (synthetic)"
    yield name, "95%", f"{offered}/{marks.cards}", "", offered >= 0.95 * marks.cards
    yield _named("the same, turned and dimmer, once taught", 0.95, [marks])


def partial(bench):
    runs = []
    for seed in (11, 12):
        gallery, among = bench.some_faces(bench.race_faces, 30, seed)
        runs.append(bench.run(bench.both(gallery), bench.real() + bench.scenes(), among=among))
    yield _named("30 faces, two random draws: real photos and Race scenes", 0.9, _added(*runs))


def others(bench):
    whole, half = [], []
    for folder in sorted(path for path in (bench.shared / "photos").iterdir() if path.is_dir()):
        whole.append(bench.run(bench.both(folder / "gallery"), labelled(folder)))
        gallery, among = bench.some_faces(folder / "gallery", len(list(folder.glob("gallery/*.jpg"))) // 2, 11)
        half.append(bench.run(bench.both(gallery), labelled(folder), among=among))
    yield _named("real photos of other games", 0.98, _added(*whole))
    yield _named("the same, half the gallery taken out", 0.98, _added(*half))


def spoilt(bench):
    """A guard against tuning to the test photos as they are."""
    product, chance = [bench.product(bench.race_faces)], np.random.default_rng(11)

    def spoil(data):
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        size = np.array(image.shape[1::-1])
        side = round(0.7 * np.hypot(*size))
        turn = cv2.getRotationMatrix2D(size / 2, chance.uniform(0, 360), 0.7)
        turn[:, 2] += side / 2 - size / 2
        image = cv2.warpAffine(cv2.GaussianBlur(image, (0, 0), 0.8), turn, (side, side))
        image = image * chance.uniform(0.5, 0.9, 3) + chance.normal(0, 4, (side, side, 1))
        return cv2.imencode(".jpg", image.clip(0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 60))[1].tobytes()

    marks = bench.run(product, bench.real() * 3, spoil=spoil)
    yield _named("real Race photos turned, shrunk, dimmed, tinted and noisy", 0, marks)
