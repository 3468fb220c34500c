from threeman.cli import main

main()
