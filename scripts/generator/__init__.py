"""Turns the description of the chip into RTL, C++ and a page of the manual."""
