from tools.build import main

main()
