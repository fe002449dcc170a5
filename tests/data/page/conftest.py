import pytest
from markupsafe import Markup

from mvlesson.ui import data_pictures


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing takes most of a reply's time, and test_page_results.py is about the pictures."""
    monkeypatch.setattr(data_pictures, "at_each", lambda view, stops: Markup())
    monkeypatch.setattr(data_pictures, "residuals", lambda model, named: Markup())
