"""What the formal, netlist and mutation scripts share."""
