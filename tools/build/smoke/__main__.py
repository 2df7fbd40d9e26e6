from tools.build.smoke import main

main()
