from mvlesson.cli import main

main(prog_name="mvlesson")
