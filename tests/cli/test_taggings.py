from indexer.cli.taggings import _row


def test_a_long_vocabulary_name_does_not_run_into_its_first_subject(capsys):
    _row("a-long-vocabulary-name", ["Music"])
    assert capsys.readouterr().out == "  a-long-vocabulary-name Music\n"
