import pytest

from tests.support.tables import GAME, MISREAD, bring, weapons
from tiltyard.errors import TiltyardError
from tiltyard.services.spreadsheets import ENCODINGS, import_file


def table(names, encoding):
    return "".join(["Name;Reach\r\n", *(f"{name};1\r\n" for name in names)]).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding_is_read(empty_library, encoding):
    bring(empty_library, table(["Épée", "Säbel"], encoding))
    assert set(weapons(empty_library)) == {"Épée", "Säbel"}


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Señor’s Flail"]), ("cp1252", ["Nazgûl Blade"]), ("cp1252", ["Dart ×3", "Bow — long"]),
        ("cp1250", ["Kopí", "Dlouhý meč", "Řemdih"]), ("cp1253", ["Δόρυ", "Ξίφος", "Τσεκούρι"]),
        ("cp1254", ["Kılıç", "Mızrak", "Bıçak"]), ("cp932", ["長い槍", "つるぎ"]), ("cp874", ["ดาบยาว", "หอก", "ขวาน"]),
    ],
)  # fmt: skip
def test_a_code_page_is_guessed_and_named(empty_library, encoding, names):
    done = bring(empty_library, table(names, encoding))
    assert set(weapons(empty_library)) == set(names)
    assert ENCODINGS[encoding] in done.notes[0]


@pytest.mark.parametrize(("file", "name"), [("polish.csv", "Włócznia"), ("russian.csv", "Копьё")])
def test_the_polish_and_russian_samples(empty_library, file, name):
    assert import_file(empty_library, MISREAD / file, GAME).added == 3
    assert weapons(empty_library)[name] == (2, 2)


def test_an_accent_far_down_a_file_decides_its_encoding(empty_library):
    bring(empty_library, table(["Pike"] * 2000 + ["Épée"], "cp1252"))
    assert set(weapons(empty_library)) == {"Pike", "Épée"}


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_an_encoding_that_is_given_overrules_the_guess(empty_library, encoding):
    done = bring(empty_library, table(["Épée"], encoding), encoding=encoding)
    assert (list(weapons(empty_library)), done.notes) == (["Épée"], ["Written to weapons (1)."])


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "line 2"), ("klingon", "unknown"), ("base64", "unknown")])
def test_an_encoding_that_cannot_be_right_is_refused(empty_library, encoding, cause):
    with pytest.raises(TiltyardError, match=cause):
        bring(empty_library, table(["Épée"], "cp1252"), encoding=encoding)
