"""The flows behind scripts/synth.py."""
