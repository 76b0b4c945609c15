from recipe.cli.main import main

main()
