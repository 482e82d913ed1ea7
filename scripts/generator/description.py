"""Reads the description of the chip, and evaluates and translates its expressions."""

import re
import textwrap
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

NOTICE = "Generated from rtl/description.toml by `make generate`. Do not edit."
NAME = re.compile(r"\b[a-z]\w*")


@dataclass(frozen=True)
class Constant:
    """A chip parameter or, with an expression, a value that follows from the parameters."""

    name: str
    doc: str
    expression: str = ""
    least: int = 0
    greatest: int = 0


@dataclass(frozen=True)
class Codes:
    """An enumeration. `values` gives the meaning of each name, in order."""

    name: str
    type: str
    doc: str
    values: dict[str, str]
    first: int = 0
    learner: bool = False

    @property
    def last(self) -> int:
        return self.first + len(self.values) - 1

    def numbered(self) -> list[tuple[int, str, str]]:
        return [(code, *value) for code, value in enumerate(self.values.items(), self.first)]

    def register_range(self, access: str) -> dict[str, str]:
        if access == "ro":
            return {"bits": str(self.last.bit_length())}
        return {"min": str(self.first), "max": str(self.last)}


@dataclass(frozen=True)
class Register:
    name: str
    access: str
    doc: str
    index: int
    bits: str = ""
    min: str = "0"
    max: str = ""
    fraction: str = ""
    value: str = ""
    wide: bool = False
    kept_by: str = ""
    needs: str = ""
    busy_min: str = ""
    codes: str = ""

    @property
    def field(self) -> str:
        return self.name.lower()

    @property
    def width(self) -> str:
        return self.bits or (f"clog2(({self.max}) + 1)" if self.max else "32")

    @property
    def stored(self) -> bool:
        """Whether the register file holds the value."""
        return self.access == "rw" and not self.kept_by

    @property
    def observed(self) -> bool:
        """Whether another module holds the value."""
        return bool(self.kept_by) or (self.access == "ro" and not self.value)


@dataclass(frozen=True)
class Description:
    parameters: list[Constant]
    derived: list[Constant]
    rules: dict[str, str]
    chips: dict[str, dict[str, int]]
    codes: dict[str, Codes]
    registers: list[Register]

    @property
    def words(self) -> int:
        """The size of the register map."""
        return self.registers[-1].index + (2 if self.registers[-1].wide else 1)

    def evaluate(self, expression: str, chip: str) -> int:
        names: dict[str, object] = {"clog2": lambda n: (n - 1).bit_length(), **self.chips[chip]}
        for constant in self.derived:
            names[constant.name] = eval(constant.expression, names)
        return int(eval(expression, names))


def read_description(path: Path) -> Description:
    with path.open("rb") as file:
        document = tomllib.load(file)

    chips: dict[str, dict[str, int]] = {}
    for name, values in document["chips"].items():
        chips[name] = {**chips.get(values.pop("like", ""), {}), **values}

    codes = {name: Codes(name, **entry) for name, entry in document["codes"].items()}

    registers = []
    index = 0
    for entry in document["registers"]:
        if "codes" in entry:
            entry = codes[entry["codes"]].register_range(entry["access"]) | entry
        registers.append(Register(index=index, **entry))
        index += 2 if registers[-1].wide else 1

    return Description(
        parameters=[
            Constant(name, doc, least=least, greatest=greatest)
            for name, (least, greatest, doc) in document["parameters"].items()
        ],
        derived=[Constant(name, doc, text) for name, (text, doc) in document["derived"].items()],
        rules=document["rules"],
        chips=chips,
        codes=codes,
        registers=registers,
    )


def camel(name: str) -> str:
    return "".join(word.capitalize() for word in re.split("[_ ]", name))


def translate(expression: str, spell: Callable[[str], str]) -> str:
    """Replaces each name in an expression by its spelling in another language."""
    return NAME.sub(lambda match: spell(match.group()), expression)


def comment(text: str, indent: int) -> list[str]:
    prefix = " " * indent + "/// "
    return textwrap.wrap(text, 100, initial_indent=prefix, subsequent_indent=prefix)
