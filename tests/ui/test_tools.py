from mvlesson.markup.exchange import Reply
from mvlesson.practice import WORKED, lessons
from mvlesson.ui import tools
from mvlesson.ui.form import Form, offered
from mvlesson.ui.text import STATIC


def test_a_light_page_has_the_question_and_names_the_form_that_marks_it(monkeypatch):
    assert "marimo-anywidget" in tools.TypedQuestion(WORKED["plug-in"], "h0", "Find it.").text
    monkeypatch.setenv(STATIC, "1")
    page = tools.TypedQuestion(WORKED["plug-in"], "h0", "Find it.").text
    assert "marimo-anywidget" not in page and "data-form" not in page  # it is no lesson's problem
    assert "To have your answer marked, run the course" in page
    assert page.index("Find it.") < page.index("<details") < page.index("0.45")

    part = lessons.TEN_CARS.parts[0].name
    assert "data-form" in tools.TypedQuestion(lessons.TEN_CARS, part).text
    assert ["mvlesson.practice.pages.question:from_recipe", [part, "TEN_CARS"]] in offered()


def test_a_request_that_fails_is_still_answered(monkeypatch):
    form, sent = Form(lambda request: Reply(focus=str(1 / int(request.on))), "test"), []
    monkeypatch.setattr(form.widget, "send", sent.append)
    for id, request in enumerate(
        [{"action": "x", "on": "0"}, {"nonsense": 1}, {"action": "x", "on": "2"}]
    ):
        form.widget._handle_custom_msg({"id": id, "request": request}, [])
    assert [(each["id"], bool(each["reply"]["trouble"])) for each in sent] == [
        (0, True),
        (1, True),
        (2, False),
    ]
