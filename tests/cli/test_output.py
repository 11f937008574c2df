from labsim.cli.output import print_table


def test_one_long_cell_does_not_widen_the_other_rows_of_a_piped_table(capsys):
    print_table([{"key": "a", "value": "x" * 500, "n": 1}, {"key": "bb", "value": "y", "n": 10}])
    head, _, long, short = capsys.readouterr().out.splitlines()
    assert (head, long, short) == ("key  value   n", f"a    {'x' * 500}   1", "bb   y      10")
