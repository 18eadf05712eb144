"""Turns the bytes of a user's file into text. The engine calls this too."""

from ortona._errors import InputError

# A few accented letters fit many encodings, and each one added here is sometimes taken for another.
# These are Unicode and the usual code pages of Windows. Only Excel still writes that of the Mac.
_OF_ANY_FILE = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030", "big5hkscs"),
)
_OF_A_SHEET = (*_OF_ANY_FILE, "mac-roman")


def is_sheet(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv"))


def decoded(content: bytes, name: str) -> str:
    import chardet  # Shipped scenarios have no need of it, and it takes time to load.

    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=_OF_A_SHEET if is_sheet(name) else _OF_ANY_FILE,
        compat_names=False,
    )
    try:
        return content.decode(found["encoding"] or "")
    except (LookupError, UnicodeError):
        raise InputError(
            f"{name}: this is not text that Ortona reads; save it as UTF-8 TOML, CSV or JSON"
        ) from None
