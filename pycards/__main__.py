"""`python -m pycards` is the `pycards` command."""

from pycards.cli import main

if __name__ == "__main__":
    main()
