"""Writes the C++ headers."""

from .description import NAME, NOTICE, Codes, Description, Register, camel, comment, translate

ACCESS = {"ro": "kReadOnly", "rw": "kSetting", "wo": "kCommand"}


def is_static(description: Description, name: str) -> bool:
    """Whether a name is a derived constant that no parameter affects."""
    texts = {constant.name: constant.expression for constant in description.derived}
    return name in texts and all(
        used in ("clog2", "max") or is_static(description, used)
        for used in NAME.findall(texts[name])
    )


def expression(description: Description, text: str, scope: str = "") -> str:
    derived = {constant.name for constant in description.derived}

    def spell(name: str) -> str:
        functions = {"clog2": "clog2", "max": "std::max"}
        owner = "Chip::" if scope and is_static(description, name) else scope
        return functions.get(name, owner + name + ("()" if name in derived else ""))

    return translate(text, spell)


def chip_struct(description: Description) -> list[str]:
    lines = ["/// The parameters of one chip, and the widths that follow from them."]
    lines += ["struct Chip {", "  std::string_view name;"]
    for parameter in description.parameters:
        lines += [*comment(parameter.doc, 2), f"  int {parameter.name} = 0;"]
    lines.append("")
    for constant in description.derived:
        body = expression(description, constant.expression)
        signature = f"constexpr int {constant.name}()"
        static = is_static(description, constant.name)
        signature = f"static {signature}" if static else f"{signature} const"
        lines += [*comment(constant.doc, 2), f"  {signature} {{ return {body}; }}"]
    return [*lines, "", "  bool operator==(const Chip&) const = default;", "};"]


def chip_checks(description: Description) -> list[str]:
    lines = [
        "struct ChipParameter {",
        "  std::string_view name;",
        "  int Chip::*field;",
        "  int least;",
        "  int greatest;",
        "};",
        "inline constexpr auto kChipParameters = std::to_array<ChipParameter>({",
        *(
            f'    {{"{each.name}", &Chip::{each.name}, {each.least}, {each.greatest}}},'
            for each in description.parameters
        ),
        "});",
        "",
        "struct ChipRule {",
        "  bool holds;",
        "  std::string_view rule;",
        "  std::string_view reason;",
        "};",
        "constexpr auto rules_of(const Chip& chip) {",
        "  return std::to_array<ChipRule>({",
    ]
    for rule, reason in description.rules.items():
        lines.append(f'      {{{expression(description, rule, "chip.")}, "{rule}", "{reason}"}},')
    return [*lines, "  });", "}"]


def register_info(description: Description, register: Register) -> str:
    def chip(text: str) -> str:
        return expression(description, text, "chip.")

    maximum = chip(register.max) if register.max else f"all_ones({chip(register.width)})"
    if register.needs:
        maximum = f"chip.{register.needs} != 0 ? {maximum} : {register.min}"
    fields = [
        f"Reg::k{camel(register.name)}",
        f'"{register.name}"',
        f"Access::{ACCESS[register.access]}",
        register.min,
        maximum,
        chip(register.fraction or "0"),
        chip(register.value or register.min),
    ]
    return f"      {{{', '.join(fields)}}},"


def enum(codes: Codes) -> list[str]:
    lines = [*comment(codes.doc, 0), f"enum class {codes.type} : std::uint8_t {{"]
    for code, name, doc in codes.numbered():
        lines.append(f"  k{camel(name)} = {code},  ///< {doc}")
    index = "static_cast<std::size_t>(code)" + (f" - {codes.first}" if codes.first else "")
    return [
        *lines,
        "};",
        f"constexpr std::string_view name({codes.type} code) {{",
        "  constexpr std::array kNames{",
        *(f'      "{name}",' for name in codes.values),
        "  };",
        f"  return kNames.at({index});",
        "}",
        "",
    ]


def enums(description: Description, learner: bool) -> list[str]:
    chosen = (codes for codes in description.codes.values() if codes.learner == learner)
    return [line for codes in chosen for line in enum(codes)]


def header(includes: list[str], body: list[str]) -> str:
    return "\n".join([
        f"// {NOTICE}",
        "// clang-format off",
        "#pragma once",
        "",
        *(f"#include <{name}>" for name in includes),
        "",
        "namespace cascore {",
        "",
        *body,
        "}  // namespace cascore",
        "",
    ])


def learner_header(description: Description) -> str:
    return header(["array", "cstdint", "string_view"], enums(description, learner=True))


def chip_header(description: Description) -> str:
    count = len(description.registers)
    lines = [
        "constexpr int clog2(int n) { return std::bit_width(static_cast<unsigned>(n - 1)); }",
        "constexpr std::int64_t all_ones(int bits) { return (std::int64_t{1} << bits) - 1; }",
        "",
        *chip_struct(description),
        "",
    ]
    for name, values in description.chips.items():
        lines += [f"inline constexpr Chip k{camel(name)}Chip{{", f'    .name = "{name}",']
        lines += [f"    .{each.name} = {values[each.name]}," for each in description.parameters]
        lines.append("};")
    chips = ", ".join(f"k{camel(name)}Chip" for name in description.chips)
    lines += [f"inline constexpr std::array kNamedChips{{{chips}}};", ""]
    lines += [*chip_checks(description), "", *enums(description, learner=False)]
    lines += ["/// The byte offset of each register.", "enum class Reg : std::uint8_t {"]
    for register in description.registers:
        lines += comment(register.doc, 2)
        lines.append(f"  k{camel(register.name)} = 0x{4 * register.index:02x},")
    lines += [
        "};",
        f"inline constexpr int kRegisterWords = {description.words};",
        "",
        f"enum class Access : std::uint8_t {{ {', '.join(ACCESS.values())} }};",
        "",
        "struct RegisterInfo {",
        "  Reg reg;",
        "  std::string_view name;",
        "  Access access;",
        "  std::int64_t min;",
        "  std::int64_t max;  ///< Beyond 32 bits, the high half is in the next word.",
        "  int fraction;",
        "  std::int64_t reset;",
        "};",
        "",
        f"constexpr std::array<RegisterInfo, {count}> registers_of(const Chip& chip) {{",
        "  return {{",
        *(register_info(description, register) for register in description.registers),
        "  }};",
        "}",
        "",
    ]
    return header(["algorithm", "array", "bit", "cstdint", "string_view"], lines)
