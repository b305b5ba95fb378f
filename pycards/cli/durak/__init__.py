"""Durak's commands."""
