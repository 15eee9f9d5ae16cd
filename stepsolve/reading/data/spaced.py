"""Splitting text whose columns are set apart by spaces, though its headers and names may hold spaces too."""

import re
from itertools import takewhile

from stepsolve.reading.data.cells import GAP, SAMPLE
from stepsolve.reading.data.spelling import is_number, is_word

_WORD = re.compile(r'"([^"]*)"|(\S+)')
_WIDE_SPACE = re.compile(r"\s{2,}|\t")


def _words(line: str) -> list[str]:
    return [quoted or bare for quoted, bare in _WORD.findall(line)] if '"' in line else line.split()


def _phrases(line: str) -> list[str]:
    return _WIDE_SPACE.split(line.replace('"', "").strip())


def _name_then_words(line: str) -> list[str]:
    """`New York 12 13` as three cells."""
    words = _words(line)
    name = list(takewhile(is_word, words))
    return [" ".join(name), *words[len(name) :]] if 1 < len(name) < len(words) else words


def split_at_spaces(text: str) -> str:
    lines = text.split("\n")
    filled = [number for number, line in enumerate(lines[: 10 * SAMPLE]) if line.strip()][:SAMPLE]
    data = [number for number in filled if sum(map(is_number, _words(lines[number][:2000]))) > 1]
    data = data or [number for number in filled if any(map(is_number, _words(lines[number][:2000])))]
    above = [number for number in filled if data and number < data[0] and any(map(str.isalpha, lines[number]))][-1:]

    # The first way that gives rows of one length, and of the header's length if any way does
    widths = {way: {len(way(lines[number])) for number in data} for way in (_words, _phrases, _name_then_words)}
    even = {way: width.pop() for way, width in widths.items() if len(width) == 1 and width != {1}}
    fits = [
        (way, header)
        for n in above
        for way in even
        for header in (_words, _phrases)
        if len(header(lines[n])) == even[way]
    ]
    split, split_header = fits[0] if fits else (next(iter(even), _words), _words)
    header = {number: GAP.join(split_header(lines[number])) for number in above}
    for number, line in enumerate(lines):
        lines[number] = header.get(number) or GAP.join(split(line))
    return "\n".join(lines)
