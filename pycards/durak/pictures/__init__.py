"""Positions and views as SVG."""
