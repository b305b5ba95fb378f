"""The command line: the only code that prints or prompts. It calls only the public API."""
