"""21 kyu is 0 on the rating scale, which must not be taken for no rating."""

import sheetpair


def go_event(tmp_path, ranks, **settings):
    players = [{"Name": f"Player {n}", "Rating": rank} for n, rank in enumerate(ranks, 1)]
    return sheetpair.new(tmp_path / "go.xlsx", players, {"Game": "Go", **settings})


def test_every_rank_is_shown_as_typed(tmp_path):
    ranks = ["20k", "21k", "22k"]
    event = go_event(tmp_path, ranks)
    for table in ("players", "standings", "crosstable", "check-in"):
        assert event.table(table)["Rating"].tolist() == ranks


def test_a_game_against_21_kyu_counts_for_the_performance_in_a_level_match(tmp_path):
    event = go_event(tmp_path, ["20k", "21k"], System="Knock-out", **{"Tie-breaks": "TPR"})
    event.pair()
    event.result(1, "jigo")
    assert event.table("schedule")["Note"].tolist() == ["performance rating 0-100 (decides)"]
