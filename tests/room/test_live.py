"""A running room, as its phones and its lecturer use it. On loopback."""

import asyncio
import re
import subprocess
from functools import wraps
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from websockets.exceptions import InvalidStatus

from tests import harness
from tests.room.people import GROWER, Lecturer, Person, Phone, leave, question, room


@pytest.fixture(scope="module")
def live():
    with room(course=harness.LAZY_COURSE, stderr=subprocess.PIPE) as (server, base, key):
        yield base, key
        server.kill()
        assert server.stdout.read().endswith("Press Ctrl-C to stop.\n")  # and logged nothing since
        assert server.stderr.read() == ""


def in_loop(test):
    async def then_leave(**fixtures):
        try:
            await test(**fixtures)
        finally:
            await leave()

    return harness.own_loop(wraps(test)(lambda **fixtures: asyncio.run(then_leave(**fixtures))))


@in_loop
async def test_a_phone_has_one_vote_which_it_can_change_until_the_vote_closes(live):
    base, key = live
    lecturer = await Lecturer().join(base, key)
    await lecturer.do(**question())
    one, two = await Phone().join(base), await Phone().join(base)
    assert lecturer.socket.protocol.extensions and not one.socket.protocol.extensions
    tab = await Phone(one.token).join(base)
    assert [await one.vote("A"), await tab.vote("C"), await two.vote("C")] == ["A", "C", "C"]
    await one.sees("C", "mine")
    assert await two.vote("Z") == "C"
    await two.socket.close()
    assert (await two.join(base)).state["mine"] == "C"

    first = one.state["ballot"]
    await lecturer.move("results")
    assert await one.vote("B") == "C"
    assert lecturer.counts() == ["0", "0", "2", "0"]
    await lecturer.move("again")
    assert await one.vote("A", ballot=first) == ""
    assert await one.vote("B") == "B"
    await lecturer.move("answer")
    assert lecturer.counts() == ["0", "0", "0", "1", "2", "0", "0", "0"]

    second = one.state["ballot"]
    await lecturer.do(**question())  # the same question again is another vote
    assert await two.vote("A", ballot=second) == ""
    assert lecturer.state["count"] == "0 voted"


@in_loop
async def test_a_press_that_is_sent_twice_takes_one_step(live):
    lecturer = await Lecturer().join(*live)

    async def twice(**command):
        heard, ends = lecturer.state["heard"], lecturer.state["scene"]
        await lecturer.send(**command, ends=ends)
        await lecturer.until(lambda state: state["heard"] == heard + 1)
        scene = lecturer.state["scene"]
        await lecturer.send(**command, ends=ends)
        await lecturer.until(lambda state: state["heard"] == heard + 2)
        assert ends != scene == lecturer.state["scene"]
        return ends

    await twice(**question())
    await twice(do="draw", id="s1", **GROWER)
    lines = await twice(do="move", to="means")
    heard = lecturer.state["heard"]
    await lecturer.send(do="move", to="truth", ends=lines)  # from a window that has fallen behind
    assert (await lecturer.until(lambda state: state["heard"] > heard))["step"] == "means"
    await twice(do="move", to="end")


@in_loop
async def test_until_it_is_told_a_phone_hears_the_same_whatever_the_answer_and_the_votes(live):
    base, key = live
    lecturer, heard = await Lecturer().join(base, key), []
    for right in "AD":
        await lecturer.do(**question(right))
        phone, other = await Phone().join(base), await Phone().join(base)
        await other.vote(right)
        await phone.vote("B")
        heard.append(re.sub(r'"(scene|ballot)":"\w+"', "", "".join(phone.said)))
    assert heard[0] == heard[1]
    await lecturer.move("results")
    assert not re.search("Because|mv-true|Right", await phone.sees("closed"))
    await lecturer.move("answer")
    assert re.findall(r'mv-true">\s*<button[^>]*value="(.)', await phone.sees("Because")) == ["D"]


@in_loop
async def test_only_the_key_drives_the_room_and_nobody_is_sent_it(live):
    base, key = live
    lecturer = await Lecturer().join(base, key)
    await lecturer.do(**question())
    for wrong in ("", key[:-1], key + "a", "é"):
        assert list((await Lecturer().join(base, wrong)).state) == ["refused", "wait"]
    assert "refused" in (await Person().open(f"{base}/join/lectern", question())).state
    phone = await Phone().join(base)
    await phone.send(do="move", to="answer", key=key)
    await phone.sees("could not read", "refused")
    assert (await Lecturer().join(base, key)).state["step"] == "open"
    with pytest.raises(InvalidStatus, match="403"):
        await Lecturer().join(base, key, origin="https://elsewhere.invalid")
    paths = ["/", "/join", "/assets/room/lectern.js", "/new-observation/"]
    pages = [urlopen(base + path).read().decode() for path in paths]
    assert key not in "".join([*pages, *phone.said, *lecturer.said])


@in_loop
async def test_a_phone_that_says_too_much_is_told_so(live):
    base, key = live
    await (await Lecturer().join(base, key)).do(**question())
    long, quick = await Phone().join(base), await Phone().join(base)
    await long.vote("A" * 300)
    assert "at most 200 characters" in long.state["refused"]
    for n in range(100):
        quick.socket.protocol.send_text(b'{"n": %d}' % n)
    quick.socket.send_data()
    await quick.sees("too many taps", "refused")
    tabs = [await Phone(long.token).join(base) for _ in range(5)]
    await tabs[0].sees("other tabs", "refused")
    assert await tabs[-1].vote("A") == "A"


@in_loop
async def test_each_phone_keeps_its_own_sample_and_the_projector_counts_what_they_are_told(live):
    base, key = live
    lecturer = await Lecturer().join(base, key)
    await lecturer.do(do="draw", id="s1", **GROWER)
    phones = [await Phone().join(base) for _ in range(3)]
    await lecturer.sees("3 samples, and 37 simulated", "count")
    before = [phone.state["html"] for phone in phones]
    await phones[0].socket.close()
    assert len(set(before)) == 3
    assert (await phones[0].join(base)).state["html"] == before[0]

    await lecturer.move("means")
    assert not re.search("true mean|crosses|missed", await phones[0].sees("Find it"))
    await lecturer.move("truth")
    phones += [await Phone().join(base) for _ in range(57)]  # latecomers
    told = [await phone.sees("true mean") for phone in phones]
    await lecturer.until(lambda state: state["count"] == "60 samples")
    assert lecturer.counts() == [f"{sum('Yours covered' in each for each in told)} of 60"]
    await lecturer.move("new")
    told = [re.findall("(covers|misses) it", await phone.sees("new case")) for phone in phones]
    assert lecturer.counts() == [
        f"{each.count('covers')} of 60" for each in zip(*told, strict=True)
    ]


@pytest.mark.thorough
def test_with_no_room_there_is_no_trace():
    with harness.running(harness.LAZY_COURSE) as (server, base):
        assert not re.search("mvlesson-key|/join/", urlopen(base).read().decode())
        with pytest.raises(HTTPError, match="404"):
            urlopen(base + "/join/")
        server.kill()
        assert "#key" not in server.stdout.read()
