"""A potential's formula as text, which is also Python, and as LaTeX. Both carry every digit of the fit."""

import re

from warmdense.pair.potential import Potential, Term


def as_text(potential: Potential) -> str:
    """Assignments to x, u and V, for r in angstrom and V in kelvin."""
    g0, h0, g1, exponent = _parts(potential, "{}**{}", "*")
    fraction = f"({h0}) / ({g1})" if g1 else h0
    lines = [f"x = r / {potential.r_m_angstrom!r}"]
    lines += [f"u = exp({exponent})"] if exponent else []
    return "\n".join([*lines, f"V = {potential.epsilon_K!r} * x**-6 * ({_sum([g0, fraction])})"])


def as_latex(potential: Potential) -> str:
    g0, h0, g1, exponent = _parts(potential, "{}^{{{}}}", r"\,")
    fraction = rf"\frac{{{h0}}}{{{g1}}}" if g1 else h0
    clauses = [
        rf"V/k_B = {potential.epsilon_K!r}\,\mathrm{{K}}\;x^{{-6}}\left({_sum([g0, fraction])}\right)",
        rf"x = r / {potential.r_m_angstrom!r}\,\mathrm{{\mathring{{A}}}}",
    ]
    clauses += [rf"u = \exp\left({exponent}\right)"] if exponent else []
    return re.sub(r"(?<=\d)e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", r",\quad ".join(clauses))


def _parts(potential: Potential, raised: str, times: str) -> list[str]:
    def power(base: str, n: int) -> list[str]:
        return [] if n == 0 else [base if n == 1 else raised.format(base, n)]

    def spell(term: Term) -> str:
        if term.part == "exponent":
            return f"{-term.coefficient!r}{times}({power('x', term.x_power)[0]} - 1)"
        return times.join([repr(term.coefficient), *power("x", term.x_power), *power("u", term.u_power)])

    g0, h0, g1, exponent = (
        _sum([*map(spell, potential.part(name))]) for name in ("g0", "h0", "g1", "exponent")
    )
    return [g0, h0, g1 and _sum(["1", g1]), exponent]


def _sum(summands: list[str]) -> str:
    return " + ".join(filter(None, summands)).replace("+ -", "- ")
