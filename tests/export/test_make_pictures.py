import make_pictures


def test_the_script_draws_the_pictures_of_the_docs_and_they_stay_small(tmp_path, monkeypatch):
    committed = {path.name: path.stat().st_size for path in make_pictures.PICTURES.iterdir()}
    monkeypatch.setattr(make_pictures, "PICTURES", tmp_path)
    make_pictures.main()
    drawn = {path.name: path.stat().st_size for path in tmp_path.iterdir()}
    assert drawn.keys() == committed.keys()
    assert sum(committed.values()) < 3e6 and sum(drawn.values()) < 3e6
