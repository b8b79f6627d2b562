import sys

from win95maze.cli import main

sys.exit(main())
