from sna_tui.cli import main

main()
