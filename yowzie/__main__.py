import sys

from yowzie.cli import main

sys.exit(main())
