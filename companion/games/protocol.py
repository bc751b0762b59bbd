"""The name under which `companion.play.protocol` was released."""

from companion.play.messages import Message
from companion.play.protocol import (
    UNNAMED,
    Advice,
    Answer,
    Command,
    Correction,
    Ending,
    Faces,
    Game,
    Option,
    Prompt,
    Proposal,
    Result,
    Sighting,
    Source,
    Step,
    Suggestion,
    Timer,
)

__all__ = [
    "UNNAMED",
    "Advice",
    "Answer",
    "Command",
    "Correction",
    "Ending",
    "Faces",
    "Game",
    "Message",
    "Option",
    "Prompt",
    "Proposal",
    "Result",
    "Sighting",
    "Source",
    "Step",
    "Suggestion",
    "Timer",
]
