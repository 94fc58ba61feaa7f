"""A goal's key leaves out nothing that can change its result."""

import pytest

from kaluki.proofs.questions.edges import edge_goals
from kaluki.proofs.store import stored
from kaluki.proofs.store.goals import fits, new_finding
from kaluki.rulesets.library import load

GOALS = [goal for name in ("british", "tripoley") for goal in edge_goals(load(name))]


@pytest.mark.parametrize("goal", GOALS, ids=lambda goal: goal.title)
def test_changing_every_setting_that_keeps_the_key_keeps_the_findings(goal):
    (rules,), scope, changes = goal.rule_sets, goal.title.split()[1], {}
    for key, setting in rules.game.settings.items():
        for value in setting.neighbours(rules.choices[key].value)[:1]:
            others = edge_goals(rules.changed({key: value}), [scope])
            if [each.key for each in others] == [goal.key]:
                changes[key] = value
    (other,) = edge_goals(rules.changed(changes), [scope])
    finding = stored.stored_finding(goal.kind, goal.key)
    assert changes
    assert fits(finding, other)
    assert new_finding(other)["found"] == finding["found"]
