"""From ScanNet to Table 1 as docs/training.md gives it, with a tiny Qwen and StreamVGGT."""

import json

from layouts import write_scannet
from ros_rig import running_node
from sensor_msgs.msg import Image
from staging import sensor_rate
from tiny import ROOT

from spatime_ros.cli.main import main as spatime
from spatime_ros.ros.player import image_message
from spatime_ros.scenes.source import open_source
from training.train import main as train

MOVE = "Approximately how far (in meters) did the camera move between frame {} and frame 30 of 32?"


def test_build_train_replay_in_shards_score_and_serve(presets, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for number, split in ((1, "train"), (2, "train"), (3, "test")):
        name = f"scene000{number}_00"
        write_scannet(sensor_rate(open_source(ROOT / "demo/walk"), name, 5), tmp_path / "scans" / name)
        with (tmp_path / f"{split}.json").open("a") as file:
            for first in (2, 9, 16, 23):
                record = {"id": f"{name}/{first}", "scene_name": name, "question_type": "camera_displacement"}
                print(json.dumps(record | {"question": MOVE.format(first), "ground_truth": "1.5"}), file=file)
    for split in ("train", "test"):
        assert spatime(["build", "scans", split, "--questions", f"{split}.json", "--jobs=1"]) == 0

    tiny = [f"--set=model={presets['qwen']}", "--set=optimizer.learning_rate=1e-2", "--set=precision=float32"]
    recipe = str(ROOT / "training/recipes/paper.yaml")
    assert train([recipe, "run", "--data", "train", *tiny, "--set=benchmark.epochs=25"]) == 0
    for shard in ("1/2", "2/2"):
        flags = ["--model=run/checkpoint", "--offline", "--max-goals=2", f"--shard={shard}"]
        assert spatime(["replay", "test", "answers", *flags]) == 0
    capsys.readouterr()
    assert spatime(["score", "answers"]) == 0
    assert "Table 1" in capsys.readouterr().out
    predictions = [json.loads(line) for file in tmp_path.glob("answers/pred*") for line in file.open()]
    assert [prediction["prediction"] for prediction in predictions] == ["1.5"] * 4  # all that it was taught

    frames, first = list(open_source(tmp_path / "test/scenes/scene0003_00/bag").frames()), predictions[0]
    with running_node("--model", tmp_path / "run/checkpoint", "--backlog", 10) as rig:
        publisher, wait = rig.publisher(Image, "image"), first["last_round"] - first["ask_round"] + 0.5
        stamp = frames[first["ask_round"]].stamp
        asking = rig.ask(first["question"], ask_at=stamp, timeout=wait, answer_on_timeout=True)
        for frame in frames:
            publisher.publish(image_message(frame))
        assert (rig.result(asking).value, rig.result(asking).answer_round) == (1.5, first["predicted_round"])
