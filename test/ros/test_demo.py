"""What `make demo SOURCE=…` runs."""

import os
import re
import shutil
import subprocess
import sys

from tiny import ROOT


def demo(source):
    command = [sys.executable, ROOT / "tools/demo.py", source]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"COLUMNS": "200"})


def test_it_plays_a_folder_and_shows_each_state_and_answer(tmp_path):
    for image in sorted((ROOT / "demo/walk/rgb").iterdir())[:10]:
        shutil.copy(image, tmp_path)
    done = demo(tmp_path)
    assert done.returncode == 0, done.stderr
    assert re.search(r"^ +3 .* s +STANDBY$", done.stdout, re.MULTILINE)
    assert re.search(r"^ +4 .* s +RESPONSE$", done.stdout, re.MULTILINE)
    assert re.search(r"between 1 s and 4 s\? +│ 4 +│ 4 +│ \d", done.stdout)


def test_a_missing_source_gets_one_sentence(tmp_path):
    done = demo(tmp_path / "walk.mp4")
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and "walk.mp4" in done.stderr
