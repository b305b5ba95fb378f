"""Russian cards in Windows-1251, the one code page whose letters can be cards."""

from pycards import text
from pycards.durak.files.notation import RUSSIAN
from pycards.durak.files.words import has_card


def cleaned_line(raw: str) -> str:
    """`text.clean`, and a second decoding if the line is not UTF-8 but has Russian cards in Windows-1251."""
    cleaned = text.clean(raw)
    if cleaned.isascii() or not text.has_undecoded_bytes(cleaned):
        return cleaned
    try:
        russian = text.clean(raw.partition("#")[0].encode(errors="surrogateescape").decode("cp1251"))
    except UnicodeError:
        return cleaned
    not_ascii = " ".join(word for word in russian.split() if not word.isascii())
    return russian if has_card(not_ascii) or not_ascii in RUSSIAN.suits else cleaned
