"""Writes the manual's page on registers and chip parameters."""

from collections.abc import Iterable

from .description import NOTICE, Codes, Constant, Description, Register

INTRODUCTION = """\
# Registers and chip parameters

Registers are 32-bit words on the AXI4-Lite port. The core answers SLVERR, and changes nothing,
when a write:

- comes while BUSY is set, unless it is the command ABORT, RESET or PAUSE;
- goes to a read-only or unmapped word;
- carries a value outside the register's range;
- does not set all four byte strobes.

A read of an unmapped word also gets SLVERR. Each setting resets to the low end of its range. A
register with fraction bits holds its real value times 2^fraction. Errors, decays and the ridge are
*means* (see [Number formats](number-formats.md)). The ranges below are those of `base`. A
register that needs a feature holds only its reset value on a chip without it.
"""


def table(heads: list[str], rows: Iterable[list[str]]) -> list[str]:
    return [f"| {' | '.join(cells)} |" for cells in (heads, ["---"] * len(heads), *rows)]


def register_row(description: Description, register: Register) -> list[str]:
    def value(expression: str) -> int:
        return description.evaluate(expression, "base")

    if register.value:
        values = f"0x{value(register.value):08X}"
    elif register.access == "ro":
        values = f"{value(register.width)} bits" + (", low word first" if register.wide else "")
    else:
        values = f"{register.min}..{value(register.max or f'(1 << ({register.width})) - 1')}"
    fraction = str(value(register.fraction)) if register.fraction else ""
    offset = f"0x{4 * register.index:02X}"
    doc = register.doc + (f" See [its codes](#{register.codes})." if register.codes else "")
    doc += f" Needs `{register.needs}`." if register.needs else ""
    return [offset, register.name, register.access, values, fraction, doc]


def code_table(codes: Codes) -> list[str]:
    rows = ([str(code), f"`{name}`", doc] for code, name, doc in codes.numbered())
    heads = ["Code", "Name", "Meaning"]
    return [f"### {codes.name.upper()}", "", codes.doc, "", *table(heads, rows), ""]


def constants(description: Description, listed: list[Constant]) -> list[str]:
    chips = sorted(description.chips, key=lambda chip: description.chips[chip]["lanes"])
    rows = (
        [
            f"`{each.name}`",
            *(str(description.evaluate(each.name, chip)) for chip in chips),
            each.doc + ("" if each.expression else f" From {each.least} to {each.greatest}."),
        ]
        for each in listed
    )
    return table(["Name", *(f"`{chip}`" for chip in chips), "Meaning"], rows)


def page(description: Description) -> str:
    lines = [
        f"<!-- {NOTICE} -->",
        INTRODUCTION,
        "## Registers",
        "",
        *table(
            ["Offset", "Name", "Access", "Values", "Fraction", "Meaning"],
            (register_row(description, register) for register in description.registers),
        ),
        "",
        "## Codes",
        "",
        "STEP is no register: its codes appear in waveforms. [Timing](timing.md) has their cycles.",
        "",
        *(line for codes in description.codes.values() for line in code_table(codes)),
        "## Chip parameters",
        "",
        "The RTL is `base` unless the macro `CASCORE_TINY` or `CASCORE_WIDE` is defined. A macro",
        "such as `CASCORE_LANES` sets one parameter; so does a [chip file](chips.md).",
        "",
        *constants(description, description.parameters),
        "",
        *table(["Rule", "Reason"], ([f"`{rule}`", why] for rule, why in description.rules.items())),
        "",
        "## Derived constants",
        "",
        *constants(description, description.derived),
        "",
    ]
    return "\n".join(lines)
