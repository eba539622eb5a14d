from wordspace.cli.main import main

main(prog_name="wordspace")
