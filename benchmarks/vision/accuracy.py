"""The rows about how many cards are named. Each is (input, target, product, baseline, met)."""

import random
import time
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.vision import crowding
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
    race_runs: list = field(default_factory=list)
    """The product's marks on Race's pictures so far, for the rows about warnings."""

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
        chosen = random.Random(seed).sample(sorted(gallery.glob("*.jpg")), count)
        folder = self.linked(f"{gallery.parent.name}-{gallery.name}-{count}-{seed}", chosen)
        return folder, {face.stem for face in chosen}

    def linked(self, name, faces):
        folder = self.scratch / name
        if not folder.exists():
            folder.mkdir(parents=True)
            for face in faces:
                (folder / face.name).symlink_to(face)
        return folder

    def run(self, recognisers, photos, *, among=None, spoil=bytes):
        """Marks for each recogniser. They take turns on each photo, so that a busy machine slows them alike."""
        totals = [Marks() for _ in recognisers]
        for photo in photos:
            data = spoil(photo.path.read_bytes())
            for place, recogniser in enumerate(recognisers):
                if recogniser:
                    start = time.process_time()
                    survey = recogniser.survey(data)
                    totals[place] += Marks(seconds=time.process_time() - start)
                    marks = mark(photo, survey.sightings, among=among, unexplained=survey.unexplained)
                    totals[place] += marks
                    if place == 0 and marks.complete_warned:
                        self.notes.append(f"needless warning: {photo.path.name}")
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
    bench.race_runs += [real[0], sharp[0], webcam[0]]
    ours, theirs = (each.seconds for each in _added(sharp, webcam))
    cells = (f"{ours:.1f} s, or {ours / theirs:.2f}", f"{theirs:.1f} s") if theirs else (f"{ours:.1f} s", "")
    yield "CPU time, all Race scenes (synthetic)", "0.25 of SIFT's", *cells, ours <= theirs / 4 if theirs else None
    cosmic = bench.run(bench.both(bench.shared / "vision/faces/cosmic", layout=None), bench.scenes(game="cosmic"))
    yield _named("Cosmic scenes (synthetic)", 0.95, cosmic)


def empty(bench):
    product = [bench.product(bench.scratch / "no-gallery")]
    large = [photo for photo in bench.real() if "8mp" in photo.path.name]
    rest = [photo for photo in bench.real() if photo not in large] + bench.scenes("webcam")
    real, sharp, small = (bench.run(product, photos) for photos in (large, bench.scenes("phone", "overhead"), rest))
    bench.race_runs += real + sharp + small
    yield _named("empty gallery: real 8 MP photos", 0.95, real)
    yield _named("empty gallery: phone and overhead (synthetic)", 0.92, sharp)
    yield _named("empty gallery: the 960 px photo, and webcam (synthetic)", 0, small)


def crowded(bench):
    yield from _crowded_rows(bench, "crowded scenes (synthetic)", labelled(bench.shared / "vision/crowded"))


def fresh(bench):
    photos = crowding.scenes(bench.race_faces, bench.scratch / "crowding-400", range(400, 414))
    yield from _crowded_rows(bench, "crowded scenes from another renderer (synthetic)", photos)


def _crowded_rows(bench, name, photos):
    with_gallery = bench.run(bench.both(bench.race_faces), photos)
    by_title = bench.run([bench.product(bench.scratch / "no-gallery")], photos)
    for how, share, marks in (("with the gallery", 0.97, with_gallery), ("titles alone", 0.9, by_title)):
        bench.race_runs.append(marks[0])
        _, target, *cells, met = _named(name, share, marks)
        for place, each in enumerate(marks):
            if each.cards:
                cells[place] += (
                    f"; goods {each.goods_found}/{each.goods}, {each.goods_false} false; {each.seconds:.0f} s"
                )
        yield f"{name}, {how}", f"{target}, no false good", *cells, met and not marks[0].goods_false


def hard(bench):
    folder = bench.shared / "vision/hard"
    printings = bench.run(bench.both(folder / "yugioh/gallery"), labelled(folder / "yugioh"))
    yield _named("other printings and a pale face, real", 1, printings)
    among = set((folder / "twins/gallery.txt").read_text().split())
    gallery = bench.linked("twins", [bench.race_faces / f"{card}.jpg" for card in among])
    twins = bench.run(bench.both(gallery), labelled(folder / "twins"), among=among)
    yield _named("twins under goods, with a partial gallery (synthetic)", 0, twins)


def warnings(bench):
    """Over the groups `full`, `empty`, `crowded` and `fresh`, as far as they have run."""
    if not bench.race_runs:
        return
    marks = sum(bench.race_runs, Marks())
    met = marks.lacking_warned >= 0.95 * marks.lacking
    yield "a warning where a card is missed", "95%", f"{marks.lacking_warned}/{marks.lacking}", "", met
    met = marks.complete_warned <= 0.1 * marks.complete
    yield "a warning where none is", "at most 10%", f"{marks.complete_warned}/{marks.complete}", "", met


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
