from tiltyard.files.disk import decode


def test_one_very_long_line_is_sampled_without_cutting_a_character():
    text = "x" * 199 + "é剣 " * 400_000
    assert decode(text.encode()) == (text, "utf-8")
