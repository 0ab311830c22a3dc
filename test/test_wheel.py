import shutil
import subprocess
import sys
from zipfile import ZipFile

from tiny import ROOT


def test_a_wheel_holds_every_module_preset_and_template(tmp_path):
    source = tmp_path / "source"
    for folder in ("spatime_ros", "requirements"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for file in ("setup.py", "setup.cfg", "README.md"):
        shutil.copy(ROOT / file, source)
    wanted = {str(path.relative_to(source)) for path in (source / "spatime_ros").rglob("*") if path.is_file()}
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert wanted - set(wheel.namelist()) == set()
