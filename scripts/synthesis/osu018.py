"""Area, timing and power in the standard cells of the OSU 0.18 um library."""

from .design import Design, Figures, number

LIBRARY = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"
CLOCK_MHZ = 50
ACTIVITY = 0.1
LEFT_OUT = "RAMs and activation tables with their delays, wires, the clock tree and pads"

ANALYSIS = f"""\
read_liberty {LIBRARY}
read_verilog osu018.v
link_design cascore_top
create_clock -name clk -period {1000 / CLOCK_MHZ} [get_ports clk_i]
set_input_delay -clock clk 0 [delete_from_list [all_inputs] [get_ports clk_i]]
set_output_delay -clock clk 0 [all_outputs]
report_checks -path_delay max
set_power_activity -global -activity {ACTIVITY}
report_power
"""


def standard_cells(design: Design) -> Figures:
    (design.folder / "abc.constr").write_text("set_driving_cell BUFX2\nset_load 0.02\n")
    (design.folder / "osu018.tcl").write_text(ANALYSIS)
    design.core("osu018", [
        "synth -flatten -top cascore_top -run :fine",
        "design -save coarse", "memory_unpack", "tee -o osu018.memories stat",
        "design -load coarse",
        # Each memory's pins become ports, so that the logic around it stays. OpenSTA cannot find
        # a port with an index in the middle of its name.
        "rename -hide t:$mem_v2", "rename -enumerate -pattern memory% t:$mem_v2",
        "expose -evert -sep _ t:$mem_v2",
        # OpenSTA would time a memory's clock as data, and fails on a ROM's empty write port.
        "delete -port w:*_CLK s:0",
        "synth -noabc -run fine:", f"dfflibmap -liberty {LIBRARY}",
        f"abc -liberty {LIBRARY} -constr abc.constr -D {1_000_000 // CLOCK_MHZ}",
        "setundef -zero", "splitnets -ports", "opt_clean -purge",
        f"tee -o osu018.area stat -liberty {LIBRARY}", "rename -hide w:* x:* %d",
        "write_verilog -noattr -noexpr -nohex -nodec -simple-lhs osu018.v"])
    report = design.run("sta", "-no_splash", "-exit", "osu018.tcl")
    (design.folder / "osu018.log").write_text(report)
    # OpenSTA goes on after a command fails, with that constraint missing.
    if "Error" in report:
        raise SystemExit(f"{report}\nsta failed in {design.folder}")
    slack = number(r"(-?[\d.]+) +slack", report)
    square_microns = number(r"Chip area.*: ([\d.]+)", design.text("osu018.area"))
    return {"area_mm2": round(square_microns / 1e6, 2),
            "fmax_mhz": round(1000 / (1000 / CLOCK_MHZ - slack), 1),
            "power_mw": round(1000 * number(r"^Total(?: +\S+){3} +(\S+)", report), 1),
            "power_at_mhz": CLOCK_MHZ,
            "assumed_activity": ACTIVITY,
            "memory_bits": int(number(r"memory bits: +(\d+)", design.text("osu018.memories"))),
            "left_out": LEFT_OUT}
