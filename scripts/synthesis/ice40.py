"""The iCE40 UP5K: the board, placed and routed, and the yardstick of the area estimate."""

import re

from .design import Design, Figures, number

CLOCK_MHZ = 24
BUS_BITS = 17
PORT_BITS = 16
NEXTPNR = ["nextpnr-ice40", "--up5k", "--package", "sg48"]
RESOURCES = {"LC": "logic_cells", "DSP": "dsps", "RAM": "block_rams", "SPRAM": "sprams"}


def synthesis(top: str, options: str) -> list[str]:
    return [
        f"synth_ice40 -top {top} -run :coarse",
        "opt -nodffe -nosdff", "opt", "wreduce", "opt_clean",
        # An iCE40 has no RAM in its LUTs.
        "setattr -unset ram_style a:ram_style=distributed",
        # Yosys would spend 90 cells on this small RAM, with block RAMs to spare.
        'setattr -set ram_style "block" m:*.signs',
        # Comparisons and short sums are smaller as plain logic than on carry chains.
        "techmap t:$add t:$sub %u r:Y_WIDTH<=8 %i t:$lt t:$le t:$gt t:$ge",
        # The delay of a wire in a nearly full UP5K, in picoseconds.
        "scratchpad -set synth_ice40.abc9.W 2500",
        f"synth_ice40 {options}",
    ]


def utilisation(log: str) -> dict[str, tuple[int, int]]:
    """What is used of each resource, and what the device has."""
    rows = re.findall(r"ICESTORM_(\w+): +(\d+)/ *(\d+)", log)
    return {RESOURCES[kind]: (int(used), int(room))
            for kind, used, room in rows if kind in RESOURCES}


def board(design: Design) -> Figures:
    if (design.parameters["bus_bits"], design.parameters["port_bits"]) != (BUS_BITS, PORT_BITS):
        return {"skipped": "the UP5K board needs a small chip with "
                           f"bus_bits = {BUS_BITS} and port_bits = {PORT_BITS}"}
    bitstream = design.folder / "board.bin"
    bitstream.unlink(missing_ok=True)
    sources = sorted(f"rtl/board/{path.name}" for path in design.folder.glob("rtl/board/*.sv"))
    design.yosys("ice40", [
        "read_verilog -sv -noautowire " + " ".join(sources),
        *synthesis("cascore_icebreaker",
                   "-dsp -spram -abc9 -device u -run coarse: -json board.json")])

    nextpnr = [*NEXTPNR, "--json", "board.json", "--pcf", "rtl/board/icebreaker.pcf"]
    resources = utilisation(design.run(*nextpnr, "--pack-only"))
    figures: Figures = {name: used for name, (used, _) in resources.items()}
    if lacking := [f"{room} {name}" for name, (used, room) in resources.items() if used > room]:
        return {**figures, "failed": "a UP5K has only " + " and ".join(lacking)}

    log = design.run(*nextpnr, "--freq", str(CLOCK_MHZ), "--seed", "1", "--timing-allow-fail",
                     "--asc", "board.asc", "--log", "nextpnr.log")
    design.run("icetime", "-d", "up5k", "-P", "sg48", "-t", "-r", "icetime.log", "board.asc")
    by_nextpnr = number(r"Max frequency for clock +'clk': ([\d.]+)", log)
    by_icetime = number(r"Total path delay: .*\(([\d.]+) MHz", design.text("icetime.log"))
    fmax = min(by_nextpnr, by_icetime)
    figures |= {"fmax_mhz": fmax, "nextpnr_mhz": by_nextpnr, "icetime_mhz": by_icetime}
    if fmax < CLOCK_MHZ:
        return {**figures, "failed": f"the board's clock is {CLOCK_MHZ} MHz"}
    design.run("icepack", "board.asc", bitstream.name)
    return {**figures, "bitstream": f"{design.name}/{bitstream.name}"}


def cells(design: Design) -> Figures:
    """The core with no DSPs, which is what `cascore chip` estimates. It need not fit."""
    # The last stage only names the cells, which is slow.
    design.core("cells", [*synthesis("cascore_top", "-run coarse:check"),
                          "blackbox =A:whitebox", "write_json cells.json"])
    log = design.run(*NEXTPNR, "--json", "cells.json", "--pack-only")
    return {"logic_cells": utilisation(log)["logic_cells"][0],
            "area_estimate": design.parameters["area_estimate"]}
