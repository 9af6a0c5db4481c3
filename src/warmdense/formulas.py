"""Chemical formulas: the atoms that one counts, and what else its writer may have meant."""

import re
from collections.abc import Iterator

from warmdense.elements import Element, isotope, lasts, periodic_table

Counts = dict[Element, float]

_COUNT = r"\d{1,9}\.\d{1,20}|\d{0,9}"
_TERM = re.compile(rf"([A-Z][a-z]?|\[\d{{1,3}}[A-Z][a-z]?\])({_COUNT})")
_GROUP = re.compile(rf"\((?P<terms>(?:{_TERM.pattern})+)\)(?P<times>{_COUNT})")

# Side by side in capitals these are everyday compounds (CO, HF, CD), not mistyped metals.
_MOLECULAR = set("HDTCNOF")
# No bulk matter is made of the other elements past bismuth, so NH3 is not nihonium.
_BULK = {*range(1, 84), 90, 92, 94}


def count_atoms(text: str) -> Counts | None:
    """The atoms of a formula as it stands, or None if it is none."""

    def multiplied(group: re.Match[str]) -> str:
        times = float(group["times"] or 1)
        return "".join(f"{name}{float(n or 1) * times:.12f}" for name, n in _TERM.findall(group["terms"]))

    for _ in range(4):  # nested brackets, from the inside out
        text = _GROUP.sub(multiplied, text)
    if not text or _TERM.sub("", text):
        return None
    counts: Counts = {}
    for name, count in _TERM.findall(text):
        if (member := _member(name)) is None:
            return None
        counts[member] = counts.get(member, 0.0) + float(count or 1)
    return counts


def spelt_out(counts: Counts) -> str:
    """The formula with every count as a decimal, which has no other reading.

    >>> spelt_out(count_atoms("Li6D"))
    'Li6.0D1.0'
    """
    if len(counts) == 1:
        return next(iter(counts)).symbol
    return "".join(re.sub(r"(\w+)-(\d+)", r"[\2\1]", e.symbol) + str(float(n)) for e, n in counts.items())


def other_readings(text: str, counts: Counts) -> Iterator[str]:
    """What a formula, whose atoms are `counts`, may be a slip for. Each is spelt so that it can be typed."""
    if len(counts) == 1 or sum(counts.values()) != 100:  # else they are atomic percent, as in Cu50Zr50
        yield from _zero_for_oxygen(text)
        yield from _mass_number_for_count(text, counts)
    yield from _wrong_case(text)
    yield from _misread_chlorine(text)


def _zero_for_oxygen(text: str) -> Iterator[str]:
    """H20 for H2O, or Si02. Nobody writes a count of 1, so C9H10 is not C9H1O."""
    meant = re.sub(r"(?<![\d.])\d+(?![\d.])", lambda number: number[0].replace("0", "O"), text)
    leading_zero = re.search(r"(?<![\d.])0(?![.])", text)
    plausible = not re.search(r"O(?![a-z])", text) and not re.search(r"(?<!\d)1O|O1(?!\d)", meant)
    if meant != text and (leading_zero or plausible) and count_atoms(meant):
        yield meant


def _mass_number_for_count(text: str, counts: Counts) -> Iterator[str]:
    """He3 or Li6D: a count that is a mass number, and far exceeds the other counts. C12H26 is safe."""
    for term in _TERM.finditer(text):
        member = periodic_table().get(term[1])
        if member is None or not term[2].isdecimal():
            continue
        number, alone = int(term[2]), term[0] == text
        others = sum(n for other, n in counts.items() if other != member)
        if text == "H3":
            yield "T"
        elif member.z > 1 and lasts(member.z, number) and number >= 2 * others:
            bracketed = f"{text[: term.start()]}[{number}{term[1]}]{text[term.end() :]}"
            yield f"{term[1]}-{number}" if alone else bracketed


def _wrong_case(text: str) -> Iterator[str]:
    """SIO2 for SiO2, or Co2 for CO2."""
    for pair in re.finditer(r"(?=([A-Z]{2})(?![a-z]))", text):
        member = periodic_table().get(pair[1].capitalize())
        if member and member.z in _BULK and not set(pair[1]) <= _MOLECULAR:
            yield text[: pair.start()] + member.symbol + text[pair.start() + 2 :]
    if re.fullmatch(r"[A-Z][a-z][2-9]", text) and count_atoms(text.upper()):
        yield text.upper()


def _misread_chlorine(text: str) -> Iterator[str]:
    """NaCI or HC1. A writer who gives one count of 1 gives every count, as in C1H1."""
    every_count = all(count for _, count in _TERM.findall(text))
    meant = re.sub(r"CI(?![a-z])" if every_count else r"CI(?![a-z])|C1(?![\d.])", "Cl", text)
    if meant != text:
        yield meant


def _member(name: str) -> Element | None:
    if bracketed := re.fullmatch(r"\[(\d+)(\w+)\]", name):
        natural = periodic_table().get(bracketed[2])
        return natural and isotope(natural.z, int(bracketed[1]))
    return periodic_table().get(name)


def is_molecule(text: str) -> bool:
    """Whether `text` is two capitals, such as CO, that are read as a compound."""
    return len(text) == 2 and set(text) <= _MOLECULAR
