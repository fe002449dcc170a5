import pytest


def only(*quick, of):
    """Cases for `parametrize`. All but the `quick` ones are left to --thorough."""
    return [pytest.param(case, marks=() if case in quick else pytest.mark.thorough) for case in of]
