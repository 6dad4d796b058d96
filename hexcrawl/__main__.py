"""Run the command line as `python -m hexcrawl`."""

from hexcrawl.cli import main

if __name__ == "__main__":
    main()
