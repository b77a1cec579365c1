"""The encodings of text files, as a GM knows them."""

from tiltyard.errors import TiltyardError

# By Python's names. The detector may name others.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO-8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-u": "Cyrillic (KOI8)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gbk": "Simplified Chinese (GBK)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
UNICODE = ("utf-8", "utf-16-le", "utf-16-be")  # text that reads as one of these is all but sure to be in it


def encoding_label(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding.upper())


def check(encoding: str) -> None:
    """Raise a TiltyardError unless Python knows this as an encoding of text."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise TiltyardError(f"unknown encoding “{encoding}”; give a name such as utf-8, cp1252 or mac-roman") from None
