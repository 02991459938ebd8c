"""Prints the tables of tables.h as C, from Python's copy of Unicode."""

import sys
import unicodedata

Row = tuple[int, int, int]


def folded(letter: str) -> str:
    upper = letter.upper()
    return (upper if len(upper) == 1 else letter).lower()[0]


def print_table(name: str, rows: list[Row]) -> None:
    print(f"static const LetterRow {name}_ROWS[] = {{")
    for row in sorted(rows):
        print("    {%d, %d, %d}," % row)
    print(f"}};\nconst LetterTable {name} = {{{name}_ROWS, {len(rows)}}};")


def main() -> None:
    folds: list[Row] = []
    pairs: list[Row] = []
    for letter in map(chr, range(sys.maxunicode + 1)):
        if folded(letter) != letter:
            folds.append((ord(letter), 0, ord(folded(letter))))
        parts = unicodedata.decomposition(letter).split()
        is_pair = len(parts) == 2 and not parts[0].startswith("<")
        if is_pair and unicodedata.normalize("NFC", letter) == letter:
            pairs.append((int(parts[0], 16), int(parts[1], 16), ord(letter)))
        # Hangul syllables are composed by rule: a consonant and a vowel, and then perhaps a last consonant.
        if "가" <= letter <= "힣":
            whole = unicodedata.normalize("NFD", letter)
            pairs.append((ord(unicodedata.normalize("NFC", whole[:-1])), ord(whole[-1]), ord(letter)))
    print('#include "formats/platform/own_letters/tables.h"')
    print_table("FOLDED_LETTERS", folds)
    print_table("COMPOSED_LETTERS", pairs)


if __name__ == "__main__":
    main()
