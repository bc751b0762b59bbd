import pytest

from tests.replay import records
from tests.replay.cosmic import replay


@pytest.mark.slow
@pytest.mark.parametrize("name", ["scenarios", "scenarios-expansions"])
def test_every_worked_scenario_comes_out_as_expected(shared, name):
    scenarios = records(shared / "cosmic" / f"{name}.jsonl")
    expected = {scenario["id"]: scenario.pop("expect") for scenario in scenarios}
    assert expected
    worked_out = {scenario["id"]: replay(scenario)["expect"] for scenario in scenarios}
    assert {name: found for name, found in worked_out.items() if found != expected[name]} == {}
