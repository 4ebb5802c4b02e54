"""Plays many games through kills, failovers, damage, clock jumps and failing calls."""
