"""The commands that read and write files: `solve` and `deal`."""
