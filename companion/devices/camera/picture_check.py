"""What is said about the camera's picture, by the set-up page and the self-test alike."""

from companion.play.messages import Message, say
from vision.reports import Problem, Snapshot


def faults(picture: Snapshot) -> list[Message]:
    # White cards pass for glare, which does no harm while every card is named.
    harmless = {Problem.GLARE} if picture.sightings and all(seen.id for seen in picture.sightings) else set()
    return [say(f"camera.picture.{problem.value}") for problem in picture.problems if problem not in harmless]


def summary(picture: Snapshot) -> Message:
    width, height = picture.size
    named = sum(seen.id is not None for seen in picture.sightings)
    return say("camera.picture", width=width, height=height, n=len(picture.sightings), named=named)
