"""Writes the generated part of the RTL package, and the register file."""

from .description import NOTICE, Codes, Description, Register, camel, comment, translate

PACKAGE = "cascore_pkg"


def expression(text: str, scope: str = "") -> str:
    functions = {"clog2": "$clog2", "max": "larger"}
    spelled = translate(text, lambda name: functions.get(name, scope + camel(name)))
    return spelled.replace("0x", "32'h")


def bits_name(register: Register) -> str:
    return f"Reg{camel(register.name)}Bits"


def chip_parameters(description: Description) -> list[str]:
    """A parameter's own macro comes first, then a named chip's. The first chip is the default."""
    default, *others = description.chips
    lines = []
    for parameter in description.parameters:
        macro = f"CASCORE_{parameter.name.upper()}"
        declaration = f"  localparam int {camel(parameter.name)} ="
        usual = description.chips[default][parameter.name]
        lines += [*comment(parameter.doc, 2), f"`ifdef {macro}", f"{declaration} `{macro};"]
        for chip in others:
            if (value := description.chips[chip][parameter.name]) != usual:
                lines += [f"`elsif CASCORE_{chip.upper()}", f"{declaration} {value};"]
        lines += ["`else", f"{declaration} {usual};", "`endif"]
    return lines


def rule_checks(description: Description) -> list[str]:
    """Stops the elaboration of a chip that cannot work."""
    rules = dict(description.rules)
    for each in description.parameters:
        within = f"{each.name} >= {each.least} && {each.name} <= {each.greatest}"
        rules[within] = f"{each.name} must be from {each.least} to {each.greatest}"
    lines = []
    for number, (rule, reason) in enumerate(rules.items()):
        lines.append(f"  if (!({expression(rule, PACKAGE + '::')})) begin : g_rule_{number}")
        lines += [f'    $error("{reason}");', "  end"]
    return lines


def enum(codes: Codes) -> list[str]:
    bits = codes.last.bit_length()
    lines = [*comment(codes.doc, 2), f"  typedef enum logic [{bits - 1}:0] {{"]
    for code, name, doc in codes.numbered():
        comma = "" if code == codes.last else ","
        lines += comment(doc, 4)
        lines.append(f"    {camel(codes.name)}{camel(name)} = {bits}'d{code}{comma}")
    return [*lines, f"  }} {codes.name}_e;", ""]


def chip_header(description: Description) -> str:
    lines = [
        f"// {NOTICE}",
        f"// Part of {PACKAGE}: a chip's parameters, the widths that follow, codes and settings.",
        "",
        "  function automatic integer larger(input integer a, input integer b);",
        "    larger = a > b ? a : b;",
        "  endfunction",
        "",
        *chip_parameters(description),
        "",
    ]
    for constant in description.derived:
        lines += comment(constant.doc, 2)
        lines.append(
            f"  localparam int {camel(constant.name)} = {expression(constant.expression)};"
        )
    lines.append("")
    for codes in description.codes.values():
        lines += enum(codes)
    for register in description.registers:
        lines.append(f"  localparam int {bits_name(register)} = {expression(register.width)};")
    lines += ["", "  /// The registers that the host writes before START."]
    lines.append("  typedef struct packed {")
    for register in filter(lambda register: register.stored, description.registers):
        lines += comment(register.doc, 4)
        lines.append(f"    logic [{bits_name(register)}-1:0] {register.field};")
    lines += ["  } settings_t;", ""]
    return "\n".join(lines)


def width(register: Register) -> str:
    return f"{PACKAGE}::{bits_name(register)}"


def feature(register: Register) -> str:
    return f"{PACKAGE}::{camel(register.needs)} != 0"


def if_present(register: Register, value: str) -> str:
    """The value, or the reset value on a chip that lacks the register's feature."""
    return f"{feature(register)} ? {value} : {register.min}" if register.needs else value


def in_range(register: Register) -> str:
    checks = [f"write_data_i >> {width(register)} == 0"]
    if register.max:
        maximum = expression(register.max, PACKAGE + "::")
        checks.append(f"write_data_i[{width(register)}-1:0] <= {width(register)}'({maximum})")
    if register.min == "1":
        checks.append("write_data_i != 0")
    elif register.min != "0":
        checks.append(f"write_data_i >= {register.min}")
    if register.needs:
        checks.append(f"({feature(register)} || write_data_i == {register.min})")
    return "\n            && ".join(checks)


def during_run(writable: list[Register]) -> str:
    """Whether a write is one that a run accepts."""
    return " || ".join(
        f"(write_index_i == {each.index} && write_data_i[{width(each)}-1:0] >= {each.busy_min})"
        for each in writable
        if each.busy_min
    )


def ports(description: Description) -> list[str]:
    lines = []
    for register in description.registers:
        if register.observed:
            lines.append(f"  input  logic [{width(register)}-1:0] {register.field}_i,")
        if register.access == "wo" or register.kept_by:
            lines.append(f"  output logic write_{register.field}_o,")
    return lines


def write_case(register: Register) -> list[str]:
    value = if_present(register, f"write_data_i[{width(register)}-1:0]")
    return [
        f"        {register.index}: begin",
        f"          settings_o.{register.field} <= {value};",
        f"          written_q[{register.index}] <= {feature(register) if register.needs else 1};",
        "        end",
    ]


def read_cases(register: Register) -> list[str]:
    if register.value:
        value = expression(register.value, PACKAGE + "::")
    elif register.access == "wo":
        value = "0"
    else:
        value = f"{register.field}_i" if register.observed else register.min
    low = value if register.stored else if_present(register, f"32'({value})")
    cases = [f"        {register.index}: direct_q <= {low};"]
    if register.wide:
        cases.append(f"        {register.index + 1}: direct_q <= 32'({value} >> 32);")
    return cases


def register_file(description: Description) -> str:
    writable = [register for register in description.registers if register.access != "ro"]
    stored = [register for register in writable if register.stored]
    lines = [
        f"// {NOTICE}",
        "",
        "/// Holds the settings and answers reads, a cycle after `read_i`. A write is refused, and",
        "/// changes nothing, if the register is read only or cannot hold the value, or if it",
        "/// would disturb a run. A read and a write never come in the same cycle.",
        "///",
        "/// A setting that has been written is read back from a copy in a RAM, which is smaller",
        "/// than a multiplexer over all of them.",
        "module cascore_registers (",
        "  input  logic clk_i,",
        "  input  logic rst_ni,",
        "  /// The index and data of a write come a cycle before `write_i`, and stay.",
        "  input  logic write_offered_i,",
        "  input  logic write_i,",
        "  input  logic [5:0] write_index_i,",
        "  input  logic [31:0] write_data_i,",
        "  output logic write_allowed_o,",
        "  input  logic read_i,",
        "  input  logic [5:0] read_index_i,",
        "  output logic [31:0] read_data_o,",
        "  output logic read_allowed_o,",
        *ports(description),
        f"  output {PACKAGE}::settings_t settings_o",
        ");",
        *rule_checks(description),
        "",
        "  (* no_rw_check *) logic [31:0] copies[64];",
        "  logic [63:0] written_q;",
        "  logic [31:0] copy_q, direct_q;",
        "  logic write, fits_q, during_run_q, from_copy_q;",
        "",
        "  // A limit that is also the largest value of its width needs no logic.",
        "  /* verilator lint_off CMPCONST */",
        "  always_ff @(posedge clk_i) begin",
        "    if (write_offered_i) begin",
        f"      during_run_q <= {during_run(writable)};",
        "      case (write_index_i)",
        *(f"        {each.index}: fits_q <= {in_range(each)};" for each in writable),
        "        default: fits_q <= 1'b0;",
        "      endcase",
        "    end",
        "  end",
        "  /* verilator lint_on CMPCONST */",
        "",
        f"  assign read_allowed_o = read_index_i < {description.words};",
        "  assign write_allowed_o = fits_q && (!busy_i || during_run_q);",
        "  assign write = write_i && write_allowed_o;",
        *(
            f"  assign write_{register.field}_o = write && write_index_i == {register.index};"
            for register in writable
            if not register.stored
        ),
        "",
        "  always_ff @(posedge clk_i) begin",
        "    if (!rst_ni) begin",
        "      written_q <= '0;",
        *(f"      settings_o.{register.field} <= {register.min};" for register in stored),
        "    end else if (write) begin",
        "      case (write_index_i)",
        *(line for register in stored for line in write_case(register)),
        "        default: ;",
        "      endcase",
        "    end",
        "  end",
        "",
        "  assign read_data_o = from_copy_q ? copy_q : direct_q;",
        "",
        "  always_ff @(posedge clk_i) begin",
        "    if (write) copies[write_index_i] <= write_data_i;",
        "    if (read_i) begin",
        "      copy_q <= copies[read_index_i];",
        "      from_copy_q <= written_q[read_index_i];",
        "      case (read_index_i)",
        *(case for register in description.registers for case in read_cases(register)),
        "        default: direct_q <= '0;",
        "      endcase",
        "    end",
        "  end",
        "endmodule",
        "",
    ]
    return "\n".join(lines)
