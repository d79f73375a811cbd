"""Designs without rounds."""
