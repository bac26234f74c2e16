"""`python -m tichu_cli`."""

from tichu_cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
