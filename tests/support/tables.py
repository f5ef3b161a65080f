import pytest


def cases(names, table):
    """`parametrize`, with each case under the rule that it shows."""
    return pytest.mark.parametrize(names, table.values(), ids=list(table))
