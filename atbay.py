"""Where the `atbay` command starts: outside `game`, so that Ctrl-C is quiet even while that is imported."""


def main() -> None:
    try:
        from game import cli

        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
