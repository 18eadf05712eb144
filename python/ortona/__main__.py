from ortona._cli import main

main()
