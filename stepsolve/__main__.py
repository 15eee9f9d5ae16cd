from stepsolve.cli import main

main()
