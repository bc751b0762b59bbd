import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "companion"


@pytest.mark.parametrize("game", ["race", "cosmic"])
def test_only_its_own_folder_the_commands_and_the_translations_name_a_game(game):
    allowed = [SOURCE / "games" / game, SOURCE / "cli"]
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".html", ".css", ".js", ".svg")]
    naming = [path for path in files if re.search(rf"(?<![a-z]){game}(?![a-z])", path.read_text(), re.IGNORECASE)]
    assert naming
    assert [path for path in naming if not any(map(path.is_relative_to, allowed))] == []
