from pathlib import Path

from tests.support.transcripts import replay


def test_an_evening_of_play(tmp_path):
    transcript = Path(__file__).with_name("evening.txt").read_text("utf-8")
    steps = list(replay(transcript, f"sqlite:///{tmp_path}/play.db"))
    assert len(steps) > 50
    for line, written, reply, _ in steps:
        assert reply == written, line
