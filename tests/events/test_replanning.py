"""What --given takes over from a file of ours."""

import logging
from dataclasses import replace
from pathlib import Path

import pytest

import puzzlesat
from puzzlesat import InputError
from puzzlesat.problems.events import Apart
from puzzlesat.verbs.reports import answer_report

STORED = Path(__file__).parent.parent / "stored"
NAMES = ["Ann", "Bo", "Cy", "Smith, Jo", '"Di" <&>', "a_x0041_ b", "Flo", "Gus", "Hal"]
HOSTS, APART = ["Cy", "Smith, Jo", "Ann"], [NAMES[4:6], ["Bo", "Flo", "Gus"]]
WORDS = {"title": "=Spring <trip>", "round_word": "Day", "group_word": "Table 2"}
FORMATS = ["html", "xlsx", "text", "json"]


def solve(**options):
    options = {"names": NAMES, "size": 3, "rounds": 2, "jobs": 1, "timeout": 100} | options
    return puzzlesat.solve("event", **options)


def written(answer, format, folder):
    if format in ("html", "xlsx"):
        data = puzzlesat.handout(answer, format=format, **WORDS)
    else:
        data = answer_report(answer, format).encode()
    (path := folder / f"old.{format}").write_bytes(data)
    return path


def lines(answer):
    return [list(line.players) for line in answer._event.apart]


@pytest.fixture(scope="module")
def first():
    return solve(hosts=HOSTS, apart=APART)


@pytest.mark.parametrize("format", FORMATS)
def test_hosts_and_pairs_hold_on_through_two_replannings(first, format, tmp_path):
    answer = first
    for _ in range(2):
        answer = solve(given=written(answer, format, tmp_path), played=1)
        assert [group[0] for group in answer.solution.rounds[1]] == HOSTS and lines(answer) == APART
        assert answer.notes[0] == (
            "kept from --given: the hosts Cy, Smith, Jo and Ann; 2 lines of --apart"
        )


@pytest.mark.parametrize("format", FORMATS)
def test_hosting_in_turn_holds_on(format, tmp_path):
    path = written(solve(rotate_hosts=True), format, tmp_path)
    answer = solve(given=path, rounds=3)
    assert answer.problem.rotate_hosts and "hosting in turn" in answer.notes[0]
    assert {group[0] for groups in answer.solution.rounds for group in groups} == {*NAMES}
    assert not solve(given=path, rounds=3, hosts=["Bo"]).problem.rotate_hosts


@pytest.mark.parametrize("format", ["html", "xlsx"])
def test_the_words_hold_on_unless_others_are_chosen(first, format, tmp_path, caplog):
    answer = solve(given=written(first, format, tmp_path), played=1)
    with caplog.at_level(logging.INFO, "puzzlesat"):
        page = puzzlesat.handout(answer, round_word="Week").decode()
    assert all(words in page for words in ("=Spring &lt;trip&gt;", "Week 2", "Table 2 3"))
    assert caplog.messages[-1].endswith("title '=Spring <trip>' and the group word 'Table 2'")


def test_a_flag_replaces_what_the_file_says(first, tmp_path):
    path, empty = written(first, "html", tmp_path), tmp_path / "nobody.txt"
    empty.touch()
    answer = solve(given=path, played=1, hosts=empty, apart=[["Ann", "Bo"]])
    assert not answer._event.hosts and lines(answer) == [["Ann", "Bo"]]
    assert not any("kept" in note for note in answer.notes)
    answer = solve(given=path, played=1, rotate_hosts=True, apart=empty)
    assert (answer._event.hosts, lines(answer)) == ((), [])


def test_those_who_left_take_their_rules_along(first, tmp_path):
    names = [name.upper() for name in NAMES if name not in ("Cy", "Gus", NAMES[4])]
    answer = solve(names=names, given=written(first, "html", tmp_path), played=1)
    assert answer._event.hosts == ("SMITH, JO", "ANN") and lines(answer) == [["BO", "FLO"]]
    assert "Cy as host" in answer.notes[1] and "1 line of --apart" in answer.notes[2]


def test_a_contradiction_says_where_its_rules_are_from(first, tmp_path):
    answer = solve(given=written(first, "html", tmp_path), played=1, size=5)
    assert answer.status == "unsat" and "(kept from --given: the hosts" in answer.message


@pytest.mark.parametrize("format", FORMATS)
def test_verify_knows_who_is_kept_apart(first, format, tmp_path):
    together = list(first.solution.rounds[0][0][:2])
    rules = replace(first._event, apart=(Apart(1, tuple(together)),))
    path = written(replace(first, _event=rules), format, tmp_path)
    assert {violation.rule for violation in puzzlesat.verify(path).violations} == {"not-apart"}
    assert puzzlesat.verify(path, apart=APART).valid


def test_a_damaged_record_is_refused(first, tmp_path):
    path = written(first, "html", tmp_path)
    path.write_text(path.read_text().replace('content="[[', 'content="[[[', 1))
    with pytest.raises(InputError, match="kept apart is damaged"):
        solve(given=path, played=1)


@pytest.mark.parametrize("name", ["handout.html", "handout.xlsx"])
def test_the_first_format_gives_its_hosts_and_says_what_it_lacks(name):
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
    answer = solve(names=names, size=4, rounds=3, given=STORED / "events-1" / name, played=2)
    assert answer.solution.rounds[2][0][0] == "Cy" and "does not record" in answer.notes[1]


@pytest.mark.parametrize("name", ["handout.html", "handout.xlsx", "event.txt", "event.json"])
def test_the_second_format_gives_all_its_rules(name):
    names, path = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus Lee"], STORED / "events-2" / name
    answer = solve(names=names, size=4, given=path, played=1)
    assert answer.problem.rotate_hosts and lines(answer) == [["Ann", "Gus Lee"]]
    assert puzzlesat.verify(path).valid
    assert not name.startswith("handout") or answer._event.words == ("Club", "Evening", "House")


def test_a_stored_formula_with_hosts_in_turn_decodes():
    folder = STORED / "events-2"
    answer = puzzlesat.decode(folder / "event.wcnf.xz", folder / "event.answer")
    assert len({group[0] for groups in answer.solution.rounds for group in groups}) == 6
