"""`threeman completion`: the script that teaches a shell our commands and flags."""

from argparse import Namespace

from argcomplete.shell_integration import shellcode


def run(args: Namespace) -> None:
    print(shellcode(["threeman"], shell=args.shell))
