from simulation.table import TYPED, error, exchanges, threeman


def test_taught_rules_are_kept_with_the_table_and_saved_as_a_file(tmp_path):
    file = tmp_path / "ours.toml"
    assert "no last table" in error("rules", "--save", file)
    exchanges(*TYPED, lines=["switch to common", "house rule: seven is left", "yes"])
    assert exchanges("play", "--text", "--json")[0]["said"].startswith("Common rules, with one of your own.")

    assert threeman("rules", "--save", file).returncode == 0
    opening, rolled = exchanges(*TYPED, "--rules", file, lines=["2 5"])
    assert opening["said"].startswith("Ours rules.")
    assert rolled["state"]["drinks"] == {"Sam": 0, "Alex": 1, "Tom": 0}
    assert "exists already" in error("rules", "--save", file)
