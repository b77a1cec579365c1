"""Writing someone's own words into Markdown, so that they stay text."""

import re

# Marks of Markdown, and those that notes apps add: highlights, comments, formulas, tags and links to a line.
_SPECIAL = re.compile(r"[\\`*_\[\]<>&~|#$^]|=(?==)|(?<==)=|%(?=%)|(?<=%)%")
_LIST_OR_RULE = re.compile(r"^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d\d\d)[.)]|(?<=^\d{4})[.)]")
_EDGE = re.compile(r"^\s|\s$")


def escaped(text: str) -> str:
    """Return one line of Markdown that shows just this text."""
    line = _LIST_OR_RULE.sub(r"\\\g<0>", _SPECIAL.sub(r"\\\g<0>", text)).replace("\r\n", "\n").replace("\n", "<br>")
    return _EDGE.sub(lambda space: f"&#{ord(space[0])};", line)
