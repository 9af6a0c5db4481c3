"""`python -m warmdense` is the `warmdense` command."""

from warmdense.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
