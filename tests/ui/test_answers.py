import marimo as mo

from mvlesson.practice import WORKED, check
from mvlesson.ui import answers
from mvlesson.ui.text import STATIC


def test_the_static_site_shows_only_the_question_and_its_solution(monkeypatch):
    assert "marimo-anywidget" in answers.Question("plug-in", "h0", "Find it.").show().text
    monkeypatch.setenv(STATIC, "1")
    page = answers.Question("plug-in", "h0", "Find it.").show().text
    assert "marimo-anywidget" not in page
    assert page.index("Find it.") < page.index("<details") < page.index("0.45")


def test_a_question_gives_credit_for_following_an_earlier_one():
    h0, covariance = answers.Question("plug-in", "h0"), answers.Question("plug-in", "mean_cov")
    assert "mv-feedback" not in covariance.show(h0).text
    h0.typed, covariance.typed = "0.5", "0.5S"
    assert "mv-carried" in covariance.show(h0).text
    assert "mv-incorrect" in covariance.show().text


def test_boxes_can_be_put_in_a_dictionary():
    boxes = mo.ui.dictionary({"S": answers.Box(WORKED["plug-in"], "S", "E/6", button=False)})
    assert boxes["S"].widget.typed == "E/6"


def test_typed_text_stays_text():
    typed = "1 + <img src=x>"
    panel = answers.feedback(check("plug-in", "h0", typed), typed).text
    assert "<img" not in panel and "&lt;img src=x" in panel
