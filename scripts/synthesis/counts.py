"""Resource counts for the FPGA families that Debian cannot place and route."""

from .design import Design, Figures, total

# Products of two counts are too small to be worth a DSP.
SMALL_PRODUCTS_AS_LOGIC = ["proc", "flatten", "opt_expr", "opt_clean", "wreduce",
                           "alumacc t:$mul r:Y_WIDTH<=12 %i"]

# The LUTs that each Xilinx primitive takes.
XILINX_LUTS = {r"LUT\d|INV|SRL\w+|RAM(32|64)X1S": 1, r"RAM(32|64)X1D|RAM128X1S": 2,
               r"RAM(32|64)M|RAM128X1D|RAM256X1S": 4}


def ecp5(design: Design) -> Figures:
    cells = design.core("ecp5", [*SMALL_PRODUCTS_AS_LOGIC, "synth_ecp5 -nowidelut"])
    return {"luts": cells["LUT4"] + 2 * cells["CCU2C"] + 6 * cells["TRELLIS_DPR16X4"],
            "flip_flops": cells["TRELLIS_FF"],
            "dsps": cells["MULT18X18D"],
            "block_rams_18k": total(cells, "DP16KD|PDPW16KD")}


def xilinx(design: Design) -> Figures:
    cells = design.core("xilinx", [*SMALL_PRODUCTS_AS_LOGIC,
                                   "synth_xilinx -family xc7 -flatten -noiopad -nowidelut"])
    return {"luts": sum(luts * total(cells, kind) for kind, luts in XILINX_LUTS.items()),
            "flip_flops": total(cells, r"FD\w+"),
            "dsps": cells["DSP48E1"],
            "block_rams_36k": cells["RAMB36E1"] + cells["RAMB18E1"] / 2}
