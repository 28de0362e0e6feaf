"""The rules for custom resources keep their accuracy on Argo CD's labelled objects."""

import pytest

from tests.custom.score import CORPUS, TARGETS, read, score


@pytest.mark.skipif(not CORPUS.is_file(), reason="../shared/cases/argo is not there")
@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.name)
def test_the_rules_meet_their_target(rollproof_binary, target):
    result = score(rollproof_binary, read(CORPUS), generic_only=target.generic_only)
    assert result.meets(target), str(result)
