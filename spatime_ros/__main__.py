"""python -m spatime_ros is the `spatime` command."""

import sys

from spatime_ros.cli.main import main

sys.exit(main())
